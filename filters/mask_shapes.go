package filters

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
)

func maskPlace(name string, of side, share float64, doc string) Param {
	return number(name, 0, -op.MaxSide, op.MaxSide, doc).slider(0, 8000).in(UnitPixels).of(of).percent(share)
}

func maskLength(name string, of side, share float64, doc string) Param {
	return number(name, 0, 0, op.MaxSide, doc).slider(0, 4000).in(UnitPixels).of(of).percent(share)
}

func maskAngle(doc string) Param {
	return number("angle", 0, -360, 360, doc).slider(-180, 180).in(degrees)
}

// inPercent writes a share from 0 to 1 as a length.
func inPercent(share float64) string { return percent(math.Round(share*1e9) / 1e7).String() }

// LinearMask selects what lies above a share of the picture's height, from 0 to 1,
// and fades across that line. With sets its "angle" and "feather".
func LinearMask(y float64) Filter { return linearMask.New(inPercent(y)) }

var linearMask = newMask(Definition{
	Name: "linear-mask", Keywords: []string{"graduated", "gradient", "sky"},
	Doc: "Select one side of a line, fading across it.",
	Params: []Param{
		maskPlace("y", height, 50, "A point on the line."),
		maskPlace("x", width, 50, "A point on the line."),
		maskAngle("Turns the line clockwise. At 0 the top is selected, and at 90 the right."),
		featherParam().percent(50),
	},
}, func(f Filter, in graph.Picture) (selection, error) {
	sin, cos := detmath.SinCosPi(f.Float("angle") / 180)
	size, w := in.Size(), weightsFor(in)
	// Columns count from the middle, so that only a row far from the line is clamped.
	middle, place := float64(size.X-1)/2, w
	for place > shallowWeights && middle*float64(place.full()) > featherOf(f)*(1<<28) {
		place--
	}
	scale := float64(place.full()) / featherOf(f)
	columns := tabulate(size.X, func(x float64) float64 { return (x - middle) * sin * scale })
	rows := tabulate(size.Y, func(y float64) float64 {
		depth := float64((middle+0.5-f.Float("x"))*sin) - float64((y+0.5-f.Float("y"))*cos)
		return float64(depth*scale) + float64(place.full()/2)
	})
	where := func(extreme func([]int32) int32, passes func(int32) bool) (box image.Rectangle) {
		row, column := extreme(rows), extreme(columns)
		box.Min.X, box.Max.X = spanWhere(columns, func(v int32) bool { return passes(v + row) })
		box.Min.Y, box.Max.Y = spanWhere(rows, func(v int32) bool { return passes(v + column) })
		return box
	}
	return selection{
		weight: w.smoothed(in.X().Lookup(columns).Add(in.Y().Lookup(rows)).Clamp(0, place.full()).Shl(int(w - place))),
		lit:    where(slices.Max, func(t int32) bool { return t > 0 }),
		unlit:  where(slices.Min, func(t int32) bool { return int(t) < place.full() }),
	}, nil
})

// RadialMask selects a disc. Its centre is in shares of the picture's width and
// height, from 0 to 1, and its radius is a share of the shorter side.
func RadialMask(x, y, radius float64) Filter {
	return radialMask.New(inPercent(radius), inPercent(x), inPercent(y))
}

