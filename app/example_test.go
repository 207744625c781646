package app_test

import (
	"github.com/pixcl/pixcl/app"
	"github.com/pixcl/pixcl/app/kit"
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

// A panel keeps its state in the edit, so undo and recipes need no code.
func ExamplePanel() {
	spotlight := app.Panel{ID: "spotlight", Title: "Spotlight", New: func(h app.Host) app.Part {
		step := app.Bind(h, filters.Vignette(0))
		amount := kit.NewControl(step, step.Filter().Definition().Params[0])
		centre := &app.Overlay{Tap: func(at app.Point, _ app.View) {
			step.Change(step.Filter().With("x", max(at.X, 0)).With("y", max(at.Y, 0)))
		}}
		return app.Part{
			Content: kit.NewScroller(kit.Column(kit.Gap, amount.Content)).Container,
			Enter:   func() { h.Canvas().SetOverlay(centre) },
			Update:  amount.Update,
		}
	}}
	app.Run(app.Options{ID: "com.example.stage", Name: "Stage", Panels: []app.Panel{spotlight}})
}
