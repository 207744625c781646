package local

import (
	"image"
	"math"
	"testing"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

var space = edit.Chain{}.Spaces(image.Pt(120, 80))[0]

// weights returns how much a mask selects at a point, from 0 to 255, after it has been stored.
func weights(t *testing.T, local filters.Filter) func(edit.Point) int {
	t.Helper()
	local = local.With("filters", filters.Invert())
	stored, err := edit.StepOf("local", edit.ValuesOf(edit.Step{Filter: &local}))
	if err != nil {
		t.Fatal(err)
	}
	img, err := pipeline.New(*stored.Filter).Run(t.Context(), image.NewGray(image.Rectangle{Max: space.Size}))
	if err != nil {
		t.Fatal(err)
	}
	return func(p edit.Point) int { return int(img.NRGBAAt(int(p.X), int(p.Y)).R) }
}

func TestHandlesLieOnWhatIsSelected(t *testing.T) {
	oval := shape{centre: edit.Point{X: 60, Y: 40}, height: 12, width: 12, softness: 0.1}.dragged(4, edit.Point{X: 35, Y: 25})
	mask := oval.into(filters.RadialMask(0, 0, 0), space)
	weight := weights(t, filters.Local(mask))
	read, _ := shapeOf(mask, space)
	for i, handle := range read.handles()[1:] {
		arm := handle.Sub(read.centre)
		if in, out := weight(read.centre.Add(arm.Times(0.8))), weight(read.centre.Add(arm.Times(1.2))); in != 255 || out != 0 {
			t.Errorf("handle %d has %d inside and %d outside", i+1, in, out)
		}
	}
	if got := read.handles()[4]; got.Sub(edit.Point{X: 35, Y: 25}).Length() > 0.1 {
		t.Errorf("the dragged handle is at %v", got)
	}
	from, to := edit.Point{X: 90, Y: 60}, edit.Point{X: 30, Y: 20}
	weight = weights(t, filters.Local(shape{linear: true}.spanning(from, to).into(filters.LinearMask(0), space)))
	if full, half, none := weight(from), weight(from.Add(to).Times(0.5)), weight(to); full != 255 || half < 120 || half > 136 || none != 0 {
		t.Errorf("a fade goes from %d through %d to %d", full, half, none)
	}
}

func TestStrokesAreAddedErasedAndInverted(t *testing.T) {
	left, middle, right := edit.Point{X: 0.2, Y: 0.5}, edit.Point{X: 0.5, Y: 0.5}, edit.Point{X: 0.8, Y: 0.5}
	local := filters.Local(filters.BrushMask(0.05))
	if weights(t, local)(space.Pixel(middle)) != 0 {
		t.Error("a blank mask selects something")
	}
	local = brush{radius: 0.1}.painted(local, []edit.Point{left, middle})
	local = brush{radius: 0.1}.painted(local, []edit.Point{right})
	local = brush{radius: 0.05, erases: true}.painted(local, []edit.Point{middle})
	weight, rest := weights(t, local), weights(t, inverted(local))
	for at, want := range map[edit.Point]int{left: 255, middle: 0, right: 255, {}: 0} {
		if got, other := weight(space.Pixel(at)), rest(space.Pixel(at)); got != want || other != 255-want {
			t.Errorf("at %v it selects %d, and inverted %d", at, got, other)
		}
	}
	if masks := edit.Nested(local, "mask"); len(masks) != 2 {
		t.Errorf("two brushes give %v", masks)
	}
}

func TestTheStrongestBlurRunsOnALargePicture(t *testing.T) {
	large := edit.Chain{}.Spaces(image.Pt(12000, 9000))[0]
	for _, e := range []effect{blur, mosaic} {
		local := e.set(filters.Local(filters.RadialMask(0.5, 0.5, 0.1)), large, 1)
		if _, err := pipeline.New(local).Size(large.Size); err != nil || math.Abs(e.of(local, large)-1) > 1e-3 {
			t.Errorf("%v reads as %v, with %v", local, e.of(local, large), err)
		}
		if left := edit.Nested(e.set(local, large, 0), "filters"); len(left) != 0 {
			t.Errorf("at 0 it leaves %v", left)
		}
	}
}
