package edit

import (
	"cmp"
	"image"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// isCrop reports whether f's rectangle can be dragged on the picture.
func isCrop(f filters.Filter) bool { return f.Definition().Canvas == filters.CanvasRectangle }

// cropRect returns what a crop keeps of a picture of the given size.
func cropRect(f filters.Filter, size image.Point) image.Rectangle {
	if f = f.InPixels(size); f.Text("anchor") != "" { // only the filter knows where that puts it
		if out, err := f.Lower(op.Source(size)); err == nil {
			if remap, crops := out.Op.(op.Remap); crops {
				return remap.Needs(out.Bounds(), 0)
			}
		}
	}
	corner := image.Pt(min(f.Int("x"), size.X-1), min(f.Int("y"), size.Y-1))
	extent := image.Pt(cmp.Or(f.Int("width"), size.X), cmp.Or(f.Int("height"), size.Y))
	return image.Rectangle{Min: corner, Max: corner.Add(extent)}.Intersect(image.Rectangle{Max: size})
}
