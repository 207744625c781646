package shell_test

import (
	"fmt"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

func TestDevices(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	r.Tap("Devices", "Reset…", "Reset", "Copy")
	r.ExpectText("OpenCL is switched off")
	if copied := r.App.Clipboard().Content(); !strings.Contains(copied, "Next step") {
		t.Errorf("the clipboard has %q", copied)
	}
}

func TestMenuShortcutsAreDistinctAndWaitForDialogs(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	items := map[string]*fyne.MenuItem{}
	for _, menu := range r.Window.MainMenu().Items {
		for _, item := range menu.Items {
			if item.Shortcut == nil {
				continue
			}
			if other := items[item.Shortcut.ShortcutName()]; other != nil {
				t.Errorf("%s and %s share a shortcut", item.Label, other.Label)
			}
			items[item.Shortcut.ShortcutName()] = item
		}
	}
	r.AddFilter("invert")
	r.Tap("Export")
	items["Undo"].Action()
	r.ExpectChain("invert")
	r.Press(fyne.KeyEscape)
	items["Undo"].Action()
	r.ExpectChain("")
}

func TestEveryScreenFits(t *testing.T) {
	apptest.SkipIfShort(t)
	for _, size := range []fyne.Size{apptest.Phone, {Width: 640, Height: 360}, {Width: 768, Height: 1024}, apptest.Desktop, {Width: 3840, Height: 2160}} {
		r := apptest.New(t, size)
		var steps []any
		for _, card := range r.Editor.Panels.Cards {
			steps = append(steps, card.Tab.Pressable)
		}
		for _, step := range append(steps, "All filters", "Levels", "Export", "Cancel") {
			r.Tap(step)
			r.ExpectNothingClipped(fmt.Sprint("after ", step))
		}
		viewer, panel := r.Find(r.Editor.Viewer), r.Find(r.Editor.Panels.Content)
		below := panel.At.Y >= viewer.Point(1, 1).Y-1
		if below != (size.Height > size.Width) || viewer.Size().Height < 0.6*size.Height {
			t.Errorf("at %v the controls are at %v, and the picture has %v at %v", size, panel.At, viewer.Size(), viewer.At)
		}
		for _, screen := range []string{"benchmark", "batch", "devices"} {
			r.Show(screen)
			r.Settle()
			r.ExpectNothingClipped(screen)
		}
		r.Tap("Reset…")
		r.ExpectNothingClipped("the question")
	}
}

func TestTheEditorTellsOfAFallbackAndOfNoTimes(t *testing.T) {
	for size, warning := range map[fyne.Size]any{apptest.Desktop: "The CPU stood in", apptest.Phone: theme.NewWarningThemedResource(theme.WarningIcon())} {
		r := apptest.New(t, size)
		if words := strings.Join(r.Words(), " "); strings.Contains(words, " ms") || strings.Contains(words, "CPU") {
			t.Errorf("with no driver and no choice it says %q", words)
		}
		r.Host().UseDevice("opencl:0")
		r.AddFilter("invert")
		r.ExpectNothingClipped("the warning")
		r.Tap(warning)
		r.ExpectText("OpenCL")
	}
}
