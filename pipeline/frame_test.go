package pipeline_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/draw"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/frame"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/op/sample"
	"github.com/pixcl/pixcl/pipeline"
)

func newFrame(t testing.TB, layout frame.Layout, size image.Point) *frame.Frame {
	t.Helper()
	f, err := frame.New(frame.Format{Layout: layout, Matrix: frame.BT709, Range: frame.Limited}, size)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func asFrame(t testing.TB, layout frame.Layout, img image.Image) *frame.Frame {
	t.Helper()
	f := newFrame(t, layout, img.Bounds().Size())
	if err := pipeline.New().RunFrame(t.Context(), f, img); err != nil {
		t.Fatal(err)
	}
	return f
}

func bytesOf(f *frame.Frame) (all []byte) {
	for _, p := range f.Planes() {
		all = append(all, p.Pix...)
	}
	return all
}

// plain hides what an image is.
type plain struct{ image.Image }

// gathered takes a streamed picture.
type gathered struct{ *image.NRGBA }

func (g *gathered) Begin(size image.Point, _ bool) error {
	g.NRGBA = image.NewNRGBA(image.Rectangle{Max: size})
	return nil
}

func (g *gathered) WriteRows(src *image.NRGBA) error {
	draw.Draw((*image.RGBA)(g.NRGBA), src.Rect, (*image.RGBA)(src), src.Rect.Min, draw.Src)
	return nil
}

func TestAFrameIsFilteredAsItsPixelsAre(t *testing.T) {
	const deep = "gamma:2 blur:1 trim gamma:0.5"
	for _, chain := range []string{
		deep, "", "blur:2 sobel", "equalize", "trim resize:width=45", "rotate:90 round-corners", "crop:41x27+3+5", "canny", "dither",
	} {
		p := chainFrom(t, chain)
		if chain == deep {
			p = p.WithDepth(16)
		}
		for layout := frame.I420; layout <= frame.PremultipliedRGBA; layout++ {
			src := asFrame(t, layout, framed(lime))
			want, streamed := mustRun(t, p, plain{src}), new(gathered)
			if err := p.RunTo(t.Context(), streamed, src, pipeline.StripBytes(4<<10)); err != nil {
				t.Fatal(err)
			}
			if differ(mustRun(t, p, src, pipeline.Verify()), want) || differ(streamed.NRGBA, want) {
				t.Errorf("%q differs from %v", chain, layout)
			}
			dst := newFrame(t, layout, want.Rect.Size())
			if err := p.RunFrame(t.Context(), dst, src, pipeline.Verify()); err != nil || !bytes.Equal(bytesOf(dst), bytesOf(asFrame(t, layout, want))) {
				t.Errorf("%q differs into %v: %v", chain, layout, err)
			}
		}
	}
}

func TestALayoutWithoutAlphaGetsThePictureOverBlack(t *testing.T) {
	src := noise(40, 30, sample.Noisy)
	over := image.NewRGBA(src.Rect)
	copy(over.Pix, bytesOf(asFrame(t, frame.PremultipliedRGBA, src)))
	for i := 3; i < len(over.Pix); i += 4 {
		over.Pix[i] = 255
	}
	if !bytes.Equal(bytesOf(asFrame(t, frame.NV12, src)), bytesOf(asFrame(t, frame.NV12, over))) {
		t.Error("the frames differ")
	}
}

func TestYCbCrHasTheStandardLibrarysPixels(t *testing.T) {
	for ratio := image.YCbCrSubsampleRatio444; ratio <= image.YCbCrSubsampleRatio410; ratio++ {
		whole := image.NewYCbCr(image.Rect(-5, -3, 90, 11), ratio)
		for _, plane := range [][]byte{whole.Y, whole.Cb, whole.Cr} {
			_, _ = rand.NewChaCha8([32]byte{byte(len(plane)), plane[0]}).Read(plane)
			whole.Cr[0]++
		}
		for _, part := range []image.Rectangle{whole.Rect, image.Rect(0, 0, 90, 11), image.Rect(3, -3, 88, 8), image.Rect(7, 1, 8, 4)} {
			src, want := whole.SubImage(part), image.NewRGBA(part.Sub(part.Min))
			if draw.Draw(want, want.Rect, src, part.Min, draw.Src); differ(mustRun(t, pipeline.New(), src), (*image.NRGBA)(want)) {
				t.Errorf("%v of %v differs", part, ratio)
			}
		}
	}
}

func TestBadDestinationsAreRefused(t *testing.T) {
	size := image.Pt(8, 8)
	src := newFrame(t, frame.NV21, size)
	inChroma, err := frame.Wrap(frame.Format{Layout: frame.Gray}, image.Pt(4, 4), src.Planes()[1].Pix[16:], 0)
	if err != nil {
		t.Fatal(err)
	}
	released, release, err := pipeline.NewFrame(t.Context(), src.Format(), size)
	if err != nil {
		t.Fatal(err)
	}
	release()
	p := chainFrom(t, "resize:width=4")
	_, into := p.Run(t.Context(), src, pipeline.Into(&image.NRGBA{Pix: src.Planes()[0].Pix, Stride: 16, Rect: inChroma.Bounds()}))
	for _, c := range []struct {
		want string
		err  error
	}{
		{"is 8x8, but the result is 4x4", p.RunFrame(t.Context(), newFrame(t, frame.I420, size), src)},
		{"shares memory", pipeline.New().RunFrame(t.Context(), src, src)},
		{"shares memory", p.RunFrame(t.Context(), inChroma, src)},
		{"shares memory", into},
		{"released", p.RunFrame(t.Context(), released, src)},
		{"not as package frame made it", p.RunFrame(t.Context(), nil, src)},
		{"the source is empty", p.RunFrame(t.Context(), inChroma, released)},
		{"neither Into nor Region", p.RunFrame(t.Context(), inChroma, src, pipeline.Region(inChroma.Bounds()))},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.want) {
			t.Errorf("got %v, want %q", c.err, c.want)
		}
	}
}

// spoilsChroma gets one byte wrong.
type spoilsChroma struct{ *cpubackend.Device }

func (d spoilsChroma) Run(ctx context.Context, job op.Job) error {
	defer func() { job.DstChroma[1].From(3, 2)[0]++ }()
	return d.Device.Run(ctx, job)
}

func TestVerifyingLooksAtChroma(t *testing.T) {
	src, device := noise(9, 7, sample.Opaque), spoilsChroma{cpubackend.New(cpubackend.Options{})}
	err := pipeline.New().RunFrame(t.Context(), newFrame(t, frame.I420, src.Rect.Size()), src, pipeline.On(device), pipeline.Verify())
	if !errors.Is(err, pipeline.ErrWrongPixels) || !strings.Contains(err.Error(), "(3,2) of plane 2") {
		t.Errorf("got %v", err)
	}
}

// The least of several runs counts, since pools may drop what they hold.
func TestAWarmFrameAllocatesNoPicture(t *testing.T) {
	size, least := image.Pt(1280, 720), uint64(1<<62)
	src, dst, p := newFrame(t, frame.NV21, size), newFrame(t, frame.I420, size), chainFrom(t, "sharpen vignette")
	device := pipeline.On(cpubackend.New(cpubackend.Options{Workers: 1}))
	for range 8 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		if err := p.RunFrame(t.Context(), dst, src, device); err != nil {
			t.Fatal(err)
		}
		runtime.ReadMemStats(&after)
		least = min(least, after.TotalAlloc-before.TotalAlloc)
	}
	if least > 16<<10 {
		t.Errorf("it allocates %d bytes", least)
	}
}
