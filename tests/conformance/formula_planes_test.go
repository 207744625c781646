package conformance

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pixcl/pixcl/filters"
)

func init() {
	describe(map[string]spec{
		"guided": {
			formula: guided, slack: 0.1, neutral: list("0 epsilon=0"),
			cases: list(" 1,epsilon=0.05 3,epsilon=4 20,epsilon=3000 1000,epsilon=65025"),
		},
		"adaptive-threshold": {
			formula: adaptiveThreshold,
			cases: slices.Concat(
				list("1000,offset=-7 2,method=gaussian,offset=2 30,method=gaussian 4,method=sauvola,k=0.5"),
				everyChoice("adaptive-threshold", "method", "7")),
		},
		"even-light":         {formula: eightBits.evenLight, slack: 0.25, cases: list(" 4,darkest=0,white=1 2,darkest=0.8,white=0.7")},
		"shadows-highlights": {formula: eightBits.shadowsHighlights, slack: 0.4, cases: list(" 1,highlights=-1,radius=9 -1,highlights=1,radius=100"), neutral: list("0")},
		"clarity":            {formula: eightBits.clarity, slack: 0.4, cases: list(" 1,radius=7 -1,radius=20"), neutral: list("0")},
		"dehaze":             {formula: eightBits.dehaze, slack: 0.4, cases: list(" 1,radius=4 0.3,radius=250"), neutral: list("0")},
		"kuwahara":           {formula: kuwahara, cases: list(" 1 2 100"), neutral: list("0")},
		"high-pass":          {formula: highPass, slack: 0.01, slackFor: perUnit("gain", blurSlack+0.5), cases: list(" 1.5,gain=3 0")},
		"bloom":              {formula: bloom, slack: 0.1, slackFor: perUnit("amount", blurSlack), cases: list(" 4,sigma=9,threshold=40"), neutral: list("0")},
		"tilt-shift": {
			formula: inEitherLight(tiltShift), slack: blurSlack + 0.5, weighted: true, adjust: placeBand, neutral: list("0"),
			cases: list("3 20,y=10,x=30,angle=-35,band=4,feather=25"),
		},
	})
}

func placeBand(r *rand.Rand, f filters.Filter) filters.Filter {
	for _, length := range list("x y band feather") {
		f = f.With(length, between(r, 1, 30))
	}
	return f
}

// boxMean averages each channel over the offsets from first to last, each way.
func boxMean(in plane, first, last int, mirror bool) plane {
	along := func(p plane) plane {
		shares := make([][]float64, p.w)
		for x := range shares {
			shares[x] = make([]float64, p.w)
			for i := x + first; i <= x+last; i++ {
				at := min(max(i, 0), p.w-1)
				if phase := (i%(2*p.w) + 2*p.w) % (2 * p.w); mirror {
					at = min(phase, 2*p.w-1-phase)
				}
				shares[x][at] += 1 / float64(last-first+1)
			}
		}
		return newPlane(p.w, p.h, func(x, y int) (mean rgba) {
			for i, share := range shares[x] {
				mean = addScaled(mean, p.at(i, y), share)
			}
			return mean
		}).transposed()
	}
	return along(along(in))
}

// squareExtreme takes each channel's minimum or maximum over a square.
func squareExtreme(in plane, radius int, better func(a, b float64) float64) plane {
	along := func(p plane) plane {
		return newPlane(p.w, p.h, func(x, y int) rgba {
			best := p.at(x, y)
			for i := max(x-radius, 0); i <= min(x+radius, p.w-1); i++ {
				for c, v := range p.at(i, y) {
					best[c] = better(best[c], v)
				}
			}
			return best
		}).transposed()
	}
	return along(along(in))
}

func shown(p rgba) float64 { return math.Ceil(min(p[3], 1)) }

// shownLuma is the luma, its square, and an opaque alpha.
func shownLuma(p rgba) rgba {
	l := math.Round(luma(p)) * shown(p)
	return rgba{l, l * l, 0, 255}
}

