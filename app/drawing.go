package app

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const cornerRadius = 8

// drawing is a widget that is painted afresh whenever its size, its data or the
// theme changes.
type drawing struct {
	widget.BaseWidget
	least fyne.Size
	paint func(p *pen, size fyne.Size)
}

func newDrawing(least fyne.Size, paint func(p *pen, size fyne.Size)) *drawing {
	d := &drawing{least: least, paint: paint}
	d.ExtendBaseWidget(d)
	return d
}

func (d *drawing) CreateRenderer() fyne.WidgetRenderer {
	r := &drawingRenderer{drawing: d}
	r.Layout(d.Size())
	return r
}

type drawingRenderer struct {
	drawing *drawing
	pen     pen
}

func (r *drawingRenderer) Layout(size fyne.Size) {
	r.pen = pen{}
	if size.Width > 0 && size.Height > 0 {
		r.drawing.paint(&r.pen, size)
	}
}

func (r *drawingRenderer) Refresh() {
	r.Layout(r.drawing.Size())
	canvas.Refresh(r.drawing)
}

func (r *drawingRenderer) MinSize() fyne.Size           { return r.drawing.least }
func (r *drawingRenderer) Objects() []fyne.CanvasObject { return r.pen.objects }
func (r *drawingRenderer) Destroy()                     {}

// pen collects the shapes of a drawing.
type pen struct{ objects []fyne.CanvasObject }

func (p *pen) add(o fyne.CanvasObject, x, y, width, height float32) {
	place(o, x, y, width, height)
	p.objects = append(p.objects, o)
}

func (p *pen) box(x, y, width, height, radius float32, fill color.Color) *canvas.Rectangle {
	box := &canvas.Rectangle{FillColor: fill, CornerRadius: radius}
	p.add(box, x, y, width, height)
	return box
}

func (p *pen) dot(at fyne.Position, radius float32, fill color.Color) {
	p.box(at.X-radius, at.Y-radius, 2*radius, 2*radius, radius, fill)
}

func (p *pen) line(from, to fyne.Position, width float32, stroke color.Color) {
	p.objects = append(p.objects, &canvas.Line{Position1: from, Position2: to, StrokeWidth: width, StrokeColor: stroke})
}

// label writes small text. Its anchor, from (0, 0) at the top left to (1, 1), goes at the given place.
func (p *pen) label(words string, at, anchor fyne.Position, fill color.Color) {
	size := captionSize(words)
	p.add(&canvas.Text{Text: words, Color: fill, TextSize: theme.CaptionTextSize()},
		at.X-anchor.X*size.Width, at.Y-anchor.Y*size.Height, size.Width, size.Height)
}

func captionSize(words string) fyne.Size {
	return fyne.MeasureText(words, theme.CaptionTextSize(), fyne.TextStyle{})
}

// newFill is a rectangle in a colour of the theme.
func newFill(colour fyne.ThemeColorName, radius float32) *drawing {
	return newDrawing(fyne.NewSquareSize(1), func(p *pen, size fyne.Size) {
		p.box(0, 0, size.Width, size.Height, radius, theme.Color(colour))
	})
}

// newCard sets its rows on a raised surface.
func newCard(rows ...fyne.CanvasObject) *fyne.Container {
	return container.NewStack(newFill(colourCard, cornerRadius), inset(12, 12, newColumn(gap, rows...)))
}

func faded(c color.Color, alpha uint8) color.Color {
	straight := color.NRGBAModel.Convert(c).(color.NRGBA)
	straight.A = alpha
	return straight
}
