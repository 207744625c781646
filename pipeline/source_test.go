package pipeline_test

import (
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/internal/engine/op/sample"
	"github.com/pixcl/pixcl/pipeline"
)

func noise(width, height int, alpha sample.Alpha) *image.NRGBA {
	return sample.Picture(rand.New(rand.NewPCG(1, 2)), image.Pt(width, height), alpha)
}

func TestEveryImageTypeConvertsToItsOwnColours(t *testing.T) {
	bounds, part := image.Rect(-7, 3, 60, 44), image.Rect(-4, 6, 37, 29)
	painted := func(dst draw.Image, alpha sample.Alpha) image.Image {
		draw.Draw(dst, bounds, noise(bounds.Dx(), bounds.Dy(), alpha), image.Point{}, draw.Src)
		return dst
	}
	images := map[string]image.Image{
		"NRGBA":       painted(image.NewNRGBA(bounds), sample.Noisy),
		"RGBA":        painted(image.NewRGBA(bounds), sample.Patches),
		"opaque RGBA": painted(image.NewRGBA(bounds), sample.Opaque),
		"NRGBA64":     painted(image.NewNRGBA64(bounds), sample.Noisy),
		"RGBA64":      painted(image.NewRGBA64(bounds), sample.Noisy),
		"Gray":        painted(image.NewGray(bounds), sample.Opaque),
		"Gray16":      painted(image.NewGray16(bounds), sample.Opaque),
		"Alpha":       painted(image.NewAlpha(bounds), sample.Noisy),
		"CMYK":        painted(image.NewCMYK(bounds), sample.Opaque),
		"Paletted":    painted(image.NewPaletted(bounds, append(palette.WebSafe[:200:200], color.NRGBA{200, 90, 30, 40})), sample.Noisy),
	}
	random := rand.NewChaCha8([32]byte{})
	for ratio := range image.YCbCrSubsampleRatio410 + 1 {
		img := image.NewNYCbCrA(bounds, ratio)
		for _, plane := range [][]uint8{img.Y, img.Cb, img.Cr, img.A} {
			_, _ = random.Read(plane)
		}
		images[ratio.String()], images[ratio.String()+" with alpha"] = &img.YCbCr, img
	}
	for name, whole := range images {
		src := whole.(interface {
			SubImage(image.Rectangle) image.Image
		}).SubImage(part)
		out, err := pipeline.New().Run(t.Context(), src)
		if err != nil || out.Rect != (image.Rectangle{Max: part.Size()}) {
			t.Fatalf("%s: %v", name, err)
		}
		for y := range part.Dy() {
			for x := range part.Dx() {
				r, g, b, a := out.At(x, y).RGBA()
				wantR, wantG, wantB, wantA := src.At(part.Min.X+x, part.Min.Y+y).RGBA()
				for _, pair := range [][2]uint32{{r, wantR}, {g, wantG}, {b, wantB}, {a, wantA}} {
					if max(pair[0], pair[1])-min(pair[0], pair[1]) > 257 {
						t.Fatalf("%s: (%d, %d) is %v, from %v", name, x, y, out.At(x, y), src.At(part.Min.X+x, part.Min.Y+y))
					}
				}
			}
		}
	}
}

func TestStraightColoursSurviveFaintAlpha(t *testing.T) {
	want := color.NRGBA{200, 91, 33, 1}
	deep := image.NewNRGBA64(image.Rect(0, 0, 1, 1))
	deep.SetNRGBA64(0, 0, color.NRGBA64{200*257 - 128, 91*257 + 128, 33 * 257, 257})
	for _, src := range []image.Image{deep, image.NewPaletted(deep.Rect, color.Palette{want})} {
		out, err := pipeline.New().Run(t.Context(), src)
		if err != nil || out.NRGBAAt(0, 0) != want {
			t.Errorf("%T: got %v, %v; want %v", src, out, err, want)
		}
	}
}

func TestBadSourcesAreErrors(t *testing.T) {
	four := image.Rect(0, 0, 4, 4)
	for _, c := range []struct {
		src  image.Image
		want string
	}{
		{nil, "is nil"},
		{(*image.NRGBA)(nil), "is nil"},
		{(*image.Gray)(nil), "bad picture"},
		{&image.NRGBA{}, "is empty"},
		{&image.NRGBA{Rect: image.Rectangle{Min: four.Max}}, "is empty"},
		{&image.NRGBA{Pix: make([]uint8, 63), Stride: 16, Rect: four}, "cannot hold 4x4"},
		{&image.RGBA{Pix: make([]uint8, 64), Stride: -16, Rect: four}, "stride of -16"},
		{&image.YCbCr{Rect: four}, "reading pixels"},
		{image.NewPaletted(four, nil), "reading pixels"},
		{image.NewUniform(color.White), "the limit is 1048576 pixels a side"},
		{&image.Gray{Rect: image.Rect(0, 0, 20000, 20000)}, "the limit is 300000000 pixels"},
	} {
		if _, err := pipeline.New(filters.Blur(1)).Run(t.Context(), c.src); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%T: got %v, want %q", c.src, err, c.want)
		}
	}
}

func TestHistogramLeavesOutTransparentPixels(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 300, 300))
	draw.Draw(img, image.Rect(0, 0, 100, 300), image.NewUniform(color.NRGBA{255, 10, 20, 255}), image.Point{}, draw.Src)
	var want pipeline.Histogram
	want.Red[255], want.Green[10], want.Blue[20], want.Luma[84] = 30000, 30000, 30000, 30000
	if got, err := pipeline.HistogramOf(t.Context(), img); err != nil || *got != want {
		t.Errorf("got %v, %v", got, err)
	}
}
