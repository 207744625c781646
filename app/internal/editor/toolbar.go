package editor

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/kit"
)

// toolbar lies above the picture.
type toolbar struct {
	editor                   *Editor
	content                  *fyne.Container
	title, subtitle          *kit.Text
	open, undo, redo, export *kit.Button
	// warning says on a phone, which has no status bar, that the chosen device failed.
	warning *kit.Button
}

func newToolbar(e *Editor) *toolbar {
	t := &toolbar{editor: e, title: kit.NewText("").Bold().Clipped(), subtitle: kit.NewCaption("").Clipped()}
	t.open = kit.QuietButton(lang.L("Open"), theme.FolderOpenIcon(), e.config.Open)
	t.undo = kit.QuietButton("", theme.ContentUndoIcon(), e.session.Doc.Undo)
	t.redo = kit.QuietButton("", theme.ContentRedoIcon(), e.session.Doc.Redo)
	t.export = kit.PrimaryButton(lang.L("Export"), nil, e.config.Export)
	t.warning = kit.QuietButton("", theme.NewWarningThemedResource(theme.WarningIcon()), e.status.explain)
	t.warning.Hide()
	more := kit.QuietButton("", theme.MoreVerticalIcon(), nil)
	more.OnTapped = func() { e.config.More(more) }
	t.content = kit.Between(t.open, kit.Column(0, t.title, t.subtitle),
		container.New(layout.NewCustomPaddedHBoxLayout(2), t.warning, t.undo, t.redo, t.export, more))
	return t
}

// fit leaves out the words that there is no room for.
func (t *toolbar) fit(width float32) {
	kit.SetVisible(t.title, width >= 480)
	kit.SetVisible(t.subtitle, width >= 480)
	label := lang.L("Open")
	if width < 350 {
		label = ""
	}
	if label != t.open.Text {
		t.open.SetText(label)
	}
}

func (t *toolbar) update() {
	s := t.editor.session
	kit.SetEnabled(t.undo, s.Doc.CanUndo())
	kit.SetEnabled(t.redo, s.Doc.CanRedo())
	kit.SetEnabled(t.export, s.Source != nil && !s.Opening())
	setWords(t.title, s.PictureName())
	about := kit.DescribeSize(t.editor.Viewer.After.Size)
	if about != "" && s.Source != nil && s.Source.Depth == 16 {
		about = fmt.Sprintf(lang.L("%s · 16 bits"), about)
	}
	setWords(t.subtitle, about)
	if warn := s.Phone && t.editor.status.fellBack(); warn != t.warning.Visible() && t.editor.Viewer.After.Settled {
		kit.SetVisible(t.warning, warn)
		t.content.Refresh()
	}
}

// setWords spares a text the layout that each frame would otherwise cost.
func setWords(t *kit.Text, words string) {
	if words != t.String() {
		t.Set(words)
	}
}
