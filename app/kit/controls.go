package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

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
		return NewCurveControl(b, p)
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
	slider, typed := widget.NewSlider(p.SliderMin, p.SliderMax), typedControl(b, p)
	var scale edit.Scale
	slider.OnChanged = func(v float64) { b.Change(b.Filter().With(p.Name, scale.Value(v))) }
	slider.OnChangeEnded = func(float64) { b.Commit() }
	// A slider has wide margins of its own.
	row := Between(WithWidth(72, NewText(Title(p.Name)).Clipped()), Inset(0, -12, slider), WithWidth(42+2*theme.InnerPadding(), typed.Content))
	return Control{row, func() {
		scale = edit.ScaleOf(b.Filter(), p)
		slider.Min, slider.Max, slider.Step, slider.Value = scale.Min, scale.Max, scale.Step, scale.At
		slider.Refresh()
		typed.Update()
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
	var shown color.NRGBA
	swatch := NewDrawing(fyne.Size{}, func(pen *Pen, size fyne.Size) {
		box := pen.Box(6, 6, size.Width-12, size.Height-12, 4, shown)
		box.StrokeColor, box.StrokeWidth = theme.Color(ColourMuted), 1
	})
	pick := NewPressable(swatch, func() {
		dialog.ShowColorPicker(Title(p.Name), "", func(picked color.Color) {
			setParam(b, p, color.NRGBAModel.Convert(picked))
		}, current.Load().Window)
	})
	typed := typedControl(b, p)
	return Control{Between(NewText(Title(p.Name)).Unbroken(), typed.Content, pick), func() {
		shown, _ = b.Filter().Value(p.Name).(color.NRGBA)
		swatch.Refresh()
		typed.Update()
	}}
}

// NewCurveControl has one graph for parameters of the kind Points, and a choice among them.
func NewCurveControl(b Binding, params ...filters.Param) Control {
	p := params[0]
	graph := NewCurveGraph(func(points [][2]float64) {
		b.Change(b.Filter().With(p.Name, rescaleCurve(points, 0, 255, p.Min, p.Max)))
	}, b.Commit)
	update := func() {
		points, _ := b.Filter().Value(p.Name).([][2]float64)
		graph.Set(rescaleCurve(points, p.Min, p.Max, 0, 255), p.Name)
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
	return Control{Column(4, graph, choice), update}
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
