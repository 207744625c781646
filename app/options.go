package app

import (
	"cmp"
	"image"

	"fyne.io/fyne/v2"

	"github.com/pixcl/pixcl/app/internal/shell"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

// Options adapt the app. The zero value is pixcl itself.
type Options struct {
	// ID, such as "com.example.darkroom", keeps the program's settings and edit
	// apart from those of any other.
	ID string
	// Name is shown in the window's title.
	Name string
	// File is a picture to open. Without one the app carries on with the last
	// picture, or shows a sample.
	File string

	// Version and About, a sentence on what the program is for, are shown under About.
	Version, About string
	// Icon is the window's.
	Icon    fyne.Resource
	Palette Palette
	// Sample makes the picture that shows until one is opened. It runs in the background.
	Sample func() image.Image
	// Looks, unless nil, take the place of [pipeline.Looks].
	Looks []pipeline.Look
	// Filters, if set, says which filters show under All filters. Recipes may use any.
	Filters func(filters.Definition) bool
	// Hide leaves out built-in parts: the panels "looks", "adjust", "crop", "local" and
	// "text", the gallery "filters", the "histogram", and the screens "batch", "benchmark"
	// and "devices".
	Hide []string

	// Screens and Panels come before the built-in ones, and replace any with the same
	// ID. The editor opens on its first panel.
	Screens []Screen
	Panels  []Panel
	// Of the Controls for a parameter, and the CanvasTools for a filter, the first is used.
	Controls    []Control
	CanvasTools []CanvasTool
	Exporters   []Exporter
}

type (
	// Palette gives colours of the theme, such as kit.ColourAccent, other values.
	Palette = shell.Palette
	// Shades is a colour in the Light theme and in the Dark one.
	Shades = shell.Shades
)

func (o Options) program() shell.Program {
	return shell.Program{
		Name: cmp.Or(o.Name, defaultName), Version: o.Version, About: o.About,
		Palette: o.Palette, Sample: o.Sample, Looks: o.Looks, Filters: o.Filters, Hide: o.Hide,
		Screens: o.Screens, Panels: o.Panels, Controls: o.Controls, CanvasTools: o.CanvasTools, Exporters: o.Exporters,
	}
}
