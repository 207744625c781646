package shell_test

import (
	"image/color"
	"math"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/apptest"
	"github.com/pixcl/pixcl/app/kit"
)

func TestContrastInBothThemes(t *testing.T) {
	if got := apptest.Contrast(color.Gray{0x76}, color.White); math.Abs(got-4.54) > 0.01 {
		t.Fatalf("#767676 on white has 4.54, not %v", got)
	}
	type names = []fyne.ThemeColorName
	r := apptest.New(t, apptest.Desktop)
	for _, r.Settings.Theme = range []string{"light", "dark"} {
		r.ApplyTheme()
		expect := func(least float64, inks names, grounds ...fyne.ThemeColorName) {
			var layers []color.Color
			for _, ground := range grounds {
				layers = append(layers, theme.Color(ground))
			}
			for _, ink := range inks {
				if got := apptest.Contrast(theme.Color(ink), layers...); got < least {
					t.Errorf("%s: %s on %s has %.2f, want %v", r.Settings.Theme, ink, grounds, got, least)
				}
			}
		}
		for _, ground := range (names{theme.ColorNameBackground, kit.ColourCard, theme.ColorNameOverlayBackground, theme.ColorNameMenuBackground}) {
			expect(4.5, names{kit.ColourText, kit.ColourMuted, kit.ColourAccent, theme.ColorNameError, theme.ColorNameWarning, theme.ColorNameSuccess}, ground)
			expect(4.5, names{kit.ColourText, kit.ColourMuted, kit.ColourAccent}, ground, theme.ColorNameSelection)
			expect(4.5, names{kit.ColourText}, ground, theme.ColorNameFocus)
			expect(3, names{theme.ColorNameInputBorder}, ground) // tracks, boxes and the edges of fields
		}
		for _, ground := range (names{theme.ColorNameButton, theme.ColorNameInputBackground, kit.ColourBackdrop}) {
			expect(4.5, names{kit.ColourText, kit.ColourMuted}, ground)
		}
		expect(4.5, names{theme.ColorNameForegroundOnPrimary}, kit.ColourAccent)
		expect(4.5, names{theme.ColorNameForegroundOnError}, theme.ColorNameError)
	}
}
