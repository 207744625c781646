package editor

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/filters"
)

// stepCard is one step: a line that names it and, when open, its controls.
type stepCard struct {
	list    *stepList
	doc     *edit.Document
	content *fyne.Container
	step    edit.Step
	shown   bool

	on             *kit.Check
	name           *kit.Pressable
	title, summary *kit.Text

	// The rest is nil while the card is closed.
	body *fyne.Container
	// hint explains the filter, the value last touched, or what is wrong.
	hint           *kit.Text
	touched        string
	controls       []kit.Control
	overlay        *host.Overlay
	earlier, later *kit.Button
}

func newStepCard(l *stepList, step edit.Step, open bool) *stepCard {
	doc := &l.editor.session.Doc
	c := &stepCard{list: l, doc: doc, step: step, title: kit.NewText(stepTitle(step)).Bold().Unbroken(), summary: kit.NewCaption("").Clipped()}
	c.on = kit.NewCheck("", func(on bool) { doc.Switch(step.ID, on) })
	arrow, opens := theme.MenuDropDownIcon(), step.ID
	if open {
		arrow, opens = theme.MenuDropUpIcon(), 0
	}
	c.name = kit.NewPressable(kit.Inset(0, 6, kit.Between(c.title, c.summary, widget.NewIcon(arrow))), func() { l.open(opens) })
	remove := kit.QuietButton("", theme.DeleteIcon(), func() { doc.Remove(step.ID) })
	rows := kit.Column(0, kit.Between(kit.WithWidth(kit.TargetSize()-4, c.on), c.name, remove))
	c.content = container.NewStack(kit.Fill(kit.ColourCard, kit.CornerRadius), kit.Inset(2, 2, rows))
	if !open {
		return c
	}

	d := step.Filter.Definition()
	c.hint, c.body = kit.NewCaption(""), kit.Column(2)
	c.controls, c.overlay = c.newControls(d), c.newOverlay(d)
	for _, control := range c.controls {
		c.body.Add(control.Content)
	}
	c.body.Add(kit.Inset(2, 0, c.hint))
	c.earlier = kit.QuietButton("", theme.MoveUpIcon(), func() { c.move(-1) })
	c.later = kit.QuietButton("", theme.MoveDownIcon(), func() { c.move(1) })
	reset := kit.QuietButton(lang.L("Reset"), theme.ViewRefreshIcon(), func() { doc.Set(step.ID, edit.Reset(*c.step.Filter)) })
	kit.SetEnabled(reset, len(d.Params) > 0)
	rows.Add(kit.Inset(2, 10, c.body))
	rows.Add(container.NewBorder(nil, nil, container.NewHBox(c.earlier, c.later), reset))
	return c
}

func stepTitle(step edit.Step) string {
	if step.Look != "" && step.Filter.Name() == "local" {
		return kit.Title(step.Look)
	}
	return kit.FilterTitle(step.Filter.Definition())
}

// fits reports whether the card can go on standing for a step.
func (c *stepCard) fits(step edit.Step, open bool) bool {
	return c.step.ID == step.ID && c.step.Filter.Name() == step.Filter.Name() && c.step.Look == step.Look && open == (c.body != nil)
}

// newControls gives all of a filter's curves one graph.
func (c *stepCard) newControls(d filters.Definition) (controls []kit.Control) {
	var curves []filters.Param
	for _, p := range d.Params {
		switch added := c.addedControl(d, p); {
		case added.Content != nil:
			controls = append(controls, added)
		case p.Kind == filters.Points:
			curves = append(curves, p)
		case p.Kind == filters.File:
			controls = append(controls, c.fileControl(p))
		default:
			controls = append(controls, kit.NewControl(binding{c, p.Name}, p))
			if isTyped(p) {
				c.touched = p.Name // its layout cannot be guessed
			}
		}
	}
	if len(curves) > 0 {
		graph, _ := kit.NewCurves(binding{c, curves[0].Name}, curves...)
		controls = append(controls, graph)
	}
	return controls
}