func guided(f filters.Filter, in plane) plane {
	r, epsilon := f.Int("radius"), f.Float("epsilon")
	if r == 0 || epsilon == 0 {
		return in
	}
	var fits [3]plane
	for c := range fits {
		moments := boxMean(in.each(func(p rgba) rgba { return addScaled(rgba{}, rgba{1, p[c], p[c] * p[c]}, shown(p)) }), -r, r, true)
		fits[c] = boxMean(newPlane(in.w, in.h, func(x, y int) rgba {
			m, v := moments.at(x, y), in.at(x, y)[c]
			if in.at(x, y)[3] == 0 {
				return rgba{1, 0}
			}
			mean := m[1] + (1-m[0])*v
			variance := m[2] + (1-m[0])*v*v - mean*mean
			a := variance / (variance + epsilon)
			return rgba{a, mean * (1 - a)}
		}), -r, r, true)
	}
	return in.colours(func(x, y, c int) float64 { return fits[c].at(x, y)[0]*in.at(x, y)[c] + fits[c].at(x, y)[1] })
}

func adaptiveThreshold(f filters.Filter, in plane) plane {
	r, grey := f.Int("radius"), in.each(shownLuma)
	means, doubt := boxMean(grey, -r, r, false), exact
	if f.Text("method") == "gaussian" {
		small := map[int][]float64{1: {2, 1}, 2: {6, 4, 1}, 3: {18, 14, 7, 2}, 4: {60, 51, 30, 13, 4}}[r]
		reach, sigma := r, 0.3*float64(r-1)+0.8
		if doubt = 0.1; sigma >= 4 {
			reach, doubt = int(6*sigma), blurSlack
		}
		means = smooth(grey, reach, func(x float64) float64 {
			if small != nil {
				return small[int(math.Abs(x))]
			}
			return normal(x, sigma)
		})
	}
	return in.colours(func(x, y, _ int) float64 {
		m := means.at(x, y)
		threshold := m[0] + 0.5 - f.Float("offset")
		if f.Text("method") == "sauvola" {
			threshold, doubt = m[0]*(1+f.Float("k")*(math.Sqrt(max(m[1]-m[0]*m[0], 0))/128-1)), 0.06
		}
		above := grey.at(x, y)[0] - threshold
		if math.Abs(above) < doubt {
			return math.NaN()
		}
		return math.Copysign(255, above)
	})
}

// levelBelowTop returns the highest value left when a share is dropped from the top.
func levelBelowTop(in plane, channel int, share float64) float64 {
	var values []float64
	for _, p := range in.pixels {
		if p[3] > 0 {
			values = append(values, p[channel])
		}
	}
	if slices.Sort(values); values == nil {
		return 0
	}
	return values[len(values)-1-int(share*float64(len(values)))]
}

func (d depth) evenLight(f filters.Filter, in plane) plane {
	r := f.Int("radius")
	calm := rank(0.5)(filters.Median(1), in.each(func(p rgba) rgba { return addScaled(rgba{}, p, shown(p)) }))
	background := squareExtreme(squareExtreme(calm, r, math.Max), r, math.Min)
	var paper [3]float64
	for c := range paper {
		paper[c] = max(levelBelowTop(in, c, 0.05), 1/float64(d))
	}
	return in.colours(func(x, y, c int) float64 {
		shadow, b := 1.0, background.at(x, y)
		if darkest := f.Float("darkest"); darkest > 0 {
			shares := []float64{b[0] / paper[0], b[1] / paper[1], b[2] / paper[2]}
			shadow = clamp(min(3*slices.Min(shares)/darkest-2, (0.4+slices.Min(shares)-slices.Max(shares))/0.15), 0, 1)
		}
		return 255 * in.at(x, y)[c] / (f.Float("white") * max(mix(paper[c], background.at(x, y)[c], shadow), 1/float64(d)))
	})
}

