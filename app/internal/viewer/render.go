package viewer

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"

	"github.com/pixcl/pixcl/app/internal/preview"
	"github.com/pixcl/pixcl/app/kit"
)

var iconGrip = fyne.NewStaticResource("grip.svg",
	[]byte(`<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24"><path fill="#222222" d="M9.5 7v10L4 12zM14.5 7v10l5.5-5z"/></svg>`))

func (v *Viewer) CreateRenderer() fyne.WidgetRenderer {
	r := &renderer{viewer: v, after: newLayer(), before: newLayer(), marks: kit.NewDrawing(fyne.Size{}, v.paintMarks)}
	r.clip = container.NewClip(kit.Arranged(func(fyne.Size) {}, nil, r.before.whole.image, r.before.detail.image))
	r.objects = []fyne.CanvasObject{r.after.whole.image, r.after.detail.image, r.clip, r.marks}
	r.Layout(v.Size())
	return v.focus.Around(r)
}

type renderer struct {
	viewer        *Viewer
	after, before layer
	clip          *container.Clip
	marks         *kit.Drawing
	objects       []fyne.CanvasObject
}

func (r *renderer) Layout(size fyne.Size) {
	v := r.viewer
	v.measure(size)
	r.after.show(v, v.After)
	r.before.show(v, v.Before)
	kit.SetVisible(r.clip, v.WantsOriginal())
	if v.holding {
		r.clip.Resize(size)
	} else {
		r.clip.Resize(fyne.NewSize(v.splitX(), size.Height))
	}
	r.marks.Resize(size)
}

// Refresh leaves the images alone, since refreshing one uploads it again.
func (r *renderer) Refresh() {
	r.Layout(r.viewer.Size())
	r.marks.Refresh()
}

func (r *renderer) MinSize() fyne.Size           { return fyne.Size{} }
func (r *renderer) Objects() []fyne.CanvasObject { return r.objects }
func (r *renderer) Destroy()                     {}

func (v *Viewer) corners() (from, to fyne.Position) {
	size := v.After.Size
	return v.onScreen(size, preview.Vec{}), v.onScreen(size, preview.Vec{X: float64(size.X), Y: float64(size.Y)})
}

// splitX keeps the divider on the picture.
func (v *Viewer) splitX() float32 {
	x := v.split * v.Size().Width
	if !v.HasPicture() {
		return x
	}
	from, to := v.corners()
	return min(max(x, from.X), to.X)
}

func (v *Viewer) paintMarks(p *kit.Pen, size fyne.Size) {
	if !v.HasPicture() {
		return
	}
	from, to := v.corners()
	x, top, bottom := v.splitX(), max(from.Y, 0), min(to.Y, size.Height)
	switch {
	case v.holding:
		p.Tag(lang.L("Original"), fyne.NewPos(size.Width/2, top+kit.Gap), 0.5)
	case v.Comparing:
		p.Box(x-1, top, 2, bottom-top, 0, kit.MarkLight)
		middle := fyne.NewPos(x, (top+bottom)/2)
		p.Dot(middle, 17, kit.MarkDark)
		p.Dot(middle, 16, kit.MarkLight)
		p.Add(v.grip, x-12, middle.Y-12, 24, 24)
		p.Tag(lang.L("Before"), fyne.NewPos(x-kit.Gap, top+kit.Gap), 1)
		p.Tag(lang.L("After"), fyne.NewPos(x+kit.Gap, top+kit.Gap), 0)
	case v.tool().Paint != nil:
		v.tool().Paint(p, v.Placed())
	}
}

// layer shows one frame.
type layer struct{ whole, detail tileImage }

func newLayer() layer {
	return layer{tileImage{image: kit.NewPicture(canvas.ImageFillStretch)}, tileImage{image: kit.NewPicture(canvas.ImageFillStretch)}}
}

func (l *layer) show(v *Viewer, frame preview.Frame) {
	l.whole.show(v, frame.Whole, frame.Size)
	l.detail.show(v, frame.Detail, frame.Size)
}

type tileImage struct {
	image *canvas.Image
	tile  *preview.Tile
}

func (t *tileImage) show(v *Viewer, tile *preview.Tile, size image.Point) {
	kit.SetVisible(t.image, tile != nil)
	if tile == nil {
		t.tile, t.image.Image = nil, nil
		return
	}
	from, to := v.onScreen(size, tile.Min), v.onScreen(size, tile.Max)
	kit.Place(t.image, from.X, from.Y, to.X-from.X, to.Y-from.Y)

	// True pixels are shown as crisp squares.
	mode, scale := canvas.ImageScaleFastest, v.view.Place(size).Scale
	if tile.Max.X-tile.Min.X == float64(tile.Pixels.Rect.Dx()) && (scale == 1 || scale >= 2) {
		mode = canvas.ImageScalePixels
	}
	if tile != t.tile || mode != t.image.ScaleMode {
		t.tile, t.image.Image, t.image.ScaleMode = tile, tile.Pixels, mode
		t.image.Refresh()
	}
}
