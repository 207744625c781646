package filters

import (
	"cmp"
	"image"
	"image/color"
	"math"

	"golang.org/x/image/math/f64"

	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/reframe"
)

func lengthParam(name, doc string) Param {
	return integer(name, 0, 0, op.MaxSide, doc).slider(0, 8000).in(UnitPixels)
}

// FlipHorizontal swaps left and right.
func FlipHorizontal() Filter { return flip.New("horizontal") }

// FlipVertical swaps top and bottom.
func FlipVertical() Filter { return flip.New("vertical") }

var flip = Definition{
	Name: "flip", Group: groupGeometry, deep: true,
	Reframes: true,
	Keywords: []string{"mirror", "flop", "reverse", "upside down"},
	Doc:      "Mirror the picture.",
	Params: []Param{choice("direction", "Horizontal swaps left and right.", "horizontal", "vertical", "both").
		meaning(map[string]string{"h": "horizontal", "v": "vertical"})},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		direction := f.Text("direction")
		return in.Then(op.Remap{X: reframe.Run(0, in.Size.X, direction != "vertical"), Y: reframe.Run(0, in.Size.Y, direction != "horizontal")}), nil
	},
}

// Rotate turns the picture clockwise, on a canvas that holds all of it.
func Rotate(degrees float64) Filter { return rotate.New(degrees) }

var rotate = Definition{
	Name: "rotate", Group: groupGeometry, deep: true, Example: "angle=15",
	Reframes: true, Neutral: "angle=0", Keywords: []string{"straighten", "rot", "turn", "horizon", "level", "tilt"},
	Doc: "Turn the picture: exactly at right angles, and by interpolation at others.",
	Params: []Param{
		number("angle", 90, -360, 360, "Clockwise.").or("degrees").slider(-180, 180).in(degrees),
		choice("canvas", "Other than at right angles: hold the whole picture, keep its size, or crop until no corner is empty.", "expand", "keep", "crop"),
		{Name: "background", Kind: Color, Default: color.NRGBA{}, Doc: "Fills the empty corners."},
		kernelParam().added(),
		lightParam(),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		angle := f.Float("angle")
		if math.Mod(angle, 90) == 0 {
			return turn(in, int(angle/90)&3), nil
		}
		sin, cos := detmath.SinCosPi(angle / 180)
		size := rotatedSize(in.Size, math.Abs(sin), math.Abs(cos), f.Text("canvas"))
		if err := reframe.CheckSize(size); err != nil {
			return nil, err
		}
		if kernel := interpolationOf(f); kernel != op.Bilinear || f.curve() != nil || in.Format == op.Deep {
			w, h := sides(size)
			x, y := sides(in.Size)
			back := f64.Aff3{cos, sin, (x - float64(w*cos) - float64(h*sin)) / 2, -sin, cos, (y + float64(w*sin) - float64(h*cos)) / 2}
			return reframe.Warp(in, reframe.Affine(size, back), reframe.Sampling{
				Interpolation: kernel, Repeat: f.Text("canvas") == "crop", Background: f.held("background").(color.NRGBA), Curve: f.curve(),
			})
		}
		return in.Then(op.Warp{
			Columns:    warpLine(size.X, cos, -sin, in.Size.Sub(image.Pt(1, 1))),
			Rows:       warpLine(size.Y, sin, cos, image.Point{}),
			Background: f.held("background").(color.NRGBA),
		}), nil
	},
}

var transpose = Definition{
	Name: "transpose", Group: groupGeometry, deep: true,
	Reframes: true, Keywords: []string{"swap", "transverse"},
	Doc:    "Mirror the picture in a diagonal, so that rows become columns.",
	Params: []Param{choice("diagonal", "Main runs from the top left corner, and anti from the top right.", "main", "anti")},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		anti := f.Text("diagonal") == "anti"
		return in.Then(op.Remap{X: reframe.Run(0, in.Size.Y, anti), Y: reframe.Run(0, in.Size.X, anti), Transpose: true}), nil
	},
}

func turn(in *op.Node, quarters int) *op.Node {
	switch quarters {
	case 0:
		return in
	case 2:
		return in.Then(op.Remap{X: reframe.Run(0, in.Size.X, true), Y: reframe.Run(0, in.Size.Y, true)})
	}
	return in.Then(op.Remap{X: reframe.Run(0, in.Size.Y, quarters == 1), Y: reframe.Run(0, in.Size.X, quarters == 3), Transpose: true})
}

func rotatedSize(size image.Point, sin, cos float64, canvas string) image.Point {
	around := func(w, h float64) (float64, float64) {
		return float64(w*cos) + float64(h*sin), float64(w*sin) + float64(h*cos)
	}
	w, h := float64(size.X), float64(size.Y)
	switch canvas {
	case "keep":
		return size
	case "crop":
		// Between pixel centres, so that no sample touches the background.
		spanX, spanY := max(w-1, 1), max(h-1, 1)
		if sin > cos {
			spanX, spanY = spanY, spanX
		}
		needX, needY := around(spanX, spanY)
		share := min((w-1)/needX, (h-1)/needY)
		return image.Pt(int(share*spanX)+1, int(share*spanY)+1)
	}
	w, h = around(w, h)
	return image.Pt(int(wholePixels(w)), int(wholePixels(h)))
}

// wholePixels rounds up, but a sliver of a pixel is not worth another row.
func wholePixels(length float64) float64 { return math.Ceil(length - 0.05) }

// warpLine returns n positions a step (dx, dy) apart, centred at half of span.
func warpLine(n int, dx, dy float64, span image.Point) [][2]int32 {
	line := make([][2]int32, n)
	for i := range line {
		// Both the offset and the span are doubled, hence one bit fewer.
		offset := float64(2*i + 1 - n)
		fixed := func(step float64, span int) int32 {
			return int32(math.Round((float64(offset*step) + float64(span)) * (1 << (op.WarpBits - 1))))
		}
		line[i] = [2]int32{fixed(dx, span.X), fixed(dy, span.Y)}
	}
	return line
}

func widthParam(doc string) Param {
	return lengthParam("width", doc).automaticAtZero().of(width).or("w")
}

func heightParam(doc string) Param {
	return lengthParam("height", doc).automaticAtZero().of(height).or("h")
}

// sizeOr returns the parameters "width" and "height", or where one is 0, that of other.
func sizeOr(f Filter, other image.Point) image.Point {
	return image.Pt(cmp.Or(f.Int("width"), other.X), cmp.Or(f.Int("height"), other.Y))
}

func sides(size image.Point) (width, height float64) { return float64(size.X), float64(size.Y) }

// indices lists a function's first values, for tables of every kind.
var indices = reframe.Indices
