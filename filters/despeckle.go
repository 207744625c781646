package filters

import (
	"math"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/regions"
)

const maxSpeck = 100_000

var despeckle = Definition{
	Name: "despeckle", Group: groupDocuments, deep: true, Example: "min-area=200",
	Neutral: "min-area=1", Keywords: []string{"dust", "spots", "dirt", "clean", "scan"},
	Doc: "Paint small dark or light specks in the colour around them.",
	Params: []Param{
		integer("min-area", 5, 1, maxSpeck, "A patch of fewer pixels than this, joined by sides or corners, is a speck.").slider(1, 500),
		choice("specks", "Which to remove. Dark ones go first.", "both", "dark", "light"),
		integer("level", 128, 1, 255, "The lowest luma that counts as light."),
		integer("border", 0, 0, op.MaxSide, "Dark patches that lie along the picture's edge, and reach no further in than this, turn white, as a table around a page should.").
			slider(0, 500).in(UnitPixels),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		rounded := in.As(op.RGBA8)
		switch cleaned := despeckled(f, rounded); {
		case cleaned == rounded:
			return in, nil
		case in.Format == op.Deep:
			return retouched(graph.Of(in), graph.Of(cleaned)).Node(), nil
		default:
			return cleaned, nil
		}
	},
}

func despeckled(f Filter, in *op.Node) *op.Node {
	if surround := (regions.Surround{Depth: f.Int("border"), Level: f.Int("level")}); surround.Depth > 0 {
		in = in.Host(op.Host{Name: "clearing the border", Scratch: surround.Scratch(in.Size), KeepsOpaque: true, Run: surround.Whiten})
	}
	area := int(math.Round(min(f.Float("min-area")*f.zoom*f.zoom, maxSpeck)))
	for _, kind := range []string{"dark", "light"} {
		if wanted := f.Text("specks"); area > 1 && (wanted == kind || wanted == "both") {
			specks := regions.Specks{Area: area, Level: f.Int("level"), Light: kind == "light"}
			in = in.Host(op.Host{Name: "removing " + kind + " specks", Scratch: specks.Scratch(in.Size), KeepsOpaque: true, Run: specks.Remove})
		}
	}
	return in
}

// retouched returns a Deep picture with the colours that were painted over in its 8-bit copy.
func retouched(p, painted graph.Picture) graph.Picture {
	before, after, differs := coloursOf(graph.Of(p.Node().As(op.RGBA8))), coloursOf(painted), graph.Const(0)
	for c := range before {
		differs = before[c].Xor(after[c]).Or(differs)
	}
	return withColours(p, func(c int, v graph.Value) graph.Value { return graph.Select(differs, after[c].Times(257), v) })
}
