package filters

import (
	"image"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// painted returns in under a drawing. For a Deep picture, that is first made on a clear one of 8 bits.
func painted(in *op.Node, paint op.Paint) *op.Node {
	switch {
	case len(paint.Runs) == 0:
		return in
	case in.Format != op.Deep:
		return in.Then(paint)
	}
	erases := paint.Erase
	paint.Erase = false
	sheet := op.Constant(image.NewNRGBA(image.Rect(0, 0, 1, 1))).Then(op.Pad{Size: in.Size}).Then(paint)
	p, ink := graph.Of(in), deepLayerOf(graph.Of(sheet))
	out := deepLayerOf(p)
	if erases {
		out = out.erasedBy(ink.alpha)
	} else {
		out = ink.over(out)
	}
	box := inked(paint, in.Size.X)
	if 3*op.Area(box) > op.Area(in.Bounds()) { // a patch would copy more than it spares
		box = in.Bounds()
	}
	return in.Patched(out.like(p).Node(), box, nil)
}

// erasedBy leaves no colour where it leaves no alpha, as op.Paint does.
func (l deepLayer) erasedBy(cover graph.Value) deepLayer {
	l.alpha = deepProduct(l.alpha, graph.Const(op.DeepOne).Sub(cover))
	kept := graph.Select(cover, l.alpha, graph.Const(1))
	for c, level := range l.colours {
		l.colours[c] = graph.Select(kept, level, graph.Const(0))
	}
	return l
}

// inked returns the bounds of a drawing on a picture of some width.
func inked(paint op.Paint, width int) (bounds image.Rectangle) {
	for i, row := range paint.Rows {
		if runs, y := paint.Runs[row[0]:row[1]], paint.Top+i; len(runs) > 0 {
			end := width
			if last := runs[len(runs)-1]; last.Colour.A == 0 {
				end = int(last.X)
			}
			bounds = bounds.Union(image.Rect(int(runs[0].X), y, end, y+1))
		}
	}
	return bounds
}
