// Package text is the Text tool: words on the picture, and a border around it.
package text

import (
	"image/color"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/filters"
)

var icon = kit.Glyph("text", "M4 3h16v5h-2V6h-4.5v13H16v2H8v-2h2.5V6H6v2H4z")

// A text's size, in shares of the picture's shorter side.
const smallest, largest = 0.01, 0.5

// Panel returns the tool.
func Panel() host.Panel {
	return host.Panel{ID: "text", Title: lang.L("Text"), Icon: icon, New: newPart}
}

type panel struct {
	host    host.Host
	overlay *host.Overlay
	items   []item
	// chosen is the ID of a text's step, or 0 for the border.
	chosen int
	// typing says that the last change was to the words. On a phone the field keeps the
	// focus through a drag, which must not be undone with them.
	typing bool

	layout        kit.Pinned
	list          *kit.Chips
	border        kit.Control
	controls      *fyne.Container
	words         *wordsField
	problem       *kit.Text
	styles        *kit.Segments
	ink, backing  *kit.Swatch
	size, opacity *kit.Slider
	recentre, bin *kit.Button
}

// wordsField takes several lines, shows each letter as it is typed, and lets Tab leave.
type wordsField struct {
	kit.Field
	left func()
}

func (*wordsField) AcceptsTab() bool { return false }

func (f *wordsField) FocusLost() {
	f.Field.FocusLost()
	f.left()
}

func newPart(h host.Host) host.Part {
	p := &panel{host: h, chosen: -1, border: newBorder(h)}
	p.overlay = &host.Overlay{Paint: p.paint, Grab: p.grab, Tap: p.tap, Key: p.key}
	p.list = kit.NewChips(func(i int) {
		if i == 0 {
			p.choose(0)
		} else {
			p.choose(p.items[i-1].step.ID)
		}
	})
	p.bin = kit.QuietButton("", theme.DeleteIcon(), p.remove)
	p.controls = p.newControls()
	head := kit.Between(kit.NewButton(lang.L("Add text"), nil, p.add), p.list.Container, p.bin)
	p.layout = kit.NewPinned(head, kit.Column(0, p.border.Content, p.controls))
	return host.Part{Content: p.layout.Container, Enter: func() { h.Canvas().SetOverlay(p.overlay) }, Update: p.update}
}

func (p *panel) newControls() *fyne.Container {
	chosen := func() item {
		t, _ := p.current()
		return t
	}
	commit := p.host.Edit().Commit
	p.words = &wordsField{left: commit}
	p.words.MultiLine, p.words.Wrapping, p.words.OnChanged = true, fyne.TextWrapWord, p.typed
	p.words.ExtendBaseWidget(p.words)
	if p.words.SetMinRowsVisible(2); p.host.Window().Phone {
		p.words.SetMinRowsVisible(1)
	}
	p.problem = kit.NewCaption("").Coloured(theme.ColorNameError)
	p.problem.Hide()
	p.styles = kit.NewSegments([]string{lang.L("Plain"), lang.L("Outline"), lang.L("Box")}, func(i int) { p.apply(chosen().styled(i)) })
	p.ink = kit.NewSwatch(lang.L("Text colour"), func(c color.NRGBA) { p.apply(chosen().filter.With("color", c)) })
	p.backing = kit.NewSwatch(lang.L("Colour behind the text"), func(c color.NRGBA) { p.apply(chosen().filter.With(chosen().backing(), c)) })
	p.size = kit.NewSlider(lang.L("Size"), 100*smallest, 100*largest, 0.5, func(v float64) { p.change(chosen().sized(v / 100)) }, commit)
	p.opacity = kit.NewSlider(lang.L("Opacity"), 0, 100, 1, func(v float64) { p.change(chosen().filter.With("opacity", v/100)) }, commit)
	p.size.Neutral, p.opacity.Neutral = 10, 100
	p.recentre = kit.NewButton(lang.L("Bring it into the picture"), nil, func() { p.apply(chosen().filter.With("x", 0).With("y", 0)) })
	colours := container.NewHBox(p.ink.Pressable, p.backing.Pressable)
	return kit.Column(4, p.recentre, p.words, p.problem, kit.Between(nil, p.styles, colours), p.size, p.opacity)
}

func (p *panel) current() (item, bool) {
	if i := p.indexOfChosen(); i >= 0 {
		return p.items[i], true
	}
	return item{}, false
}

