package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/pixcl/pixcl/benchmark"
	"github.com/pixcl/pixcl/devices"
)

type benchCommand struct {
	chain         chainFlags
	picture       pictureFlags
	devices       []string
	asJSON, asCSV bool
	options       benchmark.Options
}

func newBenchCommand() *cobra.Command {
	var b benchCommand
	cmd := &cobra.Command{
		Use:   "bench [-f FILTER]...",
		Short: "Time a chain on every device, and compare their pixels",
		Long: `Time a chain on every device, and compare their pixels.

The filters form one chain; with none, a standard set of chains is timed. Times
are medians of warm runs from memory to memory, with no file read or written.`,
		Example: `  pixcl bench
  pixcl bench --image photo.jpg -f invert -f blur:2 -f sobel --baseline
  pixcl bench --size 1920x1080 --device opencl --json`,
		Args: cobra.NoArgs,
		RunE: b.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	b.chain.add(cmd)
	b.picture.add(cmd)
	flags.StringSliceVar(&b.devices, "device", nil, "time only `DEVICE`: auto, cpu, opencl or opencl:N; may be repeated")
	must(cmd.RegisterFlagCompletionFunc("device", cobra.FixedCompletions(deviceNames, cobra.ShellCompDirectiveNoFileComp)))
	flags.BoolVar(&b.options.Baseline, "baseline", false, "also time disintegration/imaging, where it has the filters")
	addFlag(cmd, &b.options.Runs, "runs", "N", "", "timed runs on each device (default: up to 15, in about a second)", oneTo(100_000))
	flags.BoolVar(&b.asJSON, "json", false, "print JSON")
	flags.BoolVar(&b.asCSV, "csv", false, "print CSV")
	return cmd
}

func (b *benchCommand) checkUsage(cmd *cobra.Command) error {
	if b.asJSON && b.asCSV {
		return usagef("give --json or --csv, not both")
	}
	for _, name := range b.devices {
		if err := devices.Validate(name); err != nil {
			return usageError{err}
		}
	}
	return b.picture.checkUsage(cmd)
}

func (b *benchCommand) run(cmd *cobra.Command, _ []string) error {
	ctx, o := cmd.Context(), b.options
	if err := b.checkUsage(cmd); err != nil {
		return err
	}
	chain, err := b.chain.load(ctx, b.picture.decoding())
	if err != nil {
		return err
	}
	if o.Depth = chain.Depth(); o.Depth == 16 && o.Baseline {
		return usagef("--baseline has only 8 bits, and the depth is 16")
	}
	if warnOfShallow(cmd, chain); len(chain.Filters()) > 0 {
		o.Chains = []benchmark.Chain{chain.Filters()}
	}

	bar := showProgress(cmd)
	defer bar.remove()
	bar.set(0, "starting")
	lineup, err := benchmark.Open(ctx, b.devices, fallbackWarning(cmd))
	if err != nil {
		return err
	}
	defer lineup.Close()
	if lineup.NoOpenCL != nil {
		warn(cmd, "%v; timing only the CPU (see pixcl doctor)", lineup.NoOpenCL)
	}
	picture, err := b.picture.load(cmd, o.Depth)
	if err != nil {
		return err
	}
	o.Picture, o.Picture64 = picture.Pixels, picture.Pixels64
	o.Devices, o.MaxPixels, o.Progress = lineup.Devices, b.picture.maxPixels, bar.set
	report, err := benchmark.Run(ctx, o)
	if err != nil {
		return err
	}
	bar.remove()

	switch out := cmd.OutOrStdout(); {
	case b.asJSON:
		err = report.WriteJSON(out)
	case b.asCSV:
		err = report.WriteCSV(out)
	default:
		_, err = io.WriteString(out, timingTable(report))
	}
	if err != nil {
		return err
	}
	return checkTimings(cmd, report)
}

// checkTimings fails if any device failed or gave wrong pixels.
func checkTimings(cmd *cobra.Command, report *benchmark.Report) error {
	bad := len(report.Failures)
	for _, f := range report.Failures {
		warn(cmd, "%s on %s: %s", f.Chain, f.Device, f.Error)
	}
	for _, r := range report.Results {
		if r.Difference != nil {
			bad++
		}
	}
	if bad > 0 {
		return fmt.Errorf("%d of %d measurements failed or gave wrong pixels", bad, len(report.Failures)+len(report.Results))
	}
	return nil
}
