// Package editor is the Edit screen: the picture, the panels of its tools, and the
// list of steps that they write.
package editor

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/deck"
	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/internal/preview"
	"github.com/pixcl/pixcl/app/internal/session"
	"github.com/pixcl/pixcl/app/internal/viewer"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

// StepsID is that of the panel that lists the chain.
const StepsID = "steps"

// Config is what the editor is made of, and what its buttons do.
type Config struct {
	Host        host.Host
	Session     *session.Session
	Panels      []host.Panel
	Controls    []host.Control
	CanvasTools []host.CanvasTool
	NoHistogram bool

	Open, Export func()
	// AllFilters is nil in a program that shows no gallery.
	AllFilters func()
	More       func(under fyne.CanvasObject)
	// PickFileFor asks for the file of a parameter, and passes on the filter that has read it.
	PickFileFor func(f filters.Filter, param string, ready func(filters.Filter))
}

// Editor is the screen. It is also the host.Canvas.
type Editor struct {
	Content *fyne.Container
	Viewer  *viewer.Viewer
	Panels  *deck.Deck

	config  Config
	session *session.Session
	window  *kit.Window

	after, before *preview.Renderer
	// wanted is the chain that the viewer is to show.
	wanted edit.Chain

	toolbar                 *toolbar
	status                  *statusBar
	steps                   *stepList
	tabs                    *container.Scroll
	backdrop                *kit.Drawing
	histogram               *kit.Histogram
	problem                 *fyne.Container
	problemText, busyNotice *kit.Text
}

// New shows no panel yet, since a panel may ask the host for the editor.
func New(config Config) *Editor {
	w, s := config.Host.Window(), config.Session
	e := &Editor{config: config, session: s, window: w, histogram: kit.NewHistogram(), backdrop: kit.Fill(kit.ColourBackdrop, 0)}
	e.Viewer = viewer.New(w, e.render, s.Doc.EndGesture)
	e.after = preview.NewRenderer(func(f preview.Frame) { w.Post(func() { e.showFrame(f) }) })
	e.before = preview.NewRenderer(func(f preview.Frame) { w.Post(func() { e.showBefore(f) }) })
	e.status, e.steps = newStatusBar(e), newStepList(e)
	e.toolbar = newToolbar(e)

	e.Panels = deck.New(config.Host)
	for _, p := range config.Panels {
		e.Panels.Add(p.ID, p.Title, p.Icon, p.New)
	}
	e.Panels.Add(StepsID, lang.L("Steps"), iconSteps, e.steps.part)
	e.tabs = e.newTabs()

	e.busyNotice = kit.NewText(lang.L("Opening…")).Centred().Coloured(kit.ColourMuted)
	e.problemText = kit.NewText("")
	e.problem = kit.Card(kit.NewText(lang.L("This edit cannot be shown")).Bold().Coloured(theme.ColorNameError), e.problemText)
	e.problem.Hide()

	// The order is also that of the Tab key.
	e.Content = kit.Arranged(e.arrange, nil, e.backdrop, e.toolbar.content, e.tabs, e.Panels.Content,
		e.Viewer, e.busyNotice, e.problem, e.histogram, e.status.content)
	s.Listen(e.changed)
	e.changed(session.WorkChanged)
	return e
}

// Close stops the preview.
func (e *Editor) Close() {
	e.after.Close()
	e.before.Close()
}

// Show opens a panel, if one has the ID.
func (e *Editor) Show(id string) {
	e.Panels.Show(id, func() {
		// Keys must not go on to a control of the panel that has left.
		canvas := e.window.Canvas()
		if !slices.ContainsFunc(e.Panels.Cards, func(c *deck.Card) bool { return canvas.Focused() == c.Tab.Pressable }) {
			canvas.Unfocus()
		}
		e.session.Doc.EndGesture()
		e.SetOverlay(nil)
	})
	kit.Reveal(e.Panels.Top.Tab.Pressable)
}

// OpenStep shows the controls of a step, and gives the first of them the focus.
func (e *Editor) OpenStep(id int) {
	e.Show(StepsID)
	e.steps.open(id)
}

