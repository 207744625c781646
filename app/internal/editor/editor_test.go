package editor_test

import (
	"fmt"
	"image"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/apptest"
	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

func TestMain(m *testing.M) { apptest.Main(m) }

func TestEditingAChain(t *testing.T) {
	r := apptest.New(t, apptest.Phone)
	r.AddFilter("invert")
	r.AddFilter("contrast")
	r.Drag(apptest.First[*kit.Slider](r), 0.9, 0.5, 0, 0.5)
	r.ExpectChain(fmt.Sprint("invert contrast:amount=", apptest.First[*kit.Slider](r).Min))
	r.Tap(theme.ContentUndoIcon())
	r.ExpectChain("invert contrast:amount=0.35")
	if shown := apptest.First[*kit.Slider](r).Value(); shown != 0.35 {
		t.Errorf("after undo the slider shows %v", shown)
	}

	r.TypeInto(apptest.First[*kit.Slider](r), " 25% ")
	r.Tap(theme.MoveUpIcon())
	r.ExpectChain("contrast:amount=0.25 invert")
	r.TypeInto(apptest.First[*kit.Slider](r), "lots")
	r.ExpectText("a number from")
	r.ExpectChain("contrast:amount=0.25 invert")
	r.Tap("Reset")
	r.ExpectChain("contrast:amount=0 invert")

	test.Tap(apptest.First[*kit.Check](r))
	r.ExpectChain("invert")
	r.Tap(theme.DeleteIcon())
	r.ExpectChain("")
	r.Tap(theme.ContentUndoIcon(), theme.ContentUndoIcon(), theme.ContentRedoIcon())
	r.ExpectChain("invert")
}

var _ = filters.Register(filters.Definition{
	Name: "own-glow", Doc: "A filter from another program.",
	Params:  []filters.Param{{Name: "size", Kind: filters.Number, Max: 10, Default: 3.0}},
	Compose: func(f filters.Filter) []filters.Filter { return []filters.Filter{filters.Blur(f.Float("size"))} },
})

func TestTheGalleryHasRegisteredFiltersAndSearches(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	r.Tap("All filters")
	test.Type(apptest.First[*kit.Field](r), "zzz")
	r.ExpectText("No filter matches")
	apptest.First[*kit.Field](r).SetText("another program")
	r.Tap("Own glow")
	r.Drag(apptest.First[*kit.Slider](r), 0.3, 0.5, 1, 0.5)
	r.ExpectChain("own-glow:size=10")
}

func TestEveryFilterHasControlsThatFit(t *testing.T) {
	apptest.SkipIfShort(t)
	r := apptest.New(t, apptest.Phone)
	for _, d := range filters.Catalogue() {
		r.Doc.Clear()
		id, err := r.Doc.Add(edit.Starting(d, r.Source.Size()))
		if err != nil {
			t.Fatal(err)
		}
		r.Editor.OpenStep(id)
		for _, p := range d.Params {
			if p.Kind != filters.Points { // which share a graph
				r.ExpectText(kit.Title(p.Name))
			}
		}
		r.ExpectNothingClipped(d.Name)
	}
}

func TestAPercentageStaysOneUnderItsSlider(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	r.AddFilter("blur")
	r.TypeInto(apptest.First[*kit.Slider](r), "2%")
	r.Drag(apptest.First[*kit.Slider](r), 0.2, 0.5, 1, 0.5)
	r.ExpectChain("blur:sigma=10%")
	r.TypeInto(apptest.First[*kit.Slider](r), "3")
	r.Drag(apptest.First[*kit.Slider](r), 0.2, 0.5, 1, 0.5)
	r.ExpectChain("blur:sigma=50")
}

func TestNestedFiltersAreTyped(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	r.AddFilter("branch")
	r.Enter(apptest.First[*kit.Field](r), "invert | blur:1%")
	r.ExpectChain("branch:filters=[invert | blur:sigma=1%],mode=screen,opacity=0.7")
	r.Enter(apptest.First[*kit.Field](r), "invert | blurr")
	r.ExpectText(`did you mean "blur"`)
	r.ExpectChain("branch:filters=[invert | blur:sigma=1%],mode=screen,opacity=0.7")
}

func TestCurvesAreDraggedOnAGraph(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	r.AddFilter("curves")
	r.Tap("Reset", "Red")
	graph := apptest.First[*kit.CurveGraph](r)
	r.Drag(graph, 0.5, 0.5, 0.5, 0)
	r.ExpectChain("curves:points=0/0,255/255,red=0/0,128/255,255/255")
	graph.DoubleTapped(&fyne.PointEvent{Position: fyne.NewPos(graph.Size().Width/2, 10)})
	r.ExpectChain("curves:points=0/0,255/255")
}

func TestAnEditThatCannotRunSaysWhyAndIsKept(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	_ = r.Doc.Replace([]filters.Filter{filters.Crop(900, 0, 0, 0)})
	r.Settle()
	r.ExpectText("outside the picture")
	r.Tap("Export")
	r.ExpectText("cannot be exported")
	r.ExpectChain("crop:x=900")
}

func TestAFilterAsksForItsFile(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	r.Write("bad.cube", "nonsense")
	apptest.WritePicture(t, r.Path("mark.png"), assets.Sample(30, 20))
	r.AddFilter("lut")
	r.Tap("bad.cube", "Open")
	r.ExpectText("bad.cube cannot be used")
	r.Tap("OK")
	r.AddFilter("blend")
	r.Tap("mark.png", "Open")
	r.ExpectChain("blend:file=" + r.Path("mark.png"))
}
func TestLooksReplaceEachOther(t *testing.T) {
	r, looks := apptest.New(t, apptest.Desktop), pipeline.Looks()
	r.Tap(edit.Title(looks[0].Name), edit.Title(looks[1].Name))
	if chain := r.Doc.Chain(); len(chain) != 1 || chain[0].Look != looks[1].Name {
		t.Errorf("the chain is %v", chain.Filters())
	}
	r.Tap("None")
	r.ExpectChain("")
}

func TestCropIsDraggedOnThePicture(t *testing.T) {
	r := apptest.New(t, apptest.Phone)
	r.AddFilter("crop")
	r.DragOnPicture(0, 0, 150, 100)
	if size := r.Editor.Viewer.After.Size; size != image.Pt(600, 400) {
		t.Errorf("while cropping, the picture is %v", size)
	}
	r.Press(fyne.KeyEscape)
	r.Settle()
	if size := r.Editor.Viewer.After.Size; size != image.Pt(450, 300) {
		t.Errorf("the cropped picture is %v", size)
	}
}

func TestAStepOfAnUnknownFilterIsListed(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	step, _ := edit.StepOf("star-burst", map[string]string{"rays": "6"})
	r.Doc.Restore([]edit.Step{step}, false)
	r.Tap("Steps", "Star burst")
	r.ExpectText("Not in this program")
	r.ExpectText("The step is kept")
}

func TestAPhonesKeyboardLeavesTheFieldInSight(t *testing.T) {
	r := apptest.New(t, apptest.Phone)
	r.Tap("Text", "Add text")
	r.Window.Resize(fyne.NewSize(360, 340))
	field, panel := r.Window.Canvas().Focused().(fyne.CanvasObject), r.Find(r.Editor.Panels.Content)
	if foot := r.App.Driver().AbsolutePositionForObject(field).Y + field.Size().Height; foot > panel.Point(1, 1).Y+1 {
		t.Errorf("the field ends at %v, and the panel at %v", foot, panel.Point(1, 1).Y)
	}
}

func TestAFingerMayRestOnAButton(t *testing.T) {
	for size, want := range map[fyne.Size]string{apptest.Phone: "steps", apptest.Desktop: "looks"} {
		r := apptest.New(t, size)
		test.TapSecondary(r.Editor.Panels.Cards[len(r.Editor.Panels.Cards)-1].Tab.Pressable)
		if r.Settle(); r.Editor.Panels.Top.ID != want {
			t.Errorf("at %v a secondary tap led to %s", size, r.Editor.Panels.Top.ID)
		}
	}
}
