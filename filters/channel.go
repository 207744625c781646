package filters

import (
	"errors"
	"slices"

	"github.com/pixcl/pixcl/filters/graph"
)

var channelFilter = Definition{
	Name: "channel", Group: groupDrawing, deep: true, Example: "extract=red",
	PerColour: true, Neutral: "extract=none", Keywords: []string{"swap", "band", "alpha", "reorder", "split"},
	Doc: "Show one channel as grey, swap channels, or make alpha from one.",
	Params: []Param{
		choice("extract", "The channel to show as grey. Alpha gives an opaque picture.", "none", "red", "green", "blue", "alpha", "luma"),
		channelSource("red"), channelSource("green"), channelSource("blue"),
		choice("alpha", "What alpha is multiplied by. Darkness, the negative of luma, makes white paper transparent.",
			"one", "red", "green", "blue", "luma", "darkness"),
	},
	check: func(f Filter) error {
		switch extract := f.Text("extract"); {
		case extract != "none" && (f.Text("red") != "red" || f.Text("green") != "green" || f.Text("blue") != "blue"):
			return errors.New("extract sets red, green and blue, so it does not go with them")
		case extract == "alpha" && f.Text("alpha") != "one":
			return errors.New("extract=alpha gives an opaque picture, so it does not go with alpha")
		}
		return nil
	},
	Graph: func(f Filter, in graph.Picture) graph.Picture {
		r, g, b, a := in.RGBA()
		luma, full := in.Luma(), graph.Const(in.White())
		sources := []graph.Value{r, g, b, a, luma, full.Sub(luma), graph.Const(0), full}
		// Choosing by constants spares a GPU a program for each order of channels.
		from := func(param string) graph.Value {
			index := slices.Index([]string{"red", "green", "blue", "alpha", "luma", "darkness", "zero", "one"}, f.Text(param))
			chosen := sources[0]
			for i := 1; i < len(sources); i++ {
				chosen = graph.Select(graph.Const(i^index), chosen, sources[i])
			}
			return chosen
		}
		alpha := a
		if f.Text("alpha") != "one" {
			alpha = levelProduct(in, a, from("alpha"))
		}
		switch grey := from("extract"); f.Text("extract") {
		case "none":
			return in.Like(from("red"), from("green"), from("blue"), alpha)
		case "alpha":
			return in.Like(a, a, a, full)
		default:
			return in.Like(grey, grey, grey, alpha)
		}
	},
}

func channelSource(name string) Param {
	p := choice(name, "Where "+name+" is taken from.", "red", "green", "blue", "alpha", "luma", "zero", "one")
	p.Default = name
	return p
}
