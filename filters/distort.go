package filters

import (
	"cmp"
	"image"
	"math"

	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/reframe"
)

var lens = Definition{
	Name: "lens", Group: groupGeometry, deep: true, Example: "k1=-0.2",
	Neutral: "k1=0", Keywords: []string{"barrel", "pincushion", "undistort", "fisheye"},
	Doc: "Correct or add a lens's distortion. A point at r from the centre comes from r·(1 + k1·r² + k2·r⁴ + k3·r⁶).",
	Params: withSampling("background",
		number("k1", 0, -10, 10, "Below 0 straightens a barrel, and above 0 a pincushion.").slider(-0.5, 0.5),
		number("k2", 0, -10, 10, "The same, further out.").slider(-0.2, 0.2),
		number("k3", 0, -10, 10, "The same, in the corners.").slider(-0.1, 0.1),
		number("zoom", 1, 0.5, 4, "Enlarges the result, to hide empty corners.").slider(0.7, 1.5),
		number("focal", 0, 0, op.MaxSide, "The distance at which r is 1: a calibration's focal length. 0 is half the diagonal.").slider(0, 8000).in(UnitPixels),
		centreParam()),
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		k1, k2, k3, zoom, focal := f.Float("k1"), f.Float("k2"), f.Float("k3"), f.Float("zoom"), f.Float("focal")
		if k1 == 0 && k2 == 0 && k3 == 0 && zoom == 1 {
			return in, nil
		}
		if focal == 0 {
			focal = reframe.Length(sides(in.Size)) / 2
		}
		cx, cy := centreOf(f)
		return reframe.Warp(in, reframe.Field{Size: in.Size, At: func(x, y float64) (float64, float64) {
			dx, dy := (x-cx)/zoom, (y-cy)/zoom
			square := (float64(dx*dx) + float64(dy*dy)) / (focal * focal)
			gain := 1 + float64(square*(k1+float64(square*(k2+float64(square*k3)))))
			return cx + float64(dx*gain), cy + float64(dy*gain)
		}}, samplingOf(f))
	},
}

var swirl = Definition{
	Name: "swirl", Group: groupGeometry, deep: true,
	Neutral: "angle=0", Keywords: []string{"twirl", "whirl", "twist"},
	Doc: "Twist a disc of the picture, most at its centre.",
	Params: []Param{
		number("angle", 120, -1440, 1440, "Clockwise, at the centre.").slider(-360, 360).in(degrees),
		discRadiusParam(), centreParam(), kernelParam(), lightParam(),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		halfTurns := f.Float("angle") / 180
		if halfTurns == 0 {
			return in, nil
		}
		return warpDisc(f, in, func(dx, dy, square float64) (float64, float64) {
			inwards := 1 - math.Sqrt(square)
			sin, cos := detmath.SinCosPi(halfTurns * inwards * inwards)
			return float64(dx*cos) + float64(dy*sin), float64(dy*cos) - float64(dx*sin)
		})
	},
}

var bulge = Definition{
	Name: "bulge", Group: groupGeometry, deep: true,
	Neutral: "amount=0", Keywords: []string{"pinch", "implode", "magnify"},
	Doc: "Swell or pinch a disc of the picture.",
	Params: []Param{
		number("amount", 0.5, -1, 1, "0.5 doubles the size at the centre, and -1 halves it."),
		discRadiusParam(), centreParam(), kernelParam(), lightParam(),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		amount := f.Float("amount")
		if amount == 0 {
			return in, nil
		}
		return warpDisc(f, in, func(dx, dy, square float64) (float64, float64) {
			gain := 1 - float64(amount*(1-square)*(1-square))
			return float64(dx * gain), float64(dy * gain)
		})
	},
}

var polar = Definition{
	Name: "polar", Group: groupGeometry, deep: true, Example: "inverse=true",
	Reframes: true, Keywords: []string{"unwrap", "planet", "circle"},
	Doc: "Unroll a disc: the centre becomes the left edge, and the rows go round clockwise from three o'clock.",
	Params: withSampling("background",
		toggle("inverse", false, "Roll the picture up into a disc instead."),
		number("radius", 0, 0, op.MaxSide, "Of the disc. 0 is the largest that its picture holds.").slider(0, 3000).in(UnitPixels),
		positions("center", "", "Of the disc. Left out, it is the middle of its picture.").count(0, 1),
		widthParam("0 is the picture's."),
		heightParam("0 is the picture's."),
		antialiasParam()),
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		field := reframe.Field{Size: sizeOr(f, in.Size), Polar: f.held("inverse").(bool)}
		round, flat := in.Size, field.Size
		if field.Polar {
			round, flat = flat, round
		}
		cx, cy := sides(round)
		cx, cy = float64(cx/2), float64(cy/2)
		radius := cmp.Or(f.Float("radius"), min(cx, cy))
		if len(f.positions("center")) > 0 {
			cx, cy = centreOf(f)
		}
		// As in OpenCV, the first column is the centre itself and the first row has no turn.
		w, h := sides(flat)
		field.At = func(x, y float64) (float64, float64) {
			sin, cos := detmath.SinCosPi(2 * (y - 0.5) / h)
			r := (x - 0.5) * radius / w
			return cx + float64(r*cos), cy + float64(r*sin)
		}
		if field.Polar {
			field.At = func(x, y float64) (float64, float64) {
				turns := float64(detmath.Atan2Pi(y-cy, x-cx) / 2)
				return reframe.Length(x-cx, y-cy)*w/radius + 0.5, float64((turns-math.Floor(turns))*h) + 0.5
			}
			field.Fine = image.Rect(int(cx), int(cy), int(cx), int(cy)).Inset(-op.MeshSide)
		}
		return reframe.Warp(in, field, samplingOf(f))
	},
}
