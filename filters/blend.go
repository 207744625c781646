package filters

import (
	"image"
	"math"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/reframe"
)

// Blend lays a picture over the top left corner. With sets its "anchor", "x",
// "y", "scale", "mode" and more. A recipe cannot hold it; see [BlendFile].
func Blend(top image.Image, opacity float64) Filter { return blend.New(top, opacity) }

// BlendFile is [Blend] for a picture in a file, which it reads at once.
func BlendFile(path string, opacity float64) Filter { return blend.New(path, opacity) }

var blend = Definition{
	Name: "blend", Group: groupEffects, deep: true,
	Neutral: "opacity=0", Keywords: []string{"overlay", "logo", "composite", "watermark"},
	Doc: "Lay a second picture on top, such as a watermark.",
	Params: []Param{
		{Name: "file", Kind: File, Default: "", Doc: "The picture on top.", Colors: true, read: func(f *file) (any, error) { return f.picture() }},
		number("opacity", 1, 0, 1, "Multiplies its alpha."),
		blendModeParam(),
		anchorParam("top-left", "Where it is placed."),
		integer("x", 0, -op.MaxSide, op.MaxSide, "Offset rightwards, or leftwards from a right anchor.").slider(-500, 2000).in(UnitPixels).of(width),
		integer("y", 0, -op.MaxSide, op.MaxSide, "Offset downwards, or upwards from a bottom anchor.").slider(-500, 2000).in(UnitPixels).of(height),
		number("scale", 0, 0, 4, "Its width as a share of the picture's; 0 keeps its own size.").slider(0, 1),
		number("angle", 0, -360, 360, "Turns it clockwise.").slider(-180, 180).in(degrees).added(),
		toggle("tile", false, "Repeats it across the picture, from where it is placed.").added(),
		integer("gap", 0, 0, op.MaxSide, "Space between the tiles.").slider(0, 500).in(UnitPixels).added(),
		choice("operator", "What shows of each picture, as Porter and Duff define it. Source is the one on top.", porterDuffNames()...).added(),
		lightParam(),
	},
	lower: lowerBlend,
}

func lowerBlend(f Filter, in *op.Node) (*op.Node, error) {
	opacity := int(math.Round(f.Float("opacity") * op.BlendOpaque))
	operator, mode := porterDuffNamed(f.Text("operator")), blendModeNamed(f.Text("mode"))
	if opacity == 0 && operator.underOnly {
		return in, nil
	}
	held := f.held("file").(*file)
	top := held.content.(*picture).node(in.Format, held.space)
	factor, curve := f.zoom, f.curve()
	if share := f.Float("scale"); share > 0 {
		factor = share * float64(in.Size.X) / float64(top.Size.X)
	}
	top, err := reframe.Stretch(top, reframe.Whole(top, scaleSize(top.Size, factor)), "lanczos", curve)
	if err == nil {
		top, err = Rotate(f.Float("angle")).With("light", f.Text("light")).LowerIn(f.space, top)
	}
	if err != nil {
		return nil, err
	}
	if op.ShortcutOf(top.Op) == op.Deepens { // 8 bits are half as much to move
		top = top.Inputs[0]
	}
	at := anchored(f.Text("anchor"), in.Size.Sub(top.Size), image.Pt(f.Int("x"), f.Int("y")))
	covered, tiles := top.Bounds().Add(at), f.held("tile").(bool)
	switch {
	case tiles:
		top, covered = tiled(top, at, f.Int("gap"), in.Size), in.Bounds()
	case operator.underOnly && !covered.Overlaps(in.Bounds()):
		return in, nil
	case operator.name == "over" && mode.table != nil && curve == nil && in.Format != op.Deep:
		return in.Then(op.Blend{At: at, Opacity: opacity, Mix: mode.table()}, top), nil
	case covered != in.Bounds():
		top = top.Then(op.Pad{Size: in.Size, At: at})
	}
	if !operator.underOnly { // it clears the rest
		covered = in.Bounds()
	}
	under := graph.Of(in)
	if in.Format != op.Deep {
		return in.Patched(operator.apply(under, graph.Of(top), mode.name, opacity, curve).Node(), covered, nil), nil
	}
	above := deepLayerOf(graph.Of(top))
	above.alpha = deepWeights.weighted(above.alpha, graph.Const(opacity))
	return in.Patched(operator.applyDeep(deepLayerOf(under), above, mode.name, f.deepScale()).like(under).Node(), covered, nil), nil
}

// tiled fills a size with copies of a picture, one of them with its corner at a point.
func tiled(tile *op.Node, at image.Point, gap int, size image.Point) *op.Node {
	// The gaps all read one transparent row and column.
	repeated := func(n, start, length int) []int32 {
		period := length + gap
		return indices(n, func(i int) int { return min(((i-start)%period+period)%period, length) })
	}
	remap := op.Remap{X: repeated(size.X, at.X, tile.Size.X), Y: repeated(size.Y, at.Y, tile.Size.Y)}
	if gap > 0 {
		tile = tile.Then(op.Pad{Size: tile.Size.Add(image.Pt(1, 1))})
	}
	return tile.Then(remap)
}
