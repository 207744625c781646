package app

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"io"
	"log"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/apptest"
	"github.com/pixcl/pixcl/app/internal/store"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

func run(t *testing.T, size fyne.Size, o Options) *apptest.Rig {
	if o.Sample == nil {
		o.Sample = func() image.Image { return assets.Sample(120, 80) }
	}
	r := apptest.Start(t, apptest.Setup{Size: size, Home: t.TempDir(), Program: o.program()})
	t.Setenv("HOME", r.Home)
	r.Settle()
	return r
}

func TestAProgramSetsWhatTheAppIsAndShows(t *testing.T) {
	green := color.NRGBA{G: 0x80, A: 0xff}
	r := run(t, apptest.Desktop, Options{
		Name: "Darkroom", Version: "3.1", About: "For prints.",
		Palette: Palette{kit.ColourAccent: {Light: green, Dark: green}},
		Sample:  func() image.Image { return image.NewGray(image.Rect(5, 5, 95, 65)) },
		Looks:   []pipeline.Look{{Name: "negative", Filters: []filters.Filter{filters.Invert()}}},
		Filters: func(d filters.Definition) bool { return d.Name == "sepia" },
		Hide:    []string{"text", "benchmark"},
	})
	if title, accent := r.Window.Title(), theme.Color(kit.ColourAccent); title != "Sample – Darkroom" || accent != green {
		t.Errorf("the title is %q and the accent %v", title, accent)
	}
	lacks := func(unwanted ...string) {
		t.Helper()
		for _, words := range unwanted {
			if slices.Contains(r.Words(), words) {
				t.Errorf("it shows %s", words)
			}
		}
	}
	r.ExpectText("90 × 60")
	lacks("Text", "Benchmark", "Noir")
	r.Tap("Negative")
	if r.Editor.Histogram().Red[255] == 0 {
		t.Error("the look has not turned black into white")
	}
	r.More("About Darkroom")
	r.ExpectText("For prints.")
	r.ExpectText("Version 3.1.")
	r.Tap("OK", "All filters")
	r.Find("Sepia")
	lacks("Invert")
}

// glowPanel is a tool as another program would write it.
var glowPanel = Panel{ID: "glow", Title: "Glow", New: func(h Host) Part {
	b := Bind(h, filters.Brightness(0))
	amount := kit.NewControl(b, b.Filter().Definition().Params[0])
	return Part{Content: kit.Column(kit.Gap, amount.Content), Update: amount.Update, Enter: func() {
		h.Canvas().SetOverlay(&Overlay{Grab: func(_ Point, v View) func(Point) {
			return func(to Point) { b.Change(b.Filter().With("amount", math.Round(10*to.X/float64(v.Size.X))/10)) }
		}})
	}}
}}

func TestAPanelWritesTheChainAndAGestureIsOneUndo(t *testing.T) {
	r := run(t, apptest.Phone, Options{Panels: []Panel{glowPanel}})
	r.DragOnPicture(12, 40, 60, 40)
	r.DragOnPicture(12, 40, 96, 40)
	r.ExpectChain("brightness:amount=0.8")
	r.Tap(theme.ContentUndoIcon())
	if shown := apptest.First[*kit.Slider](r).Value(); shown != 0.5 {
		t.Errorf("after one undo the slider shows %v", shown)
	}
	r.Tap(theme.ContentUndoIcon(), "Steps")
	r.DragOnPicture(12, 40, 60, 40) // the overlay has left with its panel
	r.ExpectChain("")
}

func TestAChainThatIsWrittenToIsAChangeOnlyOnceItIsGivenBack(t *testing.T) {
	r := run(t, apptest.Phone, Options{})
	h := r.Host()
	Change(h, Chain{}.Put(filters.Invert()))
	h.Edit().Commit()
	chain := h.Edit().Chain()
	chain[0].Off = true
	r.ExpectChain("invert")
	Change(h, chain)
	r.ExpectChain("")
	r.Tap(theme.ContentUndoIcon())
	r.ExpectChain("invert")
}