// Back closes the open step, or else leaves a tool that lies on the picture. It
// reports whether there was either.
func (e *Editor) Back() bool {
	switch first := e.Panels.Cards[0]; {
	case e.steps.opened != 0:
		e.steps.open(0)
	case e.Viewer.Comparing:
		e.ToggleCompare()
	case e.Viewer.Overlay != nil && e.Panels.Top != first:
		e.Show(first.ID)
	default:
		return false
	}
	return true
}

// ToggleCompare splits the picture between before and after, or ends that.
func (e *Editor) ToggleCompare() {
	e.Viewer.Comparing = !e.Viewer.Comparing
	e.render()
}

// SetOverlay is as in host.Canvas.
func (e *Editor) SetOverlay(overlay *host.Overlay) {
	if v := e.Viewer; overlay != v.Overlay {
		v.Overlay, v.Comparing = overlay, v.Comparing && overlay == nil
		e.arrange(e.Content.Size())
	}
	e.render()
}

// Fit is as in host.Canvas.
func (e *Editor) Fit() { e.Viewer.Fit() }

// Histogram is as in host.Canvas.
func (e *Editor) Histogram() *pipeline.Histogram { return e.Viewer.After.Histogram }

// Settled reports whether the picture on show is final.
func (e *Editor) Settled() bool {
	s, v := e.session, e.Viewer
	shows := func(frame preview.Frame, chain edit.Chain) bool {
		return frame.Source == s.Source && frame.Chain.Equal(chain.Active()) && (frame.Settled || frame.Err != nil)
	}
	return s.Exporting() || s.Source == nil && !s.Opening() || shows(v.After, e.wanted) && (!v.WantsOriginal() || shows(v.Before, edit.Framing(e.wanted)))
}

func (e *Editor) changed(event session.Event) {
	if event == session.PictureChanged {
		e.session.Doc.Source = host.SourceSize(e.config.Host)
		e.Viewer.Reset()
		e.histogram.Set(nil)
		e.problem.Hide()
	}
	kit.SetVisible(e.busyNotice, e.session.Opening() && e.session.Source == nil)
	e.toolbar.update()
	if event != session.WorkChanged {
		kit.Guard(e.Panels.Top.Update)
	}
	e.render()
}

// render asks for whatever the viewer should now show.
func (e *Editor) render() {
	s, v := e.session, e.Viewer
	e.wanted = s.Doc.Chain()
	if v.Overlay != nil && v.Overlay.Under != nil && !v.Comparing {
		kit.Guard(func() { e.wanted = v.Overlay.Under(e.wanted) })
	}
	request := preview.Request{Source: s.Source, Chain: e.wanted, View: v.View(), Device: s.PictureDevice()}
	if request.View.Port.X <= 0 || request.View.Port.Y <= 0 || s.Exporting() {
		request.Source = nil
	}
	e.after.Show(request)
	if request.Chain = edit.Framing(e.wanted); !v.WantsOriginal() {
		request.Source, v.Before = nil, preview.Frame{}
	}
	e.before.Show(request)
	v.Refresh()
	e.status.update()
}

func (e *Editor) showFrame(frame preview.Frame) {
	if frame.Source != e.session.Source {
		return
	}
	if frame.Settled || frame.Err != nil {
		e.session.Acquit()
	}
	if e.session.Doc.Measure(frame.Measured) {
		kit.Guard(e.Panels.Top.Update)
	}
	e.session.Problem, e.Viewer.After = frame.Err, frame
	e.Viewer.Refresh()
	e.histogram.Set(frame.Histogram)
	e.toolbar.update()
	e.status.update()
	kit.SetVisible(e.problem, frame.Err != nil)
	if frame.Err != nil {
		e.problemText.Set(kit.Sentence(kit.Plain(frame.Err)) + " " + lang.L("Change that step, or switch it off."))
		e.arrange(e.Content.Size())
	}
	kit.Guard(e.Panels.Top.Rendered)
}

func (e *Editor) showBefore(frame preview.Frame) {
	if frame.Source == e.session.Source && e.Viewer.WantsOriginal() {
		e.Viewer.Before = frame
		e.Viewer.Refresh()
	}
}