var radialMask = newMask(Definition{
	Name: "radial-mask", Keywords: []string{"circle", "ellipse", "spotlight", "face"},
	Doc: "Select a disc or an ellipse.",
	Params: []Param{
		maskLength("radius", shorterSide, 35, "Half its height."),
		maskPlace("x", width, 50, "Its centre."),
		maskPlace("y", height, 50, "Its centre."),
		aspectParam("Stretches it sideways into an ellipse, feather included."),
		maskAngle("Turns the ellipse clockwise."),
		featherParam().percent(20),
	},
}, func(f Filter, in graph.Picture) (selection, error) {
	sin, cos := detmath.SinCosPi(f.Float("angle") / 180)
	size, feather, aspect := in.Size(), featherOf(f), cmp.Or(f.Float("aspect"), 1)
	outer, centreX, centreY := f.Float("radius")+float64(feather/2), f.Float("x")-0.5, f.Float("y")-0.5
	halfWidth := float64(outer * math.Sqrt(float64(aspect*aspect*cos*cos)+float64(sin*sin)))
	halfHeight := float64(outer * math.Sqrt(float64(aspect*aspect*sin*sin)+float64(cos*cos)))
	// A turned ellipse is an upright one whose rows slide sideways.
	halfChord := aspect * outer * outer / halfHeight
	slide := (float64(aspect*aspect) - 1) * sin * cos * outer * outer / (halfHeight * halfHeight)

	// Distances are in units of which rim reach the outside of the feather.
	w, rim := weightsFor(in), float64(shallowRim)
	if w == deepWeights { // as many as leave room for the slide
		rim = math.Floor((1 << 28) / (1 + math.Abs(slide)*halfHeight/halfChord))
	}
	across := in.X().Lookup(tabulate(size.X, func(x float64) float64 { return (x - centreX) / halfChord * rim }))
	if slide != 0 {
		across = across.Sub(in.Y().Lookup(tabulate(size.Y, func(y float64) float64 { return (y - centreY) * slide / halfChord * rim })))
	}
	down := func(y float64) float64 { return min(math.Abs(y-centreY)/halfHeight, 1) * rim }
	var depth graph.Value
	if band := max(rim*feather/outer, 1); w == deepWeights {
		depth = depthInBall(rim, band, across, in.Y().Lookup(tabulate(size.Y, down)))
	} else {
		downSquared := indices(size.Y, func(y int) int { return int(math.Ceil(down(float64(y)) * down(float64(y)))) })
		depth = depthInDisc(band, across, in.Y().Lookup(downSquared))
	}
	return selection{
		weight: w.smoothed(depth),
		lit:    covering(centreX-halfWidth, centreY-halfHeight, centreX+halfWidth+1, centreY+halfHeight+1, size),
		unlit:  image.Rectangle{Max: size},
	}, nil
})

const shallowRim = 1<<15 - 1

// depthInDisc is depthInBall for shallowWeights, and a radius of shallowRim.
func depthInDisc(band float64, across, downSquared graph.Value) graph.Value {
	const gainBits = 17
	across = across.Clamp(-shallowRim, shallowRim)
	depth := graph.Const(shallowRim).Sub(across.Mul(across).Add(downSquared).Sqrt()).Clamp(0, int(math.Ceil(band)))
	return depth.Times(int(math.Round(float64(shallowWeights.full()<<gainBits) / band))).Round(gainBits)
}

// covering returns the pixels of a picture that a rectangle touches.
func covering(left, top, right, bottom float64, size image.Point) image.Rectangle {
	within := func(v float64, length int) int { return int(min(max(v, 0), float64(length))) }
	return image.Rect(within(left, size.X), within(top, size.Y), within(math.Ceil(right), size.X), within(math.Ceil(bottom), size.Y))
}

// RectMask selects a rectangle, given in shares of the picture from 0 to 1.
func RectMask(x, y, width, height float64) Filter {
	return rectMask.New(inPercent(x), inPercent(y), inPercent(width), inPercent(height))
}

var rectMask = newMask(Definition{
	Name: "rect-mask", Title: "Rectangle mask", Example: "feather=10%", Keywords: []string{"redact", "region", "box"},
	shorthands: []shorthand{rectangleShorthand},
	Doc:        "Select a rectangle.",
	Params: []Param{
		maskPlace("x", width, 25, "Left edge."),
		maskPlace("y", height, 25, "Top edge."),
		maskLength("width", width, 50, "Its width."),
		maskLength("height", height, 50, "Its height."),
		featherParam(),
	},
}, func(f Filter, in graph.Picture) (selection, error) {
	feather, w := featherOf(f), weightsFor(in)
	profile := func(n int, from, length float64) []int32 {
		return tabulate(n, func(i float64) float64 {
			return float64(w.full()) * (fade(i+0.5-from, feather) - fade(i+0.5-from-length, feather))
		})
	}
	columns, rows := profile(in.Size().X, f.Float("x"), f.Float("width")), profile(in.Size().Y, f.Float("y"), f.Float("height"))
	s := selection{weight: w.weighted(in.X().Lookup(columns), in.Y().Lookup(rows)), unlit: image.Rectangle{Max: in.Size()}}
	isLit := func(weight int32) bool { return weight > 0 }
	s.lit.Min.X, s.lit.Max.X = spanWhere(columns, isLit)
	s.lit.Min.Y, s.lit.Max.Y = spanWhere(rows, isLit)
	return s, nil
})
