package pipeline_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/frame"
	"github.com/pixcl/pixcl/pipeline"
)

func BenchmarkFrames(b *testing.B) {
	size := image.Pt(1920, 1080)
	of := func(layout frame.Layout) *frame.Frame {
		f, err := frame.New(frame.Format{Layout: layout}, size)
		if err != nil {
			b.Fatal(err)
		}
		return f
	}
	camera, ycbcr := of(frame.NV21), image.NewYCbCr(image.Rectangle{Max: size}, image.YCbCrSubsampleRatio420)
	for _, pix := range [][]byte{camera.Planes()[0].Pix, camera.Planes()[1].Pix, ycbcr.Y, ycbcr.Cb, ycbcr.Cr} {
		_, _ = rand.NewChaCha8([32]byte{}).Read(pix)
	}
	rgba, convert := of(frame.RGBA), pipeline.New()
	if err := convert.RunFrame(b.Context(), rgba, camera); err != nil {
		b.Fatal(err)
	}
	edges := pipeline.New(filters.Grayscale(), filters.Blur(2), filters.Sobel(), filters.Threshold(64))
	grade := pipeline.New(filters.Sepia(1), filters.Sharpen(1, 1), filters.Vignette(0.5))
	for _, c := range []struct {
		name     string
		pipeline *pipeline.Pipeline
		src      image.Image
		dst      frame.Layout
	}{
		{"NV21 to RGBA", convert, camera, frame.RGBA},
		{"YCbCr to RGBA", convert, ycbcr, frame.RGBA},
		{"RGBA to NV21", convert, rgba, frame.NV21},
		{"RGBA to premultiplied", convert, rgba, frame.PremultipliedRGBA},
		{"edges/RGBA to RGBA", edges, rgba, frame.RGBA},
		{"edges/NV21 to RGBA", edges, camera, frame.RGBA},
		{"edges/NV21 to grey", edges, camera, frame.Gray},
		{"grade/RGBA to RGBA", grade, rgba, frame.RGBA},
		{"grade/NV21 to I420", grade, camera, frame.I420},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			dst := of(c.dst)
			for b.Loop() {
				if err := c.pipeline.RunFrame(b.Context(), dst, c.src); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
