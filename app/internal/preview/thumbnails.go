package preview

import (
	"context"
	"image"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

// Reduced returns a copy of img for the screen, with no side over the given one.
func Reduced(ctx context.Context, img *image.NRGBA, meta imageio.Metadata, side int) (*image.RGBA, error) {
	small, err := pipeline.New(filters.Resize(side, side).With("enlarge", false)).Run(ctx, img)
	if err != nil {
		return nil, err
	}
	return forScreen(small, meta, chequerSide), nil
}
