package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pixcl/pixcl/devices"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

type explainCommand struct {
	chain   chainFlags
	picture pictureFlags
	device  string
	output  imageio.EncodeOptions
}

func newExplainCommand() *cobra.Command {
	var e explainCommand
	cmd := &cobra.Command{
		Use:     "explain -f FILTER...",
		Short:   "Show a chain's plan, the kernels that run it, why auto picks its device, and how it streams",
		Example: "  pixcl explain -f invert -f blur:2 -f sobel --device opencl",
		Args:    cobra.NoArgs,
		RunE:    e.run,
	}
	cmd.Flags().SortFlags = false
	e.chain.add(cmd)
	addDeviceFlag(cmd, &e.device)
	e.picture.add(cmd)
	addFlag(cmd, &e.output.Format, "format", "FORMAT", "", "say also how this format is written", parseOutputFormat, writableFormats()...)
	cmd.Flags().BoolVar(&e.output.Progressive, "progressive", false, "with --format, as in apply")
	cmd.Flags().BoolVar(&e.output.Optimize, "optimize", false, "with --format, as in apply")
	addFlag(cmd, &e.output.MaxBytes, "max-bytes", "SIZE", "", "with --format, as in apply", parseByteCount)
	return cmd
}

func (e *explainCommand) run(cmd *cobra.Command, _ []string) error {
	ctx := cmd.Context()
	if err := e.picture.checkUsage(cmd); err != nil {
		return err
	}
	chain, err := e.chain.load(ctx, e.picture.decoding())
	if err != nil {
		return err
	}
	if len(chain.Filters()) == 0 && e.picture.file == "" && e.output.Format == "" {
		return usagef("name the filters to explain, with -f, --recipe or --kernel")
	}
	warnOfShallow(cmd, chain)
	size, held, err := e.picture.describe(ctx)
	if err != nil {
		return err
	}
	device, err := devices.Open(ctx, e.device, fallbackWarning(cmd))
	if err != nil {
		return err
	}
	defer device.Close() //nolint:errcheck // it has done no work
	options := []pipeline.Option{pipeline.On(device), pipeline.MaxPixels(e.picture.maxPixels)}
	text, err := chain.Explain(size, options...)
	if err != nil {
		return err
	}
	streaming, err := chain.Streaming(size, held != "", options...)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%sFrom file to file:\n    %s\n", text, strings.Join(e.describe(streaming, held), "\n    "))
	return err
}

func (e *explainCommand) describe(streaming pipeline.Streaming, inputHeld string) (lines []string) {
	if inputHeld != "" {
		lines = append(lines, "the input is held, since "+inputHeld)
	}
	lines = append(lines, streaming.Holds...)
	if e.output.Format != "" {
		if why := e.output.Holds(); why != "" {
			lines = append(lines, "the output is held, since "+why)
		}
	}
	if len(lines) == 0 {
		lines = append(lines, "it streams, and no picture is held")
	}
	return append(lines, fmt.Sprintf("strips of %d rows; the filters use about %d MB", streaming.Rows, streaming.Memory/1e6+1))
}
