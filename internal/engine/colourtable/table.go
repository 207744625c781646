// Package colourtable reads colour look-up tables: .cube files and images.
package colourtable

import (
	"math"
	"sync"

	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// Table is a curve for each colour, then a cube if Side is not 0.
type Table struct {
	Side int
	// Entries and Scale are as in an op.Cube.
	Entries [][4]uint16
	Scale   op.CubeScale

	// A value is placed in the shaper's domain and looked up, if there is one. It is then
	// placed in the cube's.
	shaper                   [][3]float64
	shaperDomain, cubeDomain domain

	pack           sync.Once
	redGreen, blue []int32
}

// A domain has each colour's lowest and highest value. The zero domain changes nothing.
type domain [3][2]float64

func (d *domain) place(c int, v float64) float64 {
	if *d == (domain{}) {
		return v
	}
	return unit((v - d[c][0]) / (d[c][1] - d[c][0]))
}

// Curve returns a colour's result, or else its place along the cube's axis. Like the
// value, both run from 0 to 1.
func (t *Table) Curve(c int, v float64) float64 {
	if t.shaper != nil {
		position := float64(t.shaperDomain.place(c, v) * float64(len(t.shaper)-1))
		i := min(int(position), len(t.shaper)-2)
		v = detmath.Lerp(t.shaper[i][c], t.shaper[i+1][c], position-float64(i))
	}
	return t.cubeDomain.place(c, v)
}

// Straight reports whether every level is its own place.
func (t *Table) Straight() bool {
	for i := range 3 * 256 {
		if v := float64(i/3) / 255; t.Curve(i%3, v) != v {
			return false
		}
	}
	return true
}

// Packed returns the entries as an expression looks them up: green above red, and blue.
func (t *Table) Packed() (redGreen, blue []int32) {
	t.pack.Do(func() {
		t.redGreen, t.blue = make([]int32, len(t.Entries)), make([]int32, len(t.Entries))
		for i, e := range t.Entries {
			t.redGreen[i], t.blue[i] = int32(e[0])|int32(e[1])<<16, int32(e[2])
		}
	})
	return t.redGreen, t.blue
}

// Cube returns the 3D table, with each entry the share strength of the way from
// the colour at its place. Below 1 that is right only if the table Mixes.
func (t *Table) Cube(strength float64) *op.Cube {
	cube := &op.Cube{Side: t.Side, Entries: t.Entries, Scale: t.Scale}
	for c := range cube.Positions {
		for v := range cube.Positions[c] {
			cube.Positions[c][v] = int32(math.Round(t.Curve(c, float64(v)/255) * float64((t.Side-1)<<op.CubeBits)))
		}
	}
	if strength == 1 {
		return cube
	}
	neutral := make([]float64, t.Side)
	for i := range neutral {
		neutral[i] = float64(i*op.WideOne) / float64(t.Side-1)
	}
	cube.Entries = make([][4]uint16, 0, len(t.Entries))
	mix := func(from float64, to uint16) uint16 { return uint16(detmath.Lerp(from, float64(to), strength) + 0.5) }
	for _, b := range neutral {
		for _, g := range neutral {
			for _, r := range neutral {
				e := t.Entries[len(cube.Entries)]
				cube.Entries = append(cube.Entries, [4]uint16{mix(r, e[0]), mix(g, e[1]), mix(b, e[2])})
			}
		}
	}
	return cube
}

// Mixes reports whether Cube can apply a strength. Behind a shaper or a domain no
// entries give back the input, a clamp must come before the mixing, and the
// largest tables are too dear to copy.
func (t *Table) Mixes() bool {
	const largest = 129
	return t.Straight() && t.Scale == op.CubeScale{} && t.Side <= largest
}

// fit returns Wide colours as entries, at the finest scale that holds them all.
func fit(colours [][3]int32) (entries [][4]uint16, scale op.CubeScale) {
	var low, high int32 = 0, op.WideOne
	for _, c := range colours {
		low, high = min(low, c[0], c[1], c[2]), max(high, c[0], c[1], c[2])
	}
	for (high-low)>>scale.Headroom > op.WideOne {
		scale.Headroom++
	}
	black, half := -(low >> scale.Headroom), int32(1)<<scale.Headroom/2
	scale.Black, entries = uint16(black), make([][4]uint16, len(colours))
	for i, colour := range colours {
		for c, v := range colour {
			entries[i][c] = uint16(black + (v+half)>>scale.Headroom)
		}
	}
	return entries, scale
}
