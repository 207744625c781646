package conformance

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pixcl/pixcl/filters"
)

func init() {
	describe(map[string]spec{
		"auto-tone":          {formula: eightBits.autoTone, cases: list(" 0.5,clip=0.2"), neutral: list("0")},
		"auto-white-balance": {formula: eightBits.autoWhiteBalance, cases: everyChoice("auto-white-balance", "method", "0.8"), neutral: list("0")},
		"match-histogram":    {formula: eightBits.matchHistogram, cases: list("logo.png logo.png,amount=0.6,per-channel=false"), neutral: list("logo.png,amount=0")},
		"auto-threshold":     {formula: autoThreshold, cases: list(" triangle otsu,offset=-20")},
		// These pictures have no leaning lines. deskew_test.go has pages that do.
		"deskew": {formula: func(_ filters.Filter, in plane) plane { return in }, cases: list(""), neutral: list("0")},
		"trim":   {formula: trim, cases: list(" 150,neighbors=4 120,background=#8080a0,neighbors=3,margin=1"), neutral: list("255 margin=100%")},
		"smart-crop": {
			formula: smartCrop, neutral: list(" 9000"), cases: slices.Concat(list("aspect=1:1 30,aspect=3"), everyChoice("smart-crop", "strategy", "20,height=15")),
			adjust: func(r *rand.Rand, f filters.Filter) filters.Filter {
				return f.With("width", r.IntN(30)).With("height", r.IntN(30))
			},
		},
	})
}

// visible returns what take makes of each pixel that can be seen, sorted.
func (p plane) visible(take func(rgba) []float64) (sorted []float64) {
	for _, pixel := range p.pixels {
		if pixel[3] > 0 {
			sorted = append(sorted, take(pixel)...)
		}
	}
	slices.Sort(sorted)
	return sorted
}

func (p plane) visibleLumas(d depth) []float64 {
	return p.visible(func(p rgba) []float64 { return []float64{d.luma(p)} })
}

func (p plane) visibleChannel(c int) []float64 {
	return p.visible(func(p rgba) []float64 { return p[c : c+1] })
}

func averaged(values []float64, f func(float64) float64) (mean float64) {
	for _, v := range values {
		mean += f(v) / float64(len(values))
	}
	return mean
}

func (p plane) part(r image.Rectangle) plane {
	return newPlane(r.Dx(), r.Dy(), func(x, y int) rgba { return p.at(r.Min.X+x, r.Min.Y+y) })
}

func (d depth) autoTone(f filters.Filter, in plane) plane {
	values := in.visible(func(p rgba) []float64 { return p[:3] })
	dropped := int(f.Float("clip") * float64(len(values)))
	if values == nil || values[dropped] == values[len(values)-1-dropped] {
		return in
	}
	low, high := values[dropped], values[len(values)-1-dropped]
	if missing := 64 - (high - low); missing > 0 {
		below := low / (low + 255 - high)
		low, high = low-missing*below, high+missing*(1-below)
	}
	stretch := func(v float64) float64 { return clamp((v-low)/(high-low), 0, 1) }
	power := clamp(math.Sqrt(math.Log(0.46)/math.Log(clamp(averaged(in.visibleLumas(d), stretch), 0.01, 0.99))), 0.6, 1.4)
	return in.colours(func(x, y, c int) float64 {
		return mix(in.at(x, y)[c], 255*math.Pow(stretch(in.at(x, y)[c]), power), f.Float("amount"))
	})
}

func (d depth) autoWhiteBalance(f filters.Filter, in plane) plane {
	var light [3]float64
	for c := range light {
		values, power := in.visibleChannel(c), map[string]float64{"gray-world": 1, "shades-of-gray": 3}[f.Text("method")]
		if values == nil {
			return in
		}
		if light[c] = toLinear(values[len(values)-1-len(values)/100] / 255); power > 0 {
			light[c] = math.Pow(averaged(values, func(v float64) float64 { return math.Pow(toLinear(v/255), power) }), 1/power)
		}
		light[c] = max(light[c], toLinear(1/float64(255*d)))
	}
	return in.colours(func(x, y, c int) float64 {
		return 255 * fromLinear(toLinear(in.at(x, y)[c]/255)*math.Pow(min(slices.Max(light[:])/light[c], 6), f.Float("amount")))
	})
}

func (d depth) matchHistogram(f filters.Filter, in plane) plane {
	var from, to [3][]float64
	for c := range from {
		if from[c], to[c] = in.visibleLumas(d), planeOf(logo).visibleLumas(eightBits); f.Value("per-channel") == true {
			from[c], to[c] = in.visibleChannel(c), planeOf(logo).visibleChannel(c)
		}
		if from[c] == nil {
			return in
		}
	}
	return in.colours(func(x, y, c int) float64 {
		v := in.at(x, y)[c]
		first, _ := slices.BinarySearch(from[c], v)
		end, _ := slices.BinarySearch(from[c], v+exact)
		rank := float64((first+end)*len(to[c])) / float64(2*len(from[c]))
		matched := to[c][max(int(math.Ceil(rank))-1, 0)]
		if d == sixteenBits { // the logo's pixels are spread over their level
			first, _ = slices.BinarySearch(to[c], matched)
			end, _ = slices.BinarySearch(to[c], matched+1)
			matched = clamp(matched+(rank-float64(first))/float64(end-first)-0.5, 0, 255)
		}
		return mix(v, matched, f.Float("amount"))
	})
}

