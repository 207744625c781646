package batch

import (
	"cmp"
	"slices"

	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

const deep = 16

func (o Options) hasDeepPipeline() bool { return o.Pipeline != nil && o.Pipeline.Depth() == deep }

func (o Options) readingDepth() int {
	if o.replacing || o.hasDeepPipeline() {
		return cmp.Or(o.Decode.Depth, deep)
	}
	return o.Decode.Depth
}

// writingDepth is left open for a file that is replaced, so that each page keeps its own.
func (o Options) writingDepth(readsDeep bool) int {
	if o.hasDeepPipeline() || readsDeep && !o.replacing {
		return cmp.Or(o.Encode.Depth, deep)
	}
	return o.Encode.Depth
}

// chainFor returns the chain at the depth that a picture is read with, if that is more.
func (c *conversion) chainFor(picture *imageio.Source) *pipeline.Pipeline {
	if picture.Deep() {
		return c.chain.WithDepth(deep)
	}
	return c.chain
}

// noteShallow names the filters that round to 8 bits, which is a loss to a deep picture.
func (c *conversion) noteShallow(chain *pipeline.Pipeline, readsDeep bool) {
	for _, name := range chain.Shallow() {
		notice := name + " runs at 8 bits"
		if c.note(notice); readsDeep && !slices.Contains(c.losses, notice) {
			c.losses = append(c.losses, notice)
		}
	}
}
