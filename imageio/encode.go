package imageio

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"io"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/internal/engine/colourspace"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// Encode writes img with meta, and returns notices of what the format could
// not hold. It does not modify img. The bytes do not depend on the number of cores.
func Encode(ctx context.Context, w io.Writer, img image.Image, meta Metadata, opts EncodeOptions) (notices []string, err error) {
	writer, err := NewWriter(ctx, w, meta, opts)
	if err == nil {
		err = writer.writeImage(img)
	}
	if err != nil {
		return nil, err
	}
	return writer.Notices(), nil
}

// writeImage does all from Begin to Close.
func (w *Writer) writeImage(img image.Image) error {
	return w.step(func() error {
		if pixels.IsNil(img) {
			return errNoPixels
		}
		if err := w.opts.fits(img.Bounds().Size()); err != nil {
			return err
		}
		whole, depth, release, err := view(w.ctx, img, w.recolourer.depth)
		if err != nil {
			return err
		}
		defer release()
		if err := w.Begin(depth.Size(whole), containers[w.opts.Format].declaresAlpha && depth.Opaque(whole)); err != nil {
			return err
		}
		if _, paletted := img.(*image.Paletted); paletted {
			w.job.Indexed = true
		}
		if err := w.recolourer.feed(w.ctx, whole, depth, w.write); err != nil {
			return err
		}
		return w.Close()
	})
}

const noticeConverted = "%s holds no colour profile, so the colours were converted to sRGB"

func newJob(size image.Point, meta Metadata, opts EncodeOptions) *codec.Job {
	job := &codec.Job{
		Size:        size,
		Depth:       opts.depth(),
		Bits:        opts.bitsFor(meta.origin),
		Quality:     cmp.Or(opts.Quality, containers[opts.Format].quality, DefaultQuality),
		FullChroma:  opts.FullChroma,
		Progressive: opts.Progressive,
		Optimize:    opts.Optimize,
		Lossless:    opts.Lossless,
		Effort:      opts.Effort,
		Colors:      opts.Colors,
		Indexed:     opts.Colors > 0 || meta.origin.storage.Indexed,
		Background:  color.NRGBA{255, 255, 255, 255},
	}
	if opts.Background != nil {
		job.Background = color.NRGBAModel.Convert(opts.Background).(color.NRGBA)
	}
	job.Metadata = meta.blocks(opts, size, &job.Notices)
	if !containers[opts.Format].bare {
		if meta.profile != nil && opts.Profile == nil {
			job.GreyICC = meta.profile.Greys
		}
		if opts.Background != nil && meta.profile != nil {
			job.Background = colourspace.Of(string(meta.profile.Data)).Colour(job.Background)
		}
		return job
	}
	if meta.profile != nil {
		var err error
		if job.ToSRGB, err = meta.profile.ToSRGB(); err != nil {
			job.Notices.Add("%s holds no colour profile, and this one cannot be applied: %v", opts.Format, err)
		} else if job.ToSRGB != nil {
			job.Notices.Add(noticeConverted, opts.Format)
		}
	}
	return job
}