// relit applies the gain that a pixel's luma and its local detail call for.
func (d depth) relit(f filters.Filter, in plane, gain func(luma, detail float64) float64) plane {
	side := f.Int("radius")
	for ((in.w-1)/side+1)*((in.h-1)/side+1) > 4096 {
		side++
	}
	inTile := func(column, row int, level float64) float64 {
		column, row = min(max(column, 0), (in.w-1)/side), min(max(row, 0), (in.h-1)/side)
		var sum, total float64
		for y := max(row-1, 0) * side; y < min((row+2)*side, in.h); y++ {
			for x := max(column-1, 0) * side; x < min((column+2)*side, in.w); x++ {
				weight := shown(in.at(x, y)) * (2 - math.Abs(float64(x/side-column))) * (2 - math.Abs(float64(y/side-row)))
				above := level - d.countedLuma(in.at(x, y), x, y)
				sum, total = sum+weight*math.Copysign(clamp((60-math.Abs(above))/2, 0, math.Abs(above)), above), total+weight
			}
		}
		return sum / max(total, 1)
	}
	type key struct {
		column, row int
		level       float64
	}
	known := map[key]float64{}
	once := func(k key) float64 {
		if _, ok := known[k]; !ok {
			known[k] = inTile(k.column, k.row, k.level)
		}
		return known[k]
	}
	return newPlane(in.w, in.h, func(x, y int) rgba {
		p := in.at(x, y)
		level, u, v := d.luma(p), float64(x)/float64(side)-0.5, float64(y)/float64(side)-0.5
		at := func(right, down int) float64 { // which is straight between levels
			column, row := int(math.Floor(u))+right, int(math.Floor(v))+down
			return mix(once(key{column, row, math.Floor(level)}), once(key{column, row, math.Ceil(level)}), level-math.Floor(level))
		}
		g := gain(level, mix(mix(at(0, 0), at(1, 0), u-math.Floor(u)), mix(at(0, 1), at(1, 1), u-math.Floor(u)), v-math.Floor(v)))
		factor := g / (1 + (g-1)*max(p[0], p[1], p[2])/255)
		return rgba{factor * p[0], factor * p[1], factor * p[2], p[3]}
	})
}

func (d depth) shadowsHighlights(f filters.Filter, in plane) plane {
	return d.relit(f, in, func(luma, detail float64) float64 {
		base := clamp((luma-detail)/255, 0, 1)
		dark, light := max(0.75-base, 0)/0.75, max(base-0.25, 0)/0.75
		return math.Pow(4, f.Float("shadows")*dark*dark+f.Float("highlights")*light*light)
	})
}

func (d depth) clarity(f filters.Filter, in plane) plane {
	strength := f.Float("amount")
	if strength > 0 {
		strength *= 2
	}
	return d.relit(f, in, func(_, detail float64) float64 { return math.Exp(4 * strength * detail / 255) })
}

func airlight(in plane, radius int) (air rgba) {
	dark := squareExtreme(in.each(func(p rgba) rgba { return rgba{mix(255, min(p[0], p[1], p[2]), shown(p))} }), radius, math.Min)
	least := levelBelowTop(in.colours(func(x, y, _ int) float64 { return dark.at(x, y)[0] }), 0, 0.001)
	var count float64
	for i, p := range in.pixels {
		if p[3] > 0 && dark.pixels[i][0] >= least {
			air, count = addScaled(air, p, 1), count+1
		}
	}
	for c := range air {
		air[c] = max(math.Round(air[c]/max(count, 1)), 1)
	}
	return air
}

