package cli

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pixcl/pixcl/batch"
)

func addFramesFlag(cmd *cobra.Command, o *batch.Options) {
	parse := func(text string) (frame int, err error) {
		if o.AllFrames = text == "all"; o.AllFrames {
			return 0, nil
		}
		if frame, err = oneTo(math.MaxInt32)(text); err != nil {
			return 0, errors.New("it must be all, or the number of one frame or page, from 1")
		}
		return frame, nil
	}
	addFlag(cmd, &o.Decode.Frame, "frames", "all|N", "", "take every frame or page, or number N, from 1 (default: the first, or all of a video)", parse, "all")
}

// noticesOf names the flag where it would have helped.
func noticesOf(made batch.Converted) []string {
	notices := slices.Clone(made.Notices)
	for i, notice := range notices {
		if made.FramesLeft > 0 && (strings.HasSuffix(notice, "animation was read") || strings.HasSuffix(notice, "pages was read")) {
			notices[i] += "; --frames all takes every one, and --frames N another"
		}
	}
	return notices
}