func TestAMistakeInTheOptionsIsNamed(t *testing.T) {
	for want, o := range map[string]Options{
		`Hide has "Crop", which is none of looks,`: {Hide: []string{"Crop"}},
		`Panels[1] needs an ID`:                    {Panels: []Panel{glowPanel, {Title: "Glow", New: glowPanel.New}}},
		`Panels[0] has the ID "steps"`:             {Panels: []Panel{{ID: "steps", New: glowPanel.New}}},
		`Screens[0] has the ID "glow"`:             {Panels: []Panel{glowPanel}, Screens: []Screen{Screen(glowPanel)}},
		`Screens[0] needs an ID and New`:           {Screens: []Screen{{ID: "notes"}}},
		`Controls[0] needs For`:                    {Controls: []Control{{}}},
		`CanvasTools[0] needs For`:                 {CanvasTools: []CanvasTool{{}}},
		`Exporters[0] needs a Title`:               {Exporters: []Exporter{{Extension: ".svg"}}},
		`"svg", which lacks its dot`:               {Exporters: []Exporter{{Title: "SVG", Extension: "svg"}}},
	} {
		if err := o.program().Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAScreenReplacesABuiltInOneAndSavesAFile(t *testing.T) {
	r := run(t, apptest.Phone, Options{Screens: []Screen{{ID: "devices", Title: "Notes", New: func(h Host) Part {
		return Part{Content: kit.Column(0, kit.NewButton("Write", nil, func() {
			picture := h.Picture()
			h.Files().Save("Notes", "size.txt", func(ctx context.Context, w io.Writer) error {
				size, err := picture.SizeAfter(ctx, []filters.Filter{filters.Rotate(90)})
				_, _ = fmt.Fprint(w, size)
				return err
			})
		}))}
	}}}})
	r.Tap(theme.MoreVerticalIcon())
	if slices.Contains(r.Words(), "Devices") {
		t.Error("the built-in screen is still offered")
	}
	r.Tap("Notes", "Write", "Save")
	if got := r.Read("size.txt"); got != "(80,120)" {
		t.Errorf("the file has %q", got)
	}
	r.Tap("Back to the photo", "Steps")
}

func TestAStepGetsTheProgramsControlAndCanvasTool(t *testing.T) {
	r := run(t, apptest.Desktop, Options{
		Controls: []Control{{
			For: func(_ filters.Definition, p filters.Param) bool { return p.Name == "angle" },
			New: func(_ Host, b kit.Binding, p filters.Param) kit.Control {
				return kit.Control{Content: kit.NewButton("Quarter", nil, func() { b.Change(b.Filter().With(p.Name, 90)) })}
			},
		}},
		CanvasTools: []CanvasTool{{
			For: func(d filters.Definition) bool { return d.Name == "rotate" },
			New: func(_ Host, b kit.Binding) *Overlay {
				return &Overlay{Tap: func(Point, View) { b.Change(b.Filter().With("angle", 270)) }}
			},
		}},
	})
	r.AddFilter("rotate")
	r.Tap("Quarter")
	angle := func() float64 { return r.Doc.Chain()[0].Filter.Float("angle") }
	if size := r.Editor.Viewer.After.Size; angle() != 90 || size != image.Pt(120, 80) {
		t.Errorf("the angle is %v, and the tool lies on a picture of %v", angle(), size)
	}
	if r.Tap(r.Editor.Viewer); angle() != 270 {
		t.Errorf("after a tap the angle is %v", angle())
	}
}

func TestAPanicInAnExtensionIsReportedAndCostsNoEdit(t *testing.T) {
	var failing string
	at := func(place string) func() {
		return func() {
			if place == failing {
				panic("broken " + place)
			}
		}
	}
	panel := func(h Host) Part {
		at("new")()
		overlay := &Overlay{
			Under: func(c Chain) Chain { at("under")(); return c },
			Paint: func(*kit.Pen, View) { at("paint")() },
			Grab:  func(Point, View) func(Point) { return func(Point) { at("drag")() } },
		}
		return Part{
			Content: kit.Column(0, kit.NewButton("Go", nil, func() {
				at("button")()
				h.Window().Await("Working", func(context.Context, kit.ProgressFunc) func() { at("work")(); return at("then") })
			})),
			Enter: func() { h.Canvas().SetOverlay(overlay) }, Update: at("update"), Leave: at("leave"),
		}
	}
	r := run(t, apptest.Desktop, Options{Panels: []Panel{glowPanel, {ID: "bad", Title: "Bad", New: panel}, {ID: "unmade", Title: "Unmade", New: panel}}})
	var reported []string
	r.Window.Panicked = func(err error) { reported = append(reported, err.Error()) }
	log.SetOutput(io.Discard)
	defer log.SetOutput(os.Stderr)
	r.DragOnPicture(12, 40, 60, 40)
	for _, failing = range []string{"under", "paint", "drag", "button", "work", "then", "update", "leave", "new"} {
		reported = nil
		r.Tap("Bad", "Go")
		r.DragOnPicture(12, 40, 60, 40)
		if r.Tap("Steps"); failing == "new" {
			r.Tap("Unmade")
			r.ExpectText("could not be shown")
		}
		if !slices.Equal(reported, []string{"broken " + failing}) {
			t.Errorf("a panic in %s was reported as %q", failing, reported)
		}
	}
	r.Close()
	if _, state, err := store.New(r.Dir, nil).Load(); err != nil || len(state.Steps) != 1 || state.Steps[0].Values["amount"] != "0.5" {
		t.Errorf("the saved edit is %v, %v", state.Steps, err)
	}
}

func TestAPanicInAFilterLeavesItsStepToBeSwitchedOff(t *testing.T) {
	r := run(t, apptest.Desktop, Options{})
	for _, d := range []filters.Definition{
		{Name: "bad-compose", Compose: func(filters.Filter) []filters.Filter { panic("broken filter") }},
		{Name: "bad-kernel", Kernel: func(filters.Filter, image.Point) filters.Kernel {
			return filters.Kernel{Row: func([]uint8, [][]uint8, int, int) { panic("broken filter") }}
		}},
	} {
		if err := r.Doc.Replace([]filters.Filter{filters.Invert(), d.New()}); err != nil {
			t.Fatal(err)
		}
		for _, card := range r.Editor.Panels.Cards {
			r.Tap(card.Tab.Pressable)
		}
		r.ExpectText("broken filter")
		r.Tap(theme.DeleteIcon())
		r.ExpectChain("invert")
	}
}
