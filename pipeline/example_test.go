package pipeline_test

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"log"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/frame"
	"github.com/pixcl/pixcl/pipeline"
)

func Example() {
	img := image.NewGray(image.Rect(0, 0, 8, 1))
	for x := 4; x < 8; x++ {
		img.SetGray(x, 0, color.Gray{Y: 50})
	}

	out, err := pipeline.New(filters.Invert(), filters.Sobel()).Run(context.Background(), img)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(out.At(0, 0), out.At(4, 0))
	// Output: {0 0 0 255} {200 200 200 255}
}

// Frames of one size can share a destination, so that a warm run allocates next
// to nothing.
func ExampleInto() {
	p := pipeline.New(filters.Blur(2))
	var out *image.NRGBA
	for _, level := range []uint8{10, 20} {
		frame := image.NewPaletted(image.Rect(0, 0, 64, 48), color.Palette{color.Gray{Y: level}})
		var err error
		if out, err = p.Run(context.Background(), frame, pipeline.Into(out)); err != nil {
			log.Fatal(err)
		}
		fmt.Println(out.At(0, 0))
	}
	// Output:
	// {10 10 10 255}
	// {20 20 20 255}
}

// A camera's frame is filtered where it lies, into memory of any layout.
func ExamplePipeline_RunFrame() {
	size, nv21 := image.Pt(2, 2), []byte{16, 235, 235, 16, 128, 128}
	src, err := frame.Wrap(frame.Format{Layout: frame.NV21, Range: frame.Limited}, size, nv21, 0)
	if err != nil {
		log.Fatal(err)
	}
	dst, err := frame.New(frame.Format{Layout: frame.Gray}, size)
	if err != nil {
		log.Fatal(err)
	}
	if err := pipeline.New(filters.Invert()).RunFrame(context.Background(), dst, src); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d\n", dst.Planes()[0].Pix)
	// Output: [255 0 0 255]
}
