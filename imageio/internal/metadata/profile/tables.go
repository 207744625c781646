package profile

import (
	"math"
	"sync"

	"github.com/pixcl/pixcl/internal/engine/detmath"
)

// linearOne is full intensity in fixed point: a step is 0.2 levels near black.
const linearOne = 1 << 14

var linearToSRGB = sync.OnceValue(func() *[linearOne + 1]byte {
	var table [linearOne + 1]byte
	for i := range table {
		table[i] = toByte(detmath.LinearToSRGB(float64(i) / linearOne))
	}
	return &table
})

// shaper converts for the usual RGB profile, whose three lights simply add up.
// It holds what each value of each channel adds to linear sRGB.
type shaper [3][256][4]int32

func newShaper(toXYZ transform) *shaper {
	toSRGB := srgbPrimaries.toXYZ().inverse()
	black := toSRGB.apply(toXYZ([4]float64{}))
	var s shaper
	for channel := range s {
		for value := range 256 {
			var in [4]float64
			in[channel] = float64(value) / 255
			for c, light := range toSRGB.apply(toXYZ(in)) {
				s[channel][value][c] = int32(math.Round((light - black[c]*2/3) * linearOne))
			}
		}
	}
	return &s
}

func (s *shaper) convert(row []byte) {
	encode := linearToSRGB()
	for ; len(row) >= 4; row = row[4:] {
		r, g, b := &s[0][row[0]], &s[1][row[1]], &s[2][row[2]]
		row[0] = encode[min(max(r[0]+g[0]+b[0], 0), linearOne)]
		row[1] = encode[min(max(r[1]+g[1]+b[1], 0), linearOne)]
		row[2] = encode[min(max(r[2]+g[2]+b[2], 0), linearOne)]
	}
}

// grid converts for any profile, by interpolating between sampled colours.
type grid struct {
	channels int
	// spacing is the levels between nodes; it divides 255.
	spacing int
	strides [4]int
	nodes   [][3]uint16 // 8.8 fixed point
	// cells holds, for a level, the node below it and the distance from there.
	cells [256]struct{ node, distance int }
}

func newGrid(exact transform, channels, side int) *grid {
	g := &grid{channels: channels, spacing: 255 / (side - 1)}
	count := 1
	for c := range channels {
		g.strides[c] = count
		count *= side
	}
	for level := range g.cells {
		node := min(level/g.spacing, side-2)
		g.cells[level].node, g.cells[level].distance = node, level-node*g.spacing
	}
	g.nodes = make([][3]uint16, count)
	for i := range g.nodes {
		var in [4]float64
		for c := range channels {
			in[c] = float64(i/g.strides[c]%side) / float64(side-1)
		}
		for c, value := range exact(in) {
			g.nodes[i][c] = uint16(min(max(value, 0), 1)*255*256 + 0.5)
		}
	}
	return g
}

// convert walks from a cell's first corner to its last, along the channels in
// order of their distance: tetrahedral interpolation, in any dimension.
func (g *grid) convert(row []byte) {
	scale := uint32(g.spacing * 256)
	for ; len(row) >= 4; row = row[4:] {
		var steps [5]struct{ distance, stride int }
		at := 0
		for c := range g.channels {
			cell := g.cells[row[c]]
			at += cell.node * g.strides[c]
			i := c
			for ; i > 0 && steps[i-1].distance < cell.distance; i-- {
				steps[i] = steps[i-1]
			}
			steps[i].distance, steps[i].stride = cell.distance, g.strides[c]
		}
		red, green, blue, previous := scale/2, scale/2, scale/2, g.spacing
		for _, step := range steps[:g.channels+1] {
			node, weight := &g.nodes[at], uint32(previous-step.distance)
			red, green, blue = red+weight*uint32(node[0]), green+weight*uint32(node[1]), blue+weight*uint32(node[2])
			at, previous = at+step.stride, step.distance
		}
		row[0], row[1], row[2] = byte(red/scale), byte(green/scale), byte(blue/scale)
		if g.channels == 4 {
			row[3] = 255
		}
	}
}
