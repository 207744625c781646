package filters

import (
	"image"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/brush"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// BrushMask selects strokes, whose points are in shares of the picture's width and
// height, from 0 to 1. The radius is a share of the shorter side.
func BrushMask(radius float64, strokes ...[][2]float64) Filter {
	placed := make([][][2]string, len(strokes))
	for i, stroke := range strokes {
		for _, at := range stroke {
			placed[i] = append(placed[i], [2]string{inPercent(at[0]), inPercent(at[1])})
		}
	}
	return brushMask.New(placed, inPercent(radius))
}

var brushMask = newMask(Definition{
	Name: "brush-mask", Keywords: []string{"paint", "dodge", "burn", "retouch"},
	Example: "strokes=15%/70%,35%/30%,60%/65%;80%/30%,radius=14%",
	Doc:     "Select what a round brush covers.",
	Params: []Param{
		strokesParam("strokes", "The points that the brush goes through. A stroke of one point is a dab."),
		maskLength("radius", shorterSide, 5, "Half the brush's width."),
		featherParam().percent(4),
	},
}, func(f Filter, in graph.Picture) (selection, error) {
	size, format := in.Size(), in.Node().Format
	paint, box, err := brush.Paint(f.Value("strokes").([][][2]float64), f.Float("radius"), featherOf(f), size, format)
	if err != nil {
		return selection{}, err
	}
	whole := image.Rectangle{Max: size}
	s := selection{weight: graph.Const(0), lit: box.Intersect(whole), unlit: whole, gaps: true}
	if s.lit.Empty() {
		return s, nil
	}
	// A pixel holds the paint of four rows, and each row picks its own channel.
	spread := op.Remap{X: indices(s.lit.Dx(), func(x int) int { return x }), Y: indices(s.lit.Dy(), func(y int) int { return y / 4 })}
	first, second, third, fourth := graph.Of(paint.Then(spread).Then(op.Pad{Size: size, At: s.lit.Min})).RGBA()
	odd, later := in.Y().And(graph.Const(1)), in.Y().And(graph.Const(2))
	s.weight = weightsFor(in).ofLevel(graph.Select(later, graph.Select(odd, fourth, third), graph.Select(odd, second, first)))
	return s, nil
})