// addedControl returns the program's own control for a parameter, if it has one that works.
func (c *stepCard) addedControl(d filters.Definition, p filters.Param) (control kit.Control) {
	config := c.list.editor.config
	kit.Guard(func() {
		if i := slices.IndexFunc(config.Controls, func(added host.Control) bool { return added.For(d, p) }); i >= 0 {
			control = config.Controls[i].New(config.Host, binding{c, p.Name}, p)
		}
	})
	return control
}

func (c *stepCard) newOverlay(d filters.Definition) (overlay *host.Overlay) {
	config := c.list.editor.config
	kit.Guard(func() {
		if i := slices.IndexFunc(config.CanvasTools, func(tool host.CanvasTool) bool { return tool.For(d) }); i >= 0 {
			overlay = config.CanvasTools[i].New(config.Host, binding{c, ""})
		}
	})
	if overlay == nil || overlay.Under != nil || !d.Reframes {
		return overlay
	}
	unframed := *overlay
	unframed.Under = func(chain edit.Chain) edit.Chain {
		if i := chain.Index(c.step.ID); i >= 0 {
			return edit.Uncropped(chain, i)
		}
		return chain
	}
	return &unframed
}

func (c *stepCard) fileControl(p filters.Param) kit.Control {
	name := kit.NewCaption("").Clipped()
	choose := kit.NewButton(lang.L("Choose…"), nil, func() {
		c.list.editor.config.PickFileFor(*c.step.Filter, p.Name, func(f filters.Filter) { c.doc.Reload(c.step.ID, f) })
	})
	return kit.Control{
		Content: kit.Labelled(kit.Title(p.Name), kit.Between(nil, name, choose)),
		Update:  func() { name.Set(edit.FileName(c.step.Filter.Text(p.Name))) },
	}
}

func (c *stepCard) move(by int) {
	c.doc.Move(c.step.ID, by)
	kit.Reveal(c.content)
}

func (c *stepCard) show(step edit.Step, first, last bool) {
	switched, changed := !c.shown || step.Off != c.step.Off, !c.shown || step.Filter != c.step.Filter
	c.step, c.shown = step, true
	if c.body != nil {
		kit.SetEnabled(c.earlier, !first)
		kit.SetEnabled(c.later, !last)
	}
	if switched {
		c.on.Checked = !step.Off
		c.on.Refresh()
		colour := kit.ColourText
		if !step.Runs() {
			colour = kit.ColourMuted
		}
		c.title.Coloured(colour).Refresh()
	}
	switch {
	case !changed:
	case step.Unknown != nil:
		c.summary.Coloured(theme.ColorNameWarning).Set(lang.L("Not in this program"))
		if c.body != nil {
			c.hint.Set(lang.L("This program lacks the filter. The step is kept, but does nothing here."))
		}
	case c.body == nil:
		c.summary.Set(kit.DescribeValues(*step.Filter))
	default:
		for _, control := range c.controls {
			kit.Guard(control.Update)
		}
		c.explain(step.Filter.Err())
	}
}

func (c *stepCard) explain(err error) {
	words, colour := hint(c.step.Filter.Definition(), c.touched), kit.ColourMuted
	if err != nil {
		words, colour = kit.Sentence(kit.Plain(err)), theme.ColorNameError
	}
	if words != c.hint.String() {
		c.hint.Coloured(colour).Set(words)
		c.list.view.Relayout()
	}
}

// binding ties the control of one parameter to the card's step.
type binding struct {
	card  *stepCard
	param string
}

func (b binding) Filter() filters.Filter { return *b.card.step.Filter }
func (b binding) Commit()                { b.card.doc.EndGesture() }

func (b binding) Change(f filters.Filter) {
	b.card.touched = b.param
	b.card.explain(f.Err())
	if f.Err() == nil {
		b.card.doc.Adjust(b.card.step.ID, f)
	}
}
