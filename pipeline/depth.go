package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
	"github.com/pixcl/pixcl/internal/engine/strips"
)

// WithDepth returns the same chain with 8 or 16 bits for each channel between its filters.
// 0 means 8, and any other depth is reported when the pipeline is used.
//
// At 16, a source such as an *image.NRGBA64 is taken whole, and an 8-bit one keeps its
// fractions. [Pipeline.Run64] gives all the bits, and Run rounds once, at the end.
func (p *Pipeline) WithDepth(bits int) *Pipeline { return &Pipeline{chain: p.chain, depth: bits} }

// Depth returns the bits for each channel between filters.
func (p *Pipeline) Depth() int { return cmp.Or(p.depth, 8) }

// Shallow names, once each, the filters that round a pipeline of depth 16 to 8 bits, since
// they have no other form. At depth 8 there are none.
func (p *Pipeline) Shallow() (names []string) {
	if p.depth != 16 {
		return nil
	}
	for _, f := range p.chain {
		for _, name := range f.Shallow() {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

func checkDepth(bits int) error {
	if bits != 0 && bits != 8 && bits != 16 {
		return fmt.Errorf("the depth must be 8 or 16, not %d", bits)
	}
	return nil
}

// Run64 is Run with all the bits of a pipeline of depth 16. It takes Into64 in place of Into.
func (p *Pipeline) Run64(ctx context.Context, img image.Image, options ...Option) (*image.NRGBA64, error) {
	if p.Depth() == 8 {
		return nil, errors.New("a 16-bit result needs a pipeline of that depth: use WithDepth(16)")
	}
	s := settle(options)
	s.result = op.Deep
	out, err := p.run(ctx, img, &s)
	return (*image.NRGBA64)(out), err
}

// Into64 is Into for [Pipeline.Run64].
func Into64(dst *image.NRGBA64) Option {
	return func(s *settings) { s.dst, s.dstFormat = (*image.NRGBA)(dst), op.Deep }
}

// DeepReader is a [RowReader] that a pipeline of depth 16 reads whole. If it has a method
// Whole64() *image.NRGBA64, that is as a RowReader's Whole.
type DeepReader interface {
	// Deep says that there are more than 8 bits to give. Otherwise ReadRows is used.
	Deep() bool
	ReadRows64(dst *image.NRGBA64) error
}

// DeepWriter is a [RowWriter] that a pipeline of depth 16 gives all its bits.
type DeepWriter interface {
	// Deep is asked before Begin. If it is false, WriteRows is used.
	Deep() bool
	WriteRows64(src *image.NRGBA64) error
}

// formats are those of a plan's ends.
type formats struct{ source, result op.Format }

// format is that between the filters.
func (p *Pipeline) format() op.Format { return p.formatIf(true) }

func (p *Pipeline) formatIf(deep bool) op.Format {
	if deep && p.depth == 16 {
		return op.Deep
	}
	return op.RGBA8
}

// sourceFormat spares an 8-bit picture a copy. Either way it gives the same pixels.
func (p *Pipeline) sourceFormat(img image.Image) op.Format {
	return p.formatIf(p.depth == 16 && pixels.IsDeep(img))
}

// reading returns the format that src is read in, and a stream's start.
func (p *Pipeline) reading(src RowReader) (op.Format, strips.Stream) {
	stream := strips.Stream{Read: src.ReadRows, ReadsPadded: pixels.TakesPadding(src)}
	if deep, ok := src.(DeepReader); ok && p.depth == 16 && deep.Deep() {
		stream.Read = func(dst *image.NRGBA) error { return deep.ReadRows64((*image.NRGBA64)(dst)) }
		if holder, ok := src.(interface{ Whole64() *image.NRGBA64 }); ok {
			stream.Whole = (*image.NRGBA)(holder.Whole64())
		}
		return op.Deep, stream
	}
	if holder, ok := src.(interface{ Whole() *image.NRGBA }); ok {
		stream.Whole = holder.Whole()
	}
	return op.RGBA8, stream
}

func (p *Pipeline) resultFormat(dst RowWriter) op.Format {
	deep, ok := dst.(DeepWriter)
	return p.formatIf(ok && p.depth == 16 && deep.Deep())
}

// writing returns what gives dst rows in its resultFormat.
func writing(dst RowWriter, format op.Format) func(*image.NRGBA) error {
	if format == op.Deep {
		return func(src *image.NRGBA) error { return dst.(DeepWriter).WriteRows64((*image.NRGBA64)(src)) }
	}
	return dst.WriteRows
}

// between returns a plan from Deep to Deep with other ends.
func (f formats) between(plan *op.Plan) *op.Plan {
	if plan.Source().Format != f.source && plan.ReadsSource() {
		plan = replace(plan, plan.Source(), f.start(plan.Source().Size).As(plan.Source().Format))
	}
	if plan.Output().Format != f.result {
		plan = op.NewPlan(plan.Output().As(f.result))
	}
	return plan
}

func (f formats) start(size image.Point) *op.Node {
	n := op.Source(size)
	n.Format = f.source
	return n
}
