package frame_test

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/frame"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

func TestEachLayoutFindsItsSamples(t *testing.T) {
	r, g, b := color.YCbCrToRGB(90, 60, 200)
	want := color.NRGBA{r, g, b, 255}
	// The last pixel of 3x3 is the only one with these samples.
	for _, c := range []struct {
		layout frame.Layout
		stride int
		at     map[int]byte
		want   color.NRGBA
	}{
		{frame.I420, 0, map[int]byte{8: 90, 12: 60, 16: 200}, want},
		{frame.I420, 5, map[int]byte{12: 90, 19: 60, 25: 200}, want},
		{frame.YV12, 0, map[int]byte{8: 90, 12: 200, 16: 60}, want},
		{frame.NV12, 0, map[int]byte{8: 90, 15: 60, 16: 200}, want},
		{frame.NV21, 3, map[int]byte{8: 90, 15: 200, 16: 60}, want},
		{frame.NV21, 8, map[int]byte{18: 90, 34: 200, 35: 60}, want},
		{frame.I422, 0, map[int]byte{8: 90, 14: 60, 20: 200}, want},
		{frame.I444, 0, map[int]byte{8: 90, 17: 60, 26: 200}, want},
		{frame.Gray, 4, map[int]byte{10: 90}, color.NRGBA{90, 90, 90, 255}},
		{frame.RGBA, 13, map[int]byte{34: 1, 35: 2, 36: 3, 37: 4}, color.NRGBA{1, 2, 3, 4}},
		{frame.BGRA, 0, map[int]byte{32: 1, 33: 2, 34: 3, 35: 4}, color.NRGBA{3, 2, 1, 4}},
		{frame.PremultipliedRGBA, 0, map[int]byte{32: 10, 33: 51, 34: 60, 35: 51}, color.NRGBA{50, 255, 255, 51}},
	} {
		var pix []byte
		for i, v := range c.at {
			pix = append(pix, make([]byte, max(i+1-len(pix), 0))...)
			pix[i] = v
		}
		format, size := frame.Format{Layout: c.layout}, image.Pt(3, 3)
		if bytes := format.Bytes(size); c.stride == 0 && bytes != len(pix) {
			t.Errorf("%v has %d bytes, want %d", c.layout, bytes, len(pix))
		}
		if _, err := frame.Wrap(format, size, pix[:len(pix)-1], c.stride); err == nil {
			t.Errorf("%v with a stride of %d does without its last byte", c.layout, c.stride)
		}
		f, err := frame.Wrap(format, size, pix, c.stride)
		if err != nil {
			t.Fatal(err)
		}
		if got := f.At(2, 2); got != c.want {
			t.Errorf("%v with a stride of %d shows %v, want %v", c.layout, c.stride, got, c.want)
		}
	}
}

func TestACamerasPlanesAreReadAsPairs(t *testing.T) {
	luma, pairs := frame.Plane{Pix: make([]byte, 16)}, []byte{1, 2, 3, 4, 0, 0, 5, 6, 7, 8}
	even, odd := frame.Plane{Pix: pairs[:9:9], Stride: 6, Step: 2}, frame.Plane{Pix: pairs[1:], Stride: 6, Step: 2}
	for crFirst, planes := range map[bool][]frame.Plane{false: {luma, even, odd}, true: {luma, odd, even}} {
		f, err := frame.WrapPlanes(frame.Format{Layout: frame.I420}, image.Pt(4, 4), planes...)
		if err != nil {
			t.Fatal(err)
		}
		stored := pixels.FrameOf(f)
		if o := stored.Decode.(op.FromYUV); !o.Paired || o.CrFirst != crFirst || !slices.Equal(stored.Chroma[0].Pix, pairs) {
			t.Errorf("got %#v and %v", o, stored.Chroma)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	size, pix, i420 := image.Pt(4, 4), make([]byte, 100), frame.Format{Layout: frame.I420}
	second := func(_ *frame.Frame, err error) error { return err }
	for want, err := range map[string]error{
		"there is no layout 0":              second(frame.New(frame.Format{}, size)),
		"there is no layout 99":             second(frame.New(frame.Format{Layout: 99}, size)),
		"there is no matrix 2":              second(frame.New(frame.Format{Layout: frame.Gray, Matrix: 2}, size)),
		"there is no range 2":               second(frame.New(frame.Format{Layout: frame.Gray, Range: 2}, size)),
		"-1x4 is empty":                     second(frame.New(i420, image.Pt(-1, 4))),
		"too large":                         second(frame.New(i420, image.Pt(1<<20, 1<<20))),
		"its stride is 3, and must be from": second(frame.Wrap(i420, size, pix, 3)),
		"its stride is -4":                  second(frame.Wrap(i420, size, pix, -4)),
		"plane 2 of a 4x4 I420 frame: it has 3 bytes, and needs 4": second(frame.Wrap(i420, size, pix[:23], 0)),
		"planes in I420 is 3, not 1":                               second(frame.WrapPlanes(i420, size, frame.Plane{Pix: pix})),
		"its step is 2, and must be 1":                             second(frame.WrapPlanes(i420, size, frame.Plane{Pix: pix, Step: 2}, frame.Plane{}, frame.Plane{})),
		"its step is -1":                                           second(frame.WrapPlanes(i420, size, frame.Plane{Pix: pix}, frame.Plane{Pix: pix, Step: -1}, frame.Plane{})),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
