package app

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// Colours beyond Fyne's own.
const (
	colourBackdrop fyne.ThemeColorName = "pixclBackdrop"
	colourCard     fyne.ThemeColorName = "pixclCard"
	colourUpload   fyne.ThemeColorName = "pixclUpload"
	colourDownload fyne.ThemeColorName = "pixclDownload"

	colourText   = theme.ColorNameForeground
	colourMuted  = theme.ColorNamePlaceHolder
	colourAccent = theme.ColorNamePrimary
)

// palette gives light and then dark, as 0xRRGGBBAA. The greys are neutral, so
// that they do not tint the eye's judgement of the picture.
var palette = map[fyne.ThemeColorName][2]uint32{
	colourBackdrop:                     {0xdfdfe1ff, 0x111112ff},
	colourCard:                         {0xffffffff, 0x29292cff},
	colourUpload:                       {0xe8890cff, 0xffa53dff},
	colourDownload:                     {0x0f9d7cff, 0x2fd0a4ff},
	colourText:                         {0x1d1d20ff, 0xececeeff},
	colourMuted:                        {0x65656cff, 0xa2a2aaff},
	colourAccent:                       {0x1f6fe5ff, 0x3d8bfdff},
	theme.ColorNameBackground:          {0xf4f4f5ff, 0x1c1c1eff},
	theme.ColorNameButton:              {0xe6e6e9ff, 0x38383cff},
	theme.ColorNameDisabled:            {0xb0b0b6ff, 0x626269ff},
	theme.ColorNameDisabledButton:      {0xebebedff, 0x2e2e31ff},
	theme.ColorNameError:               {0xcf2b34ff, 0xff6b70ff},
	theme.ColorNameFocus:               {0x1f6fe540, 0x3d8bfd55},
	theme.ColorNameForegroundOnPrimary: {0xffffffff, 0xffffffff},
	theme.ColorNameInputBackground:     {0xeaeaedff, 0x38383cff},
	theme.ColorNameInputBorder:         {0xc4c4caff, 0x505057ff},
	theme.ColorNameMenuBackground:      {0xffffffff, 0x2e2e32ff},
	theme.ColorNameOverlayBackground:   {0xf9f9faff, 0x212124ff},
	theme.ColorNameSelection:           {0x1f6fe52a, 0x3d8bfd38},
	theme.ColorNameSeparator:           {0xd6d6daff, 0x333337ff},
	theme.ColorNameSuccess:             {0x13804aff, 0x4cd08aff},
	theme.ColorNameWarning:             {0xa85b00ff, 0xffb84dff},
}

// look is the app's theme.
type look struct {
	fyne.Theme
	// choice is "light" or "dark"; anything else follows the system.
	choice string
	touch  bool
}

func (l look) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	switch l.choice {
	case "light":
		variant = theme.VariantLight
	case "dark":
		variant = theme.VariantDark
	}
	pair, found := palette[name]
	if !found {
		return l.Theme.Color(name, variant)
	}
	c := pair[1]
	if variant == theme.VariantLight {
		c = pair[0]
	}
	return color.NRGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)}
}

func (l look) Size(name fyne.ThemeSizeName) float32 {
	switch name {
	case theme.SizeNameInnerPadding:
		if l.touch {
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
	return l.Theme.Size(name)
}

// targetSize is the side of a button with just an icon.
func targetSize() float32 { return theme.IconInlineSize() + 2*theme.InnerPadding() }
