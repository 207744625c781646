package preview

import (
	"context"
	"image"
	"math"
	"sync"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

// Source is an open picture, with reduced copies that are made as they are
// needed. It is safe to use from many goroutines.
type Source struct {
	// Pixels are an *image.NRGBA, or an *image.NRGBA64 if the picture is deep.
	Pixels   image.Image
	Metadata imageio.Metadata
	// Depth is the bits for each channel between filters, and in the copies. Set it before any use.
	Depth int
	// Profile goes with every run of the user's filters.
	Profile pipeline.Option
	// Limit, if set, bounds the pictures that they make. Set it before any use.
	Limit pipeline.Option

	// maxCopy is the most pixels in any copy that is kept.
	maxCopy int

	mu     sync.Mutex
	levels map[int]image.Image
}

// NewSource keeps no reduced or filtered copy of more than maxCopy pixels.
func NewSource(pixels image.Image, meta imageio.Metadata, maxCopy int) *Source {
	return &Source{
		Pixels: pixels, Metadata: meta, Depth: DepthOf(pixels), Profile: pipeline.Profile(meta.Profile()),
		maxCopy: maxCopy, levels: map[int]image.Image{0: pixels},
	}
}

// DepthOf returns 8 or 16.
func DepthOf(img image.Image) int {
	if _, deep := img.(*image.NRGBA64); deep {
		return 16
	}
	return 8
}

// Pipeline returns a chain at the source's depth.
func (s *Source) Pipeline(chain ...filters.Filter) *pipeline.Pipeline {
	return pipeline.New(chain...).WithDepth(s.Depth)
}

// Run gives a result with all the bits of that depth.
func (s *Source) Run(ctx context.Context, chain *pipeline.Pipeline, img image.Image, options ...pipeline.Option) (image.Image, error) {
	if options = append(options, s.Profile); s.Depth == 16 {
		return chain.Run64(ctx, img, options...)
	}
	return chain.Run(ctx, img, options...)
}

// Size returns the picture's size.
func (s *Source) Size() image.Point { return s.Pixels.Bounds().Size() }

// ResultSize returns the size after a chain, or why that cannot run. It runs a chain
// that trims, as far as it must.
func (s *Source) ResultSize(ctx context.Context, chain []filters.Filter) (image.Point, error) {
	return s.Pipeline(chain...).SizeOf(ctx, s.Pixels, s.Profile, s.Limit)
}

// levelScale is the scale of the copy at a level; level 0 is the picture itself.
func levelScale(level int) float64 { return math.Ldexp(1, -level) }

// levelFor returns the level nearest to a scale, coarsened by some halvings.
func (s *Source) levelFor(scale float64, coarsen int) int {
	level := max(int(math.Round(-math.Log2(scale))), 0) + coarsen
	for level > 0 && area(reducedSize(s.Size(), levelScale(level))) > s.maxCopy {
		level++
	}
	return level
}

// level ignores cancellation: every later draft needs what it makes.
func (s *Source) level(level int) (image.Image, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	finer := level
	for s.levels[finer] == nil {
		finer--
	}
	if finer < level {
		img, err := s.Run(context.Background(), s.Pipeline(resizeTo(reducedSize(s.Size(), levelScale(level)))), s.levels[finer])
		if err != nil {
			return nil, err
		}
		s.levels[level] = img
	}
	return s.levels[level], nil
}

func resizeTo(size image.Point) filters.Filter {
	return filters.Resize(size.X, size.Y).With("mode", "stretch").With("kernel", "catmull-rom")
}

func area(size image.Point) int { return size.X * size.Y }
