package shell

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/pixcl/pixcl/app/internal/deck"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/internal/base/version"
)

// command is a menu item that does nothing behind a dialog, where its shortcut
// would otherwise still reach it.
func (s *Shell) command(label string, shortcut fyne.Shortcut, action func()) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, Shortcut: shortcut, Action: func() {
		if len(s.Window.Canvas().Overlays().List()) == 0 {
			if _, typing := s.Window.Canvas().Focused().(*kit.Field); typing {
				s.Window.Canvas().Unfocus() // which applies the value
			}
			kit.Guard(action)
		}
	}}
}

// editing is a command that first goes to the editor.
func (s *Shell) editing(label string, shortcut fyne.Shortcut, action func()) *fyne.MenuItem {
	return s.command(label, shortcut, func() {
		s.Show(editID)
		action()
	})
}

func ctrl(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
}

func ctrlShift(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift}
}

// digit returns the key for a place in a list, of which only nine have one.
func digit(index int, modifier fyne.KeyModifier) fyne.Shortcut {
	if index >= 9 {
		return nil
	}
	return &desktop.CustomShortcut{KeyName: fyne.KeyName(fmt.Sprint(index + 1)), Modifier: modifier}
}

func (s *Shell) mainMenu() *fyne.MainMenu {
	v, doc, line := s.Editor.Viewer, &s.Session.Doc, fyne.NewMenuItemSeparator
	s.Window.Canvas().AddShortcut(ctrlShift(fyne.KeyZ), func(fyne.Shortcut) { s.editing("", nil, doc.Redo).Action() })
	return fyne.NewMainMenu(
		fyne.NewMenu(lang.L("File"),
			s.editing(lang.L("Open…"), ctrl(fyne.KeyO), s.Files.PickPicture),
			s.editing(lang.L("Recent photos…"), ctrl(fyne.KeyR), s.Files.OfferRecent),
			s.editing(lang.L("Open the sample"), nil, s.Files.OpenSample),
			s.editing(lang.L("Export…"), ctrl(fyne.KeyS), s.Files.OfferExport),
			line(),
			s.editing(lang.L("Load a recipe…"), ctrlShift(fyne.KeyO), s.Files.LoadRecipe),
			s.editing(lang.L("Save the recipe…"), ctrlShift(fyne.KeyS), s.Files.SaveRecipe),
			line(),
			&fyne.MenuItem{Label: lang.L("Quit"), IsQuit: true, Shortcut: ctrl(fyne.KeyQ), Action: s.App.Quit}),
		fyne.NewMenu(lang.L("Edit"),
			s.editing(lang.L("Undo"), &fyne.ShortcutUndo{}, doc.Undo),
			s.editing(lang.L("Redo"), &fyne.ShortcutRedo{}, doc.Redo),
			line(),
			s.editing(lang.L("Copy the edit"), ctrlShift(fyne.KeyC), s.Files.CopyEdit),
			s.editing(lang.L("Paste the edit"), ctrlShift(fyne.KeyV), s.Files.PasteEdit),
			s.editing(lang.L("Back to the original"), nil, doc.Clear)),
		fyne.NewMenu(lang.L("Tools"), s.toolItems()...),
		fyne.NewMenu(lang.L("View"), slices.Concat([]*fyne.MenuItem{
			s.editing(lang.L("Zoom in"), ctrl(fyne.KeyEqual), v.ZoomIn),
			s.editing(lang.L("Zoom out"), ctrl(fyne.KeyMinus), v.ZoomOut),
			s.editing(lang.L("Fit"), ctrl(fyne.Key0), v.Fit),
			s.editing(lang.L("Actual size"), ctrl(fyne.Key1), v.ActualSize),
			s.editing(lang.L("Before and after"), ctrl(fyne.KeyB), s.Editor.ToggleCompare),
			line(),
		}, s.screenItems(), []*fyne.MenuItem{line(), s.command(lang.L("Theme…"), nil, s.chooseTheme)})...),
		fyne.NewMenu(lang.L("Help"), s.command(s.aboutTitle(), nil, s.about)),
	)
}

