package editor_test

import (
	"image/color"
	"math"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/mobile"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/apptest"
	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/kit"
)

func TestZoomPanAndPinch(t *testing.T) {
	r := apptest.New(t, apptest.Phone)
	v := r.Editor.Viewer
	fit := v.Zoom()
	touch := func(id int, x float32) *mobile.TouchEvent {
		return &mobile.TouchEvent{ID: id, PointEvent: fyne.PointEvent{Position: fyne.NewPos(x, 120)}}
	}
	v.TouchDown(touch(0, 150))
	v.TouchDown(touch(1, 210))
	v.TouchMoved(touch(1, 270))
	v.TouchMoved(touch(0, 90))
	v.DragEnd()
	if got := v.Zoom() / fit; math.Abs(got-3) > 0.01 {
		t.Errorf("fingers three times as far apart zoomed by %v", got)
	}

	before := v.Placed()
	r.Drag(v, 0.5, 0.5, 0.6, 0.5)
	if moved := v.Placed().Origin.X - before.Origin.X; moved != 36 {
		t.Errorf("a drag of 36 moved the picture by %v", moved)
	}
	v.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(0, -10)})
	if v.Placed().Scale >= before.Scale {
		t.Error("the wheel did not zoom out")
	}
	for _, want := range []float64{fit, 1} {
		if v.DoubleTapped(&fyne.PointEvent{}); v.Zoom() != want {
			t.Errorf("a double tap zoomed to %v, want %v", v.Zoom(), want)
		}
	}
}

func TestTheSplitShowsBeforeAndAfter(t *testing.T) {
	r := apptest.New(t, apptest.Phone)
	r.AddFilter("invert")
	r.More("Before and after")
	v := r.Editor.Viewer
	r.Await(func() bool { return v.Before.Settled })
	sky := r.Find(v).Point(0.4, 0.3)
	blueness := func() uint32 {
		_, _, blue, _ := r.Window.Canvas().Capture().At(int(sky.X), int(sky.Y)).RGBA()
		return blue >> 8
	}
	before := blueness()
	r.Drag(v, 0.5, 0.5, 0.1, 0.5)
	if sum := before + blueness(); sum < 245 || sum > 265 || before == blueness() {
		t.Errorf("blue is %d before and %d after inverting", before, blueness())
	}
}

func TestHoldingThePictureShowsTheOriginal(t *testing.T) {
	r := apptest.New(t, apptest.Phone)
	v := r.Editor.Viewer
	sky := r.Find(v).Point(0.4, 0.3)
	shown := func() color.Color { return r.Window.Canvas().Capture().At(int(sky.X), int(sky.Y)) }
	original := shown()
	r.AddFilter("invert")
	edited := shown()

	finger := &mobile.TouchEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(100, 100)}}
	v.TouchDown(finger)
	r.Await(v.WantsOriginal)
	v.Dragged(&fyne.DragEvent{PointEvent: finger.PointEvent, Dragged: fyne.NewDelta(5, 0)}) // a tremble
	r.Settle()
	r.ExpectText("Original")
	if held := shown(); held != original || held == edited {
		t.Errorf("held, it shows %v; the original has %v and the edit %v", held, original, edited)
	}
	if v.DragEnd(); shown() != edited {
		t.Errorf("let go, it shows %v", shown())
	}
}

func TestNothingCoversAHandle(t *testing.T) {
	apptest.SkipIfShort(t)
	for _, size := range []fyne.Size{apptest.Phone, {Width: 640, Height: 360}} {
		r := apptest.New(t, size)
		r.Tap("Crop")
		r.Window.Toast("Saved")
		v := r.Editor.Viewer
		viewer, placed := r.Find(v), v.Placed()
		from := viewer.At.Add(placed.Origin).SubtractXY(12, 12)
		to := viewer.At.Add(placed.ToCanvas(host.Point{X: 600, Y: 400})).AddXY(12, 12)
		if end := viewer.Point(1, 1); from.X < viewer.At.X || from.Y < viewer.At.Y || to.X > end.X || to.Y > end.Y {
			t.Errorf("at %v the handles reach from %v to %v, past the viewer", size, from, to)
		}
		for _, p := range r.Visible() {
			switch p.CanvasObject.(type) {
			case *kit.Histogram, *kit.Text, *kit.Button, *kit.Pressable:
				if end := p.Point(1, 1); p.At.X < to.X && p.At.Y < to.Y && end.X > from.X && end.Y > from.Y {
					t.Errorf("at %v a %T lies on the picture", size, p.CanvasObject)
				}
			}
		}
	}
}

func TestAStrokeFromOutsideThePictureStartsAtNoEarlierTouch(t *testing.T) {
	r := apptest.New(t, apptest.Phone)
	v := r.Editor.Viewer
	r.Tap("Local", "Brush")
	r.Drag(v, 0.5, 0.7, 0.6, 0.5)
	want := r.Doc.Chain()[0].Filter.String()
	r.Tap(theme.ContentUndoIcon())
	finger := &mobile.TouchEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(50, 120)}}
	v.TouchDown(finger)
	v.TouchUp(finger)
	r.Drag(v, 0.5, 0.7, 0.6, 0.5)
	r.ExpectChain(want)
}

func TestAFlickThatStillCoastsLeavesTheNextStrokeAlone(t *testing.T) {
	r := apptest.New(t, apptest.Phone)
	v := r.Editor.Viewer
	r.Tap("Local", "Brush")
	at := func(x, y float32) fyne.PointEvent { return fyne.PointEvent{Position: fyne.NewPos(x, y)} }
	paint := func(coasting bool) string {
		v.TouchDown(&mobile.TouchEvent{PointEvent: at(50, 120)})
		flick := &fyne.DragEvent{PointEvent: at(300, 120), Dragged: fyne.NewDelta(250, 0)}
		if v.Dragged(flick); !coasting {
			v.DragEnd()
		}
		if v.TouchDown(&mobile.TouchEvent{PointEvent: at(50, 250)}); coasting {
			v.Dragged(flick)
		}
		if v.Dragged(&fyne.DragEvent{PointEvent: at(100, 250), Dragged: fyne.NewDelta(50, 0)}); coasting {
			v.DragEnd()
		}
		v.Dragged(&fyne.DragEvent{PointEvent: at(150, 250), Dragged: fyne.NewDelta(50, 0)})
		v.DragEnd()
		defer r.Tap(theme.ContentUndoIcon(), theme.ContentUndoIcon())
		return r.Doc.Chain()[0].Filter.String()
	}
	if want, got := paint(false), paint(true); got != want {
		t.Errorf("it painted %s, want %s", got, want)
	}
}
