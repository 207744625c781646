package batch_test

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"github.com/pixcl/pixcl/batch"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

func TestEachFileGetsThePipelineForItsSize(t *testing.T) {
	options := batch.Options{PipelineFor: func(size image.Point) *pipeline.Pipeline {
		return pipeline.New(filters.Crop(0, 0, size.X/2, size.Y/4))
	}}
	for from, want := range map[image.Point]image.Point{{40, 20}: {20, 5}, {10, 80}: {5, 20}} {
		var in, out bytes.Buffer
		if err := png.Encode(&in, image.NewGray(image.Rectangle{Max: from})); err != nil {
			t.Fatal(err)
		}
		if got, err := batch.Convert(t.Context(), &out, &in, options); err != nil || got.Size != want {
			t.Errorf("%v became %v, %v", from, got.Size, err)
		}
	}
}
