package app

import (
	"image"
	"image/color"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/pixcl/pixcl/app/internal/preview"
)

const zoomStep = 1.5

// Marks on the picture look the same in both themes.
var (
	markLight = color.NRGBA{0xff, 0xff, 0xff, 0xff}
	markDark  = color.NRGBA{A: 0x99}
)

// viewer shows the picture. Zooming and panning only move tiles that it already
// has, so they are instant; sharper ones follow from the renderer.
type viewer struct {
	widget.BaseWidget
	canvas fyne.Canvas
	view   preview.View
	// moved is called when view has changed.
	moved func()

	after, before layer
	comparing     bool
	// split is where "before" ends, as a share of the viewer's width.
	split float32
	grip  *canvas.Image
	crop  *cropBox
	gesture
}

func newViewer(moved func(), c fyne.Canvas) *viewer {
	v := &viewer{canvas: c, moved: moved, split: 0.5, grip: canvas.NewImageFromResource(iconGrip), after: newLayer(), before: newLayer()}
	v.view.Density = 1
	v.ExtendBaseWidget(v)
	return v
}

// reset forgets the last picture.
func (v *viewer) reset() {
	v.view, v.after.frame, v.before.frame = v.view.Fitted(), preview.Frame{}, preview.Frame{}
}

func (v *viewer) hasPicture() bool { return v.after.frame.Whole != nil }

func (v *viewer) pictureSize() image.Point { return v.after.frame.Size }

func (v *viewer) placement() preview.Placement { return v.view.Place(v.pictureSize()) }

func (v *viewer) setView(view preview.View) {
	if view != v.view {
		v.view = view
		v.moved()
	}
}

func (v *viewer) fit() { v.setView(v.view.Fitted()) }

func (v *viewer) actualSize() { v.zoomTo(1, v.middle()) }

func (v *viewer) toggleZoom() { v.toggleZoomAt(v.middle()) }

func (v *viewer) toggleZoomAt(at fyne.Position) {
	if v.view.Zoom == 0 {
		v.zoomTo(1, at)
	} else {
		v.fit()
	}
}

func (v *viewer) zoomBy(factor float64) { v.zoomAround(factor, v.middle()) }

func (v *viewer) zoomAround(factor float64, at fyne.Position) {
	if v.hasPicture() {
		v.zoomTo(v.placement().Scale*factor, at)
	}
}

func (v *viewer) zoomTo(scale float64, at fyne.Position) {
	if v.hasPicture() {
		v.setView(v.view.ZoomedTo(scale, v.toPort(at), v.pictureSize()))
	}
}

func (v *viewer) middle() fyne.Position { return fyne.NewPos(v.Size().Width/2, v.Size().Height/2) }

func (v *viewer) toPort(at fyne.Position) preview.Vec {
	return preview.Vec{X: float64(at.X) * v.view.Density, Y: float64(at.Y) * v.view.Density}
}

// onScreen returns where a point of the picture is in the viewer.
func onScreen(view preview.View, size image.Point, at preview.Vec) fyne.Position {
	port := view.Place(size).ToPort(at)
	return fyne.NewPos(float32(math.Round(port.X)/view.Density), float32(math.Round(port.Y)/view.Density))
}

func (v *viewer) corners(r image.Rectangle) (from, to fyne.Position) {
	corner := func(p image.Point) fyne.Position {
		return onScreen(v.view, v.pictureSize(), preview.Vec{X: float64(p.X), Y: float64(p.Y)})
	}
	return corner(r.Min), corner(r.Max)
}

// measure follows the viewer's size and the screen's density.
func (v *viewer) measure(size fyne.Size) {
	view := v.view
	// Scale leaves out the factor that macOS and Wayland apply, and this does not.
	const units = 1 << 20
	pixels, _ := v.canvas.PixelCoordinateForPosition(fyne.NewPos(units, 0))
	view.Density = max(float64(pixels), 1) / units
	far := func(length float32) int { return int(math.Round(float64(length) * view.Density)) }
	view.Port = image.Pt(far(size.Width), far(size.Height))
	v.setView(view)
}

