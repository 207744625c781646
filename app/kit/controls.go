package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/layout"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/filters"
)

// Binding ties controls to one filter of the edit.
type Binding interface {
	// Filter returns the filter as it is now.
	Filter() filters.Filter
	// Change shows another at once. One with an error is refused, and the user is told why.
	Change(filters.Filter)
	// Commit ends a gesture. All its changes are undone as one.
	Commit()
}

// Control edits one or more of a filter's parameters.
type Control struct {
	Content fyne.CanvasObject
	// Update sets the widgets from the binding's filter, without calling back.
	Update func()
}

// NewControl returns the usual control for a parameter's kind. Where there is none,
// the value is typed as on the command line.
func NewControl(b Binding, p filters.Param) Control {
	switch p.Kind {
	case filters.Number, filters.Integer:
		return sliderControl(b, p)
	case filters.Toggle:
		return toggleControl(b, p)
	case filters.Choice:
		return choiceControl(b, p)
	case filters.Color:
		return colourControl(b, p)
	case filters.Points:
		control, _ := NewCurves(b, p)
		return control
	}
	typed := typedControl(b, p)
	return Control{Labelled(Title(p.Name), typed.Content), typed.Update}
}

func setParam(b Binding, p filters.Param, value any) {
	b.Commit()
	b.Change(b.Filter().With(p.Name, value))
	b.Commit()
}

func typedControl(b Binding, p filters.Param) Control {
	entry := NewField(func(text string) { setParam(b, p, text) })
	return Control{entry, func() { entry.Set(b.Filter().Text(p.Name)) }}
}

func sliderControl(b Binding, p filters.Param) Control {
	var scale edit.Scale
	slider := NewSlider(Title(p.Name), 0, 1, 1, func(v float64) { b.Change(b.Filter().With(p.Name, scale.Value(v))) }, b.Commit)
	slider.Typed = func(text string) { setParam(b, p, text) }
	slider.Format = func(float64) string { return b.Filter().Text(p.Name) }
	return Control{slider, func() {
		scale = edit.ScaleOf(b.Filter(), p)
		slider.Min, slider.Max, slider.Step, slider.Neutral, slider.value = scale.Min, scale.Max, scale.Step, scale.Neutral, scale.At
		slider.Refresh()
	}}
}

func toggleControl(b Binding, p filters.Param) Control {
	check := NewCheck(Title(p.Name), func(on bool) { setParam(b, p, on) })
	return Control{check, func() {
		check.Checked = b.Filter().Value(p.Name) == true
		check.Refresh()
	}}
}

func choiceControl(b Binding, p filters.Param) Control {
	choice := NewSelect(nil, func(i int) { setParam(b, p, p.Choices[i]) })
	for _, name := range p.Choices {
		choice.Options = append(choice.Options, Title(name))
	}
	return Control{Labelled(Title(p.Name), choice), func() {
		choice.Selected = Title(b.Filter().Text(p.Name))
		choice.Refresh()
	}}
}

func colourControl(b Binding, p filters.Param) Control {
	swatch := NewSwatch(Title(p.Name), func(picked color.NRGBA) { setParam(b, p, picked) })
	row := container.NewHBox()
	var words []*Pressable // that the parameter takes in place of a colour
	for _, word := range p.Choices {
		words = append(words, NewPressable(Inset(0, Gap, container.NewCenter(NewText(Title(word)).Unbroken())), func() { setParam(b, p, word) }))
		row.Add(words[len(words)-1])
	}
	row.Add(swatch.Pressable)
	return Control{Between(nil, Inset(0, sliderMargin/2, NewText(Title(p.Name)).Clipped()), row), func() {
		colour, _ := b.Filter().Value(p.Name).(color.NRGBA)
		swatch.Set(colour)
		for i, word := range words {
			word.SetSelected(b.Filter().Text(p.Name) == p.Choices[i])
		}
	}}
}

// NewCurves has one graph for parameters of the kind Points, and a choice among them.
func NewCurves(b Binding, params ...filters.Param) (Control, *CurveGraph) {
	p := params[0]
	graph := newCurveGraph(func(points [][2]float64) {
		b.Change(b.Filter().With(p.Name, rescaleCurve(points, 0, 255, p.Min, p.Max)))
	}, b.Commit)
	update := func() {
		points, _ := b.Filter().Value(p.Name).([][2]float64)
		graph.set(rescaleCurve(points, p.Min, p.Max, 0, 255), p.Name)
	}
	var labels []string
	for _, p := range params {
		labels = append(labels, Title(p.Name))
	}
	if p.Name == "points" {
		labels[0] = lang.L("All")
	}
	choice := NewSegments(labels, func(i int) {
		p = params[i]
		update()
	})
	SetVisible(choice, len(params) > 1)
	if touch() && len(params) > 1 { // a phone's panel is short
		choice.row.Layout = layout.NewGridLayoutWithColumns(2)
		return Control{Between(nil, graph, choice), update}, graph
	}
	return Control{Column(4, graph, choice), update}, graph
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
