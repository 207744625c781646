// Package machine runs op.Expr on the CPU.
//
// A program is a list of steps on an accumulator of 64 pixels, which stays in vector
// registers. A step's other operands are slots in memory, of 64 values each. What
// depends on the column alone is computed once for a tile, and on the row alone,
// once for a row. What depends on the column and on y/n is computed once for a band of n rows.
package machine

import (
	"image"
	"slices"
	"unsafe"

	"github.com/pixcl/pixcl/internal/engine/rows"
)

const (
	lanes     = 64
	slotBytes = 4 * lanes
)

// code is what a step does to the accumulator. The generator has a handler for each.
// Those without a comment are their opcode, with slot 0 as b.
type code int32

const (
	end       code = iota
	load           // slot 0
	store          // to slot 0
	storeLoad      // to slot 0, and from slot 1

	skipUnlessOpaque // leaves out k steps, unless all of the row's block is
	skipUnlessDeepOpaque

	readByte // byte k of each 4-byte pixel
	readWord
	readEven // the first word of each 8-byte pixel
	readOdd
	readShort // channel k of each Deep pixel

	writeWord
	writeBytes  // the four slots, clamped
	writeShorts // the same, as Deep
	writePairs  // the accumulator, then slot 0

	add
	sub
	subFrom // slot 0 less the accumulator
	mul
	mulShort // of a value that fits 16 bits and one that fits 15 with no sign
	mulHigh
	div
	divShort // where |a|+b ≤ 2²⁴, so that a float32 quotient cannot round up to a whole number
	divSmall // of a ≥ 0. Past smallQuotient it may be a little out
	minimum
	maximum
	and
	or
	xor
	less
	greater
	shl // by k, as are the next two
	shr
	shrUnsigned
	addTimes   // adds slot 0 times k, both of which fit 16 bits
	addProduct // adds the mulShort of two slots
	addShr     // add, then shr
	xorShr     // xors the accumulator with its own shrUnsigned
	choose     // slot 0 where the accumulator is not zero, else slot 1
	abs
	sqrt
	lookup    // in a table whose last index is k. It may use slot 0
	lookupFew // the same, in a table padded to fewEntries

	codes
)

const fewEntries = 8

// Up to smallQuotient, a float32 quotient rounded to the nearest is the answer or one more.
const smallQuotient = 1 << 21

// step is laid out for the assembly.
type step struct {
	handler uintptr
	at      unsafe.Pointer // a row, or a table
	slots   [4]*[lanes]int32
	k       int32
	code    code
	places  [4]int32 // of the slots in a Runner's memory
}

// A routine is steps, with the rows that they read and write.
type routine struct {
	steps []step
	rows  []rowUse
}

type rowUse struct{ step, row, pixelBytes int }

// Load is one row that a program reads: an input, at an offset from the output's.
type Load struct {
	Input  int
	Offset image.Point
}

// Program is a compiled op.Expr. It is immutable.
type Program struct {
	// Loads says which rows a Runner is given.
	Loads []Load

	perTile, perRow, perPixel routine
	bands                     []band
	constants                 map[int32]int32 // the slot of each
	ySlot                     int32           // negative if nothing reads it
	slots, columns            int
}

// A band's routine runs whenever the quotient in its slot has changed.
type band struct {
	routine
	slot, inHand int32
}

func (p *Program) routines() []*routine {
	all := []*routine{&p.perTile, &p.perRow, &p.perPixel}
	for i := range p.bands {
		all = append(all, &p.bands[i].routine)
	}
	return all
}

// ColumnBytes returns the memory that a Runner needs for each column of a tile.
func (p *Program) ColumnBytes() int { return 4 * p.columns }

// Memory returns the bytes that a Runner needs for a tile.
func (p *Program) Memory(width int) int { return p.slots*slotBytes + p.ColumnBytes()*width }

// A Runner runs a program for one goroutine.
type Runner struct {
	Program
	vector bool
	memory []uint8 // the slots
	width  int
	// rows has the output, then the tables of columns, then the Loads.
	rows [][]uint8
}

// NewRunner returns a runner that uses vector code if asked to, and if there is any.
func (p *Program) NewRunner(vector bool) *Runner {
	r := &Runner{Program: *p, vector: vector && hasVector, rows: make([][]uint8, 1+p.columns+len(p.Loads))}
	r.bands = slices.Clone(r.bands)
	for _, own := range r.routines() {
		own.steps = slices.Clone(own.steps)
	}
	return r
}

// Start begins a tile of so many columns from x.
func (r *Runner) Start(memory []uint8, x, width int) {
	r.memory, memory, r.width = memory[:r.slots*slotBytes], memory[r.slots*slotBytes:], width
	for i := range r.bands {
		r.bands[i].inHand = -1 // no quotient is negative
	}
	for _, t := range r.routines() {
		for i := range t.steps {
			for j, place := range t.steps[i].places {
				t.steps[i].slots[j] = r.slot(place)
			}
		}
	}
	for value, slot := range r.constants {
		r.fill(slot, value)
	}
	for i := range r.columns {
		r.rows[1+i] = memory[4*i*width:][:4*width]
	}
	if r.columns > 0 {
		for i, xs := 0, rows.Sums(r.rows[1]); i < width; i++ {
			xs[i] = int32(x + i)
		}
		r.run(&r.perTile, width)
	}
}

// Row makes the tile's row y in dst, which overlaps none of the loads' rows.
func (r *Runner) Row(dst []uint8, loads [][]uint8, y int) {
	if r.ySlot >= 0 {
		r.fill(r.ySlot, int32(y))
	}
	r.run(&r.perRow, lanes)
	for i := range r.bands {
		if b := &r.bands[i]; b.inHand != r.slot(b.slot)[0] {
			b.inHand = r.slot(b.slot)[0]
			r.run(&b.routine, r.width)
		}
	}
	r.rows[0] = dst
	copy(r.rows[1+r.columns:], loads)
	r.run(&r.perPixel, r.width)
}

func (r *Runner) slot(at int32) *[lanes]int32 { return (*[lanes]int32)(rows.Sums(r.memory[at:])) }

func (r *Runner) fill(slot, value int32) {
	for i, values := 0, r.slot(slot); i < lanes; i++ {
		values[i] = value
	}
}

func (r *Runner) run(t *routine, width int) {
	if len(t.steps) == 1 {
		return
	}
	for _, use := range t.rows {
		row := r.rows[use.row]
		_ = row[width*use.pixelBytes-1] // the steps check nothing
		t.steps[use.step].at = unsafe.Pointer(&row[0])
	}
	if r.vector && width >= lanes {
		runVector(&t.steps[0], width-lanes)
		return
	}
	for from := 0; from < width; from += lanes {
		interpret(t.steps, from, min(lanes, width-from))
	}
}
