package filters

import (
	"fmt"
	"image"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/reframe"
)

// Resize fits the picture within width and height, keeping its aspect; either
// may be 0, for no bound. With sets another "mode" or "kernel".
func Resize(width, height int) Filter { return resize.New(width, height) }

// Fill resizes the picture to cover width and height, and crops what is left over
// away from the anchor. With sets a "focus" to keep instead.
func Fill(width, height int, anchor Anchor) Filter {
	return resize.New(width, height, "fill").With("anchor", anchor)
}

var resize = Definition{
	Name: "resize", Group: groupGeometry, deep: true, Example: "width=120,enlarge=false",
	Reframes: true, Neutral: "width=0,height=0", Keywords: []string{"scale", "shrink", "thumbnail", "cover", "resample", "downscale", "upscale", "fit", "size", "smaller", "enlarge"},
	Start:      func(size image.Point) string { return fmt.Sprint("width=", size.X) },
	shorthands: []shorthand{resizeShorthand},
	ambiguous:  map[string]string{"fit=fill": "write mode=stretch to distort the picture, or mode=cover to crop it"},
	Doc:        "Change the size, antialiased and weighted by alpha.",
	Params: []Param{
		widthParam("0 follows the height, keeping the aspect."),
		heightParam("0 follows the width, keeping the aspect."),
		choice("mode", "Given both: fit inside them, fill them and crop the excess, stretch to them, or fit and pad to them.", "fit", "fill", "stretch", "pad").
			or("fit").meaning(map[string]string{"cover": "fill", "crop": "fill", "contain": "fit", "inside": "fit", "exact": "stretch", "force": "stretch", "letterbox": "pad"}),
		choice("kernel", "From sharpest to plainest. Box averages by area; nearest copies pixels.", "lanczos", "catmull-rom", "mitchell", "linear", "box", "nearest").
			or("filter").meaning(map[string]string{"cubic": "catmull-rom", "bicubic": "catmull-rom", "catrom": "catmull-rom", "bilinear": "linear", "triangle": "linear", "area": "box", "point": "nearest"}),
		toggle("enlarge", true, "If false, a picture that would grow keeps its scale. Fill still crops it to the box, and pad pads it.").or("upscale"),
		number("scale", 1, 0.0001, 100, "Multiplies the width and height, or the picture's own if both are 0.").slider(0.05, 4).added(),
		anchorParam("center", "The part that fill keeps, or where pad puts the picture.").added(),
		positions("focus", "", "A point that fill keeps as near the middle as it can, in place of the anchor.").count(0, 1).added(),
		backdropParam().added(),
		lightParam(),
	},
	resamples: true,
	lower:     lowerResize,
}

func lowerResize(f Filter, in *op.Node) (*op.Node, error) {
	mode, kernel := f.Text("mode"), f.Text("kernel")
	if f.Int("width") == 0 || f.Int("height") == 0 {
		mode = "stretch"
	}
	view := reframe.Whole(in, resizedSize(f, in))
	if f.view != nil {
		view = *f.view
	}
	box := view.Size
	if mode == "pad" {
		view.Size = reframe.Fit(view.Span, box)
	}
	if !f.held("enlarge").(bool) && (view.Size.X > in.Size.X || view.Size.Y > in.Size.Y) {
		if view.Size = in.Size; mode == "fill" {
			view.Size = image.Pt(min(box.X, in.Size.X), min(box.Y, in.Size.Y))
		}
	}
	if mode == "fill" {
		return reframe.Fill(in, view, focusOf(f, view), kernel, f.curve())
	}
	out, err := reframe.Stretch(in, view, kernel, f.curve())
	if err != nil || mode != "pad" {
		return out, err
	}
	return onCanvas(f, out, box)
}

// resizedSize returns the size that a resize asks for.
func resizedSize(f Filter, in *op.Node) image.Point {
	asked, scale := image.Pt(f.Int("width"), f.Int("height")), f.Float("scale")
	if asked == (image.Point{}) {
		return scaleSize(in.Size, scale)
	}
	box := scaleSize(asked, scale)
	switch span := reframe.Whole(in, box).Span; {
	case asked.X == 0:
		return reframe.Fit(span, image.Pt(0, box.Y))
	case asked.Y == 0:
		return reframe.Fit(span, image.Pt(box.X, 0))
	case f.Text("mode") == "fit":
		return reframe.Fit(span, box)
	}
	return box
}

// focusOf returns the point that a fill keeps, in shares of the view.
func focusOf(f Filter, view op.View) [2]float64 {
	if focus := f.positions("focus"); len(focus) > 0 {
		return [2]float64{focus[0][0] / view.Span[0], focus[0][1] / view.Span[1]}
	}
	x, y := sides(anchored(f.Text("anchor"), image.Pt(2, 2), image.Point{}))
	return [2]float64{x / 2, y / 2}
}

// Viewing returns a filter that resamples as one that takes in just the view, and
// false for any other filter. It is for package pipeline.
func (f Filter) Viewing(view op.View) (Filter, bool) {
	f.view = &view
	return f, f.Definition().resamples
}

func scaleSize(size image.Point, factor float64) image.Point {
	return image.Pt(reframe.RoundSide(float64(size.X)*factor), reframe.RoundSide(float64(size.Y)*factor))
}
