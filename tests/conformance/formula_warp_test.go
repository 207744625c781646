package conformance

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

const (
	// straightSlack is as for rotate: a straight mesh is as exact as its 8 fraction bits.
	straightSlack = 1.6
	// meshError is how far a small bent mesh's positions may be off on each axis, in pixels.
	meshError = 1.0 / 128
	// meshSlack is that on an edge from black to white.
	meshSlack = straightSlack + 255*meshError
)

func init() {
	slanted := "9/4,50/-3,47/38,2/44"
	describe(map[string]spec{
		"perspective": {
			formula: perspective, slackFor: byKernel(meshSlack), weighted: true, adjust: drawCorners, neutral: list("kernel=bicubic"),
			cases: append(everyChoice("perspective", "kernel", slanted), slanted+",width=70,edge=repeat", "80%/10%,20%/5%,0%/90%,95%/95%,width=150,height=99"),
		},
		"affine": {
			formula: affine, slackFor: byKernel(straightSlack), weighted: true, adjust: drawAffine, neutral: list("canvas=expand"),
			cases: list("1,0.3,-4,0.1,1,2.5 0,-1.2,0,0.9,0.2,0,canvas=expand,kernel=bicubic 2,0,0,0,2,0,width=70,background=red 0.3,0,5,0,0.25,3,edge=repeat"),
		},
		"lens": {
			formula: lens, slackFor: byKernel(meshSlack), weighted: true, neutral: list("0"),
			cases: list("-0.2 0.3,k2=-0.1,k3=0.05,background=white 0.1,zoom=1.2,focal=30,center=10/70%,edge=repeat"),
		},
		"swirl": {formula: swirl, slackFor: byKernel(meshSlack), weighted: true, neutral: list("0 radius=0"), cases: list(" -400,radius=70,center=5/9")},
		"bulge": {formula: bulge, slackFor: byKernel(meshSlack), weighted: true, neutral: list("0 radius=0"), cases: list(" -1,radius=70,center=5/9 1,radius=3")},
		"displace": {
			formula: displace, slackFor: displaceSlack, weighted: true, adjust: dropMap, neutral: list("hald.png,amount=0"),
			cases: list("amount=9 amount=-3.3,direction=vertical,kernel=bicubic amount=200,direction=horizontal,edge=background logo.png,amount=0.5"),
		},
		"chromatic-aberration": {
			// The shifted channel is rounded, and so is the alpha that it is mixed in by.
			formula: chromaticAberration, slack: 1.5, slackFor: byKernel(straightSlack), neutral: list("0 3,red=-3,blue=3"),
			cases: list("2 0,red=-1.5,blue=-4,center=9/9,kernel=bicubic"),
		},
		"polar": {
			formula: polar, slackFor: byKernel(meshSlack), weighted: true, adjust: smallUnfiltered,
			cases: list("false,antialias=false true,antialias=false true,antialias=false,kernel=bicubic,radius=30,center=20/9,width=70"),
		},
	})
}

// byKernel allows bicubic half as much again: its slope at an edge is that much steeper.
func byKernel(slack float64) func(filters.Filter) float64 {
	return func(f filters.Filter) float64 {
		if f.Text("kernel") == "bicubic" {
			return 1.5 * slack
		}
		return slack
	}
}

// smallUnfiltered leaves antialiasing to TestWarpsThatShrinkDoNotAlias.
func smallUnfiltered(r *rand.Rand, f filters.Filter) filters.Filter {
	return f.With("width", r.IntN(pick(r, 1, 70))).With("height", r.IntN(pick(r, 1, 70))).With("antialias", false)
}

func drawCorners(r *rand.Rand, f filters.Filter) filters.Filter {
	var corners []string
	for _, c := range [][2]int{{0, 0}, {100, 0}, {100, 100}, {0, 100}} {
		corners = append(corners, fmt.Sprintf("%d%%/%d%%", c[0]+r.IntN(41)-20, c[1]+r.IntN(41)-20))
	}
	f = smallUnfiltered(r, f).With("corners", strings.Join(corners, ","))
	if (f.Int("width") == 0) != (f.Int("height") == 0) { // a side that follows could be very long
		f = f.With("width", 0).With("height", 0)
	}
	return f
}

func drawAffine(r *rand.Rand, f filters.Filter) filters.Filter {
	m := drawList(r, 6, -1.2, 1.2)
	m[2], m[5] = 20*m[2], 20*m[5]
	return smallUnfiltered(r, f).With("matrix", m)
}

