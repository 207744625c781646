package shell

import (
	"image/color"
	"reflect"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/kit"
)

// Palette gives colours of the theme other values.
type Palette map[fyne.ThemeColorName]Shades

// Shades is a colour in each theme. One that is nil stays as it was.
type Shades struct{ Light, Dark color.Color }

// palette gives light and then dark, as 0xRRGGBBAA. The greys are neutral, so
// that they do not tint the eye's judgement of the picture.
var palette = map[fyne.ThemeColorName][2]uint32{
	kit.ColourBackdrop:                 {0xdfdfe1ff, 0x111112ff},
	kit.ColourCard:                     {0xffffffff, 0x29292cff},
	kit.ColourText:                     {0x1d1d20ff, 0xececeeff},
	kit.ColourMuted:                    {0x5a5a61ff, 0xb0b0b8ff},
	kit.ColourAccent:                   {0x1259c4ff, 0x7db2ffff},
	theme.ColorNameBackground:          {0xf4f4f5ff, 0x1c1c1eff},
	theme.ColorNameButton:              {0xdedee2ff, 0x3c3c41ff},
	theme.ColorNameDisabled:            {0x9a9aa1ff, 0x74747bff},
	theme.ColorNameDisabledButton:      {0xebebedff, 0x2e2e31ff},
	theme.ColorNameError:               {0xc4232cff, 0xff7d81ff},
	theme.ColorNameForegroundOnError:   {0xffffffff, 0x111112ff},
	theme.ColorNameForegroundOnPrimary: {0xffffffff, 0x111112ff},
	theme.ColorNameInputBackground:     {0xe6e6e9ff, 0x38383cff},
	theme.ColorNameInputBorder:         {0x808087ff, 0x86868eff},
	theme.ColorNameMenuBackground:      {0xffffffff, 0x2e2e32ff},
	theme.ColorNameOverlayBackground:   {0xf9f9faff, 0x212124ff},
	theme.ColorNameScrollBar:           {0x00000058, 0xffffff48},
	theme.ColorNameSeparator:           {0xd6d6daff, 0x333337ff},
	theme.ColorNameSuccess:             {0x117544ff, 0x4cd08aff},
	theme.ColorNameWarning:             {0x9c5400ff, 0xffb84dff},
	// It is grey, where Fyne's own widgets fill with it, so as not to look like a selection.
	theme.ColorNameFocus: {0x00000030, 0xffffff38},
}

// appTheme is Fyne's, with the app's colours and sizes.
type appTheme struct {
	fyne.Theme
	own Palette
	// choice is "light" or "dark"; anything else follows the system.
	choice string
	touch  bool
}

// ApplyTheme follows the settings.
func (s *Shell) ApplyTheme() {
	t := appTheme{theme.DefaultTheme(), s.program.Palette, s.Session.Settings.Theme, s.Session.Phone}
	if !reflect.DeepEqual(t, s.App.Settings().Theme()) { // any change has Fyne parse its fonts again
		s.App.Settings().SetTheme(t)
	}
}

func (t appTheme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	switch t.choice {
	case "light":
		variant = theme.VariantLight
	case "dark":
		variant = theme.VariantDark
	}
	pair, found := palette[name]
	own, c := t.own[name].Dark, pair[1]
	if variant == theme.VariantLight {
		own, c = t.own[name].Light, pair[0]
	}
	switch {
	case own != nil:
		return own
	case name == theme.ColorNameSelection: // it follows a program's accent
		return kit.Faded(t.Color(kit.ColourAccent, variant), 0x26)
	case !found:
		return t.Theme.Color(name, variant)
	}
	return color.NRGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)}
}

func (t appTheme) Size(name fyne.ThemeSizeName) float32 {
	switch name {
	case theme.SizeNameInnerPadding:
		if t.touch {
			return 12 // around an icon or a line of text, a target of 44
		}
	case theme.SizeNameCaptionText:
		return 12
	case theme.SizeNameSubHeadingText:
		return 17
	case theme.SizeNameInputRadius, theme.SizeNameButtonRadius:
		return 6
	case theme.SizeNameModalBlurRadius:
		return 0
	}
	return t.Theme.Size(name)
}
