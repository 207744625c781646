package colourspace

import (
	"math"
	"slices"
)

// values are from 0 to 1. There are three, but for the inks or the grey that enter a table.
type values [4]float64

func (v values) vector() vector { return vector{v[0], v[1], v[2]} }
func (v vector) values() values { return values{v[0], v[1], v[2]} }

// A transform is the stages of a profile's table.
type transform []stage

type stage func(values) values

func (t transform) apply(v values) vector {
	for _, next := range t {
		v = next(v)
	}
	return v.vector()
}

// useTables makes s convert through an A2B tag and, if it is there, a B2A tag.
// pcs is the signature of the space that they connect in.
func (s *Space) useTables(forward, backward reader, pcs string) {
	there, decoding := forward.table(rgbSpace), newConnection(forward, pcs)
	if *forward.bad {
		return
	}
	s.lights = nil
	black := min(decoding.toXYZ(there.apply(values{}))[1], lightestBlack)
	toXYZ := func(r, g, b, white float64) vector {
		return withoutBlack(decoding.toXYZ(there.apply(values{r / white, g / white, b / white})), black)
	}
	s.toXYZ = func(c levels) vector { return toXYZ(float64(c[0]), float64(c[1]), float64(c[2]), math.MaxUint8) }
	s.deepToXYZ = func(c deepLevels) vector { return toXYZ(float64(c[0]), float64(c[1]), float64(c[2]), math.MaxUint16) }
	if backward.bad == nil {
		return
	}
	back, encoding := backward.table(pcs), newConnection(backward, pcs)
	fromXYZ := func(xyz vector) vector {
		for c, white := range d50 {
			xyz[c] = float64(xyz[c]*(1-black)) + float64(black*white)
		}
		return back.apply(encoding.fromXYZ(xyz).values())
	}
	s.fromXYZ = func(xyz vector) levels { return nearest[uint8](fromXYZ(xyz)) }
	s.deepFromXYZ = func(xyz vector) deepLevels { return nearest[uint16](fromXYZ(xyz)) }
}

// withoutBlack takes the grey of that luminance to no light, and leaves white.
func withoutBlack(xyz vector, black float64) vector {
	for c, white := range d50 {
		xyz[c] = (xyz[c] - float64(black*white)) / (1 - black)
	}
	return xyz
}

func nearest[Level uint8 | uint16](shares vector) (colour [3]Level) {
	for c, v := range shares {
		colour[c] = Level(float64(float64(^Level(0))*unit(v)) + 0.5)
	}
	return colour
}

// table reads a lut8Type, lut16Type, lutAToBType or lutBToAType, whose input
// is in the space of that signature.
func (r reader) table(input string) (t transform) {
	tag, inputs, weigh := r, 3, tetrahedral
	switch input {
	case labSpace:
		weigh = trilinear
	case greySpace:
		inputs, weigh = 1, trilinear
	case inkSpace:
		inputs = 4
	}
	kind, _, from, to, side, _ := r.text(4), r.text(4), r.number(1), r.number(1), r.number(1), r.text(1)
	switch *r.bad = *r.bad || from != int64(inputs) || to != 3; kind {
	case "mft1", "mft2":
		if m := r.matrix(); input == xyzSpace {
			t = append(t, func(v values) values { return m.apply(v.vector()).values() })
		}
		bytes, before, after := int64(1), int64(256), int64(256)
		if kind == "mft2" {
			bytes, before, after = 2, r.number(2), r.number(2)
		}
		curves := func(channels int, count int64) stage {
			return eachChannel(channels, func() curve { return r.sampledCurve(count, bytes) })
		}
		return append(t, curves(inputs, before), r.grid(slices.Repeat([]int{int(side)}, inputs), bytes, weigh), curves(3, after))
	case "mAB ", "mBA ":
		if gridOffset := r.from(12); inputs != 3 && gridOffset.number(4) == 0 { // nothing else makes three values
			break
		}
		readGrid := func(r reader) stage {
			sides := make([]int, 16)
			for c := range sides {
				sides[c] = int(r.number(1))
			}
			bytes, _ := r.number(1), r.text(3)
			return r.grid(sides[:inputs], bytes, weigh)
		}
		for _, read := range []func(reader) stage{readCurves(3), readAffine, readCurves(3), readGrid, readCurves(inputs)} {
			if offset := r.number(4); offset != 0 {
				t = append(t, read(tag.from(offset)))
			}
		}
		if kind == "mAB " {
			slices.Reverse(t)
		}
		return t
	}
	*r.bad = true
	return nil
}

func (r *reader) matrix() matrix { return matrix{r.vector(), r.vector(), r.vector()} }

func eachChannel(channels int, next func() curve) stage {
	curves := make([]curve, channels)
	for c := range curves {
		curves[c] = next()
	}
	return func(v values) values {
		for c, curve := range curves {
			v[c] = curve(v[c])
		}
		return v
	}
}

func readCurves(channels int) func(reader) stage {
	return func(r reader) stage {
		start := len(r.data)
		return eachChannel(channels, func() curve {
			r.text(int64(len(r.data)-start) & 3) // each starts at a multiple of 4
			return r.curve()
		})
	}
}

func readAffine(r reader) stage {
	m, offset := r.matrix(), r.vector()
	return func(in values) values {
		v := m.apply(in.vector())
		return values{v[0] + offset[0], v[1] + offset[1], v[2] + offset[2]}
	}
}

// grid reads a table with a side for each input, of which the last changes fastest.
func (r *reader) grid(sides []int, bytes int64, weigh interpolation) stage {
	count := int64(3)
	for _, side := range sides {
		count *= int64(side)
	}
	at := r.samples(count, bytes)
	*r.bad = *r.bad || slices.Min(sides) < 2
	if len(sides) == 4 {
		return inkGrid([4]int(sides), at)
	}
	return func(v values) (out values) {
		var cells [3]int
		for c, side := range sides {
			cells[c], v[c] = cell(v[c], side)
		}
		for corner := range 1 << len(sides) {
			i, offset := 0, v
			for c, side := range sides {
				step := corner >> c & 1
				i, offset[c] = i*side+cells[c]+step, v[c]-float64(step)
			}
			weight := weigh(offset)
			for c := 0; c < 3 && weight != 0; c++ {
				out[c] += float64(weight * at(3*i+c))
			}
		}
		return out
	}
}

// An interpolation weighs a corner of a cell by a point's offset from it.
type interpolation func(offset values) float64

// tetrahedral keeps greys grey where they lie along the diagonal, as in RGB.
func tetrahedral(d values) float64 {
	return max(0, 1-max(0, d[0], d[1], d[2])+min(0, d[0], d[1], d[2]))
}

func trilinear(d values) float64 {
	return (1 - math.Abs(d[0])) * (1 - math.Abs(d[1])) * (1 - math.Abs(d[2]))
}
