package conformance

import (
	"math"
	"slices"

	"github.com/pixcl/pixcl/filters"
)

// pointwise is the formula for a curve on colours from 0 to 1.
func pointwise(curve func(f filters.Filter, c int, v float64) float64) formula {
	return func(f filters.Filter, in plane) plane {
		return in.colours(func(x, y, c int) float64 { return 255 * curve(f, c, in.at(x, y)[c]/255) })
	}
}

func pixelwise(colour func(f filters.Filter, c int, p rgba) float64) formula {
	return func(f filters.Filter, in plane) plane {
		return in.colours(func(x, y, c int) float64 { return colour(f, c, in.at(x, y)) })
	}
}

func toLinear(v float64) float64 {
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}

func fromLinear(v float64) float64 {
	if v <= 0.0031308 {
		return 12.92 * v
	}
	return 1.055*math.Pow(v, 1/2.4) - 0.055
}

func dot(row [3]float64, p rgba) float64 { return row[0]*p[0] + row[1]*p[1] + row[2]*p[2] }

var (
	invert     = pointwise(func(_ filters.Filter, _ int, v float64) float64 { return 1 - v })
	brightness = pointwise(func(f filters.Filter, _ int, v float64) float64 { return v + f.Float("amount") })
	gamma      = pointwise(func(f filters.Filter, _ int, v float64) float64 { return math.Pow(v, 1/f.Float("gamma")) })
	contrast   = pointwise(func(f filters.Filter, _ int, v float64) float64 {
		slope := 1 + f.Float("amount")
		if slope > 1 {
			slope = 1 / (2 - slope)
		}
		return 0.5 + (v-0.5)*slope
	})
	exposure = pointwise(func(f filters.Filter, _ int, v float64) float64 {
		return fromLinear(toLinear(v) * math.Exp2(f.Float("stops")))
	})
	temperature = pointwise(func(f filters.Filter, c int, v float64) float64 {
		gains := rgba{math.Exp2(f.Float("amount") / 2), math.Exp2(-f.Float("tint") / 2), math.Exp2(-f.Float("amount"))}
		return fromLinear(toLinear(v) * gains[c] / dot([3]float64{0.2126, 0.7152, 0.0722}, gains))
	})
	levels = pixelwise(func(f filters.Filter, c int, p rgba) float64 {
		v := clamp((p[c]-f.Float("black"))/(f.Float("white")-f.Float("black")), 0, 1)
		return mix(f.Float("out-black"), f.Float("out-white"), math.Pow(v, 1/f.Float("gamma")))
	})
	posterize = pointwise(func(f filters.Filter, _ int, v float64) float64 {
		return math.Round(v*(f.Float("levels")-1)) / (f.Float("levels") - 1)
	})
	curves = pixelwise(func(f filters.Filter, c int, p rgba) float64 {
		own := f.Value([]string{"red", "green", "blue"}[c]).([][2]float64)
		return hermite(f.Value("points").([][2]float64), hermite(own, p[c]))
	})
	grayscale = pixelwise(func(_ filters.Filter, _ int, p rgba) float64 { return luma(p) })
	threshold = pixelwise(func(f filters.Filter, _ int, p rgba) float64 {
		return 255 * clamp(math.Round(luma(p))-f.Float("level")+1, 0, 1)
	})
	saturation = pixelwise(func(f filters.Filter, c int, p rgba) float64 { return mix(luma(p), p[c], 1+f.Float("amount")) })
	sepia      = pixelwise(func(f filters.Filter, c int, p rgba) float64 {
		rows := [3][3]float64{{0.393, 0.769, 0.189}, {0.349, 0.686, 0.168}, {0.272, 0.534, 0.131}}
		return mix(p[c], dot(rows[c], p), f.Float("amount"))
	})
	hue = pixelwise(func(f filters.Filter, c int, p rgba) float64 {
		sin, cos := math.Sincos(f.Float("angle") * math.Pi / 180)
		cosRows := [3][3]float64{{0.787, -0.715, -0.072}, {-0.213, 0.285, -0.072}, {-0.213, -0.715, 0.928}}
		sinRows := [3][3]float64{{-0.213, -0.715, 0.928}, {0.143, 0.140, -0.283}, {-0.787, 0.715, 0.072}}
		return dot([3]float64{0.213, 0.715, 0.072}, p) + cos*dot(cosRows[c], p) + sin*dot(sinRows[c], p)
	})
	lut = pixelwise(func(f filters.Filter, c int, p rgba) float64 {
		return mix(p[c], lookUp(f.Text("file"), f.Text("layout"), [3]float64{p[0] / 255, p[1] / 255, p[2] / 255}, c), f.Float("strength"))
	})
)