// warped samples in wherever from says, by the filter's kernel, edge and background.
func warped(f filters.Filter, in plane, w, h int, repeat bool, from func(x, y float64) (u, v float64)) plane {
	background, kernel := levelsOf(f.Value("background")), map[string]string{"bicubic": "catmull-rom"}[f.Text("kernel")]
	repeat = repeat || f.Text("edge") == "repeat"
	return newPlane(w, h, func(x, y int) (sum rgba) {
		u, v := from(float64(x)+0.5, float64(y)+0.5)
		if math.IsNaN(u) {
			return rgba{u, u, u, u}
		}
		u, v = clamp(u, -9.5, float64(in.w)+9.5), clamp(v, -9.5, float64(in.h)+9.5)
		if f.Text("kernel") == "nearest" {
			if min(math.Abs(u-math.Round(u)), math.Abs(v-math.Round(v))) < 2*meshError {
				return rgba{math.NaN(), math.NaN(), math.NaN(), math.NaN()}
			}
			u, v = math.Floor(u)+0.5, math.Floor(v)+0.5
		}
		for k := range 25 {
			i, j := math.Floor(u)+float64(k%5-2), math.Floor(v)+float64(k/5-2)
			p := background
			if repeat || in.has(int(i), int(j)) {
				p = in.at(int(i), int(j))
			}
			sum = addScaled(sum, premultiply(lit(f, p)), resizeWeight(cmp.Or(kernel, "linear"), i, u, 1)*resizeWeight(cmp.Or(kernel, "linear"), j, v, 1))
		}
		if sum[3] <= 0 {
			return rgba{}
		}
		return unlit(f, unpremultiply(sum))
	})
}

// warpedStraight shows no background if the result's corners lie within the picture.
func warpedStraight(f filters.Filter, in plane, w, h int, from func(x, y float64) (u, v float64)) plane {
	within := true
	for k := range 4 {
		u, v := from(float64(k%2*w), float64(k/2*h))
		within = within && min(u, v, float64(in.w)-u, float64(in.h)-v) > -exact
	}
	return warped(f, in, w, h, within, from)
}

// perspective solves for the eight unknowns of the map from a unit square.
func perspective(f filters.Filter, in plane) plane {
	c := f.Value("corners").([][2]float64)
	var rows [][]float64
	for i, unit := range [][2]float64{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		x, y, u, v := unit[0], unit[1], c[i][0], c[i][1]
		rows = append(rows, []float64{x, y, 1, 0, 0, 0, -x * u, -y * u, u}, []float64{0, 0, 0, x, y, 1, -x * v, -y * v, v})
	}
	m := eliminate(rows)
	side := func(i, j int) float64 { return math.Hypot(c[i][0]-c[j][0], c[i][1]-c[j][1]) }
	across, down := max(side(0, 1), side(2, 3)), max(side(1, 2), side(3, 0))
	w := max(1, math.Round(cmp.Or(f.Float("width"), f.Float("height")*across/down, across)))
	h := max(1, math.Round(cmp.Or(f.Float("height"), f.Float("width")*down/across, down)))
	return warpedStraight(f, in, int(w), int(h), func(x, y float64) (u, v float64) {
		x, y = x/w, y/h
		depth := m[6]*x + m[7]*y + 1
		return (m[0]*x + m[1]*y + m[2]) / depth, (m[3]*x + m[4]*y + m[5]) / depth
	})
}

// eliminate solves linear equations, each with its right-hand side last.
func eliminate(rows [][]float64) (solution []float64) {
	for k := range rows {
		slices.SortFunc(rows[k:], func(a, b []float64) int { return cmp.Compare(math.Abs(b[k]), math.Abs(a[k])) })
		for i, row := range rows {
			for j, times := 0, row[k]/rows[k][k]; j < len(row) && i != k; j++ {
				row[j] -= times * rows[k][j]
			}
		}
	}
	for k, row := range rows {
		solution = append(solution, row[len(rows)]/row[k])
	}
	return solution
}

