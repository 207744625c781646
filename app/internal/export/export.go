// Package export makes the finished file, and hands it to a place that the user
// picked. Pickers empty the target before the app sees it, and on Android report
// no write error: so the file is made first, and read back afterwards.
package export

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"

	"github.com/pixcl/pixcl/app/internal/preview"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

// bufferSize is large because each call on a picked file on Android crosses into Java.
const bufferSize = 1 << 20

// Job is a picture to export.
type Job struct {
	Source   *preview.Source
	Chain    []filters.Filter
	Device   pipeline.Device
	Encoding imageio.EncodeOptions
	// Progress is told the fraction that is filtered, from any goroutine. After
	// 1 comes the encoding.
	Progress func(done float64)
}

// Encode filters the full picture and writes the file's bytes to w. It returns
// notices of what the format could not hold.
func (j Job) Encode(ctx context.Context, w io.Writer) (notices []string, err error) {
	// The result is as large as the source. No copy, scratch or garbage must add
	// to the two, nor the result to the next one.
	defer debug.SetGCPercent(debug.SetGCPercent(1))
	j.Source.Trim()
	releaseMemory()
	defer releaseMemory()

	result, err := pipeline.New(j.Chain...).Run(ctx, j.Source.Pixels, pipeline.On(j.Device), pipeline.Progress(j.Progress))
	if err != nil {
		return nil, err
	}
	releaseMemory()
	buffered := bufio.NewWriterSize(w, bufferSize)
	if notices, err = imageio.Encode(ctx, buffered, result, j.Source.Metadata, j.Encoding); err != nil {
		return nil, err
	}
	return notices, buffered.Flush()
}

// releaseMemory collects twice, which is what it takes to empty a sync.Pool.
func releaseMemory() {
	runtime.GC()
	debug.FreeOSMemory()
}

// Deliver writes all of content to target and closes it. It then reads the
// target through reopen, and fails unless the same bytes are there.
func Deliver(content io.Reader, target io.WriteCloser, reopen func() (io.ReadCloser, error)) error {
	written, err := copyHashed(target, content)
	if err = errors.Join(err, target.Close()); err != nil {
		return err
	}
	saved, err := reopen()
	if err != nil {
		return fmt.Errorf("the file cannot be read back: %w", err)
	}
	defer saved.Close() //nolint:errcheck // only read
	read, err := copyHashed(io.Discard, saved)
	if err != nil {
		return fmt.Errorf("the file cannot be read back: %w", err)
	}
	if !bytes.Equal(written, read) {
		return errors.New("the file does not hold what was written to it; the storage may be full")
	}
	return nil
}

func copyHashed(w io.Writer, r io.Reader) ([]byte, error) {
	hash := sha256.New()
	_, err := io.CopyBuffer(io.MultiWriter(w, hash), struct{ io.Reader }{r}, make([]byte, bufferSize))
	return hash.Sum(nil), err
}
