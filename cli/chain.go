package cli

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/base/detach"
	"github.com/pixcl/pixcl/pipeline"
)

// chainFlags holds every -f, --recipe and --kernel, in the order given.
type chainFlags struct {
	links []link
	// depth is 0 without --depth.
	depth int
}

type link struct {
	text     string
	isRecipe bool
	kernel   *kernelLink
}

// linkFlag is one of the two flags that add to a chain.
type linkFlag struct {
	chain    *chainFlags
	isRecipe bool
}

func (linkFlag) String() string { return "" }
func (linkFlag) Type() string   { return "stringArray" } // so that the shell offers it again

func (f linkFlag) Set(text string) error {
	f.chain.links = append(f.chain.links, link{text: text, isRecipe: f.isRecipe})
	return nil
}

func (c *chainFlags) add(cmd *cobra.Command) {
	cmd.Flags().VarP(linkFlag{c, false}, "filter", "f", "add `FILTER`, as NAME[:key=value,...]; see pixcl filters")
	cmd.Flags().Var(linkFlag{c, true}, "recipe", "add the filters of a recipe `FILE|NAME`; see pixcl recipe")
	must(cmd.RegisterFlagCompletionFunc("filter", completeFilter))
	must(cmd.RegisterFlagCompletionFunc("recipe", completeRecipe))
	c.addKernelFlags(cmd)
	addDepthFlag(cmd, &c.depth, "bits for each channel; 16 keeps a deep file's, and the fractions between filters (default: the recipe's, or 8)")
}

// load returns the chain, which is deep if --depth or else any recipe says so. Pictures that
// its filters name are read with decoding, and whole if it may run at 16 bits, which the caller can
// say with decoding.Depth.
func (c chainFlags) load(ctx context.Context, decoding imageio.DecodeOptions) (*pipeline.Pipeline, error) {
	if slices.ContainsFunc(c.links, func(l link) bool { return l.isRecipe }) {
		decoding.Depth = 16
	}
	decoding.Depth = cmp.Or(c.depth, decoding.Depth)
	filters.SetImageDecoder(imageio.ImageDecoder(ctx, decoding))
	var chain []filters.Filter
	depth := 8
	for _, l := range c.links {
		more, err := detach.Call(ctx, l.load)
		if err != nil {
			return nil, err
		}
		if chain, depth = append(chain, more.Filters()...), max(depth, more.Depth()); len(withNested(chain)) > pipeline.MaxFilters {
			return nil, usagef("the chain is over the limit of %d filters", pipeline.MaxFilters)
		}
	}
	return pipeline.New(chain...).WithDepth(cmp.Or(c.depth, depth)), nil
}

// load counts a file that cannot be read as a failed job, and wrong words,
// wherever they are written, as wrong usage.
func (l link) load() (chain *pipeline.Pipeline, err error) {
	if l.kernel != nil {
		own, err := l.kernel.load(l.text)
		return pipeline.New(own...), err
	}
	if l.isRecipe {
		chain, err = pipeline.Load(l.text)
	} else {
		var f filters.Filter
		f, err = filters.Parse(l.text)
		chain = pipeline.New(f)
	}
	unknownLook := errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(l.text, `./\`)
	if err == nil || errors.Is(err, filters.ErrFile) || errors.As(err, new(*fs.PathError)) && !unknownLook {
		return chain, err
	}
	return nil, usageError{adviseLink(l, err)}
}

// files returns the arguments of --recipe and --kernel.
func (c chainFlags) files() (paths []string) {
	for _, l := range c.links {
		if l.isRecipe || l.kernel != nil {
			paths = append(paths, l.text)
		}
	}
	return paths
}

// filesOf returns the paths that the filters name.
func filesOf(chain []filters.Filter) (paths []string) {
	for _, f := range withNested(chain) {
		for _, p := range f.Definition().Params {
			if p.Kind == filters.File && f.Text(p.Name) != "" {
				paths = append(paths, f.Text(p.Name))
			}
		}
	}
	return paths
}

func withNested(chain []filters.Filter) (all []filters.Filter) {
	for _, f := range chain {
		all = slices.AppendSeq(all, f.All())
	}
	return all
}
