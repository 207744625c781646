package cli

import (
	"github.com/spf13/cobra"

	"github.com/pixcl/pixcl/internal/base/version"
)

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "pixcl",
		Short: "Filter pictures on the CPU or with OpenCL, with the same pixels on both",
		Example: `  pixcl apply photo.jpg -o out.png -f invert -f blur:sigma=2 -f sobel
  pixcl apply holiday/ -o small/ -f resize:1600,enlarge=false -f sharpen
  pixcl filters
  pixcl bench`,
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	cobra.EnableCommandSorting = false
	root.Flags().Bool("version", false, "print the version") // cobra's own would take -v too
	root.SetVersionTemplate("pixcl {{.Version}}\n")
	root.AddCommand(
		newApplyCommand(),
		newInfoCommand(),
		newCompareCommand(),
		newMontageCommand(),
		newFiltersCommand(),
		newRecipeCommand(),
		newExplainCommand(),
		newBenchCommand(),
		newSampleCommand(),
		newDevicesCommand(),
		newDoctorCommand(),
		newNewAppCommand(),
	)
	root.SetFlagErrorFunc(suggestFlag)
	addCompletionCommand(root)
	return root
}
