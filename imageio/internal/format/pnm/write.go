package pnm

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/kind"
)

// Begin is a [codec.RowEncoder] of the smallest of PBM, PGM and PPM that holds the picture.
func Begin(ctx context.Context, w io.Writer, job *codec.Job) (codec.RowWriter, error) {
	switch {
	case job.Grey && kind.GreyDepth(job.Palette) == 1:
		return BeginPBM(ctx, w, job)
	case job.Grey:
		return BeginPGM(ctx, w, job)
	}
	return BeginPPM(ctx, w, job)
}

// BeginPBM is a [codec.RowEncoder]. What is darker than half becomes black.
func BeginPBM(ctx context.Context, w io.Writer, job *codec.Job) (codec.RowWriter, error) {
	f, levels := &fitter{job: job}, make([]byte, job.Size.X)
	head := fmt.Appendf(start('4', job), "%d %d\n", job.Size.X, job.Size.Y)
	return codec.NewPlainWriter(ctx, w, head, (job.Size.X+7)/8, func(dst, row []byte) {
		lost := f.grey(levels, row)
		clear(dst)
		for x, level := range levels {
			dst[x/8] |= ^level & 0x80 >> (x & 7)
			lost = lost || level != 0 && level != 255
		}
		if lost {
			f.tell(codec.Loss, "PBM holds only black and white, so every other colour became the nearer of those")
		}
	})
}

// BeginPGM is a [codec.RowEncoder].
func BeginPGM(ctx context.Context, w io.Writer, job *codec.Job) (codec.RowWriter, error) {
	f := &fitter{job: job}
	head := fmt.Appendf(start('5', job), "%d %d\n%d\n", job.Size.X, job.Size.Y, job.Depth.Max())
	return codec.NewPlainWriter(ctx, w, head, job.Depth.Bytes(job.Size.X), func(dst, row []byte) {
		if f.grey(dst, row) {
			f.tell(codec.Loss, "PGM holds no colour, so the picture became grey")
		}
	})
}

// BeginPPM is a [codec.RowEncoder].
func BeginPPM(ctx context.Context, w io.Writer, job *codec.Job) (codec.RowWriter, error) {
	f := &fitter{job: job}
	head := fmt.Appendf(start('6', job), "%d %d\n%d\n", job.Size.X, job.Size.Y, job.Depth.Max())
	return codec.NewPlainWriter(ctx, w, head, job.Depth.Bytes(3*job.Size.X), func(dst, row []byte) { job.Depth.FromRGBA(3).Apply(dst, f.opaque(row)) })
}

// BeginPAM is a [codec.RowEncoder].
func BeginPAM(ctx context.Context, w io.Writer, job *codec.Job) (codec.RowWriter, error) {
	f, channels := &fitter{job: job}, job.StoredChannels()
	head := fmt.Appendf(start('7', job), "WIDTH %d\nHEIGHT %d\nDEPTH %d\nMAXVAL %d\nTUPLTYPE %s\nENDHDR\n",
		job.Size.X, job.Size.Y, channels, job.Depth.Max(), [...]string{1: "GRAYSCALE", "GRAYSCALE_ALPHA", "RGB", "RGB_ALPHA"}[channels])
	return codec.NewPlainWriter(ctx, w, head, job.Depth.Bytes(channels*job.Size.X), func(dst, row []byte) { job.Depth.FromRGBA(channels).Apply(dst, f.inSRGB(row)) })
}

// start returns the magic number and the comments.
func start(digit byte, job *codec.Job) []byte {
	out := []byte{'P', digit, '\n'}
	for _, text := range job.Texts {
		for line := range strings.FieldsFuncSeq(text.Value, func(r rune) bool { return r == '\n' || r == '\r' }) {
			out = fmt.Appendf(out, "# %s\n", line)
		}
	}
	return out
}

// A fitter makes rows what a file can hold. Its results serve until its next call.
type fitter struct {
	job *codec.Job
	row []byte
}

func (f *fitter) tell(gravity codec.Gravity, text string) {
	f.job.Notices.Join(codec.Notice{Text: text, Gravity: gravity})
}

func (f *fitter) inSRGB(row []byte) []byte {
	if f.job.ToSRGB == nil {
		return row
	}
	f.row = append(f.row[:0], row...)
	f.job.ToSRGB(f.row)
	return f.row
}

func (f *fitter) opaque(row []byte) []byte {
	if row = f.inSRGB(row); f.job.Depth.OpaqueRow(row) {
		return row
	}
	f.tell(codec.Harmless, "PNM holds no transparency, so the picture was laid on the background (PAM holds it)")
	f.row = append(f.row[:0], row...)
	f.job.Depth.Flatten(f.row, f.job.Background)
	return f.row
}

// grey fills dst with the luma of BT.601, as ppmtopgm does, and reports whether any pixel had colour.
func (f *fitter) grey(dst, row []byte) (coloured bool) {
	row = f.opaque(row)
	var differ uint32
	for x, d := 0, f.job.Depth; d.Bytes(x) < len(dst); x++ {
		r, g, b := d.Get(row, 4*x), d.Get(row, 4*x+1), d.Get(row, 4*x+2)
		d.Set(dst, x, (19595*r+38470*g+7471*b+1<<15)>>16)
		differ |= r ^ g | (g ^ b)
	}
	return differ != 0 && !f.job.Grey
}
