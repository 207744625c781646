package colourspace

import (
	"math"
	"slices"
)

// A transform is the stages of a profile's table, on values from 0 to 1.
type transform []stage

type stage func(vector) vector

func (t transform) apply(v vector) vector {
	for _, next := range t {
		v = next(v)
	}
	return v
}

// useTables makes s convert through an A2B tag and, if it is there, a B2A tag.
// pcs is the signature of the space that they connect in.
func (s *Space) useTables(forward, backward reader, pcs string) {
	there, decoding := forward.table(rgbSpace), newConnection(forward, pcs)
	if *forward.bad {
		return
	}
	s.lights = nil
	black := min(decoding.toXYZ(there.apply(vector{}))[1], lightestBlack)
	toXYZ := func(r, g, b, white float64) vector {
		xyz := decoding.toXYZ(there.apply(vector{r / white, g / white, b / white}))
		for c, white := range d50 {
			xyz[c] = (xyz[c] - float64(black*white)) / (1 - black)
		}
		return xyz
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
		return back.apply(encoding.fromXYZ(xyz))
	}
	s.fromXYZ = func(xyz vector) levels { return nearest[uint8](fromXYZ(xyz)) }
	s.deepFromXYZ = func(xyz vector) deepLevels { return nearest[uint16](fromXYZ(xyz)) }
}

func nearest[Level uint8 | uint16](values vector) (colour [3]Level) {
	for c, v := range values {
		colour[c] = Level(float64(float64(^Level(0))*unit(v)) + 0.5)
	}
	return colour
}

// table reads a lut8Type, lut16Type, lutAToBType or lutBToAType, whose input
// is in the space of that signature.
func (r reader) table(input string) (t transform) {
	tag, weigh := r, tetrahedral
	if input == labSpace {
		weigh = trilinear
	}
	kind, _, channels, side, _ := r.text(4), r.text(4), r.text(2), r.number(1), r.text(1)
	switch *r.bad = *r.bad || channels != "\x03\x03"; kind {
	case "mft1", "mft2":
		if m := r.matrix(); input == xyzSpace {
			t = append(t, m.apply)
		}
		bytes, before, after := int64(1), int64(256), int64(256)
		if kind == "mft2" {
			bytes, before, after = 2, r.number(2), r.number(2)
		}
		curves := func(count int64) stage {
			return eachChannel(func() curve { return r.sampledCurve(count, bytes) })
		}
		return append(t, curves(before), r.grid([3]int64{side, side, side}, bytes, weigh), curves(after))
	case "mAB ", "mBA ":
		readGrid := func(r reader) stage {
			sides, _, bytes, _ := [3]int64{r.number(1), r.number(1), r.number(1)}, r.text(13), r.number(1), r.text(3)
			return r.grid(sides, bytes, weigh)
		}
		for _, read := range []func(reader) stage{readCurves, readAffine, readCurves, readGrid, readCurves} {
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

func eachChannel(next func() curve) stage {
	r, g, b := next(), next(), next()
	return func(v vector) vector { return vector{r(v[0]), g(v[1]), b(v[2])} }
}

func readCurves(r reader) stage {
	start := len(r.data)
	return eachChannel(func() curve {
		r.text(int64(len(r.data)-start) & 3) // each starts at a multiple of 4
		return r.curve()
	})
}

func readAffine(r reader) stage {
	m, offset := r.matrix(), r.vector()
	return func(v vector) vector {
		v = m.apply(v)
		return vector{v[0] + offset[0], v[1] + offset[1], v[2] + offset[2]}
	}
}

// grid reads a 3D table, whose last channel changes fastest.
func (r *reader) grid(sides [3]int64, bytes int64, weigh interpolation) stage {
	at := r.samples(3*sides[0]*sides[1]*sides[2], bytes)
	*r.bad = *r.bad || slices.Min(sides[:]) < 2
	return func(v vector) (out vector) {
		var cells [3]int
		for c := range v {
			cells[c], v[c] = cell(v[c], int(sides[c]))
		}
		for corner := range 8 {
			i, offset := 0, v
			for c := range offset {
				step := corner >> c & 1
				i, offset[c] = i*int(sides[c])+cells[c]+step, v[c]-float64(step)
			}
			weight := weigh(offset)
			for c := range out {
				out[c] += float64(weight * at(3*i+c))
			}
		}
		return out
	}
}

// An interpolation weighs a corner of a cell by a point's offset from it.
type interpolation func(offset vector) float64

// tetrahedral keeps greys grey where they lie along the diagonal, as in RGB.
func tetrahedral(d vector) float64 {
	return max(0, 1-max(0, d[0], d[1], d[2])+min(0, d[0], d[1], d[2]))
}

func trilinear(d vector) float64 {
	return (1 - math.Abs(d[0])) * (1 - math.Abs(d[1])) * (1 - math.Abs(d[2]))
}
