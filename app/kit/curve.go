package kit

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

// curveMargin leaves room for the points at the graph's edges.
const curveMargin = 10

// shortestGraph fits the panel of a small phone.
const shortestGraph = 108

// CurveGraph is a curve whose points can be dragged. From the keyboard, Page Up and Down
// choose a point, the arrows move it, Space adds one beside it and Delete removes it.
type CurveGraph struct {
	Drawing
	Pointer
	points      edit.Curve
	channel     string
	held        int
	focus       Focus
	line        *canvas.Raster
	levelsUnder *Histogram
	changed     func([][2]float64)
	ended       func()
}

// newCurveGraph calls changed with each new set of points, which run from 0 to 255
// on both axes, and ended when the gesture is over.
func newCurveGraph(changed func(points [][2]float64), ended func()) *CurveGraph {
	g := &CurveGraph{line: &canvas.Raster{}, levelsUnder: NewHistogram(), changed: changed, ended: ended}
	g.least, g.paint = fyne.NewSize(0, 200), g.plot
	if touch() {
		g.least.Height = shortestGraph
		if w := current.Load(); w != nil { // a taller phone has a taller panel
			g.least.Height = min(max(w.Canvas().Size().Height*0.4-150, shortestGraph), 200)
		}
	}
	g.ExtendBaseWidget(g)
	return g
}

// set shows a curve, in the colour of a channel that is named "red", "green" or "blue".
func (g *CurveGraph) set(points [][2]float64, channel string) {
	if channel != g.channel || !slices.Equal(points, g.points) {
		g.points, g.channel, g.held = points, channel, min(g.held, len(points)-1)
		g.Refresh()
	}
}

// SetHistogram shows, behind the curve, the levels that it is given.
func (g *CurveGraph) SetHistogram(counts *pipeline.Histogram) { g.levelsUnder.Set(counts) }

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
	p.Box(0, 0, size.Width, size.Height, 6, theme.Color(ColourBackdrop))
	p.Add(g.levelsUnder.raster, curveMargin, curveMargin, g.span().Width, g.span().Height)
	p.Box(0, 0, size.Width, size.Height, 6, Faded(theme.Color(ColourBackdrop), 0xa8)) // so that the curve stands out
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
	for i, point := range g.points {
		p.Dot(g.position(point[0], point[1]), 6, ink)
		if !g.focus.held || i != g.held {
			p.Dot(g.position(point[0], point[1]), 3.5, theme.Color(ColourBackdrop))
		}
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
	if g.Stale(e) {
		return
	}
	at, began := g.Follow(e)
	points := g.points
	if began {
		if g.held = g.pointAt(g.Start); g.held < 0 {
			points, g.held = points.Added(g.levels(g.Start))
		}
	}
	if g.held >= 0 && g.held < len(points) {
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

func (g *CurveGraph) CreateRenderer() fyne.WidgetRenderer {
	return g.focus.Around(g.Drawing.CreateRenderer())
}
func (g *CurveGraph) FocusGained()   { g.focus.Set(g, true) }
func (g *CurveGraph) FocusLost()     { g.focus.Set(g, false) }
func (g *CurveGraph) TypedRune(rune) {}

func (g *CurveGraph) TypedKey(key *fyne.KeyEvent) {
	const levelsPerKey = 3
	g.held = max(g.held, 0)
	points, at := g.points, g.points[g.held]
	switch dx, dy, isArrow := Arrow(key); {
	case isArrow:
		points = points.Moved(g.held, [2]float64{at[0] + dx*levelsPerKey, at[1] - dy*levelsPerKey})
	case key.Name == fyne.KeyPageUp:
		g.held = min(g.held+1, len(points)-1)
	case key.Name == fyne.KeyPageDown:
		g.held = max(g.held-1, 0)
	case key.Name == fyne.KeySpace:
		left := min(g.held, len(points)-2)
		x := math.Round((points[left][0] + points[left+1][0]) / 2)
		points, g.held = points.Added([2]float64{x, float64(filters.CurveLevels(points)[int(x)])})
	case key.Name == fyne.KeyDelete || key.Name == fyne.KeyBackspace:
		points = points.Removed(g.held)
	default:
		PassKey(g, key)
		return
	}
	g.changed(points)
	g.ended()
	g.Refresh()
}
