package filters

import (
	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/reframe"
)

// levelOperation returns one for p's levels. Its result is yet to be clamped.
func levelOperation(name string, p graph.Picture) func(own, other graph.Value) graph.Value {
	return map[string]func(own, other graph.Value) graph.Value{
		"multiply": func(own, other graph.Value) graph.Value { return levelProduct(p, own, other) },
		"add":      graph.Value.Add,
		"subtract": graph.Value.Sub,
		"and":      graph.Value.And,
		"or":       graph.Value.Or,
		"xor":      graph.Value.Xor,
	}[name]
}

var arithmetic = Definition{
	Name: "arithmetic", Group: groupEffects, deep: true,
	Keywords: []string{"bitwise", "modulate", "plus"},
	Doc:      "Combine each level with that of a second picture, taking opacity as one more channel. What is transparent counts as black.",
	Params: []Param{
		{
			Name: "file", Kind: File, Default: "", read: func(f *file) (any, error) { return f.picture() },
			Doc: "The second picture, which is stretched over the first.",
		},
		choice("operation", "Subtract takes the second from the first. The last three work bit by bit.",
			"multiply", "add", "subtract", "and", "or", "xor"),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		second, err := reframe.Resize(f.held("file").(*file).content.(*picture).node(in.Format, nil), in.Size, "linear")
		if err != nil {
			return nil, err
		}
		r, g, b, a := visibleChannels(graph.Of(in))
		r2, g2, b2, a2 := visibleChannels(graph.Of(second))
		operate := levelOperation(f.Text("operation"), graph.Of(in))
		return graph.Of(in).Like(operate(r, r2), operate(g, g2), operate(b, b2), operate(a, a2)).Node(), nil
	},
}

// visibleChannels gives black where a picture is transparent, for filters that may make it show.
func visibleChannels(p graph.Picture) (r, g, b, a graph.Value) {
	r, g, b, a = p.RGBA()
	black := graph.Const(0)
	return graph.Select(a, r, black), graph.Select(a, g, black), graph.Select(a, b, black), a
}
