package conformance

import (
	"math"
	"slices"

	"github.com/pixcl/pixcl/filters"
)

// smooth convolves both ways, weighted by alpha.
func smooth(in plane, reach int, weight func(offset float64) float64) plane {
	weights := make([]float64, 2*reach+1)
	for k := range weights {
		weights[k] = weight(float64(k - reach))
	}
	tapsWithin := func(length int) func(int) []tap {
		return func(i int) []tap {
			// Taps past the border land on the edge pixel.
			first := max(i-reach, 0)
			taps := make([]tap, min(i+reach, length-1)-first+1)
			for k, w := range weights {
				at := min(max(i+k-reach, 0), length-1)
				taps[at-first] = tap{at, taps[at-first].weight + w}
			}
			return taps
		}
	}
	return in.each(premultiply).across(in.w, tapsWithin(in.w)).down(in.h, tapsWithin(in.h)).each(unpremultiply)
}

func blur(f filters.Filter, in plane) plane {
	sigma := f.Float("sigma")
	return smooth(in, int(math.Ceil(6*sigma)), func(x float64) float64 { return normal(x, sigma) })
}

func boxBlur(f filters.Filter, in plane) plane {
	return smooth(in, f.Int("radius"), func(float64) float64 { return 1 })
}

func sharpen(f filters.Filter, in plane) plane {
	soft := inEitherLight(blur)(f, in)
	return in.colours(func(x, y, c int) float64 {
		v := in.at(x, y)[c]
		detail, threshold := v-soft.at(x, y)[c], f.Float("threshold")
		switch {
		case soft.at(x, y)[3] < 128, threshold > 0 && math.Abs(math.Abs(detail)-threshold) < 2:
			return math.NaN()
		case math.Abs(detail) < threshold:
			return v
		}
		sharp := lit(f, in.at(x, y))
		return unlit(f, addScaled(sharp, addScaled(sharp, lit(f, soft.at(x, y)), -1), f.Float("amount")))[c]
	})
}

// rank takes the value at a share of the way through the sorted square.
func rank(share float64) formula {
	return func(f filters.Filter, in plane) plane {
		r := f.Int("radius")
		pass := func(in plane, rx, ry int) plane {
			var values []float64
			return newPlane(in.w, in.h, func(x, y int) (out rgba) {
				for c := range out {
					values = values[:0]
					for dy := -ry; dy <= ry; dy++ {
						for dx := -rx; dx <= rx; dx++ {
							values = append(values, in.at(x+dx, y+dy)[c])
						}
					}
					slices.Sort(values)
					out[c] = values[int(share*float64(len(values)-1))]
				}
				return out
			})
		}
		if share == 0.5 {
			return pass(in, r, r)
		}
		return pass(pass(in, min(r, in.w), 0), 0, min(r, in.h)) // extremes are separable
	}
}

func bilateral(f filters.Filter, in plane) plane {
	sigma, tolerance := f.Float("sigma"), f.Float("tolerance")
	r := int(math.Ceil(2 * sigma))
	return newPlane(in.w, in.h, func(x, y int) rgba {
		centre := in.at(x, y)
		var sum rgba
		var total float64
		for dy := -r; dy <= r; dy++ {
			for dx := -r; dx <= r; dx++ {
				p := in.at(x+dx, y+dy)
				difference := (math.Abs(p[0]-centre[0]) + math.Abs(p[1]-centre[1]) + math.Abs(p[2]-centre[2])) / 3
				w := p[3] * normal(math.Sqrt(float64(dx*dx+dy*dy)), sigma) * normal(difference, tolerance)
				sum, total = addScaled(sum, p, w), total+w
			}
		}
		return rgba{sum[0] / total, sum[1] / total, sum[2] / total, centre[3]}
	})
}

func correlate(in plane, kernel []float64, width int, finish func(sum float64) float64) plane {
	height := len(kernel) / width
	return in.colours(func(x, y, c int) float64 {
		var sum float64
		for i, w := range kernel {
			sum += w * in.at(x+i%width-width/2, y+i/width-height/2)[c]
		}
		return finish(sum)
	})
}

func same(v float64) float64 { return v }

func (d depth) sobel(f filters.Filter, in plane) plane {
	grey := in.colours(func(x, y, _ int) float64 { return d.luma(in.at(x, y)) })
	a, b := 1.0, 2.0
	if f.Text("kernel") == "scharr" {
		a, b = 0.75, 2.5
	}
	gx := correlate(grey, []float64{-a, 0, a, -b, 0, b, -a, 0, a}, 3, same)
	gy := correlate(grey, []float64{-a, -b, -a, 0, 0, 0, a, b, a}, 3, same)
	share := map[string][2]float64{"both": {1, 1}, "x": {1, 0}, "y": {0, 1}}[f.Text("direction")]
	return in.colours(func(x, y, c int) float64 {
		return f.Float("gain") * math.Hypot(share[0]*gx.at(x, y)[c], share[1]*gy.at(x, y)[c])
	})
}

func laplacian(f filters.Filter, in plane) plane {
	return correlate(in, []float64{0, 1, 0, 1, -4, 1, 0, 1, 0}, 3, func(sum float64) float64 { return f.Float("gain") * math.Abs(sum) })
}

func emboss(f filters.Filter, in plane) plane {
	relief := correlate(in, []float64{-2, -1, 0, -1, 0, 1, 0, 1, 2}, 3, same)
	return in.colours(func(x, y, c int) float64 { return in.at(x, y)[c] + f.Float("amount")*relief.at(x, y)[c] })
}

func convolve(f filters.Filter, in plane) plane {
	kernel, width, divisor := f.Value("kernel").([]float64), f.Int("width"), f.Float("divisor")
	if width == 0 {
		width = int(math.Sqrt(float64(len(kernel))))
	}
	if divisor == 0 {
		for _, w := range kernel {
			divisor += w
		}
		if math.Abs(divisor) < exact {
			divisor = 1
		}
	}
	finish := func(sum float64) float64 {
		if sum /= divisor; f.Value("abs") == true {
			sum = math.Abs(sum)
		}
		return sum + f.Float("bias")
	}
	out := correlate(in, kernel, width, finish)
	if f.Value("opacity") == true {
		for i, p := range correlate(in.each(func(p rgba) rgba { return rgba{p[3]} }), kernel, width, finish).pixels {
			out.pixels[i][3] = p[0]
		}
	}
	return out
}
