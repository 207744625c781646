package conformance

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/pixcl/pixcl/filters"
)

// A maskFormula returns how much of each pixel is selected, from 0 to 1.
type maskFormula func(f filters.Filter, in plane) func(x, y int) float64

var maskFormulas = map[string]maskFormula{
	"linear-mask": linearMask, "radial-mask": radialMask, "rect-mask": rectMask, "brush-mask": brushMask,
	"luma-mask": lumaMask, "color-mask": colorMask, "file-mask": fileMask,
}

func init() {
	mask := func(cases string, adjust func(*rand.Rand, filters.Filter) filters.Filter) spec {
		return spec{formula: maskAsAlpha, slackFor: maskSlack, cases: list(cases), adjust: adjust}
	}
	describe(map[string]spec{
		"linear-mask": mask(" 30%,x=20,angle=33,feather=12 angle=-90,feather=0,invert=true", nearThePicture),
		"radial-mask": mask(" 12,x=20,y=70%,feather=0 20%,aspect=2:1,angle=30,invert=true", nearThePicture),
		"rect-mask":   mask(" 5,y=7.5,width=30,height=20,feather=9,invert=true", nearThePicture),
		"brush-mask":  mask("10/10,40/15,20/35,21/35;80%/80%,radius=6,feather=7 -9/20,200/30,radius=3,feather=0,invert=true", drawStrokes),
		"luma-mask":   mask(" 0,high=90,feather=0 60,high=140,invert=true", orderRange),
		"color-mask":  mask("#806080 #e040a0,tolerance=120,feather=0,invert=true", nil),
		"file-mask":   mask("logo.png logo.png,channel=alpha,feather=9,invert=true", nil),
		"local": {
			formula: local, slack: 0.5, slackFor: slackOfMasks, weighted: true, adjust: drawLocal,
			cases: list("radial-mask,filters=[invert|blur:2] [rect-mask|luma-mask:combine=subtract],filters=sepia,opacity=0.6 " +
				"[linear-mask|color-mask:#806080,combine=intersect|file-mask:logo.png],filters=[local:rect-mask,filters=flip]"),
			neutral: list("radial-mask rect-mask:width=0,filters=invert brush-mask,filters=invert"),
		},
		"branch": {
			formula: branch, slack: compositeSlack, weighted: true, adjust: drawBranch,
			cases:   append(everyChoice("branch", "mode", "[hue:100|blur:2]"), "[invert|radial-mask],opacity=0.7"),
			neutral: list(" invert,opacity=0 gamma:1,mode=darken"),
		},
	})
}

func selected(f filters.Filter, in plane) func(x, y int) float64 {
	f = f.InPixels(image.Pt(in.w, in.h))
	weight := maskFormulas[f.Name()](f, in)
	if f.Value("invert") == true {
		return func(x, y int) float64 { return 1 - weight(x, y) }
	}
	return weight
}

func maskAsAlpha(f filters.Filter, in plane) plane {
	weight := selected(f, in)
	return newPlane(in.w, in.h, func(x, y int) rgba {
		p := in.at(x, y)
		p[3] *= weight(x, y)
		return p
	})
}

// maskSlack allows for weights in 1024ths, and for each mask's unit of distance on
// the steepest part of its edge.
func maskSlack(f filters.Filter) float64 {
	perUnit := 1.5 * 255 / max(f.Float("feather"), 1)
	switch f.Name() {
	case "radial-mask":
		return 0.5 + perUnit*(f.Float("radius")+max(f.Float("feather"), 1)/2)*3/32767
	case "brush-mask":
		return 0.75 + perUnit*3/64
	case "color-mask":
		return 0.2 + perUnit/32
	case "file-mask":
		return 1.2 // luma and its product with alpha are levels
	}
	return 0.6
}

// withinEdge fades across the feather, by how far inside an edge something is.
func withinEdge(f filters.Filter, depth float64) float64 {
	t := clamp(0.5+depth/max(f.Float("feather"), 1), 0, 1)
	return 3*t*t - 2*t*t*t
}

