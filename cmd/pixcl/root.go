package main

import (
	"github.com/spf13/cobra"

	"github.com/pixcl/pixcl/internal/version"
)

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "pixcl",
		Short: "Filter pictures on the CPU or with OpenCL, with the same pixels on both",
		Example: `  pixcl apply photo.jpg -o out.png -f invert -f blur:sigma=2 -f sobel
  pixcl apply holiday/ -o small/ -f resize:width=1600 -f sharpen
  pixcl filters
  pixcl bench`,
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	cobra.EnableCommandSorting = false
	root.SetVersionTemplate("pixcl {{.Version}}\n")
	root.AddCommand(
		newApplyCommand(),
		newFiltersCommand(),
		newExplainCommand(),
		newBenchCommand(),
		newSampleCommand(),
		newDevicesCommand(),
		newDoctorCommand(),
	)
	return root
}
