package pipeline_test

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"log"

	"github.com/pixcl/pixcl/filters"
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
