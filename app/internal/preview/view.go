package preview

import (
	"image"
	"math"
)

// MaxZoom is the most screen pixels that one pixel of the picture may span.
const MaxZoom = 16

// Vec is a position or a distance, in pixels.
type Vec struct{ X, Y float64 }

// View says which part of a picture is on the screen. It holds no picture size,
// so it stays meaningful when a filter changes that.
type View struct {
	// Port is the size of the area on the screen, in pixels.
	Port image.Point
	// Density is the screen's pixels to a unit of layout. Fitting enlarges a
	// small picture by no more than that.
	Density float64
	// Zoom is screen pixels to a pixel of the picture, or 0 to fit.
	Zoom float64
	// Pan is how far the middle of the port is from the middle of the picture,
	// in widths and heights of the picture.
	Pan Vec
}

// Placement maps a picture to the port.
type Placement struct {
	Scale float64
	// Origin is where the picture's corner is, in whole pixels of the port.
	Origin Vec
}

// ToPort returns where a point of the picture is shown.
func (p Placement) ToPort(at Vec) Vec {
	return Vec{p.Origin.X + at.X*p.Scale, p.Origin.Y + at.Y*p.Scale}
}

// ToPicture returns what a point of the port shows.
func (p Placement) ToPicture(at Vec) Vec {
	return Vec{(at.X - p.Origin.X) / p.Scale, (at.Y - p.Origin.Y) / p.Scale}
}

// FitScale returns the scale at which all of a picture shows.
func (v View) FitScale(size image.Point) float64 {
	return min(float64(max(v.Port.X, 1))/float64(size.X), float64(max(v.Port.Y, 1))/float64(size.Y), max(v.Density, 1))
}

// Place centres a picture that is smaller than the port, and leaves no gap
// beside one that is larger.
func (v View) Place(size image.Point) Placement {
	scale := v.Zoom
	if scale == 0 {
		scale = v.FitScale(size)
	}
	origin := func(port, length int, pan float64) float64 {
		shown := float64(length) * scale
		spare := float64(port) - shown
		if spare >= 0 {
			return math.Round(spare / 2)
		}
		return math.Round(min(max(spare/2-pan*shown, spare), 0))
	}
	return Placement{scale, Vec{origin(v.Port.X, size.X, v.Pan.X), origin(v.Port.Y, size.Y, v.Pan.Y)}}
}

// Visible returns the pixels of a picture that the port shows.
func (v View) Visible(size image.Point) image.Rectangle {
	p := v.Place(size)
	return covering(p.ToPicture(Vec{}), p.ToPicture(Vec{float64(v.Port.X), float64(v.Port.Y)}), size)
}

// Fitted returns the view that shows everything.
func (v View) Fitted() View { return View{Port: v.Port, Density: v.Density} }

// ZoomedTo returns the view at a scale, with the point of the port at anchor
// still showing the same thing. Zooming out ends at the fitted view.
func (v View) ZoomedTo(scale float64, anchor Vec, size image.Point) View {
	if scale < 1 && scale <= v.FitScale(size) {
		return v.Fitted()
	}
	under := v.Place(size).ToPicture(anchor)
	v.Zoom = min(scale, MaxZoom)
	return v.withOrigin(Vec{anchor.X - under.X*v.Zoom, anchor.Y - under.Y*v.Zoom}, size)
}

// Panned returns the view with the picture moved by some pixels of the port.
func (v View) Panned(by Vec, size image.Point) View {
	if v.Zoom == 0 {
		return v
	}
	origin := v.Place(size).Origin
	return v.withOrigin(Vec{origin.X + by.X, origin.Y + by.Y}, size)
}

func (v View) withOrigin(origin Vec, size image.Point) View {
	pan := func(port, length int, origin float64) float64 {
		return (float64(port)/2-origin)/(float64(length)*v.Zoom) - 0.5
	}
	v.Pan = Vec{pan(v.Port.X, size.X, origin.X), pan(v.Port.Y, size.Y, origin.Y)}
	return v
}

// covering returns the whole pixels, within size, that hold the area between
// two corners. It is never empty.
func covering(from, to Vec, size image.Point) image.Rectangle {
	x, y := min(max(int(from.X), 0), size.X-1), min(max(int(from.Y), 0), size.Y-1)
	return image.Rect(x, y, min(max(int(math.Ceil(to.X)), x+1), size.X), min(max(int(math.Ceil(to.Y)), y+1), size.Y))
}

// rescaled returns the part of a picture of size to that shows what r does of
// the same picture at size from.
func rescaled(r image.Rectangle, from, to image.Point) image.Rectangle {
	convert := func(p image.Point) Vec {
		return Vec{float64(p.X) * float64(to.X) / float64(from.X), float64(p.Y) * float64(to.Y) / float64(from.Y)}
	}
	return covering(convert(r.Min), convert(r.Max), to)
}

// reducedSize returns size at a scale, but no larger than it is and not empty.
func reducedSize(size image.Point, scale float64) image.Point {
	side := func(n int) int { return max(int(math.Round(float64(n)*min(scale, 1))), 1) }
	return image.Pt(side(size.X), side(size.Y))
}
