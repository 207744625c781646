package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// CornerRadius is that of cards and highlights.
const CornerRadius = 8

// Drawing is a widget that is painted afresh whenever its size, its data or the
// theme changes.
type Drawing struct {
	widget.BaseWidget
	least fyne.Size
	paint func(p *Pen, size fyne.Size)
}

// NewDrawing returns a drawing that needs the room of least.
func NewDrawing(least fyne.Size, paint func(p *Pen, size fyne.Size)) *Drawing {
	d := &Drawing{}
	d.Extend(d, least, paint)
	return d
}

// Extend sets up a Drawing that the widget outer embeds.
func (d *Drawing) Extend(outer fyne.Widget, least fyne.Size, paint func(p *Pen, size fyne.Size)) {
	d.least, d.paint = least, paint
	d.ExtendBaseWidget(outer)
}

func (d *Drawing) CreateRenderer() fyne.WidgetRenderer {
	r := &drawingRenderer{drawing: d}
	r.Layout(d.Size())
	return r
}

type drawingRenderer struct {
	drawing *Drawing
	pen     Pen
}

func (r *drawingRenderer) Layout(size fyne.Size) {
	r.pen = Pen{}
	if size.Width > 0 && size.Height > 0 {
		Guard(func() { r.drawing.paint(&r.pen, size) })
	}
}

func (r *drawingRenderer) Refresh() {
	r.Layout(r.drawing.Size())
	canvas.Refresh(r.drawing)
}

func (r *drawingRenderer) MinSize() fyne.Size           { return r.drawing.least }
func (r *drawingRenderer) Objects() []fyne.CanvasObject { return r.pen.objects }
func (r *drawingRenderer) Destroy()                     {}

// Pen collects the shapes of a drawing.
type Pen struct{ objects []fyne.CanvasObject }

// Add places any object.
func (p *Pen) Add(o fyne.CanvasObject, x, y, width, height float32) {
	Place(o, x, y, width, height)
	p.objects = append(p.objects, o)
}

// Box fills a rectangle, which may then be given a stroke.
func (p *Pen) Box(x, y, width, height, radius float32, fill color.Color) *canvas.Rectangle {
	box := &canvas.Rectangle{FillColor: fill, CornerRadius: radius}
	p.Add(box, x, y, width, height)
	return box
}

// Dot fills a circle.
func (p *Pen) Dot(at fyne.Position, radius float32, fill color.Color) {
	p.Box(at.X-radius, at.Y-radius, 2*radius, 2*radius, radius, fill)
}

// Line draws a straight line.
func (p *Pen) Line(from, to fyne.Position, width float32, stroke color.Color) {
	p.objects = append(p.objects, &canvas.Line{Position1: from, Position2: to, StrokeWidth: width, StrokeColor: stroke})
}

// Label writes small text. Its anchor, from (0, 0) at the top left to (1, 1), goes at the given place.
func (p *Pen) Label(words string, at, anchor fyne.Position, fill color.Color) {
	size := captionSize(words)
	p.Add(&canvas.Text{Text: words, Color: fill, TextSize: theme.CaptionTextSize()},
		at.X-anchor.X*size.Width, at.Y-anchor.Y*size.Height, size.Width, size.Height)
}

// Tag writes on the picture. Its top edge has the given place at a share of its width.
func (p *Pen) Tag(words string, at fyne.Position, share float32) {
	const height = 22
	width := captionSize(words).Width + 2*Gap
	left := at.X - share*width
	p.Box(left, at.Y, width, height, height/2, MarkDark)
	p.Label(words, fyne.NewPos(left+Gap, at.Y+height/2), fyne.NewPos(0, 0.5), MarkLight)
}

func captionSize(words string) fyne.Size {
	return fyne.MeasureText(words, theme.CaptionTextSize(), fyne.TextStyle{})
}

// Fill is a rectangle in a colour of the theme.
func Fill(colour fyne.ThemeColorName, radius float32) *Drawing {
	return NewDrawing(fyne.NewSquareSize(1), func(p *Pen, size fyne.Size) {
		p.Box(0, 0, size.Width, size.Height, radius, theme.Color(colour))
	})
}

// Card sets its rows on a raised surface.
func Card(rows ...fyne.CanvasObject) *fyne.Container {
	return container.NewStack(Fill(ColourCard, CornerRadius), Inset(12, 12, Column(Gap, rows...)))
}

// Faded returns c with another opacity.
func Faded(c color.Color, alpha uint8) color.Color {
	straight := color.NRGBAModel.Convert(c).(color.NRGBA)
	straight.A = alpha
	return straight
}

// NewPicture shows pixels that are already about the right size. Any other scale
// mode has Fyne resample them on the UI thread.
func NewPicture(fill canvas.ImageFill) *canvas.Image {
	return &canvas.Image{FillMode: fill, ScaleMode: canvas.ImageScaleFastest}
}
