package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/pixcl/pixcl/batch"
	"github.com/pixcl/pixcl/cli/internal/y4m"
	"github.com/pixcl/pixcl/devices"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/frame"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/base/atomicfile"
	"github.com/pixcl/pixcl/internal/base/detach"
	"github.com/pixcl/pixcl/internal/base/display"
	"github.com/pixcl/pixcl/pipeline"
)

// A videoJob writes one Y4M, from another or from a picture.
type videoJob struct {
	batch.Options
	input     batch.Input
	fromVideo bool
	output    string
	matrix    matrixChoice
	bar       *progressBar
}

// pictureOnlyFlags are those of pixcl apply that a video has no use for.
var pictureOnlyFlags = []string{
	"quality", "max-bytes", "lossless", "effort", "colors", "progressive", "optimize", "profile", "dpi", "copyright", "artist",
}

func (v *videoJob) run(cmd *cobra.Command, o batch.Options, device *devices.Device, to batch.Destination) batch.Result {
	for _, name := range pictureOnlyFlags {
		if cmd.Flags().Changed(name) {
			warn(cmd, "--%s has no effect on Y4M", name)
		}
	}
	v.Options, v.bar = o, showProgress(cmd)
	defer v.bar.remove()

	ctx, start := cmd.Context(), time.Now()
	result := batch.Result{Input: v.input.Path, Output: to.Path(v.output), Status: batch.Done}
	err := v.write(ctx, func(w io.Writer) (err error) {
		sink := &videoSink{to: w, path: result.Output, tags: new(tagQueue), wrote: func(int) {}}
		// Nothing else ends a wait for a pipe.
		result.Converted, err = detach.Call(ctx, func() (batch.Converted, error) {
			if v.fromVideo {
				return v.filterVideo(ctx, sink, device)
			}
			return v.filterPicture(ctx, sink)
		})
		if errors.Is(err, y4m.ErrCutOff) && !v.streams() {
			err = fmt.Errorf("%w, so nothing was written; -o - gives the frames before it", err)
		}
		if errors.As(err, new(outputError)) {
			return err
		}
		return display.InFile(result.Input, err)
	})
	if result.Took = time.Since(start); err != nil {
		result.Status, result.Err, result.Converted = batch.Failed, err, batch.Converted{}
	}
	return result
}

// streams reports whether the output is a pipe or a device, which gets each frame at once.
func (v *videoJob) streams() bool {
	info, err := os.Stat(v.output)
	return v.output == standardStream || err == nil && !info.Mode().IsRegular()
}

func (v *videoJob) write(ctx context.Context, fill func(io.Writer) error) error {
	switch {
	case !v.streams():
		return atomicfile.Write(ctx, v.output, fill)
	case v.output == standardStream:
		widenPipe(os.Stdout)
		return fill(os.Stdout)
	}
	pipe, err := detach.Call(ctx, func() (*os.File, error) { return os.OpenFile(v.output, os.O_WRONLY, 0) })
	if err != nil {
		return display.InFile(v.output, err)
	}
	widenPipe(pipe)
	return cmp.Or(fill(pipe), pipe.Close())
}

func (v *videoJob) openVideo() (*videoSource, error) {
	file, err := v.input.Open()
	if err != nil {
		return nil, err
	}
	r, err := y4m.NewReader(file)
	if err == nil {
		if size := r.Header.Size(); int64(size.X)*int64(size.Y) > v.Decode.MaxPixels {
			err = fmt.Errorf("%dx%d: %w; the limit is %d", size.X, size.Y, imageio.ErrTooLarge, v.Decode.MaxPixels)
		}
	}
	if err != nil {
		_ = file.Close()
		return nil, err
	}
	return &videoSource{Reader: r, file: file, format: v.matrix.formatOf(r.Header), only: v.Decode.Frame}, nil
}

// describe settles what the output is, given a header with its size.
func (v *videoJob) describe(sink *videoSink, header y4m.Header) {
	if v.Encode.FullChroma {
		header = header.WithChroma("444")
	} else if v.Encode.HalfChroma {
		header = header.WithChroma("420")
	}
	sink.header, sink.format = header, v.matrix.formatOf(header)
}

