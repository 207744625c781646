package kit

import (
	"image/color"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"
)

type forFingers struct{ fyne.Theme }

func (f forFingers) Size(name fyne.ThemeSizeName) float32 {
	if name == theme.SizeNameInnerPadding {
		return 12
	}
	return f.Theme.Size(name)
}

func phoneWith(t *testing.T, content func() fyne.CanvasObject) *Window {
	test.NewTempApp(t).Settings().SetTheme(forFingers{theme.DefaultTheme()})
	w := NewWindow(t.Context(), test.NewTempWindow(t, content()), true, func(f func()) { f() })
	w.Canvas().SetOnTypedKey(func(key *fyne.KeyEvent) { w.DialogKey(key) })
	w.SetPadded(false)
	w.Resize(fyne.NewSize(220, 100))
	return w
}

func swipe(s *Slider, from fyne.Position, dx, dy float32) {
	s.Press(from)
	s.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: from.AddXY(dx, dy)}, Dragged: fyne.NewDelta(dx, dy)})
	s.DragEnd()
}

func TestASliderByFingerAndByKeys(t *testing.T) {
	var s *Slider
	var list Scroller
	var got float64
	gestures := 0
	w := phoneWith(t, func() fyne.CanvasObject {
		s = NewSlider("Contrast", -100, 100, 1, func(v float64) { got = v }, func() { gestures++ })
		list = NewScroller(Column(0, s, NewDrawing(fyne.NewSize(0, 100), func(*Pen, fyne.Size) {})))
		return list.Container
	})
	key := func(name fyne.KeyName) { w.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: name}) }
	typed := func(text string) {
		w.Canvas().Focus(s)
		for _, r := range text {
			w.Canvas().Focused().TypedRune(r)
		}
		key(fyne.KeyReturn)
	}
	for i, step := range []struct {
		do   func()
		want float64
	}{
		{func() { swipe(s, fyne.NewPos(30, 30), 40, 5) }, 40},
		{func() { swipe(s, fyne.NewPos(30, 30), 400, 5) }, 100},
		{func() { test.DoubleTap(s) }, 0},
		{func() { w.Canvas().Focus(s); key(fyne.KeyLeft) }, -1},
		{func() { typed("-35") }, -35},
	} {
		if step.do(); got != step.want || gestures != i+1 {
			t.Fatalf("step %d gives %v after %d gestures, want %v", i, got, gestures, step.want)
		}
	}
	if swipe(s, fyne.NewPos(30, 30), 5, -90); got != -35 || list.Scroll.Offset.Y != 44 {
		t.Errorf("a swipe upwards gives %v, and scrolls by %v", got, list.Scroll.Offset.Y)
	}
	if test.TapAt(s, fyne.NewPos(150, 35)); got != -35 {
		t.Errorf("a finger's tap moves it to %v", got)
	}
	if typed("500"); got != -35 || w.Canvas().Overlays().Top() == nil {
		t.Errorf("a value past the end gives %v, or no message", got)
	}
}

func TestAFlickThatStillCoastsMovesNoSlider(t *testing.T) {
	var s *Slider
	phoneWith(t, func() fyne.CanvasObject {
		s = NewSlider("Contrast", -100, 100, 1, func(float64) {}, nil)
		return s
	})
	s.Press(fyne.NewPos(30, 30))
	flick := &fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(70, 30)}, Dragged: fyne.NewDelta(40, 0)}
	s.Dragged(flick)
	s.Press(fyne.NewPos(30, 30))
	if s.Dragged(flick); s.Value() != 40 {
		t.Errorf("a drag of 40 gave %v", s.Value())
	}
}

func TestTheDialTurnsInTenths(t *testing.T) {
	var dial *Slider
	var got float64
	phoneWith(t, func() fyne.CanvasObject {
		dial = NewDial("Straighten", func(v float64) { got = v }, nil)
		return dial
	})
	if swipe(dial, fyne.NewPos(100, 30), -21, 0); got != 2.3 {
		t.Errorf("the dial is at %v", got)
	}
}

func TestThePickersSlidersKeepAColour(t *testing.T) {
	for _, rgb := range commonColours {
		if c := (color.NRGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff}); HSV(hsvOf(c)) != c {
			t.Errorf("%v comes back as %v", c, HSV(hsvOf(c)))
		}
	}
}