// turned returns a pixel's centre, from the filter's x and y along its turned axes.
func turned(f filters.Filter, x, y int) (along, down float64) {
	sin, cos := math.Sincos(f.Float("angle") * math.Pi / 180)
	dx, dy := float64(x)+0.5-f.Float("x"), float64(y)+0.5-f.Float("y")
	return dx*cos + dy*sin, dy*cos - dx*sin
}

func linearMask(f filters.Filter, _ plane) func(x, y int) float64 {
	return func(x, y int) float64 {
		_, down := turned(f, x, y)
		return withinEdge(f, -down)
	}
}

func radialMask(f filters.Filter, _ plane) func(x, y int) float64 {
	return func(x, y int) float64 {
		along, down := turned(f, x, y)
		return withinEdge(f, f.Float("radius")-math.Hypot(along/cmp.Or(f.Float("aspect"), 1), down))
	}
}

func rectMask(f filters.Filter, _ plane) func(x, y int) float64 {
	band := func(at, length float64) float64 { return withinEdge(f, at) - withinEdge(f, at-length) }
	return func(x, y int) float64 {
		along, down := turned(f, x, y)
		return band(along, f.Float("width")) * band(down, f.Float("height"))
	}
}

func brushMask(f filters.Filter, _ plane) func(x, y int) float64 {
	strokes := f.Value("strokes").([][][2]float64)
	return func(x, y int) float64 {
		nearest := math.Inf(1)
		for _, stroke := range strokes {
			for i, to := range stroke {
				from := stroke[max(i-1, 0)]
				px, py, dx, dy := float64(x)+0.5-from[0], float64(y)+0.5-from[1], to[0]-from[0], to[1]-from[1]
				t := clamp((px*dx+py*dy)/max(dx*dx+dy*dy, 1e-12), 0, 1)
				nearest = min(nearest, math.Hypot(px-t*dx, py-t*dy))
			}
		}
		return withinEdge(f, f.Float("radius")-nearest)
	}
}

func lumaMask(f filters.Filter, in plane) func(x, y int) float64 {
	return func(x, y int) float64 {
		p, weight := in.at(x, y), 1.0
		level := in.rounded(luma(p))
		if f.Int("low") > 0 {
			weight = withinEdge(f, level-f.Float("low")+0.5)
		}
		if f.Int("high") < 255 {
			weight -= withinEdge(f, level-f.Float("high")-0.5)
		}
		return min(weight, math.Ceil(p[3]))
	}
}

func colorMask(f filters.Filter, in plane) func(x, y int) float64 {
	c := f.Value("color").(color.NRGBA)
	return func(x, y int) float64 {
		p := in.at(x, y)
		distance := math.Hypot(math.Hypot(p[0]-float64(c.R), p[1]-float64(c.G)), p[2]-float64(c.B))
		return min(withinEdge(f, f.Float("tolerance")+0.5-distance), math.Ceil(p[3]))
	}
}

func fileMask(f filters.Filter, in plane) func(x, y int) float64 {
	// Resize and blur have formulas of their own.
	stretch := filters.Resize(in.w, in.h).With("mode", "stretch").With("kernel", "linear")
	mask := in.run(logo, stretch, filters.Blur(f.Float("feather")/4))
	return func(x, y int) float64 {
		p := mask.at(x, y)
		if f.Text("channel") == "alpha" {
			return p[3] / 255
		}
		return (0.299*p[0] + 0.587*p[1] + 0.114*p[2]) / 255 * p[3] / 255
	}
}

// nestedResult runs the filters within f, which have formulas of their own.
func nestedResult(f filters.Filter, in plane) plane {
	return in.run(in.picture(), f.Value("filters").([]filters.Filter)...)
}

