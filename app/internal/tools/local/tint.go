package local

import (
	"image"
	"slices"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/filters"
)

// tint shows in red what a mask selects. It keeps its step for as long as that suits, for
// the preview's cache.
type tint struct {
	step edit.Step
	// of is the mask's filter, and framing the geometry before the step.
	of      *filters.Filter
	framing edit.Chain
	source  image.Point
}

// over returns the chain with the red of the mask at i. That goes after the adjustments and
// the look, which might turn it grey, if the mask can be carried there exactly.
func (t *tint) over(chain edit.Chain, i int, source image.Point) edit.Chain {
	at := max(chain.End(edit.Looks), i+1)
	if !isDrawn(*chain[i].Filter) || !keepsShapes(chain[i:at]) {
		at = i + 1
	}
	with := func(at int) edit.Chain { return slices.Concat(chain[:at], edit.Chain{t.step}, chain[at:]) }
	if framing := edit.Framing(chain[:at]); t.of != chain[i].Filter || t.source != source || !framing.Equal(t.framing) {
		red := chain[i].Filter.With("filters", filters.ColorMatrix(0.5, 0, 0, 0.5, 0, 0.5, 0, 0.08, 0, 0, 0.5, 0.12))
		*t = tint{edit.Step{Filter: &red}, chain[i].Filter, framing, source}
		t.step = with(at).Following(with(i+1), source)[at]
	}
	return with(at)
}

// isDrawn reports whether all of a mask is of this tool's kinds, which do not go by the pixels.
func isDrawn(local filters.Filter) bool {
	return !slices.ContainsFunc(edit.Nested(local, "mask"), func(f filters.Filter) bool {
		return !slices.Contains([]string{"brush-mask", "linear-mask", "radial-mask"}, f.Name())
	})
}

func keepsShapes(steps edit.Chain) bool {
	return !slices.ContainsFunc(edit.Framing(steps.Active()), func(s edit.Step) bool {
		return !slices.Contains([]string{"flip", "rotate", "crop"}, s.Filter.Name())
	})
}
