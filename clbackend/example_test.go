package clbackend_test

import (
	"context"
	"fmt"
	"image"
	"log"

	"github.com/pixcl/pixcl/clbackend"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

// Auto works with or without a driver, and gives the same pixels either way.
func ExampleDriver() {
	device := pipeline.Auto(clbackend.Driver(), func(why error) { log.Printf("%v; using the CPU", why) })
	defer func() { _ = device.Close() }()

	black := image.NewGray(image.Rect(0, 0, 64, 64))
	out, err := pipeline.New(filters.Invert()).Run(context.Background(), black, pipeline.On(device))
	if err != nil {
		log.Print(err)
		return
	}
	fmt.Println(out.NRGBAAt(0, 0))
	// Output: {255 255 255 255}
}

// A device that was asked for either does the work or fails.
func ExampleOpen() {
	ctx := context.Background()
	gpu, err := clbackend.Open(ctx)
	if err != nil {
		log.Print(err)
		return
	}
	defer func() { _ = gpu.Close() }()

	photo := image.NewGray(image.Rect(0, 0, 6000, 4000))
	if _, err := pipeline.New(filters.Blur(2)).Run(ctx, photo, pipeline.On(gpu)); err != nil {
		log.Print(err)
	}
}