func (p *panel) indexOfChosen() int {
	return slices.IndexFunc(p.items, func(t item) bool { return t.step.ID == p.chosen })
}

func (p *panel) change(f filters.Filter) { p.changeBy(false, f) }

func (p *panel) changeBy(typing bool, f filters.Filter) {
	if typing != p.typing {
		p.typing = typing
		p.host.Edit().Commit()
	}
	chain := p.host.Edit().Chain()
	if i := chain.Index(p.chosen); i >= 0 {
		host.Change(p.host, chain.Changed(i, f))
	}
}

func (p *panel) apply(f filters.Filter) {
	p.change(f)
	p.host.Edit().Commit()
}

// typed leaves the last words that could be drawn, and says why it did.
func (p *panel) typed(words string) {
	t, found := p.current()
	if !found {
		return
	}
	f := t.filter.With("text", words)
	err := f.Err()
	if err == nil {
		p.changeBy(true, f)
	} else {
		cause, _, _ := strings.Cut(strings.TrimPrefix(kit.Plain(err), f.Name()+": "), ";")
		p.problem.Set(kit.Sentence(cause) + " " + lang.L("Another font can be chosen under Steps."))
	}
	kit.SetVisible(p.problem, err != nil)
	p.layout.Fit()
}

func (p *panel) choose(id int) {
	p.chosen = id
	p.host.Edit().Commit()
	p.problem.Hide()
	p.update()
	p.host.Canvas().SetOverlay(p.overlay)
}

func (p *panel) add() {
	chain := p.host.Edit().Chain()
	at, f := chain.End(edit.Lettering), newLettering(lang.L("Your text"))
	if lower := len(p.items) % 4; lower > 0 { // so that it hides no other
		f = f.With("y", edit.Percent(0.13*float64(lower)))
	}
	p.host.Edit().Commit()
	if host.Change(p.host, chain.Inserted(at, f)) {
		p.choose(p.host.Edit().Chain()[at].ID)
		p.host.Window().Canvas().Focus(p.words)
		p.words.TypedShortcut(&fyne.ShortcutSelectAll{})
	}
}

func (p *panel) remove() {
	chain := p.host.Edit().Chain()
	if i := chain.Index(p.chosen); i >= 0 {
		p.host.Edit().Commit()
		host.Change(p.host, chain.Without(i))
		p.host.Edit().Commit()
	}
}

func (p *panel) readItems() {
	chain, known := p.host.Edit().Chain(), p.items
	spaces := chain.Spaces(host.SourceSize(p.host))
	p.items = nil
	for _, i := range chain.Places(edit.Lettering) {
		t := item{lettering: lettering{*chain[i].Filter, spaces[i]}, step: chain[i], shown: spaces[len(chain)]}
		if j := slices.IndexFunc(known, func(k item) bool { return k.step == t.step && k.space == t.space && k.shown == t.shown }); j >= 0 {
			t = known[j]
		} else {
			t.from, t.to, t.visible = t.bounds(p.host.Window().Context())
			t.from, t.to = t.space.To(t.shown, t.from), t.space.To(t.shown, t.to)
		}
		p.items = append(p.items, t)
	}
}

func (p *panel) update() {
	p.readItems()
	if p.indexOfChosen() < 0 && p.chosen != 0 && p.items != nil {
		p.chosen = p.items[len(p.items)-1].step.ID
	}
	names := []string{lang.L("Border")}
	for _, t := range p.items {
		names = append(names, titleOf(t.filter.Text("text")))
	}
	p.list.Set(names, p.indexOfChosen()+1)
	p.border.Update()
	t, found := p.current()
	kit.SetVisible(p.border.Content, !found)
	kit.SetVisible(p.controls, found)
	kit.SetEnabled(p.bin, found)
	if found {
		p.words.Set(t.filter.Text("text"))
		p.styles.Select(t.style())
		p.ink.Set(t.colour("color"))
		p.backing.Set(t.colour(t.backing()))
		p.size.Set(edit.Snap(100*t.share("size"), 0.01))
		p.opacity.Set(edit.Snap(100*t.filter.Float("opacity"), 1))
		kit.SetVisible(p.recentre, !t.visible && t.filter.Text("text") != "")
	}
	p.layout.Fit()
}

func titleOf(words string) string {
	const longest = 10
	title := []rune(strings.Join(strings.Fields(words), " "))
	if len(title) > longest || len(title) == 0 {
		return string(title[:min(len(title), longest)]) + "…"
	}
	return string(title)
}
