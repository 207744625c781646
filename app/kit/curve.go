package kit

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/filters"
)

// curveMargin leaves room for the points at the graph's edges.
const curveMargin = 10

// CurveGraph is a curve whose points can be dragged.
type CurveGraph struct {
	Drawing
	Pointer
	points  edit.Curve
	channel string
	held    int
	line    *canvas.Raster
	changed func([][2]float64)
	ended   func()
}

// NewCurveGraph calls changed with each new set of points, which run from 0 to 255
// on both axes, and ended when the gesture is over.
func NewCurveGraph(changed func(points [][2]float64), ended func()) *CurveGraph {
	g := &CurveGraph{line: &canvas.Raster{}, changed: changed, ended: ended}
	g.least, g.paint = fyne.NewSize(0, 200), g.plot
	if touch() {
		g.least.Height = 130
	}
	g.ExtendBaseWidget(g)
	return g
}

// Set shows a curve, in the colour of a channel that is named "red", "green" or "blue".
func (g *CurveGraph) Set(points [][2]float64, channel string) {
	g.points, g.channel = points, channel
	g.Refresh()
}

func (g *CurveGraph) span() fyne.Size {
	return g.Size().SubtractWidthHeight(2*curveMargin, 2*curveMargin)
}

func (g *CurveGraph) position(x, y float64) fyne.Position {
	return fyne.NewPos(curveMargin+float32(x/255)*g.span().Width, curveMargin+float32(1-y/255)*g.span().Height)
}

func (g *CurveGraph) levels(at fyne.Position) [2]float64 {
	return [2]float64{float64((at.X - curveMargin) / g.span().Width * 255), float64((1 - (at.Y-curveMargin)/g.span().Height) * 255)}
}

func (g *CurveGraph) pointAt(at fyne.Position) int {
	return g.points.Nearest(g.levels(at), float64(Reach()/g.span().Width*255))
}

func (g *CurveGraph) plot(p *Pen, size fyne.Size) {
	p.Box(0, 0, size.Width, size.Height, 6, theme.Color(theme.ColorNameBackground))
	grid := theme.Color(theme.ColorNameSeparator)
	for level := 0.0; level <= 255; level += 255.0 / 4 {
		p.Line(g.position(level, 0), g.position(level, 255), 1, grid)
		p.Line(g.position(0, level), g.position(255, level), 1, grid)
	}
	p.Line(g.position(0, 0), g.position(255, 255), 1, grid)

	ink := theme.Color(ColourText)
	if mix, found := map[string]int{"red": 1, "green": 2, "blue": 4}[g.channel]; found {
		ink = channelMix[mix]
	}
	levels := filters.CurveLevels(g.points)
	g.line.Generator = func(width, height int) image.Image {
		return traceCurve(levels, width, height, float64(width)/float64(size.Width), ink)
	}
	p.Add(g.line, 0, 0, size.Width, size.Height)
	g.line.Refresh()
	for _, point := range g.points {
		p.Dot(g.position(point[0], point[1]), 6, ink)
		p.Dot(g.position(point[0], point[1]), 3.5, theme.Color(theme.ColorNameBackground))
	}
}

// traceCurve draws the levels smoothly, which Fyne's lines cannot: their ends
// snap to pixels. It stamps a round brush along the curve.
func traceCurve(levels [256]uint8, width, height int, density float64, ink color.Color) image.Image {
	const stampsPerLevel = 8
	cover, margin := image.NewAlpha(image.Rect(0, 0, width, height)), curveMargin*density
	for i := range 255*stampsPerLevel + 1 {
		level, along := i/stampsPerLevel, float64(i%stampsPerLevel)/stampsPerLevel
		value := float64(levels[level])*(1-along) + float64(levels[min(level+1, 255)])*along
		x, y := margin+(float64(level)+along)/255*(float64(width)-2*margin), margin+(1-value/255)*(float64(height)-2*margin)
		for py := int(y - density - 1); py <= int(y+density+1); py++ {
			for px := int(x - density - 1); px <= int(x+density+1); px++ {
				inside := min(max(density+0.5-math.Hypot(float64(px)+0.5-x, float64(py)+0.5-y), 0), 1)
				cover.SetAlpha(px, py, color.Alpha{max(cover.AlphaAt(px, py).A, uint8(255*inside))})
			}
		}
	}
	img := image.NewRGBA(cover.Rect)
	draw.DrawMask(img, img.Rect, image.NewUniform(ink), image.Point{}, cover, image.Point{}, draw.Src)
	return img
}

func (g *CurveGraph) Dragged(e *fyne.DragEvent) {
	at, began := g.Follow(e)
	points := g.points
	if began {
		if g.held = g.pointAt(g.Start); g.held < 0 {
			points, g.held = points.Added(g.levels(g.Start))
		}
	}
	if g.held < len(points) {
		g.changed(points.Moved(g.held, g.levels(at)))
	}
}

func (g *CurveGraph) DragEnd() {
	g.Release()
	g.ended()
}

func (g *CurveGraph) Tapped(e *fyne.PointEvent) {
	if g.pointAt(e.Position) < 0 {
		points, _ := g.points.Added(g.levels(e.Position))
		g.changed(points)
		g.ended()
	}
}

func (g *CurveGraph) DoubleTapped(e *fyne.PointEvent) {
	if i := g.pointAt(e.Position); i >= 0 {
		g.changed(g.points.Removed(i))
		g.ended()
	}
}