func autoThreshold(f filters.Filter, in plane) plane {
	lumas := in.visibleLumas(eightBits)
	lowest, highest := 127.0, 127.0
	switch {
	case lumas == nil || lumas[0] == lumas[len(lumas)-1]:
	case f.Text("method") == "triangle":
		lowest = triangleLevel(lumas)
		highest = lowest
	default:
		lowest, highest = otsuLevels(lumas)
	}
	return in.colours(func(x, y, _ int) float64 {
		switch v := math.Round(luma(in.at(x, y))) - f.Float("offset"); {
		case v > highest:
			return 255
		case v > lowest:
			return math.NaN()
		}
		return 0
	})
}

// otsuLevels returns the first and last splits that leave least variance within their parts.
func otsuLevels(sorted []float64) (first, last float64) {
	spread := func(part []float64) float64 {
		mean := averaged(part, func(v float64) float64 { return v })
		return float64(len(part)) * averaged(part, func(v float64) float64 { return (v - mean) * (v - mean) })
	}
	least := math.Inf(1)
	for i, v := range sorted[:len(sorted)-1] {
		if v == sorted[i+1] {
			continue
		}
		if within := spread(sorted[:i+1]) + spread(sorted[i+1:]); within < least-1e-6 {
			first, last, least = v, v, within
		} else if within < least+1e-6 {
			last = v
		}
	}
	return first, last
}

func triangleLevel(sorted []float64) float64 {
	var counts [256]float64
	for _, v := range sorted {
		counts[int(v)]++
	}
	peak, end, step := slices.Index(counts[:], slices.Max(counts[:])), max(int(sorted[0])-1, 0), 1
	origin := 0 // OpenCV measures from here, so a knee must lie below the line through it
	if far := min(int(sorted[len(sorted)-1])+1, 255); far-peak > peak-end {
		end, step, origin = far, -1, 255
	}
	knee, furthest := end, 0.0
	for v := end + step; v != peak+step; v += step {
		if below := counts[peak]*float64((v-origin)*step) - counts[v]*float64((peak-end)*step); below > furthest {
			knee, furthest = v, below
		}
	}
	return float64(knee - step)
}

func trim(f filters.Filter, in plane) plane {
	f = f.InPixels(image.Pt(in.w, in.h))
	differs := func(p, border rgba) bool {
		apart := max(math.Abs(p[0]-border[0]), math.Abs(p[1]-border[1]), math.Abs(p[2]-border[2]))
		return max(apart*min(p[3], border[3])/255, p[3]-border[3]) > f.Float("threshold")
	}
	c := f.Value("background").(color.NRGBA)
	border := rgba{float64(c.R), float64(c.G), float64(c.B), float64(c.A)}
	if corners := []rgba{in.at(0, 0), in.at(in.w, 0), in.at(0, in.h), in.at(in.w, in.h)}; c.A == 0 {
		alike := func(p rgba) int {
			return len(slices.DeleteFunc(slices.Clone(corners), func(q rgba) bool { return differs(p, q) || differs(q, p) }))
		}
		border = slices.MaxFunc(corners, func(p, q rgba) int { return alike(p) - alike(q) })
	}
	var content image.Rectangle
	for i, p := range in.pixels {
		x, y, count := i%in.w, i/in.w, 0
		for j := range 9 {
			if q := image.Pt(x+j%3-1, y+j/3-1); j != 4 && q.In(image.Rect(0, 0, in.w, in.h)) && differs(in.at(q.X, q.Y), border) {
				count++
			}
		}
		if differs(p, border) && count >= f.Int("neighbors") {
			content = content.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	if content.Empty() {
		return in
	}
	return in.part(content.Inset(-f.Int("margin")).Intersect(image.Rect(0, 0, in.w, in.h)))
}

// smartCrop gives the size, and leaves open the place of all but a central crop.
// smartcrop_test.go has pictures in which that is plain.
func smartCrop(f filters.Filter, in plane) plane {
	w, h := float64(min(cmp.Or(f.Int("width"), in.w), in.w)), float64(min(cmp.Or(f.Int("height"), in.h), in.h))
	if aspect := f.Float("aspect"); aspect > w/h {
		h = max(math.Round(w/aspect), 1)
	} else if aspect > 0 {
		w = max(math.Round(h*aspect), 1)
	}
	size := image.Pt(int(w), int(h))
	middle := in.part(image.Rectangle{Max: size}.Add(image.Pt(in.w, in.h).Sub(size).Div(2)))
	if f.Text("strategy") == "center" {
		return middle
	}
	return middle.each(func(rgba) rgba { return rgba{math.NaN(), math.NaN(), math.NaN(), math.NaN()} })
}