// toolItems open a panel with its first control in focus.
func (s *Shell) toolItems() (items []*fyne.MenuItem) {
	modifier := fyne.KeyModifierAlt
	if runtime.GOOS == "darwin" { // where Option and a digit type a character
		modifier = fyne.KeyModifierControl
	}
	for i, card := range s.Editor.Panels.Cards {
		items = append(items, s.command(card.Title, digit(i, modifier), func() {
			s.Show(card.ID)
			kit.FocusFirst(card.Content)
		}))
	}
	if !s.hides(galleryID) {
		items = append(items, fyne.NewMenuItemSeparator(), s.editing(lang.L("All filters…"), ctrl(fyne.KeyF), s.openGallery))
	}
	return items
}

func (s *Shell) screenItems() (items []*fyne.MenuItem) {
	// The first release gave these their keys.
	order := []string{editID, "benchmark", batchID, "devices"}
	cards := slices.SortedStableFunc(slices.Values(s.nav.screens.Cards), func(a, b *deck.Card) int {
		return cmp.Compare(uint(slices.Index(order, a.ID)), uint(slices.Index(order, b.ID)))
	})
	for i, card := range cards {
		items = append(items, s.command(card.Title, digit(i, fyne.KeyModifierShortcutDefault|fyne.KeyModifierShift), func() { s.Show(card.ID) }))
	}
	return items
}

// showMore opens what has no button of its own. A phone has no other menu.
func (s *Shell) showMore(under fyne.CanvasObject) {
	items := []*fyne.MenuItem{
		fyne.NewMenuItem(lang.L("Recent photos…"), s.Files.OfferRecent),
		{Label: lang.L("Before and after"), Action: s.Editor.ToggleCompare, Checked: s.Editor.Viewer.Comparing},
		s.depthItem(),
		fyne.NewMenuItem(lang.L("Back to the original"), s.Session.Doc.Clear),
		fyne.NewMenuItem(lang.L("Copy the edit"), s.Files.CopyEdit),
		fyne.NewMenuItem(lang.L("Paste the edit"), s.Files.PasteEdit),
		fyne.NewMenuItem(lang.L("Load a recipe…"), s.Files.LoadRecipe),
		fyne.NewMenuItem(lang.L("Save the recipe…"), s.Files.SaveRecipe),
		fyne.NewMenuItemSeparator(),
	}
	if !s.nav.rail.Visible() {
		for _, card := range s.nav.screens.Cards[1:] {
			items = append(items, fyne.NewMenuItem(card.Title, func() { s.Show(card.ID) }))
		}
	}
	items = append(items,
		fyne.NewMenuItem(lang.L("Open the sample"), s.Files.OpenSample),
		fyne.NewMenuItem(lang.L("Theme…"), s.chooseTheme),
		fyne.NewMenuItem(s.aboutTitle(), s.about))
	menu := widget.NewPopUpMenu(fyne.NewMenu("", items...), s.Window.Canvas())
	menu.ShowAtRelativePosition(fyne.NewPos(under.Size().Width-menu.MinSize().Width, under.Size().Height), under)
}

// depthItem is always ticked for a deep picture, which is never edited with less.
func (s *Shell) depthItem() *fyne.MenuItem {
	doc, fixed := &s.Session.Doc, s.Session.PictureIsDeep()
	return &fyne.MenuItem{Label: lang.L("Edit at 16 bits"), Checked: fixed || doc.Deep(), Disabled: fixed, Action: func() {
		doc.SetDeep(!doc.Deep())
		s.Files.TellIfShallow()
	}}
}

func (s *Shell) chooseTheme() {
	themes := []string{"system", "light", "dark"}
	choice := kit.NewSegments([]string{lang.L("System"), lang.L("Light"), lang.L("Dark")}, func(i int) {
		s.Session.Settings.Theme = themes[i]
		s.ApplyTheme()
		s.Session.Save()
	})
	choice.Select(max(slices.Index(themes, s.Session.Settings.Theme), 0))
	s.Window.NewSheet(lang.L("Theme"), choice).Offer(lang.L("Done"), widget.HighImportance, nil).Open()
}

func (s *Shell) aboutTitle() string { return fmt.Sprintf(lang.L("About %s"), s.program.Name) }

func (s *Shell) about() {
	paragraphs := []string{cmp.Or(s.program.About, lang.L("A photo editor that gives the same pixels on every processor and graphics card."))}
	if s.program.Version != "" {
		paragraphs = append(paragraphs, fmt.Sprintf(lang.L("Version %s."), s.program.Version))
	}
	s.Window.Tell(s.aboutTitle(), append(paragraphs, fmt.Sprintf(lang.L("Made with pixcl %s and Fyne."), version.String()))...)
}
