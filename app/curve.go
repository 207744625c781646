package app

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/filters"
)

// curveControl has one graph for all of a filter's curves, and a choice among them.
func (c *stepCard) curveControl(params []filters.Param) control {
	p := params[0]
	graph := newCurveGraph(c.list.editor.shell.phone)
	show := func(f filters.Filter) {
		points, _ := f.Value(p.Name).([][2]float64)
		graph.points, graph.channel = rescaleCurve(points, p.Min, p.Max, 0, 255), p.Name
		graph.Refresh()
	}
	graph.changed = func(points edit.Curve) { c.adjust(p.Name, rescaleCurve(points, 0, 255, p.Min, p.Max)) }
	graph.ended = c.endGesture

	var labels []string
	for _, p := range params {
		labels = append(labels, edit.Title(p.Name))
	}
	if labels[0] == "Points" {
		labels[0] = "All"
	}
	choice := newSegments(labels, func(i int) {
		p = params[i]
		show(*c.step.Filter)
	})
	setVisible(choice, len(params) > 1)
	return control{newColumn(4, graph, choice), show}
}

// rescaleCurve maps both axes from one range to another.
func rescaleCurve(points [][2]float64, fromLow, fromHigh, toLow, toHigh float64) [][2]float64 {
	mapped := make([][2]float64, len(points))
	for i, p := range points {
		for axis, v := range p {
			mapped[i][axis] = min(toLow+(v-fromLow)*(toHigh-toLow)/(fromHigh-fromLow), toHigh)
		}
	}
	return mapped
}

// curveMargin leaves room for the points at the graph's edges.
const curveMargin = 10

// curveGraph is a curve whose points can be dragged.
type curveGraph struct {
	drawing
	pointer
	points  edit.Curve
	channel string
	held    int
	changed func(edit.Curve)
	ended   func()
}

func newCurveGraph(short bool) *curveGraph {
	g := &curveGraph{}
	g.least, g.paint = fyne.NewSize(0, 200), g.plot
	if short {
		g.least.Height = 130
	}
	g.ExtendBaseWidget(g)
	return g
}

func (g *curveGraph) span() fyne.Size {
	return g.Size().SubtractWidthHeight(2*curveMargin, 2*curveMargin)
}

func (g *curveGraph) position(x, y float64) fyne.Position {
	return fyne.NewPos(curveMargin+float32(x/255)*g.span().Width, curveMargin+float32(1-y/255)*g.span().Height)
}

func (g *curveGraph) levels(at fyne.Position) [2]float64 {
	return [2]float64{float64((at.X - curveMargin) / g.span().Width * 255), float64((1 - (at.Y-curveMargin)/g.span().Height) * 255)}
}

func (g *curveGraph) pointAt(at fyne.Position) int {
	return g.points.Nearest(g.levels(at), float64(reach()/g.span().Width*255))
}

func (g *curveGraph) plot(p *pen, size fyne.Size) {
	p.box(0, 0, size.Width, size.Height, 6, theme.Color(theme.ColorNameBackground))
	grid := theme.Color(theme.ColorNameSeparator)
	for level := 0.0; level <= 255; level += 255.0 / 4 {
		p.line(g.position(level, 0), g.position(level, 255), 1, grid)
		p.line(g.position(0, level), g.position(255, level), 1, grid)
	}
	p.line(g.position(0, 0), g.position(255, 255), 1, grid)

	var ink color.Color = theme.Color(colourText)
	if mix, found := map[string]int{"red": 1, "green": 2, "blue": 4}[g.channel]; found {
		ink = channelMix[mix]
	}
	const stride = 5
	levels := filters.CurveLevels(g.points)
	for x := 0; x < 255; x += stride {
		p.line(g.position(float64(x), float64(levels[x])), g.position(float64(x+stride), float64(levels[x+stride])), 2, ink)
	}
	for _, point := range g.points {
		p.dot(g.position(point[0], point[1]), 6, ink)
		p.dot(g.position(point[0], point[1]), 3.5, theme.Color(theme.ColorNameBackground))
	}
}

func (g *curveGraph) Dragged(e *fyne.DragEvent) {
	at, began := g.follow(e)
	points := g.points
	if began {
		if g.held = g.pointAt(g.start); g.held < 0 {
			points, g.held = points.Added(g.levels(g.start))
		}
	}
	if g.held < len(points) {
		g.changed(points.Moved(g.held, g.levels(at)))
	}
}

func (g *curveGraph) DragEnd() {
	g.release()
	g.ended()
}

func (g *curveGraph) Tapped(e *fyne.PointEvent) {
	if g.pointAt(e.Position) < 0 {
		points, _ := g.points.Added(g.levels(e.Position))
		g.changed(points)
		g.ended()
	}
}

func (g *curveGraph) DoubleTapped(e *fyne.PointEvent) {
	if i := g.pointAt(e.Position); i >= 0 {
		g.changed(g.points.Removed(i))
		g.ended()
	}
}
