package pipeline_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"log"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

// Frames go to a graphics card and back with no copy on the host. Here the device is the CPU.
func ExampleNewPicture() {
	ctx, on := context.Background(), pipeline.On(nil)
	src, err := pipeline.NewPicture(ctx, image.Pt(63, 48), on)
	if err != nil {
		log.Fatal(err)
	}
	defer src.Close()
	dst, err := pipeline.NewPicture(ctx, image.Pt(63, 48), on)
	if err != nil {
		log.Fatal(err)
	}
	defer dst.Close()

	err = src.Use(func(img *image.NRGBA) error { // or src.Use(reader.ReadRows), to decode into it
		img.Set(62, 47, color.Gray{Y: 55})
		return nil
	})
	if err == nil {
		err = pipeline.New(filters.Invert()).RunInto(ctx, dst, src, on)
	}
	fmt.Println(dst.At(62, 47), err)
	// Output: {200 200 200 255} <nil>
}

// A slider's runs upload the picture once.
func ExampleKeep() {
	photo := image.NewNRGBA(image.Rect(10, 10, 74, 58))
	photo.Set(10, 10, color.Gray{Y: 100})
	kept, release := pipeline.Keep(photo)
	defer release()
	for _, gamma := range []float64{1, 2} {
		out, err := pipeline.New(filters.Gamma(gamma)).Run(context.Background(), kept)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(out.At(0, 0))
	}
	// Output:
	// {100 100 100 255}
	// {160 160 160 255}
}

func TestMisusedPicturesAreRefused(t *testing.T) {
	ctx, p, img := t.Context(), pipeline.New(), image.NewNRGBA(image.Rect(0, 0, 5, 4))
	if _, err := pipeline.NewPicture(ctx, image.Pt(5, 4), pipeline.MaxPixels(19)); !errors.Is(err, pipeline.ErrTooLarge) {
		t.Errorf("over the limit: %v", err)
	}
	_, empty := pipeline.NewPicture(ctx, image.Pt(-5, 4))
	open, _ := pipeline.NewPicture(ctx, img.Rect.Size())
	closed, _ := pipeline.NewPicture(ctx, img.Rect.Size())
	closed.Close()
	closed.Close()
	runKept := func(src *image.NRGBA) error {
		kept, release := pipeline.Keep(src)
		defer release()
		_, err := p.Run(ctx, kept, pipeline.Into(img))
		return err
	}
	for _, c := range []struct {
		err  error
		want string
	}{
		{empty, "is empty"},
		{runKept(img), "shares memory"},
		{runKept(&image.NRGBA{Rect: img.Rect}), "cannot hold"},
		{runKept(nil), "the source is nil"},
		{p.RunInto(ctx, open, open), "shares memory"},
		{p.RunInto(ctx, open, image.NewGray(image.Rect(0, 0, 4, 4))), "the destination is 5x4"},
		{p.RunInto(ctx, open, img, pipeline.Into(img)), "Into"},
		{p.RunInto(ctx, nil, img), "must be a Picture"},
		{p.RunInto(ctx, closed, img), "the destination: the picture is closed"},
		{p.RunInto(ctx, open, closed), "the source: the picture is closed"},
		{closed.Use(nil), "closed"},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.want) {
			t.Errorf("got %v, want %q", c.err, c.want)
		}
	}
}

// whitened shows other pixels than those of the picture that it embeds.
type whitened struct{ *pipeline.Picture }

func (whitened) At(int, int) color.Color { return color.White }

func TestAnImageThatEmbedsAPictureIsAskedForItsPixels(t *testing.T) {
	picture, _ := pipeline.NewPicture(t.Context(), image.Pt(5, 4))
	defer picture.Close()
	out, err := pipeline.New().Run(t.Context(), whitened{picture})
	if err != nil || out.NRGBAAt(4, 3) != (color.NRGBA{255, 255, 255, 255}) {
		t.Errorf("got %v, %v", out, err)
	}
}
