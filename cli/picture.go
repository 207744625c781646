package cli

import (
	"context"
	"fmt"
	"image"

	"github.com/spf13/cobra"

	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/batch"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/base/detach"
	"github.com/pixcl/pixcl/internal/base/display"
)

// pictureFlags choose between a file and the sample picture.
type pictureFlags struct {
	file      string
	size      image.Point
	maxPixels int64
}

func (p *pictureFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&p.file, "image", "", "use the picture in `FILE`")
	addFlag(cmd, &p.size, "size", "WxH", "6000x4000", "use the sample picture at this size", parseSize)
	addMaxPixelsFlag(cmd, &p.maxPixels)
}

func (p *pictureFlags) decoding() imageio.DecodeOptions {
	return imageio.DecodeOptions{MaxPixels: p.maxPixels}
}

func (p *pictureFlags) checkUsage(cmd *cobra.Command) error {
	if p.file != "" && cmd.Flags().Changed("size") {
		return usagef("give --image or --size, not both")
	}
	if p.file == "" && int64(p.size.X)*int64(p.size.Y) > p.maxPixels {
		return usageError{fmt.Errorf("%dx%d: %w; the limit is %d", p.size.X, p.size.Y, imageio.ErrTooLarge, p.maxPixels)}
	}
	return nil
}

// load returns the picture, with Pixels64 if it is deep and the depth allows that.
func (p *pictureFlags) load(cmd *cobra.Command, depth int) (*imageio.Picture, error) {
	picture, err := detach.Call(cmd.Context(), func() (*imageio.Picture, error) {
		if p.file == "" {
			return &imageio.Picture{Pixels: assets.Sample(p.size.X, p.size.Y)}, nil
		}
		decoding := p.decoding()
		decoding.Depth = depth
		return imageio.ReadFile(cmd.Context(), p.file, decoding)
	})
	if err != nil {
		return nil, err
	}
	for _, notice := range picture.Notices {
		if hinted := withDepthHint(cmd, notice); hinted != notice {
			warn(cmd, "%s: %s", display.Path(p.file), hinted)
		}
	}
	return picture, nil
}

// describe returns the picture's size, and why reading holds it whole, if that is so.
func (p *pictureFlags) describe(ctx context.Context) (size image.Point, held string, err error) {
	if p.file == "" {
		return p.size, "", nil
	}
	file, err := detach.Call(ctx, batch.File(p.file).Open)
	if err != nil {
		return size, "", display.InFile(p.file, err)
	}
	defer file.Close() //nolint:errcheck // only read
	source, err := imageio.Open(ctx, file, p.decoding())
	if err != nil {
		return size, "", display.InFile(p.file, err)
	}
	return source.Size, source.Holds(), nil
}
