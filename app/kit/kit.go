// Package kit has the widgets of the editor, for screens and panels of your own.
//
// Prefer its buttons, checks, selects and fields to Fyne's: they show the focus as
// a ring, let Esc and Enter reach a dialog, and survive a panic in what they call.
// All of it belongs to the UI thread, unless it says otherwise.
package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// Colours of the theme.
const (
	// ColourBackdrop lies behind pictures, and ColourCard behind groups of controls.
	ColourBackdrop fyne.ThemeColorName = "pixclBackdrop"
	ColourCard     fyne.ThemeColorName = "pixclCard"

	ColourText   = theme.ColorNameForeground
	ColourMuted  = theme.ColorNamePlaceHolder
	ColourAccent = theme.ColorNamePrimary
)

// Marks on the picture look the same in both themes.
var (
	MarkLight = color.NRGBA{0xff, 0xff, 0xff, 0xff}
	MarkDark  = color.NRGBA{A: 0x99}
)

// TargetSize is the side of a button with just an icon.
func TargetSize() float32 { return theme.IconInlineSize() + 2*theme.InnerPadding() }

// Reach is how near to a handle counts as on it.
func Reach() float32 { return TargetSize() / 2 }

// touch reports whether the theme is sized for fingers.
func touch() bool { return TargetSize() >= 44 }

// Glyph is an icon in the colour of text, from an SVG path on a grid of 24.
func Glyph(name, path string) fyne.Resource {
	svg := `<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24"><path fill="#222222" d="` + path + `"/></svg>`
	return theme.NewThemedResource(fyne.NewStaticResource("pixcl-"+name+".svg", []byte(svg)))
}
