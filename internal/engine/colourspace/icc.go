package colourspace

import "github.com/pixcl/pixcl/internal/engine/detmath"

// The layout of a profile is that of ICC.1:2022.

const rgbSpace, greySpace, inkSpace, xyzSpace, labSpace = "RGB ", "GRAY", "CMYK", "XYZ ", "Lab "

// A reader gives zeros past the end of its data, and marks the profile as bad. It
// copies nothing, so no number in a profile decides how much is allocated.
type reader struct {
	data string
	bad  *bool
}

func (r reader) from(offset int64) reader {
	if offset > int64(len(r.data)) {
		*r.bad, offset = true, int64(len(r.data))
	}
	return reader{r.data[offset:], r.bad}
}

func (r *reader) text(length int64) string {
	data := r.data
	*r = r.from(length)
	return data[:len(data)-len(r.data)]
}

func (r *reader) number(bytes int64) int64 { return bigEndian(r.text(bytes)) }

func bigEndian(data string) (v int64) {
	for i := range len(data) {
		v = v<<8 | int64(data[i])
	}
	return v
}

// fixed reads numbers with 16 fraction bits.
func (r *reader) fixed(into []float64) {
	for i := range into {
		into[i] = float64(float64(int32(r.number(4))) / 65536)
	}
}

func (r *reader) vector() (v vector) {
	r.fixed(v[:])
	return v
}

// samples reads a list of values from 0 to 1, of one or two bytes.
func (r *reader) samples(count, bytes int64) func(i int) float64 {
	data, size := r.text(count*bytes), int(bytes)
	*r.bad = *r.bad || count < 2 || bytes < 1 || bytes > 2
	return func(i int) float64 { return float64(bigEndian(data[i*size:][:size])) / float64(int(1)<<(8*size)-1) }
}

// cell splits a place from 0 to 1 along so many samples.
func cell(place float64, count int) (first int, fraction float64) {
	position := float64(unit(place) * float64(count-1))
	first = min(int(position), count-2)
	return first, position - float64(first)
}

func (r *reader) sampledCurve(count, bytes int64) curve {
	at := r.samples(count, bytes)
	return func(v float64) float64 {
		i, fraction := cell(v, int(count))
		return detmath.Lerp(at(i), at(i+1), fraction)
	}
}

// curve reads a curveType or a parametricCurveType.
func (r *reader) curve() curve {
	kind, _, count := r.text(4), r.text(4), r.number(4)
	// From d on the curve is (ax+b)^g + e, and below it cx + f.
	const g, a, b, c, d, e, f = 0, 1, 2, 3, 4, 5, 6
	p := [7]float64{g: 1, a: 1}
	switch function := count >> 16; {
	case kind == "curv" && count > 1:
		return r.sampledCurve(count, 2)
	case kind == "curv" && count == 1:
		p[g] = float64(r.number(2)) / 256
	case kind == "para" && function <= 4:
		if r.fixed(p[:[]int{1, 3, 4, 5, 7}[function]]); function == 2 {
			p[e] = p[c]
		}
	case kind != "curv":
		*r.bad = true
	}
	return func(x float64) float64 {
		if x = unit(x); x < p[d] {
			return unit(float64(p[c]*x) + p[f])
		}
		return unit(detmath.Pow(max(float64(p[a]*x)+p[b], 0), p[g]) + p[e])
	}
}

// readTags returns no tags for a profile of another space. bad is that of their readers.
func readTags(profile, space string) (tags map[string]reader, bad *bool) {
	const headerSize, maxTags = 128, 1000
	whole := reader{profile, new(bool)}
	if len(profile) < headerSize || profile[16:20] != space {
		return nil, whole.bad
	}
	list, tags := whole.from(headerSize), map[string]reader{}
	for range min(list.number(4), maxTags) {
		name, offset, _ := list.text(4), list.number(4), list.number(4)
		tags[name] = whole.from(offset)
	}
	return tags, whole.bad
}

// read returns nil for a profile that is damaged, or not for RGB. As viewers do,
// it prefers the perceptual tables to the matrix.
func read(profile string) *Space {
	tags, bad := readTags(profile, rgbSpace)
	s := readAdditive(tags)
	if s == nil {
		s = new(Space)
	}
	if tag, ok := tags["A2B0"]; ok {
		s.useTables(tag, tags["B2A0"], profile[20:24])
	}
	if *bad || s.toXYZ == nil {
		return nil
	}
	return s
}

func readAdditive(tags map[string]reader) *Space {
	var lights matrix
	var curves [3]curve
	for c, name := range []string{"r", "g", "b"} {
		light, hasLight := tags[name+"XYZ"]
		transfer, hasCurve := tags[name+"TRC"]
		if !hasLight || !hasCurve || light.text(8) == "" {
			return nil
		}
		for row, v := range light.vector() {
			lights[row][c] = v
		}
		if curves[c] = transfer.curve(); *transfer.bad {
			return nil
		}
	}
	return additive(lights, curves)
}
