package imageio

import (
	"cmp"
	"context"
	"io"
	"slices"
	"sync/atomic"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/raster"
)

// origin is what a rewriter must know of the file that metadata came from.
type origin struct {
	format   Format
	fidelity codec.Fidelity
	storage  codec.Storage
	// depth is that at which it was read.
	depth   raster.Depth
	notices *readNotices
}

// readNotices are those of reading a file, to which its last row may add.
type readNotices struct {
	atomic.Pointer[codec.Notices]
	// passedOver is no news to one who chose a frame, but the others would still be gone.
	passedOver string
}

func (n *readNotices) join(more codec.Notices) {
	all := slices.Clone(n.get())
	all.Join(more...)
	n.Store(&all)
}

func (n *readNotices) get() codec.Notices {
	if n == nil {
		return nil
	}
	return *n.Load()
}

// NewRewriter is [NewWriter] for a file that is to replace the one that meta came
// from. What opts leave open is as in that file: the format, full chroma, the depth
// at which it was read, a JPEG's coding, and a quality above the default, so that a lossless WebP stays lossless.
func NewRewriter(ctx context.Context, w io.Writer, meta Metadata, opts EncodeOptions) (*Writer, error) {
	old := meta.origin
	var chosen codec.Notices
	if opts.Format == "" && old.format.Successor() != old.format {
		chosen.Add("%s is not written unless it is asked for, so the picture became a JPEG", old.format)
	}
	writer, err := NewWriter(ctx, w, meta, old.complete(opts))
	if err == nil {
		writer.chosen.Join(chosen...)
	}
	return writer, err
}

// Rewriting returns opts as [NewRewriter] completes them for this file, so that their
// Holds and Memory are true of it.
func (s *Source) Rewriting(opts EncodeOptions) EncodeOptions {
	return origin{format: s.Format, fidelity: s.file.Fidelity, depth: s.plan.Depth}.complete(opts)
}

func (o origin) complete(opts EncodeOptions) EncodeOptions {
	opts.Format = cmp.Or(opts.Format, o.format.Successor())
	opts.Depth = cmp.Or(opts.Depth, o.depth.Bits())
	if opts.Format == o.format {
		if opts.Quality == 0 {
			opts.Quality = max(o.fidelity.Quality, cmp.Or(containers[o.format].quality, DefaultQuality))
		}
		opts.FullChroma = opts.FullChroma || o.fidelity.FullChroma && !opts.HalfChroma
		opts.Progressive = opts.Progressive || o.fidelity.Progressive
		opts.Optimize = opts.Optimize || o.fidelity.Optimize
	}
	return opts
}

// Losses are the notices, of reading too, that tell of data which would be gone for
// good if the file replaced the one that its metadata came from. They do not include
// what the options ask for. They are complete after Close, provided that the last
// row of the old file has been read.
func (w *Writer) Losses() (losses []string) {
	old := w.meta.origin
	all := slices.Clone(old.notices.get())
	if old.notices != nil && old.notices.passedOver != "" {
		all.Add("%s", old.notices.passedOver)
	}
	if all.Join(w.chosen...); w.opts.Format == old.format {
		all.Join(w.written()...)
	}
	for _, notice := range all {
		if notice.Gravity == codec.Loss || notice.Gravity == codec.MetadataLoss && !w.opts.Strip {
			losses = append(losses, notice.Text)
		}
	}
	return losses
}
