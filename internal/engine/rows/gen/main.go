// Command gen writes the AVX2 row kernels. It is a module of its own so that
// the library does not depend on avo.
package main

import (
	"encoding/binary"
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func main() {
	flag.Parse()
	ConstraintExpr("!noasm")
	sets[flag.Arg(0)]()
	Generate()
	refuseAVX512(flag.Lookup("out").Value.String())
}

// refuseAVX512 is needed since avo takes registers 16 to 31 when the others run
// out. Tests pass on a processor that has them.
func refuseAVX512(path string) {
	code, err := os.ReadFile(path)
	if err != nil {
		log.Fatal(err)
	}
	if name := regexp.MustCompile(`\b[XY](1[6-9]|[23]\d)\b`).Find(code); name != nil {
		log.Fatalf("%s uses the register %s, which AVX2 lacks", path, name)
	}
}

// sets are chosen by the argument. Each is a file.
var sets = map[string]func(){
	"":            rowKernels,
	"median":      medianKernels,
	"jpeg-decode": jpegDecodeKernels, "jpeg-huffman": jpegTokenKernels,
	"jpeg-encode": jpegEncodeKernels, "jpeg-baseline": jpegBaselineKernel,
}

func rowKernels() {
	colourKernels()
	separableKernels()
	lightKernels()
	deepKernels()
	boxKernels()
	geometryKernels()
	planeWindowKernels()
	planeKernels()
	windowKernels()
	bilateralKernels()
	ridgeKernels()
	scatteredKernels()
	rankKernels()
	warpKernels()
	meshKernels()
	yuvKernels()
	repackKernels()
}

func kernel(name, signature string, body func()) {
	TEXT(name+"Vector", 0, "func"+signature)
	body()
	VZEROUPPER()
	RET()
}

func base(slice string) Register { return Load(Param(slice).Base(), GP64()) }

func length(slice string) Register { return Load(Param(slice).Len(), GP64()) }

// count returns a slice's length in elements of 1<<shift.
func count(slice string, shift uint8) Register {
	n := length(slice)
	SHRQ(U8(shift), n)
	return n
}

func clone(r Op) Register {
	c := GP64()
	MOVQ(r, c)
	return c
}

// at addresses pixel i of a row.
func at(row, i Register, pixelBytes uint8) Mem { return Mem{Base: row, Index: i, Scale: pixelBytes} }

// fetchAhead prefetches a block's lines, further along rows that may be in main
// memory. The processor's own prefetcher leaves little overlap with arithmetic.
func fetchAhead(pixels int, blocks ...Mem) {
	const distance = 2048
	for _, m := range blocks {
		for offset := 0; offset < 4*pixels; offset += 64 {
			PREFETCHT0(m.Offset(distance + offset))
		}
	}
}

var labels int

func newLabel(name string) LabelRef {
	labels++
	return LabelRef(fmt.Sprintf("%s%d", name, labels))
}

func place(l LabelRef) { Label(string(l)) }

// blocks runs body for each block of n pixels, of which there is at least one.
// The last block overlaps the one before, so there is no tail.
func blocks(n Register, size int, body func(i Register)) {
	i, last := GP64(), clone(n)
	XORQ(i, i)
	SUBQ(U32(size), last)
	loop, done := newLabel("block"), newLabel("done")
	place(loop)
	body(i)
	CMPQ(i, last)
	JGE(done)
	ADDQ(U32(size), i)
	CMPQ(i, last)
	CMOVQGT(last, i)
	JMP(loop)
	place(done)
}

// repeat runs body n times, at least once, and uses n up.
func repeat(n Register, body func()) {
	loop := newLabel("repeat")
	place(loop)
	body()
	DECQ(n)
	JNZ(loop)
}

// either emits body for each value of a bool parameter.
func either(param string, body func(set bool)) {
	flag := Load(Param(param), GP8())
	unset, done := newLabel("unset"), newLabel("done")
	TESTB(flag, flag)
	JZ(unset)
	body(true)
	JMP(done)
	place(unset)
	body(false)
	place(done)
}

var constants = map[string]Mem{}

// bytes returns a constant vector that repeats the pattern.
func bytes(pattern ...uint8) Mem {
	key := string(pattern)
	if _, ok := constants[key]; !ok {
		constants[key] = GLOBL(fmt.Sprintf("vector%d", len(constants)), RODATA|NOPTR)
		for len(pattern) < vectorBytes {
			pattern = append(pattern, pattern...)
		}
		for i := 0; i < vectorBytes; i += 8 {
			DATA(i, U64(binary.LittleEndian.Uint64(pattern[i:])))
		}
	}
	return constants[key]
}

func words(pattern ...int) Mem {
	var b []uint8
	for _, v := range pattern {
		b = binary.LittleEndian.AppendUint16(b, uint16(v))
	}
	return bytes(b...)
}

func dwords(v int) Mem { return bytes(binary.LittleEndian.AppendUint32(nil, uint32(v))...) }

// none makes VPSHUFB write a zero.
const none = 0x80

func alphaMask() Mem { return bytes(0, 0, 0, 255) }

// byChannel transposes each lane's four pixels, and back.
func byChannel() Mem { return bytes(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15) }

// inOrder undoes, with VPERMQ, the lane interleaving of a pack.
const inOrder = U8(0xd8)

type instruction = func(...Op)

func three(f func(a, b, c Op)) instruction { return func(o ...Op) { f(o[0], o[1], o[2]) } }

func two(f func(a, b Op)) instruction { return func(o ...Op) { f(o[0], o[1]) } }

// do emits an instruction into a new register. Operands are in the assembler's
// order, so do(VPSUBW, b, a) is a-b.
func do(f instruction, operands ...Op) VecVirtual {
	v := YMM()
	f(append(operands, v)...)
	return v
}

func load(m Op) VecVirtual { return do(two(VMOVDQU), m) }

func zero() VecVirtual {
	v := YMM()
	VPXOR(v, v, v)
	return v
}

// broadcast repeats a parameter.
func broadcast(f instruction, param string) VecVirtual {
	x := XMM()
	VMOVD(Load(Param(param), GP32()), x)
	return do(f, x)
}

// channel returns one channel of eight pixels, as dwords.
func channel(pixels VecVirtual, c uint8) VecVirtual {
	return do(VPSHUFB, bytes(c, none, none, none, c+4, none, none, none, c+8, none, none, none, c+12, none, none, none), pixels)
}

// withAlpha returns v with the alpha of the pixels at src.
func withAlpha(v VecVirtual, src Mem) VecVirtual {
	out := YMM()
	VPBLENDVB(load(alphaMask()), src, v, out)
	return out
}
