package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/pixcl/pixcl/batch"
)

type compareCommand struct {
	output    pictureOutput
	tolerance int
	asJSON    bool
	reading   batch.Options
}

type comparisonJSON struct {
	Width      int   `json:"width"`
	Height     int   `json:"height"`
	Frames     int   `json:"frames"`
	WorstFrame int   `json:"worst_frame,omitempty"`
	Max        int   `json:"max"`
	Differing  int64 `json:"differing"`
	// PSNR is null for equal pictures, since JSON has no infinity.
	PSNR    *float64 `json:"psnr"`
	SSIM    float64  `json:"ssim"`
	Within  bool     `json:"within_tolerance"`
	Notices []string `json:"notices,omitempty"`
}

func newCompareCommand() *cobra.Command {
	var c compareCommand
	cmd := &cobra.Command{
		Use:   "compare A B",
		Short: "Say how far two pictures differ, and fail past a tolerance",
		Example: `  pixcl compare original.png small.jpg --tolerance 255
  pixcl compare expected.png actual.png --tolerance 2 -o differences.png`,
		Args: cobra.ExactArgs(2),
		RunE: c.run,
	}
	cmd.Flags().SortFlags = false
	addFlag(cmd, &c.tolerance, "tolerance", "N", "0", "fail if any channel differs by more than this many levels, 0 to 255, or to 65535 at depth 16", between(0, 65535))
	addDepthFlag(cmd, &c.reading.Decode.Depth, "16 compares every bit of deep files, in levels of 65535 (default 8)")
	cmd.Flags().StringVarP(&c.output.path, "output", "o", "", "draw the differences in `FILE`")
	addFramesFlag(cmd, &c.reading)
	cmd.Flags().Lookup("frames").Usage = "compare only frame or page N of each, from 1 (default: all)"
	cmd.Flags().BoolVar(&c.asJSON, "json", false, "print JSON")
	addMaxPixelsFlag(cmd, &c.reading.Decode.MaxPixels)
	return cmd
}

func (c *compareCommand) run(cmd *cobra.Command, names []string) error {
	ctx := cmd.Context()
	if names[0] == standardStream && names[1] == standardStream {
		return usagef("standard input can be only one of the pictures")
	}
	if c.tolerance > 255 && c.reading.Decode.Depth != 16 {
		return usagef("--tolerance must be from 0 to 255, except with --depth 16")
	}
	if cmd.Flags().Changed("output") {
		if err := c.output.check(names); err != nil {
			return err
		}
	}
	found, err := c.compareFiles(ctx, names)
	if err != nil {
		return err
	}
	if c.output.path != "" {
		if err := c.output.write(cmd, found.differences); err != nil {
			return err
		}
	}
	for i, notice := range found.notices {
		found.notices[i] = withDepthHint(cmd, notice)
	}
	total := found.series.Total()
	result := comparisonJSON{
		Width: found.size.X, Height: found.size.Y, Frames: found.frames, Max: total.Max, Differing: total.Differing,
		SSIM: total.SSIM, Within: total.Max <= c.tolerance, Notices: found.notices,
	}
	if total.Max > 0 {
		result.PSNR = &total.PSNR
		if found.frames > 1 {
			result.WorstFrame = found.worstFrame
		}
	}
	if err := c.print(cmd, result, found.pixels); err != nil || result.Within {
		return err
	}
	return fmt.Errorf("the pictures differ by up to %d, and --tolerance is %d", total.Max, c.tolerance)
}

func (c *compareCommand) print(cmd *cobra.Command, r comparisonJSON, pixels int64) error {
	if c.asJSON {
		return printJSON(cmd, r)
	}
	for _, notice := range r.Notices {
		warn(cmd, "%s", notice)
	}
	psnr := "infinite"
	if r.PSNR != nil {
		psnr = fmt.Sprintf("%.2f dB", *r.PSNR)
	}
	var frames string
	if r.Frames > 1 {
		frames = fmt.Sprintf("frames     %d%s\n", r.Frames, unlessZero(", of which number %d differs most", r.WorstFrame))
	}
	_, err := fmt.Fprintf(cmd.OutOrStdout(), "max        %d\npsnr       %s\nssim       %.6f\ndiffering  %d of %d pixels\n%s",
		r.Max, psnr, r.SSIM, r.Differing, pixels, frames)
	return err
}
