package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
)

// Handle marks a point on the picture that can be dragged.
func (p *Pen) Handle(at fyne.Position, fill color.Color) {
	p.Dot(at, 8.5, MarkDark)
	p.Dot(at, 7, fill)
}

// Outline draws lines that show on any picture.
func (p *Pen) Outline(lines ...[2]fyne.Position) {
	for _, line := range lines {
		p.Line(line[0], line[1], 3, MarkDark)
	}
	for _, line := range lines {
		p.Line(line[0], line[1], 1.5, MarkLight)
	}
}