func local(f filters.Filter, in plane) plane {
	changed, weight := nestedResult(f, in), func(_, _ int) float64 { return 1 }
	for i, mask := range f.Value("mask").([]filters.Filter) {
		before, next := weight, selected(mask, in)
		weight = func(x, y int) float64 {
			switch a, b := before(x, y), next(x, y); {
			case i == 0 || mask.Text("combine") == "intersect":
				return a * b
			case mask.Text("combine") == "subtract":
				return a * (1 - b)
			default:
				return a + b - a*b
			}
		}
	}
	return newPlane(in.w, in.h, func(x, y int) rgba {
		from, to, m := lit(f, in.at(x, y)), lit(f, changed.at(x, y)), weight(x, y)*f.Float("opacity")
		out := rgba{3: mix(from[3], to[3], m)}
		for c := range 3 {
			out[c] = mix(from[c]*from[3], to[c]*to[3], m) / 255
		}
		return unlit(f, unpremultiply(out))
	})
}

func slackOfMasks(f filters.Filter) (slack float64) {
	for _, mask := range f.Value("mask").([]filters.Filter) {
		// No picture here is large enough for a percentage to matter.
		slack += maskSlack(mask.InPixels(image.Pt(20, 20)))
	}
	return slack
}

func branch(f filters.Filter, in plane) plane {
	copied := nestedResult(f, in)
	return newPlane(in.w, in.h, func(x, y int) rgba {
		b, s := in.at(x, y), copied.at(x, y)
		both, alone := min(b[3], s[3])*f.Float("opacity"), max(s[3]-b[3], 0)*f.Float("opacity")
		out, blended := rgba{3: b[3] + alone}, blendOf(f, b, s)
		b, s = lit(f, b), lit(f, s)
		for c := range 3 {
			out[c] = ((b[3]-both)*b[c] + both*blended[c] + alone*s[c]) / 255
		}
		return unlit(f, unpremultiply(out))
	})
}

// nearThePicture brings most lengths down to those of a small picture.
func nearThePicture(r *rand.Rand, f filters.Filter) filters.Filter {
	for _, p := range f.Definition().Params {
		if f.Float(p.Name) > 60 && p.Unit == filters.UnitPixels && r.IntN(8) > 0 {
			f = f.With(p.Name, pick(r, 0, between(r, 0, 12), between(r, 0, 40)))
		}
	}
	return f
}

func drawStrokes(r *rand.Rand, f filters.Filter) filters.Filter {
	strokes := make([][][2]float64, r.IntN(4))
	for i := range strokes {
		at, step := [2]float64{between(r, -5, 40), between(r, -5, 40)}, pick(r, 1.0, 8, 40)
		for range 1 + r.IntN(8) {
			strokes[i] = append(strokes[i], at)
			at = [2]float64{at[0] + between(r, -step, step), at[1] + pick(r, 0, between(r, -step, step))}
		}
	}
	return nearThePicture(r, f.With("strokes", strokes))
}

func orderRange(_ *rand.Rand, f filters.Filter) filters.Filter {
	return f.With("low", min(f.Int("low"), f.Int("high"))).With("high", max(f.Int("low"), f.Int("high")))
}

// drawLocal keeps to a few combinations of masks, since OpenCL compiles each.
func drawLocal(r *rand.Rand, f filters.Filter) filters.Filter {
	masks := parse(fatal{}, "local:["+pick(r, "linear-mask", "brush-mask", "rect-mask | luma-mask:combine=subtract",
		"linear-mask | color-mask:combine=intersect | rect-mask")+"]").Value("mask").([]filters.Filter)
	for i, mask := range masks {
		masks[i] = drawFilter(r, mask.Definition()).With("combine", mask.Text("combine")).InPixels(image.Pt(30, 30))
	}
	return drawBranch(r, f.With("mask", masks))
}

func drawBranch(r *rand.Rand, f filters.Filter) filters.Filter {
	return f.With("filters", pick(r, "invert", "blur:3", "hue:90 | median:2", "box-blur:9", "flip:both", "equalize", "rotate:20,canvas=keep",
		"local:rect-mask:x=0,filters=[blur:5] | erode"))
}
