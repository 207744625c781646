// Package deck shows one of several parts at a time: the screens of the window, or
// the panels of the editor. It survives a panic in any of them.
package deck

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/kit"
)

// Deck is some cards, of which one is on top.
type Deck struct {
	// Content holds the top card's.
	Content *fyne.Container
	Cards   []*Card
	// Top is the zero Card until one is shown.
	Top *Card

	host host.Host
}

// Card is a part, which is made when it is first shown.
type Card struct {
	host.Part
	ID, Title string
	Tab       *Tab

	build func(host.Host) host.Part
}

// New returns an empty deck.
func New(h host.Host) *Deck {
	d := &Deck{host: h, Top: &Card{}}
	d.Content = kit.Arranged(func(size fyne.Size) {
		if d.Top.Content != nil {
			kit.Guard(func() { d.Top.Content.Resize(size) })
		}
	}, nil)
	return d
}

// Add adds a card, whose tab asks the host to show it.
func (d *Deck) Add(id, title string, icon fyne.Resource, build func(host.Host) host.Part) {
	d.Cards = append(d.Cards, &Card{ID: id, Title: title, build: build, Tab: NewTab(title, icon, func() { d.host.Show(id) })})
}

// Has reports whether a card has the ID.
func (d *Deck) Has(id string) bool { return d.index(id) >= 0 }

func (d *Deck) index(id string) int {
	return slices.IndexFunc(d.Cards, func(c *Card) bool { return c.ID == id })
}

// Show puts a card on top, if there is one with the ID. It calls between once the
// last has left.
func (d *Deck) Show(id string, between func()) {
	i := d.index(id)
	if i < 0 || d.Cards[i] == d.Top {
		return
	}
	kit.Guard(d.Top.Leave)
	d.Top = &Card{}
	between()
	card := d.Cards[i]
	if card.Content == nil {
		kit.Guard(func() { card.Part = card.build(d.host) })
	}
	if card.Content == nil {
		card.Content = kit.Inset(20, 20, kit.NewText(lang.L("This part of the app could not be shown.")).Centred())
	}
	d.Top, d.Content.Objects = card, []fyne.CanvasObject{card.Content}
	for _, c := range d.Cards {
		c.Tab.setSelected(c == card)
	}
	kit.Guard(card.Enter)
	kit.Guard(card.Update)
	kit.Guard(d.Content.Refresh) // which also brings it up to the theme
}

// Tab is a button with an icon over a word.
type Tab struct {
	*kit.Pressable
	glyph fyne.Resource
	icon  *widget.Icon
	label *kit.Text
}

// NewTab returns one that is not selected.
func NewTab(title string, icon fyne.Resource, tapped func()) *Tab {
	if icon == nil {
		icon = theme.SettingsIcon()
	}
	t := &Tab{glyph: icon, icon: widget.NewIcon(nil), label: kit.NewCaption(title).Unbroken()}
	t.Pressable = kit.NewPressable(kit.Inset(0, 3, container.NewCenter(container.NewVBox(t.icon, t.label))), tapped)
	t.setSelected(false)
	return t
}

func (t *Tab) setSelected(selected bool) {
	colour := kit.ColourMuted
	if selected {
		colour = kit.ColourAccent
	}
	t.icon.SetResource(theme.NewColoredResource(t.glyph, colour))
	t.label.Coloured(colour).Refresh()
	t.SetSelected(selected)
}