func (v *viewer) CreateRenderer() fyne.WidgetRenderer {
	r := &viewerRenderer{viewer: v, marks: newDrawing(fyne.Size{}, v.paintMarks)}
	r.clip = container.NewClip(arranged(func(fyne.Size) {}, v.before.whole.image, v.before.detail.image))
	r.objects = []fyne.CanvasObject{v.after.whole.image, v.after.detail.image, r.clip, r.marks}
	return r
}

type viewerRenderer struct {
	viewer  *viewer
	clip    *container.Clip
	marks   *drawing
	objects []fyne.CanvasObject
}

func (r *viewerRenderer) Layout(size fyne.Size) {
	v := r.viewer
	v.measure(size)
	v.after.arrange(v.view)
	v.before.arrange(v.view)
	setVisible(r.clip, v.comparing)
	r.clip.Resize(fyne.NewSize(v.splitX(), size.Height))
	r.marks.Resize(size)
}

// Refresh leaves the images alone, since refreshing one uploads it again.
func (r *viewerRenderer) Refresh() {
	r.Layout(r.viewer.Size())
	r.marks.Refresh()
}

func (r *viewerRenderer) MinSize() fyne.Size           { return fyne.Size{} }
func (r *viewerRenderer) Objects() []fyne.CanvasObject { return r.objects }
func (r *viewerRenderer) Destroy()                     {}

// splitX keeps the divider on the picture.
func (v *viewer) splitX() float32 {
	x := v.split * v.Size().Width
	if !v.hasPicture() {
		return x
	}
	from, to := v.corners(image.Rectangle{Max: v.pictureSize()})
	return min(max(x, from.X), to.X)
}

func (v *viewer) paintMarks(p *pen, size fyne.Size) {
	if !v.hasPicture() {
		return
	}
	if v.crop != nil {
		v.crop.paint(p, v)
	}
	if !v.comparing {
		return
	}
	from, to := v.corners(image.Rectangle{Max: v.pictureSize()})
	x, top, bottom := v.splitX(), max(from.Y, 0), min(to.Y, size.Height)
	p.box(x-1, top, 2, bottom-top, 0, markLight)
	middle := fyne.NewPos(x, (top+bottom)/2)
	p.dot(middle, 17, markDark)
	p.dot(middle, 16, markLight)
	p.add(v.grip, x-12, middle.Y-12, 24, 24)
	p.tag("Before", fyne.NewPos(x-gap, top+gap), 1)
	p.tag("After", fyne.NewPos(x+gap, top+gap), 0)
}

// tag writes on the picture. Its top edge has the given place at a share of its width.
func (p *pen) tag(words string, at fyne.Position, share float32) {
	const height = 22
	width := captionSize(words).Width + 2*gap
	left := at.X - share*width
	p.box(left, at.Y, width, height, height/2, markDark)
	p.label(words, fyne.NewPos(left+gap, at.Y+height/2), fyne.NewPos(0, 0.5), markLight)
}

// layer shows one frame.
type layer struct {
	frame         preview.Frame
	whole, detail tileImage
}

func newLayer() layer {
	return layer{whole: tileImage{image: newPicture(canvas.ImageFillStretch)}, detail: tileImage{image: newPicture(canvas.ImageFillStretch)}}
}

func (l *layer) arrange(view preview.View) {
	l.whole.show(l.frame.Whole, view, l.frame.Size)
	l.detail.show(l.frame.Detail, view, l.frame.Size)
}

type tileImage struct {
	image *canvas.Image
	tile  *preview.Tile
}

func (t *tileImage) show(tile *preview.Tile, view preview.View, size image.Point) {
	setVisible(t.image, tile != nil)
	if tile == nil {
		t.tile, t.image.Image = nil, nil
		return
	}
	from, to := onScreen(view, size, tile.Min), onScreen(view, size, tile.Max)
	place(t.image, from.X, from.Y, to.X-from.X, to.Y-from.Y)

	// True pixels are shown as crisp squares.
	mode, scale := canvas.ImageScaleFastest, view.Place(size).Scale
	if tile.Max.X-tile.Min.X == float64(tile.Pixels.Rect.Dx()) && (scale == 1 || scale >= 2) {
		mode = canvas.ImageScalePixels
	}
	if tile != t.tile || mode != t.image.ScaleMode {
		t.tile, t.image.Image, t.image.ScaleMode = tile, tile.Pixels, mode
		t.image.Refresh()
	}
}
