package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pixcl/pixcl/batch"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/base/display"
	"github.com/pixcl/pixcl/pipeline"
)

type recipeCommand struct {
	chain  chainFlags
	output string
}

func newRecipeCommand() *cobra.Command {
	var r recipeCommand
	cmd := &cobra.Command{
		Use:   "recipe [-f FILTER]... [-o FILE]",
		Short: "List the built-in looks, or save a chain as a recipe",
		Example: `  pixcl recipe
  pixcl recipe -f resize:1600,enlarge=false -f sharpen -o web.json
  pixcl apply holiday/ -o web/ --recipe web.json`,
		Args: cobra.NoArgs,
		RunE: r.run,
	}
	cmd.Flags().SortFlags = false
	r.chain.add(cmd)
	for _, refused := range []string{"kernel", "kernel-halo", "kernel-arg"} {
		must(cmd.Flags().MarkHidden(refused))
	}
	cmd.Flags().StringVarP(&r.output, "output", "o", standardStream, "write the recipe to `FILE`")
	return cmd
}

func (r *recipeCommand) run(cmd *cobra.Command, _ []string) error {
	_, notPictureName := imageio.ParseFormat(filepath.Ext(r.output))
	switch {
	case len(r.chain.links) == 0 && r.chain.depth == 0 && r.output == standardStream:
		_, err := io.WriteString(cmd.OutOrStdout(), describeLooks())
		return err
	case len(r.chain.links) == 0:
		return usagef("name the filters to save, with -f or --recipe")
	case r.chain.hasKernel():
		return usagef("a recipe never holds or names source code, so --kernel cannot be saved; give it beside --recipe")
	case notPictureName == nil:
		return usagef("%s is a picture's name, and a recipe is JSON", display.Path(r.output))
	}
	chain, err := r.chain.load(cmd.Context(), imageio.DecodeOptions{})
	if err != nil {
		return err
	}
	warnOfShallow(cmd, chain)
	if r.output == standardStream {
		data, err := chain.Recipe("")
		if err == nil {
			_, err = cmd.OutOrStdout().Write(data)
		}
		return err
	}
	if err := batch.Folder("").CheckOverwrites([]batch.Job{{Output: r.output}}, false, filesOf(chain.Filters())...); err != nil {
		return usageError{err}
	}
	return chain.Save(r.output)
}

func describeLooks() string {
	var text strings.Builder
	for _, look := range pipeline.Looks() {
		fmt.Fprintf(&text, "%-12s %s\n", look.Name, look.Doc)
	}
	return text.String() + "\nUse one with 'pixcl apply --recipe NAME'; 'pixcl recipe --recipe NAME' prints it.\n"
}
