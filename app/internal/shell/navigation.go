package shell

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/mobile"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/deck"
	"github.com/pixcl/pixcl/app/internal/editor"
	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/kit"
)

var iconEdit = kit.Glyph("edit", "M4 17v3h3L18 9l-3-3zM16 5l3 3l2-2l-3-3z")

// navigation shows one screen. A wide desktop window has a tab for each down its
// side. Elsewhere they are in the menu, and a button leads back to the editor.
type navigation struct {
	content *fyne.Container
	screens *deck.Deck
	phone   bool
	rail    *fyne.Container
	back    *kit.Button
}

func newNavigation(s *Shell) *navigation {
	n := &navigation{screens: deck.New(s.Host()), phone: s.Window.Phone}
	n.screens.Add(editID, lang.L("Edit"), iconEdit, func(host.Host) host.Part { return host.Part{Content: s.Editor.Content} })
	for _, screen := range s.screens() {
		n.screens.Add(screen.ID, screen.Title, screen.Icon, screen.New)
	}
	rule := kit.Fill(theme.ColorNameSeparator, 0)
	n.rail = kit.Arranged(func(size fyne.Size) {
		const margin = 4
		kit.Place(rule, size.Width-1, 0, 1, size.Height)
		for i, card := range n.screens.Cards {
			kit.Place(card.Tab.Pressable, margin, kit.Gap+float32(i)*64, size.Width-2*margin-1, 60)
		}
	}, nil, rule)
	for _, card := range n.screens.Cards {
		n.rail.Add(card.Tab.Pressable)
	}
	n.back = kit.QuietButton(lang.L("Back to the photo"), theme.NavigateBackIcon(), func() { s.Show(editID) })
	n.content = kit.Arranged(n.arrange, func() fyne.Size { return fyne.NewSquareSize(320) }, n.back, n.screens.Content, n.rail)
	return n
}

func (n *navigation) arrange(size fyne.Size) {
	const railWidth = 84
	var left, top float32
	kit.SetVisible(n.rail, !n.phone && len(n.screens.Cards) > 1 && !editor.IsNarrow(size.SubtractWidthHeight(railWidth, 0)))
	kit.SetVisible(n.back, !n.rail.Visible() && n.screens.Top.ID != editID)
	if n.rail.Visible() {
		left = railWidth
		kit.Place(n.rail, 0, 0, railWidth, size.Height)
	}
	if n.back.Visible() {
		top = kit.TargetSize() + 2
		kit.Place(n.back, 2, 2, n.back.MinSize().Width, kit.TargetSize())
	}
	kit.Place(n.screens.Content, left, top, size.Width-left, size.Height-top)
}

// Show goes to the screen or the panel with an ID, if there is one.
func (s *Shell) Show(id string) {
	screen, isPanel := id, s.Editor.Panels.Has(id)
	if isPanel {
		screen = editID
	}
	s.nav.screens.Show(screen, s.Window.Canvas().Unfocus)
	s.nav.arrange(s.nav.content.Size())
	if isPanel {
		s.Editor.Show(id)
	}
}

// Screen returns the ID of the one on show.
func (s *Shell) Screen() string { return s.nav.screens.Top.ID }

// typedKey gets the keys that no widget has a use for.
func (s *Shell) typedKey(key *fyne.KeyEvent) {
	canvas := s.Window.Canvas()
	switch {
	case s.Window.DialogKey(key):
	case s.Screen() == editID && canvas.Focused() == nil && s.Editor.Viewer.UseKey(key):
	case !kit.IsBack(key):
	case s.Screen() != editID:
		s.Show(editID)
	case s.Editor.Back():
	case canvas.Focused() != nil:
		canvas.Unfocus()
	default:
		if driver, ok := s.App.Driver().(mobile.Driver); ok {
			driver.GoBack()
		}
	}
}

// Drop gives files to the screen on show, if it takes them. Otherwise it opens one
// picture or recipe, and takes anything more as a batch.
func (s *Shell) Drop(uris ...fyne.URI) {
	if len(uris) == 0 || !s.Session.Restored || s.Window.Canvas().Overlays().Top() != nil {
		return
	}
	screens := s.nav.screens
	if isFolder, _ := storage.CanList(uris[0]); screens.Top.Drop == nil && (len(uris) > 1 || isFolder) {
		s.Show(batchID)
	}
	switch {
	case screens.Top.Drop != nil:
		kit.Guard(func() { screens.Top.Drop(uris) })
	case strings.EqualFold(uris[0].Extension(), ".json"):
		s.Files.OpenRecipe(uris[0])
	default:
		s.Files.OpenURI(uris[0])
	}
}