func (d depth) dehaze(f filters.Filter, in plane) plane {
	r := f.Int("radius")
	air := airlight(in.each(nearestLevels), r)
	palest := in.each(func(p rgba) rgba {
		level := min(255*p[0]/air[0], 255*p[1]/air[1], 255*p[2]/air[2], 255)
		if d == eightBits {
			level = math.Floor(level)
		}
		return rgba{mix(255, level, shown(p))}
	})
	opened := squareExtreme(squareExtreme(palest, r, math.Min), r, math.Max)
	moments := boxMean(newPlane(in.w, in.h, func(x, y int) rgba {
		guide, v := palest.at(x, y)[0], opened.at(x, y)[0]
		return rgba{guide, v, guide * guide, guide * v}
	}), -4*r, 4*r, true)
	fits := boxMean(moments.each(func(m rgba) rgba {
		a := (m[3] - m[0]*m[1]) / (m[2] - m[0]*m[0] + 64)
		return rgba{a, m[1] - a*m[0]}
	}), -4*r, 4*r, true)
	return in.colours(func(x, y, c int) float64 {
		guide, v := palest.at(x, y)[0], in.at(x, y)[c]
		transmission := 1 - 0.9*f.Float("amount")*clamp(fits.at(x, y)[0]*guide+fits.at(x, y)[1], 0, guide)/255
		return min(air[c]+(v-air[c])/transmission, v)
	})
}

func kuwahara(f filters.Filter, in plane) plane {
	r := f.Int("radius")
	if r == 0 {
		return in
	}
	before, after, area := r/2, r-r/2, float64((r+1)*(r+1))
	soft := boxMean(in.each(shownLuma), -(r+1)/3, (r+1)/3, false).each(func(p rgba) rgba { return shownLuma(rgba{p[0], p[0], p[0], 255}) })
	moments, means := boxMean(soft, -before, after, false), boxMean(in.each(premultiply), -before, after, false).each(unpremultiply)
	return in.colours(func(x, y, c int) (level float64) {
		least := math.Inf(1)
		for _, dy := range []int{-after, before} {
			for _, dx := range []int{-after, before} {
				m := moments.at(x+dx, y+dy)
				// Calm is judged in whole levels squared, and the first of equals wins.
				if scatter := math.Ceil(area*(m[1]-m[0]*m[0]) - 0.5/area); scatter < least {
					least, level = scatter, means.at(x+dx, y+dy)[c]
				}
			}
		}
		return level
	})
}

func highPass(f filters.Filter, in plane) plane {
	soft := blur(f, in)
	return in.colours(func(x, y, c int) float64 {
		if soft.at(x, y)[3] < 128 {
			return math.NaN()
		}
		return 128 + f.Float("gain")*(in.at(x, y)[c]-soft.at(x, y)[c])
	})
}

func bloom(f filters.Filter, in plane) plane {
	threshold := f.Float("threshold")
	glow := blur(f, in.each(func(p rgba) rgba {
		share := max(in.rounded(luma(p))-threshold, 0) / (255 - threshold) * p[3] / 255
		return rgba{share * p[0], share * p[1], share * p[2], 255}
	}))
	return in.colours(func(x, y, c int) float64 { return mix(in.at(x, y)[c], 255, f.Float("amount")*glow.at(x, y)[c]/255) })
}

func tiltShift(f filters.Filter, in plane) plane {
	sigma := f.Float("sigma")
	stack := []plane{in, blur(filters.Blur(sigma/4), in), blur(filters.Blur(sigma/2), in), blur(filters.Blur(sigma), in)}
	sin, cos := math.Sincos(f.Float("angle") * math.Pi / 180)
	return newPlane(in.w, in.h, func(x, y int) (sum rgba) {
		distance := math.Abs((float64(y)+0.5-f.Float("y"))*cos - (float64(x)+0.5-f.Float("x"))*sin)
		depth := 3 * clamp((distance-f.Float("band")/2)/f.Float("feather"), 0, 1)
		for i, layer := range stack {
			sum = addScaled(sum, premultiply(layer.at(x, y)), max(1-math.Abs(depth-float64(i)), 0))
		}
		return unpremultiply(sum)
	})
}
