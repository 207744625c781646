package cli

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pixcl/pixcl/batch"
	"github.com/pixcl/pixcl/imageio"
)

// addOutputFlags adds the flags that say how a picture is encoded. Those not given
// stay zero, so that the format, or a file that is replaced, decides.
func addOutputFlags(cmd *cobra.Command, o *imageio.EncodeOptions) {
	flags := cmd.Flags()
	addQualityFlag(cmd, o)
	addFlag(cmd, &o.MaxBytes, "max-bytes", "SIZE", "", "use the best quality that fits in this size, such as 500K or 1.5M", parseByteCount)
	flags.BoolVar(&o.Lossless, "lossless", false, "keep every pixel; a format that cannot is refused")
	addFlag(cmd, &o.Effort, "effort", "N", "", "1 to 9: more takes longer, for a smaller file", oneTo(9))
	addFlag(cmd, &o.Colors, "colors", "N", "", "reduce the picture to a palette of 2 to 256 colours", between(2, 256))
	flags.BoolVar(&o.Progressive, "progressive", false, "write a JPEG that sharpens as it loads")
	flags.BoolVar(&o.Optimize, "optimize", false, "fit a JPEG's codes to the picture: the same pixels in fewer bytes")
	parseChroma := func(text string) (full bool, err error) {
		full, err = either("420", "444")(text)
		o.HalfChroma = !full
		return full, err
	}
	addFlag(cmd, &o.FullChroma, "chroma", "420|444", "", "colour resolution of JPEG, AVIF, HEIC and Y4M; 444 is full, and a video keeps its own (default 420)", parseChroma, "420", "444")
	addFlag(cmd, &o.Background, "background", "COLOUR", "", "what shows through where the format has no transparency (default white)", parseColour)
}

func addQualityFlag(cmd *cobra.Command, o *imageio.EncodeOptions) {
	addShortFlag(cmd, &o.Quality, "quality", "q", "N", "", fmt.Sprintf("1 to 100; all but JPEG are lossless at 100; unset, AVIF has 60 and HEIC 50 (default %d)", imageio.DefaultQuality), oneTo(100))
}

var byteCount = regexp.MustCompile(`^(\d+\.?\d*|\.\d+) *(?:([kmg])(i?))?b?$`)

// parseByteCount takes K as 1000, so that a limit is met whichever its owner meant.
func parseByteCount(text string) (int64, error) {
	if m := byteCount.FindStringSubmatch(text); m != nil {
		base := int64(1000)
		if m[3] != "" {
			base = 1024
		}
		count, _ := new(big.Rat).SetString(m[1]) // a float would make 4.35M a byte short
		for range strings.Index(" kmg", m[2]) {
			count.Mul(count, big.NewRat(base, 1))
		}
		whole := new(big.Int).Quo(count.Num(), count.Denom())
		if whole.IsInt64() && whole.Sign() > 0 {
			return whole.Int64(), nil
		}
	}
	return 0, errors.New("it must be a size in bytes, such as 500K, 1.5M or 2MiB")
}

// checkEncoding refuses, before any work, flags that do not go with a job's format.
func checkEncoding(jobs []batch.Job, o imageio.EncodeOptions) error {
	checked := map[imageio.Format]bool{"": true, videoFormat: true}
	for _, job := range jobs {
		if o.Format = job.Format; !checked[o.Format] {
			checked[o.Format] = true
			// A missing library fails only the files that need it.
			if err := o.Validate(); err != nil && !errors.Is(err, imageio.ErrUnsupported) {
				return usageError{err}
			}
		}
	}
	return nil
}

// warnOfIneffective returns a function to call with each format that is written, which
// tells once of the flags that do nothing to it.
func warnOfIneffective(cmd *cobra.Command, o imageio.EncodeOptions) func(imageio.Format) {
	told := map[imageio.Format]bool{"": true}
	return func(format imageio.Format) {
		if o.Format = format; !told[format] {
			told[format] = true
			for _, notice := range o.Ineffective() {
				warn(cmd, "--%s", notice)
			}
		}
	}
}
