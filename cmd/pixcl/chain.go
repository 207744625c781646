package main

import (
	"context"
	"errors"
	"image"

	"github.com/spf13/cobra"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

// chainFlags are the flags that say which filters to run.
type chainFlags struct {
	filters []string
}

func (c *chainFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringArrayVarP(&c.filters, "filter", "f", nil, "add the filter `NAME[:key=value,...]` to the chain; see pixcl filters")
	must(cmd.RegisterFlagCompletionFunc("filter", completeFilter))
}

// load returns the chain. Pictures that its filters name are read with decoding.
func (c *chainFlags) load(ctx context.Context, decoding imageio.DecodeOptions) (chain []filters.Filter, err error) {
	filters.SetImageReader(func(path string) (image.Image, error) {
		picture, err := imageio.ReadFile(ctx, path, decoding)
		if err != nil {
			return nil, err
		}
		return picture.Pixels, nil
	})
	if count := len(chain) + len(c.filters); count > pipeline.MaxFilters {
		return nil, usagef("the chain has %d filters; the limit is %d", count, pipeline.MaxFilters)
	}
	for _, text := range c.filters {
		f, err := filters.Parse(text)
		if err != nil {
			return nil, usageUnlessFile(err)
		}
		chain = append(chain, f)
	}
	return chain, nil
}

// usageUnlessFile counts a file that cannot be used as a failed job.
func usageUnlessFile(err error) error {
	if errors.Is(err, filters.ErrFile) {
		return err
	}
	return usageError{err}
}

// files returns the paths that the chain was read from.
func (c *chainFlags) files(chain []filters.Filter) (paths []string) {
	for _, f := range chain {
		for _, p := range f.Definition().Params {
			if p.Kind == filters.File {
				paths = append(paths, f.Text(p.Name))
			}
		}
	}
	return paths
}