func affine(f filters.Filter, in plane) plane {
	m := f.Value("matrix").([]float64)
	w, h := float64(in.w), float64(in.h)
	if f.Text("canvas") == "expand" {
		midX, midY := (w-1)/2, (h-1)/2
		w, h = max(1, math.Ceil(math.Abs(m[0]*w)+math.Abs(m[1]*h)-0.05)), max(1, math.Ceil(math.Abs(m[3]*w)+math.Abs(m[4]*h)-0.05))
		m[2], m[5] = (w-1)/2-m[0]*midX-m[1]*midY, (h-1)/2-m[3]*midX-m[4]*midY
	}
	small, d := in, math.Abs(m[0]*m[4]-m[1]*m[3])
	if stepX, stepY := math.Hypot(m[4], m[1])/d, math.Hypot(m[3], m[0])/d; f.Value("antialias") == true && min(stepX, stepY) > 1.5 {
		shrink := filters.Resize(int(math.Round(float64(in.w)/stepX)), int(math.Round(float64(in.h)/stepY)))
		small = resize(shrink.With("mode", "stretch").With("kernel", "catmull-rom").With("light", f.Text("light")), in).each(func(p rgba) rgba {
			return rgba{min(p[0], 255), min(p[1], 255), min(p[2], 255), min(p[3], 255)}
		})
	}
	return warpedStraight(f, small, cmp.Or(f.Int("width"), int(w)), cmp.Or(f.Int("height"), int(h)), func(x, y float64) (u, v float64) {
		p := eliminate([][]float64{{m[0], m[1], x - 0.5 - m[2]}, {m[3], m[4], y - 0.5 - m[5]}})
		return (p[0] + 0.5) * float64(small.w) / float64(in.w), (p[1] + 0.5) * float64(small.h) / float64(in.h)
	})
}

// aroundCentre warps by a map of the distance and the angle from the parameter "center".
func aroundCentre(f filters.Filter, in plane, from func(r, angle float64) (float64, float64)) plane {
	c := f.Value("center").([][2]float64)[0]
	return warped(f, in, in.w, in.h, f.Text("edge") == "", func(x, y float64) (u, v float64) {
		r, angle := from(math.Hypot(x-c[0], y-c[1]), math.Atan2(y-c[1], x-c[0]))
		return c[0] + r*math.Cos(angle), c[1] + r*math.Sin(angle)
	})
}

func lens(f filters.Filter, in plane) plane {
	focal := cmp.Or(f.Float("focal"), math.Hypot(float64(in.w), float64(in.h))/2)
	return aroundCentre(f, in, func(r, angle float64) (float64, float64) {
		r /= focal * f.Float("zoom")
		return focal * (r + f.Float("k1")*r*r*r + f.Float("k2")*math.Pow(r, 5) + f.Float("k3")*math.Pow(r, 7)), angle
	})
}

func swirl(f filters.Filter, in plane) plane {
	return aroundCentre(f, in, func(r, angle float64) (float64, float64) {
		return r, angle - f.Float("angle")*math.Pi/180*math.Pow(max(0, 1-r/max(f.Float("radius"), exact)), 2)
	})
}

func bulge(f filters.Filter, in plane) plane {
	return aroundCentre(f, in, func(r, angle float64) (float64, float64) {
		share := min(r/max(f.Float("radius"), exact), 1)
		return r - r*f.Float("amount")*(1-share*share)*(1-share*share), angle
	})
}

func polar(f filters.Filter, in plane) plane {
	w, h := cmp.Or(f.Int("width"), in.w), cmp.Or(f.Int("height"), in.h)
	cx, cy := float64(in.w)/2, float64(in.h)/2
	if f.Value("inverse") == true {
		cx, cy = float64(w)/2, float64(h)/2
	}
	radius := cmp.Or(f.Float("radius"), min(cx, cy))
	for _, c := range f.Value("center").([][2]float64) {
		cx, cy = c[0], c[1]
	}
	if f.Value("inverse") == false {
		return warped(f, in, w, h, false, func(x, y float64) (u, v float64) {
			r, angle := (x-0.5)*radius/float64(w), (y-0.5)*2*math.Pi/float64(h)
			return cx + r*math.Cos(angle), cy + r*math.Sin(angle)
		})
	}
	const margin = 5
	round := newPlane(in.w+margin, in.h+2*margin, func(x, y int) rgba { return in.at(x-margin, (y+margin*(in.h-1))%in.h) })
	return warped(f, round, w, h, false, func(x, y float64) (u, v float64) {
		angle := math.Mod(math.Atan2(y-cy, x-cx)+2*math.Pi, 2*math.Pi)
		return margin + 0.5 + math.Hypot(x-cx, y-cy)*float64(in.w)/radius, margin + 0.5 + angle*float64(in.h)/(2*math.Pi)
	})
}

