package crop

import (
	"image"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/filters"
)

func kept(f filters.Filter, size image.Point) image.Rectangle { return host.Space{Size: size}.Kept(f) }

func TestDraggingACrop(t *testing.T) {
	size, r := image.Pt(100, 80), image.Rect(20, 20, 60, 50)
	for name, c := range map[string]struct {
		from, by image.Point
		aspect   float64
		want     image.Rectangle
	}{
		"corner":           {image.Pt(18, 21), image.Pt(-5, 4), 0, image.Rect(15, 24, 60, 50)},
		"edge":             {image.Pt(60, 35), image.Pt(10, 9), 0, image.Rect(20, 20, 70, 50)},
		"past the picture": {image.Pt(60, 50), image.Pt(500, 500), 0, image.Rect(20, 20, 100, 80)},
		"past itself":      {image.Pt(20, 35), image.Pt(500, 0), 0, image.Rect(59, 20, 60, 50)},
		"whole":            {image.Pt(40, 35), image.Pt(500, -3), 0, image.Rect(60, 17, 100, 47)},
		"square corner":    {image.Pt(60, 50), image.Pt(500, 500), 1, image.Rect(20, 20, 80, 80)},
		"square edge":      {image.Pt(60, 35), image.Pt(10, 0), 1, image.Rect(20, 10, 70, 60)},
	} {
		held, found := gripAt(r, c.from, 4)
		if got := held.drag(r, c.by, size, c.aspect); !found || got != c.want {
			t.Errorf("%s: got %v (found: %v), want %v", name, got, found, c.want)
		}
	}
	if _, found := gripAt(r, image.Pt(5, 35), 4); found {
		t.Error("a point far outside has a grip")
	}
}

func TestADraggedCropIsAlwaysValid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "n") }
		size := image.Pt(number(1, 300), number(1, 300))
		r := kept(filters.Crop(number(0, 400), number(0, 400), number(0, 400), number(0, 400)), size)
		held, aspect := grip{number(-1, 1), number(-1, 1)}, float64(number(0, 4))/2
		if aspect > 0 {
			r = withAspect(r, size, aspect)
		}
		got := held.drag(r, image.Pt(number(-400, 400), number(-400, 400)), size, aspect)
		if got.Empty() || kept(withRect(filters.Crop(0, 0, 0, 0), got), size) != got {
			t.Fatalf("%v is no crop of %v", got, size)
		}
		if aspect > 0 && math.Abs(float64(got.Dx())-aspect*float64(got.Dy())) > 1.5 {
			t.Fatalf("%v does not have the aspect %v", got, aspect)
		}
	})
}

func TestAnAnchoredCropIsShownAndDragged(t *testing.T) {
	size, f := image.Pt(300, 200), filters.Crop(0, 0, 0, 0).With("x", "10%").With("anchor", filters.Right).With("aspect", "1:1")
	if got, want := kept(f, size), image.Rect(70, 0, 270, 200); got != want {
		t.Errorf("it is shown as %v, want %v", got, want)
	}
	if got := withRect(f, image.Rect(5, 6, 50, 20)).String(); got != "crop:x=5,y=6,width=45,height=14" {
		t.Errorf("dragged, it is %s", got)
	}
}
