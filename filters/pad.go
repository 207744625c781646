package filters

import (
	"image"
	"image/color"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/reframe"
)

// Pad adds a margin of one colour all round. With adds to the "top", "right",
// "bottom" or "left", or sets another "edge".
func Pad(margin int, c color.Color) Filter { return pad.New(margin).With("color", c) }

var pad = Definition{
	Name: "pad", Group: groupGeometry, deep: true, Example: "margin=16,edge=mirror",
	Reframes: true, Neutral: "margin=0", Keywords: []string{"border", "frame", "tile", "extend", "embed"},
	Doc: "Add a margin: of one colour, or of the picture's own pixels.",
	Params: []Param{
		marginParam("margin", "On every side."),
		marginParam("top", "More above.").of(height),
		marginParam("right", "More on the right.").of(width),
		marginParam("bottom", "More below.").of(height),
		marginParam("left", "More on the left.").of(width),
		choice("edge", "A colour, the outermost pixels again, the picture turned back, or the picture from its other side.", "color", "repeat", "mirror", "wrap"),
		{Name: "color", Kind: Color, Default: color.NRGBA{}, Doc: "Fills the margin if the edge is color."},
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		r := image.Rect(-f.Int("left"), -f.Int("top"), in.Size.X+f.Int("right"), in.Size.Y+f.Int("bottom")).Inset(-f.Int("margin"))
		if edge, ok := padEdges[f.Text("edge")]; ok {
			return reframe.Extend(in, r, edge, edge)
		}
		return reframe.Pad(in, r, f.held("color").(color.NRGBA))
	},
}

var padEdges = map[string]reframe.Edge{"repeat": reframe.Repeat, "mirror": reframe.Mirror, "wrap": reframe.Wrap}

func marginParam(name, doc string) Param { return lengthParam(name, doc).slider(0, 500) }

// Extent puts the picture, at its own scale, on a canvas of the given size. With sets
// an "aspect" in place of a side that is 0, or the "background" to "blur".
func Extent(width, height int, anchor Anchor, background color.Color) Filter {
	return extent.New(width, height).With("anchor", anchor).With("background", background)
}

var extent = Definition{
	Name: "extent", Group: groupGeometry, deep: true, Example: "aspect=1:1,background=blur",
	Reframes: true, Neutral: "width=0,height=0", Keywords: []string{"canvas", "letterbox", "square", "gravity"},
	shorthands: []shorthand{sizeShorthand, aspectShorthand},
	Doc:        "Put the picture, at its own scale, on a canvas of another size. What hangs over is cut off.",
	Params: []Param{
		widthParam("0 is the picture's, or follows the aspect."),
		heightParam("0 is the picture's, or follows the aspect."),
		aspectParam("Gives the side that is 0, or else grows the canvas until it has this shape."),
		anchorParam("center", "Where the picture is placed."),
		backdropParam(),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		size := sizeOr(f, in.Size)
		if aspect := f.Float("aspect"); aspect > 0 {
			w, h := sides(size)
			if widens := h*aspect > w; f.Int("width") == 0 && f.Int("height") > 0 || widens && (f.Int("width") == 0 || f.Int("height") > 0) {
				size.X = reframe.RoundSide(h * aspect)
			} else {
				size.Y = reframe.RoundSide(w / aspect)
			}
		}
		return onCanvas(f, in, size)
	},
}

func backdropParam() Param {
	return Param{
		Name: "background", Kind: Color, Default: color.NRGBA{}, Choices: []string{"blur"},
		Doc: "Fills the rest of the canvas. Blur is the picture itself, enlarged and blurred.",
	}
}

// backdropSigmas is how many standard deviations of its blur a canvas is long.
const backdropSigmas = 40

// onCanvas places in by the parameters "anchor" and "background".
func onCanvas(f Filter, in *op.Node, size image.Point) (*op.Node, error) {
	at := anchored(f.Text("anchor"), size.Sub(in.Size), image.Point{})
	canvas := image.Rectangle{Max: size}.Sub(at)
	if background, plain := f.held("background").(color.NRGBA); plain || canvas.In(in.Bounds()) {
		return reframe.Pad(in, canvas, background)
	}
	behind, err := reframe.Fill(in, reframe.Whole(in, size), [2]float64{0.5, 0.5}, "linear", nil)
	if err != nil {
		return nil, err
	}
	behind = gaussian(behind, min(float64(max(size.X, size.Y))/backdropSigmas, blur.Params[0].Max*min(f.zoom, 1)), nil)
	return laidOver(behind, in, at), nil
}
