package editor

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2/lang"

	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/filters"
)

// isTyped reports whether a value is typed in a layout that has to be explained.
func isTyped(p filters.Param) bool {
	return slices.Contains([]filters.Kind{filters.Positions, filters.ColorList, filters.Strokes, filters.Chain, filters.List}, p.Kind)
}

// hint explains one of a filter's parameters, or else the filter.
func hint(d filters.Definition, param string) string {
	for _, p := range d.Params {
		switch {
		case p.Kind == filters.Points:
			return lang.L("Drag to bend the curve. Tap a point twice to remove it.")
		case d.Canvas == filters.CanvasRectangle:
			return lang.L("Drag the corners, the edges or the middle on the picture.")
		case p.Name != param || p.Doc == "":
		case isTyped(p):
			return fmt.Sprintf(lang.L("%s: %s Type %s."), kit.Title(p.Name), lang.L(p.Doc), p.Accepts())
		case p.Unit == filters.UnitPixels:
			return fmt.Sprintf(lang.L("%s (px or %%): %s"), kit.Title(p.Name), lang.L(p.Doc))
		case p.Unit != "":
			return fmt.Sprintf("%s (%s): %s", kit.Title(p.Name), p.Unit, lang.L(p.Doc))
		default:
			return kit.Title(p.Name) + ": " + lang.L(p.Doc)
		}
	}
	return lang.L(cmp.Or(d.Doc, d.Name))
}
