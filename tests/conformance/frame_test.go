package conformance

import (
	"crypto/sha256"
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/pixcl/pixcl/frame"
	"github.com/pixcl/pixcl/pipeline"
)

func everyCoding(layout frame.Layout) (formats []frame.Format) {
	for i := range 4 {
		formats = append(formats, frame.Format{Layout: layout, Matrix: frame.Matrix(i % 2), Range: frame.Range(i / 2)})
	}
	return formats
}

func frameFrom(t *testing.T, device pipeline.Device, format frame.Format, img image.Image) *frame.Frame {
	t.Helper()
	f, err := frame.New(format, img.Bounds().Size())
	if err == nil {
		err = pipeline.New().RunFrame(t.Context(), f, img, pipeline.On(device))
	}
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// recommendation has the constants of BT.601 or BT.709, and the scale of the range.
type recommendation struct{ red, blue, black, lumas, chromas float64 }

func recommendationOf(f frame.Format) recommendation {
	r := recommendation{0.299, 0.114, 0, 1, 1}
	if f.Matrix == frame.BT709 {
		r.red, r.blue = 0.2126, 0.0722
	}
	if f.Range == frame.Limited {
		r.black, r.lumas, r.chromas = 16, 219.0/255, 224.0/255
	}
	return r
}

func (m recommendation) toRGB(y, cb, cr float64) [3]float64 {
	y, cb, cr = (y-m.black)/m.lumas, (cb-128)/m.chromas, (cr-128)/m.chromas
	r, b := y+2*(1-m.red)*cr, y+2*(1-m.blue)*cb
	return [3]float64{r, (y - m.red*r - m.blue*b) / (1 - m.red - m.blue), b}
}

func (m recommendation) toYUV(r, g, b float64) [3]float64 {
	y := m.red*r + (1-m.red-m.blue)*g + m.blue*b
	return [3]float64{m.black + m.lumas*y, 128 + m.chromas*(b-y)/(2-2*m.blue), 128 + m.chromas*(r-y)/(2-2*m.red)}
}

// mostFromFormula is half a level for rounding, and a little for the weights.
const mostFromFormula = 0.56

func expectNear(t *testing.T, format frame.Format, got uint8, want float64) {
	if math.Abs(float64(got)-min(max(want, 0), 255)) > mostFromFormula {
		t.Fatalf("%+v gave %d for %.3f", format, got, want)
	}
}

func TestFramesFollowTheRecommendations(t *testing.T) {
	// It has every pair of two values, with every 17th of the third.
	cube := image.NewNRGBA(image.Rect(0, 0, 256, 256*16))
	for i := range len(cube.Pix) / 4 {
		copy(cube.Pix[4*i:], []uint8{uint8(i >> 16 * 17), uint8(i), uint8(i >> 8), 255})
	}
	for _, format := range everyCoding(frame.I444) {
		m, f := recommendationOf(format), frameFrom(t, nil, format, cube)
		planes := f.Planes()
		for i := range planes[0].Pix {
			p := cube.Pix[4*i:]
			for c, want := range m.toYUV(float64(p[0]), float64(p[1]), float64(p[2])) {
				expectNear(t, format, planes[c].Pix[i], want)
				planes[c].Pix[i] = p[c]
			}
		}
		got := apply(t, f)
		for i := 0; i < len(cube.Pix); i += 4 {
			for c, want := range m.toRGB(float64(cube.Pix[i]), float64(cube.Pix[i+1]), float64(cube.Pix[i+2])) {
				expectNear(t, format, got.Pix[i+c], want)
			}
		}
	}
}

func TestHalvedChromaIsTheMeanOfItsBlock(t *testing.T) {
	src := fixedPicture(83, 59, true)
	for _, format := range everyCoding(frame.I420) {
		planes := frameFrom(t, nil, format, src).Planes()
		for i := range planes[1].Pix {
			var mean [3]float64
			for k := range 4 {
				p := src.NRGBAAt(min(i%42*2+k%2, 82), min(i/42*2+k/2, 58))
				mean = [3]float64{mean[0] + float64(p.R)/4, mean[1] + float64(p.G)/4, mean[2] + float64(p.B)/4}
			}
			want := recommendationOf(format).toYUV(mean[0], mean[1], mean[2])
			expectNear(t, format, planes[1].Pix[i], want[1])
			expectNear(t, format, planes[2].Pix[i], want[2])
		}
	}
}

// framePins cover each matrix and range, into a frame and out of it.
var framePins = map[frame.Layout]string{
	frame.I420:              "1b9241a81ac4d563",
	frame.YV12:              "cab0de7d897f1f5e",
	frame.NV12:              "b12bf616f54ad4e7",
	frame.NV21:              "b110c738767a5757",
	frame.I422:              "baa4d857d3500c53",
	frame.I444:              "f8ce41377a788e2d",
	frame.Gray:              "2d16f83a427982d4",
	frame.RGBA:              "521000b9a8c8d358",
	frame.BGRA:              "8b710d5a84fcd82a",
	frame.PremultipliedRGBA: "fbcd02826dbb8737",
}

func TestPinnedFrames(t *testing.T) {
	hold := func(t *testing.T, device pipeline.Device) {
		for layout, pin := range framePins {
			hash := sha256.New()
			for i, format := range everyCoding(layout) {
				f := frameFrom(t, device, format, fixedPicture(83, 59, i%3 == 0))
				for _, plane := range f.Planes() {
					hash.Write(plane.Pix)
				}
				hash.Write(applyOn(t, device, f).Pix)
			}
			if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != pin {
				t.Errorf("%v has the hash %s, pinned as %q", layout, got, pin)
			}
		}
	}
	t.Run("portable", func(t *testing.T) { hold(t, reference) })
	t.Run("vectorised", func(t *testing.T) { hold(t, nil) })
	onOpenCL(t, hold)
}
