package cli

import (
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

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

func warnOfShallow(cmd *cobra.Command, chain *pipeline.Pipeline) {
	for _, name := range chain.Shallow() {
		warn(cmd, "%s", name+shallowNotice)
	}
}
