package app_test

import (
	"github.com/pixcl/pixcl/app"
	"github.com/pixcl/pixcl/filters"
)

// A program of your own gets the whole editor, with its filters in the gallery
// and a slider for each of their parameters.
func ExampleRun() {
	filters.Register(filters.Definition{
		Name:   "sketch",
		Doc:    "Dark lines on white paper.",
		Params: []filters.Param{{Name: "softness", Kind: filters.Number, Max: 10, Default: 1.5, Unit: filters.UnitPixels}},
		Compose: func(f filters.Filter) []filters.Filter {
			return []filters.Filter{filters.Blur(f.Float("softness")), filters.Sobel(), filters.Invert()}
		},
	})
	app.Run(app.Options{ID: "com.example.sketchbook", Name: "Sketchbook"})
}