func (v *videoJob) filterVideo(ctx context.Context, sink *videoSink, device *devices.Device) (made batch.Converted, err error) {
	src, err := v.openVideo()
	if err != nil {
		return made, err
	}
	defer src.file.Close() //nolint:errcheck // only read
	p := v.Pipeline
	if v.Encode.Background != nil && len(p.Filters()) > 0 {
		p = pipeline.New(append(p.Filters(), filters.Flatten(v.Encode.Background))...).WithDepth(p.Depth())
	}
	var report pipeline.Report
	options := []pipeline.Option{pipeline.On(device), pipeline.MaxPixels(v.Decode.MaxPixels), pipeline.Record(&report)}
	if v.Verify {
		options = append(options, pipeline.Verify())
	}
	size, err := p.Size(src.Size(), options...)
	if err != nil && !errors.Is(err, pipeline.ErrSizeUnknown) {
		return made, err
	}
	header, video := src.Header, p.Video()
	for _, f := range p.Filters() { // one by one, since a chain with a trim has no Movement
		if m := pipeline.New(f).Movement(src.Size()); math.Abs(m[0])+math.Abs(m[4]) < 1e-6 && m[1] != 0 {
			header = header.OnItsSide()
		}
	}
	v.describe(sink, header.WithSize(size))
	src.seeFirst = func(first *frame.Frame) error { // a trim decides the size, and so the matrix
		size, err := video.SizeOf(ctx, first, options...)
		v.describe(sink, header.WithSize(size))
		return err
	}
	sink.tags = &src.tags
	if frames := src.framesInFile(); frames > 0 {
		sink.wrote = func(n int) { v.bar.set(min(float64(n)/float64(frames), 1), fmt.Sprintf("%d of %d frames", n, frames)) }
	}
	const framesInAPipe = 1000
	device.Expect(cmp.Or(src.framesInFile(), framesInAPipe))

	if len(p.Filters()) == 0 && sink.format == src.format {
		err = copyFrames(ctx, sink, src)
	} else {
		err = video.Stream(ctx, sink, src, options...)
	}
	if err == nil && sink.written == 0 {
		err = y4m.WriteHeader(sink.to, sink.header)
	}
	made = batch.Converted{Format: videoFormat, Size: sink.header.Size(), Frames: sink.written, Device: report.Device}
	for _, name := range p.Shallow() {
		made.Notices = append(made.Notices, name+shallowNotice)
	}
	if src.Header.Interlaced() && slices.ContainsFunc(p.Filters(), func(f filters.Filter) bool { return !f.Definition().PerColour }) {
		made.Notices = append(made.Notices, "it is interlaced, and its two fields were filtered as one picture; ffmpeg's -vf bwdif parts them")
	}
	return made, err
}

// copyFrames keeps every byte, which a trip through RGB would not.
func copyFrames(ctx context.Context, sink *videoSink, src *videoSource) error {
	f, err := frame.New(src.format, src.Size())
	for err == nil {
		if err = cmp.Or(ctx.Err(), src.ReadFrame(f)); err == nil {
			err = sink.WriteFrame(f)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// filterPicture goes by way of a PPM, which like Y4M is upright, opaque sRGB.
func (v *videoJob) filterPicture(ctx context.Context, sink *videoSink) (made batch.Converted, err error) {
	file, err := v.input.Open()
	if err != nil {
		return made, err
	}
	defer file.Close() //nolint:errcheck // only read
	o := v.Options
	o.Encode = imageio.EncodeOptions{Format: imageio.PPM, Background: o.Encode.Background, Strip: true}
	var ppm bytes.Buffer
	switch made, err = batch.Convert(ctx, &ppm, file, o); {
	case errors.Is(err, imageio.ErrNotImage):
		return made, fmt.Errorf("%w; %s", err, toY4M)
	case errors.Is(err, imageio.ErrOnePicture), made.FramesLeft > 0 && o.Decode.Frame == 0:
		return made, fmt.Errorf("it has several frames or pages; take one with --frames N, or %s", toY4M)
	case err != nil:
		return made, err
	}
	picture, err := imageio.Decode(ctx, &ppm, imageio.DecodeOptions{MaxPixels: o.Decode.MaxPixels})
	if err != nil {
		return made, err
	}
	v.describe(sink, y4m.ForPicture(made.Size))
	f, err := frame.New(sink.format, made.Size)
	if err == nil {
		err = pipeline.New().RunFrame(ctx, f, picture.Pixels, pipeline.MaxPixels(o.Decode.MaxPixels))
	}
	if made.Format = videoFormat; err != nil {
		return made, err
	}
	return made, sink.WriteFrame(f)
}

const toY4M = "pipe a video in: ffmpeg -i FILE -pix_fmt yuv420p -f yuv4mpegpipe - | pixcl apply - ..."