// dropMap lets the picture be its own map, or the slack would have to grow with the amount.
func dropMap(_ *rand.Rand, f filters.Filter) filters.Filter { return f.With("file", "") }

// displaceSlack allows for a shift's 16 bits, and for a map that is resized to within a level.
func displaceSlack(f filters.Filter) float64 {
	off := math.Abs(f.Float("amount"))/(1<<15) + 1.0/256
	if f.Text("file") != "" {
		off += 2 * math.Abs(f.Float("amount")) / 128
	}
	return byKernel(straightSlack + 2*255*off)(f)
}

func displace(f filters.Filter, in plane) plane {
	shifts := in
	if f.Text("file") != "" {
		shifts = resize(filters.Resize(in.w, in.h).With("mode", "stretch").With("kernel", "linear"), planeOf(logo))
	}
	return warped(f, in, in.w, in.h, false, func(x, y float64) (u, v float64) {
		p := shifts.at(int(x), int(y))
		if f.Text("direction") != "vertical" {
			x += f.Float("amount") * (p[0] - 128) / 128 * p[3] / 255
		}
		if f.Text("direction") != "horizontal" {
			y += f.Float("amount") * (p[1] - 128) / 128 * p[3] / 255
		}
		return x, y
	})
}

func chromaticAberration(f filters.Filter, in plane) plane {
	var moved [3]plane
	shifts := [3]float64{f.Float("red") + f.Float("amount"), 0, f.Float("blue") - f.Float("amount")}
	for c, shift := range shifts {
		moved[c] = aroundCentre(f, in, func(r, angle float64) (float64, float64) {
			return r - shift*r/math.Hypot(float64(in.w)/2, float64(in.h)/2), angle
		})
	}
	return in.colours(func(x, y, c int) float64 {
		if p := moved[c].at(x, y); shifts[c] != 0 {
			return mix(in.at(x, y)[c], clamp(p[c], 0, 255), min(p[3], 255)/255)
		}
		return in.at(x, y)[c]
	})
}

func TestWarpsThatShrinkDoNotAlias(t *testing.T) {
	checks := paint(400, 400, func(x, y int) color.NRGBA {
		level := uint8(255 * ((x + y) % 2))
		return color.NRGBA{level, level, level, 255}
	})
	for _, text := range []string{
		"affine:0.5,0,0,0,0.5,0,width=190,height=190", "affine:0.13,0.02,-5,-0.02,0.13,0,width=40,height=40",
		"perspective:3/5,390/9,380/397,11/380,width=71,height=53",
		"perspective:170/5,230/5,395/395,5/395,width=100,height=100", // it enlarges the top, and shrinks the foot
		"polar:width=37,height=83",                                   // a step of 15 pixels at the rim
	} {
		// Only the lower half is sure to shrink, and not next to a pole.
		spread := func(f filters.Filter) (worst float64) {
			out := planeOf(apply(t, checks, f))
			for i := out.w * out.h / 2; i < out.w*(out.h-1); i++ {
				if i%out.w > 3 && i%out.w < out.w-1 {
					worst = max(worst, math.Abs(out.pixels[i][0]-127.5))
				}
			}
			return worst
		}
		f := parse(t, text)
		if with, without := spread(f), spread(f.With("antialias", false)); with > 32 || without < 96 {
			t.Errorf("%s is up to %v from grey, and %v with no antialiasing", text, with, without)
		}
	}
}

func TestBadCornersAndMatricesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"perspective:0/0,9/9,9/0,0/9":        "cross",
		"perspective:0/0,0/0,9/9,0/9":        "the same point",
		"perspective:0/0,5/5,9/9,0/9":        "one line",
		"perspective:0/0,9/0,2/2,0/9":        "between the other three",
		"perspective:0/0,9/0,9/9":            "4 positions",
		"perspective:width=6e4,height=6e4":   "limit",
		"polar:width=3e4,height=3e4":         "the result has too many pixels", // before any position is found
		"affine:1,2,0,2,4,0":                 "flattens",
		"affine:1,0,0,1":                     "needs 6",
		"affine:1e6,0,0,0,1,0,canvas=expand": "limit",
		"pad:1e6":                            "limit",
	} {
		f, err := filters.Parse(text)
		if err == nil {
			_, err = pipeline.New(f).Size(image.Pt(20, 20))
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
