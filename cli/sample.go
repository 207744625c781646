package cli

import (
	"github.com/spf13/cobra"

	"github.com/pixcl/pixcl/imageio"
)

func newSampleCommand() *cobra.Command {
	var picture pictureFlags
	var output string
	cmd := &cobra.Command{
		Use:     "sample -o FILE",
		Short:   "Draw the sample picture, to try filters on",
		Example: "  pixcl sample -o sample.jpg --size 6000x4000",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if output == "" || output == standardStream {
				return usagef("name a file to write, with -o")
			}
			format, err := formatOfName(output)
			if err != nil {
				return err
			}
			if err := picture.checkUsage(cmd); err != nil {
				return err
			}
			drawn, err := picture.load(cmd, 0)
			if err != nil {
				return err
			}
			_, err = imageio.WriteFile(cmd.Context(), output, drawn.Pixels, imageio.Metadata{}, imageio.EncodeOptions{Format: format})
			return err
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write to `FILE`, in the format that its name says")
	addFlag(cmd, &picture.size, "size", "WxH", "3000x2000", "the picture's size", parseSize)
	addMaxPixelsFlag(cmd, &picture.maxPixels)
	return cmd
}
