package preview

import (
	"image"
	"math"
	"testing"
)

var (
	photo = image.Pt(6000, 4000)
	port  = View{Port: image.Pt(900, 800), Density: 1}
)

func TestFitCentresAndDoesNotEnlarge(t *testing.T) {
	if got, want := port.Place(photo), (Placement{0.15, Vec{0, 100}}); got != want {
		t.Errorf("a photo is at %v, want %v", got, want)
	}
	if got, want := port.Place(image.Pt(100, 100)), (Placement{1, Vec{400, 350}}); got != want {
		t.Errorf("a small picture is at %v, want %v", got, want)
	}
}

func TestZoomKeepsThePointUnderThePointer(t *testing.T) {
	pointer := Vec{300, 450}
	want := port.Place(photo).ToPicture(pointer)
	for _, scale := range []float64{0.4, 1, 7} {
		got := port.ZoomedTo(scale, pointer, photo).Place(photo).ToPort(want)
		if math.Hypot(got.X-pointer.X, got.Y-pointer.Y) > 1 {
			t.Errorf("at %v the point moved to %v", scale, got)
		}
	}
}

func TestZoomAndPanHaveEnds(t *testing.T) {
	actual := port.ZoomedTo(1, Vec{}, photo)
	if got := actual.ZoomedTo(0.01, Vec{}, photo); got != port {
		t.Errorf("zooming far out gives %+v", got)
	}
	if got := actual.ZoomedTo(1000, Vec{}, photo).Zoom; got != MaxZoom {
		t.Errorf("zooming far in gives %v", got)
	}
	corner := actual.Panned(Vec{-1e6, -1e6}, photo)
	if got, want := corner.Visible(photo), image.Rect(5100, 3200, 6000, 4000); got != want {
		t.Errorf("panning far shows %v, want %v", got, want)
	}
	if got, want := corner.Panned(Vec{10, 0}, photo).Visible(photo), image.Rect(5090, 3200, 5990, 4000); got != want {
		t.Errorf("panning back shows %v, want %v", got, want)
	}
}