// hermite is the monotone cubic of Fritsch and Butland, in the Hermite basis.
func hermite(points [][2]float64, x float64) float64 {
	last := len(points) - 1
	x = clamp(x, points[0][0], points[last][0])
	h := func(i int) float64 { return points[i+1][0] - points[i][0] }
	d := func(i int) float64 { return (points[i+1][1] - points[i][1]) / h(i) }
	m := func(i int) float64 {
		if i == 0 || i == last {
			return d(min(i, last-1))
		}
		if d(i-1)*d(i) <= 0 {
			return 0
		}
		w1, w2 := 2*h(i)+h(i-1), h(i)+2*h(i-1)
		return (w1 + w2) / (w1/d(i-1) + w2/d(i))
	}
	i := 0
	for x > points[i+1][0] {
		i++
	}
	t := (x - points[i][0]) / h(i)
	return mix(points[i][1], points[i+1][1], t*t*(3-2*t)) + h(i)*t*(1-t)*((1-t)*m(i)-t*m(i+1))
}

// lookUp gives a level of one of the fixtures' tables.
func lookUp(file, layout string, v [3]float64, channel int) float64 {
	switch file {
	case "wide.cube":
		return clamp(2*lookUp("grade.cube", layout, v, channel)+float64(widened(0)), 0, 255)
	case "curve.cube", "shaped.cube":
		for c := range v {
			i, t := math.Modf(v[c] * (shaperLength - 1))
			v[c] = mix(float64(shaperRow(int(i))[c]), float64(shaperRow(int(i) + 1)[c]), t) / 255
		}
		if file == "curve.cube" {
			return 255 * v[channel]
		}
	case "domain.cube":
		v = [3]float64{(v[0] + 0.25) / 1.25, v[1] / 2, clamp((v[2]-0.25)/0.5, 0, 1)}
	}
	// In a tetrahedral mesh a corner's weight is 1 less the spread of 0 and the
	// point's offsets from that corner.
	var sum float64
	for i := range gradeSide * gradeSide * gradeSide {
		r, g, b := i%gradeSide, i/gradeSide%gradeSide, i/gradeSide/gradeSide
		dr, dg, db := v[0]*(gradeSide-1)-float64(r), v[1]*(gradeSide-1)-float64(g), v[2]*(gradeSide-1)-float64(b)
		if file == "hald.png" && layout == "tiles" { // the entry that Hald has at that pixel
			g, b = g%2*2+b%2, b/2*2+g/2
		}
		sum += max(0, 1-max(0, dr, dg, db)+min(0, dr, dg, db)) * float64(gradeEntry(r, g, b)[channel])
	}
	return sum
}

func colorMatrix(f filters.Filter, in plane) plane {
	m := f.Value("matrix").([]float64)
	rows := int(math.Sqrt(float64(len(m))))
	columns := len(m) / rows
	return in.each(func(p rgba) rgba {
		inputs := append(p[:rows:rows], 255)
		out := p
		for i := range rows {
			out[i] = 0
			for j := range columns {
				out[i] += m[i*columns+j] * inputs[j]
			}
		}
		return out
	})
}

// adaptive is the formula for a curve that depends on the sorted values of the
// visible pixels: a channel's own, or else what joint takes from each pixel.
func adaptive(joint func(rgba) []float64, curve func(f filters.Filter, sorted []float64, v float64) float64) formula {
	return func(f filters.Filter, in plane) plane {
		var sorted [3][]float64
		for c := range sorted {
			for _, p := range in.pixels {
				if p[3] > 0 && f.Value("per-channel") == true {
					sorted[c] = append(sorted[c], p[c])
				} else if p[3] > 0 {
					sorted[c] = append(sorted[c], joint(p)...)
				}
			}
			if slices.Sort(sorted[c]); sorted[c] == nil {
				return in
			}
		}
		return in.colours(func(x, y, c int) float64 { return curve(f, sorted[c], in.at(x, y)[c]) })
	}
}

var autoLevels = adaptive(func(p rgba) []float64 { return p[:3] }, func(f filters.Filter, sorted []float64, v float64) float64 {
	dropped := int(f.Float("clip") * float64(len(sorted)))
	low, high := sorted[dropped], sorted[len(sorted)-1-dropped]
	if low == high {
		return v
	}
	return 255 * (v - low) / (high - low)
})

func (d depth) equalize(f filters.Filter, in plane) plane {
	if f.Text("mode") != "luma" {
		return d.equalizeColours()(f, in)
	}
	grey := in.colours(func(x, y, _ int) float64 { return d.luma(in.at(x, y)) })
	flat := d.equalizeColours()(f, grey)
	return in.colours(func(x, y, c int) float64 { return in.at(x, y)[c] + flat.at(x, y)[c] - grey.at(x, y)[c] })
}

func (d depth) equalizeColours() formula {
	return adaptive(func(p rgba) []float64 { return []float64{d.luma(p)} }, func(f filters.Filter, sorted []float64, v float64) float64 {
		upTo, _ := slices.BinarySearch(sorted, v+exact)
		darkest, _ := slices.BinarySearch(sorted, sorted[0]+exact)
		if darkest == len(sorted) {
			return v
		}
		return mix(v, 255*float64(max(upTo-darkest, 0))/float64(len(sorted)-darkest), f.Float("amount"))
	})
}
