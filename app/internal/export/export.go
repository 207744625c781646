// Package export makes the finished file, and on a phone checks that it arrived.
package export

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"image"
	"io"

	"github.com/pixcl/pixcl/app/internal/preview"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

// bufferSize is large because each call on a picked file on Android crosses into Java.
const bufferSize = 1 << 20

// maxOptimized is the most pixels for which a JPEG's codes are fitted. That takes
// about a byte for each, which a phone lacks beside a larger picture.
const maxOptimized = 17e6

// Job is a picture to export.
type Job struct {
	Source   *preview.Source
	Chain    []filters.Filter
	Device   pipeline.Device
	Encoding imageio.EncodeOptions
	// Exporter, if set, writes the file in the encoding's place. It is given the colours
	// and the metadata that the encoding asks for.
	Exporter          func(context.Context, io.Writer, *image.NRGBA, imageio.Metadata) error
	ExporterExtension string
	// Progress is told the fraction that is filtered, from any goroutine. After
	// 1 only the encoding goes on.
	Progress func(done float64)
}

// encoding is what the file is written with. Unless the user has chosen, it has the edit's depth.
func (j Job) encoding() imageio.EncodeOptions {
	o := In(j.Encoding.Format, j.Encoding)
	o.Depth = cmp.Or(o.Depth, j.Source.Depth)
	if size := j.Source.Size(); size.X*size.Y > maxOptimized {
		o.Optimize = false
	}
	return o
}

// Bits is the most that a sample will have in the file.
func (j Job) Bits() int {
	if j.Exporter != nil {
		return 8
	}
	return min(j.encoding().Depth, j.Encoding.Format.MaxDepth())
}

// Pipeline runs at 16 bits if the edit or the file has more than 8.
func (j Job) Pipeline() *pipeline.Pipeline {
	if j.Bits() > 8 {
		return pipeline.New(j.Chain...).WithDepth(16)
	}
	return j.Source.Pipeline(j.Chain...)
}

// Encode streams the full picture through the chain, and writes the file's bytes to
// w. It returns notices of what the format could not hold.
func (j Job) Encode(ctx context.Context, w io.Writer) (notices []string, err error) {
	chain := j.Pipeline()
	options := []pipeline.Option{j.Source.Profile, j.Source.Limit, pipeline.On(j.Device), pipeline.Progress(j.Progress)}
	if j.Exporter != nil {
		return nil, j.handOver(ctx, w, chain, options)
	}
	buffered := bufio.NewWriterSize(w, bufferSize)
	file, err := imageio.NewWriter(ctx, buffered, j.Source.Metadata.After(chain), j.encoding())
	if err != nil {
		return nil, err
	}
	if err := chain.RunTo(ctx, file, j.Source.Pixels, options...); err != nil {
		return nil, err
	}
	if err := file.Close(); err != nil {
		return nil, err
	}
	return file.Notices(), buffered.Flush()
}

func (j Job) handOver(ctx context.Context, w io.Writer, chain *pipeline.Pipeline, options []pipeline.Option) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the exporter failed: %v", cause)
		}
	}()
	result, err := chain.Run(ctx, j.Source.Pixels, options...)
	if err != nil {
		return err
	}
	meta := j.Source.Metadata.After(chain)
	if j.Encoding.StripGPS {
		meta = meta.WithoutLocation()
	}
	if j.Encoding.Strip {
		meta = imageio.Metadata{}.WithProfile(meta.Profile())
	}
	if j.Encoding.Profile != nil { // which the app sets only to sRGB
		result, meta = meta.ToSRGB(result), meta.WithProfile(nil)
	}
	buffered := bufio.NewWriterSize(w, bufferSize)
	if err := j.Exporter(ctx, buffered, result, meta); err != nil {
		return err
	}
	return buffered.Flush()
}

// Measure makes the file and keeps only its length.
func (j Job) Measure(ctx context.Context) (bytes int64, notices []string, err error) {
	var count counter
	notices, err = j.Encode(ctx, &count)
	return int64(count), notices, err
}

type counter int64

func (c *counter) Write(data []byte) (int, error) {
	*c += counter(len(data))
	return len(data), nil
}
