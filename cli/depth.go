package cli

import (
	"context"
	"errors"
	"image"
	"io"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

// addDepthFlag leaves depth zero unless the flag is given.
func addDepthFlag(cmd *cobra.Command, depth *int, usage string) {
	addFlag(cmd, depth, "depth", "8|16", "", usage, func(text string) (int, error) {
		if text != "8" && text != "16" {
			return 0, errors.New("it must be 8 or 16, which also serves files of 10 and 12 bits")
		}
		return strconv.Atoi(text)
	}, "8", "16")
}

// withDepthHint names the flag where it would have helped.
func withDepthHint(cmd *cobra.Command, notice string) string {
	if strings.HasSuffix(notice, "samples were rounded to 8 bits") && !cmd.Flags().Changed("depth") {
		return notice + "; --depth 16 reads them whole"
	}
	return notice
}

// shallowNotice ends the notice of a filter that has no deep form, as package batch words it.
const shallowNotice = " runs at 8 bits"

// setImageDecoder has the pictures that filters name read with opts. Its result tells whether
// one of them has lost bits.
func setImageDecoder(ctx context.Context, opts imageio.DecodeOptions) (rounded *atomic.Bool) {
	rounded = new(atomic.Bool)
	filters.SetImageDecoder(func(r io.Reader) (image.Image, error) {
		source, err := imageio.Open(ctx, r, opts)
		if err != nil {
			return nil, err
		}
		if source.Depth() > 8 && !source.Deep() {
			rounded.Store(true)
		}
		picture, err := source.Picture()
		if err != nil {
			return nil, err
		}
		return picture.Image(), nil
	})
	return rounded
}

func warnOfShallow(cmd *cobra.Command, chain *pipeline.Pipeline) {
	for _, name := range chain.Shallow() {
		warn(cmd, "%s", name+shallowNotice)
	}
}
