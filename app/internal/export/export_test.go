package export

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/app/internal/preview"
	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

func newJob() Job {
	return Job{
		Source:   preview.NewSource(assets.Sample(90, 60), imageio.Metadata{}, 1<<20),
		Chain:    []filters.Filter{filters.Blur(2), filters.Rotate(90), filters.Equalize()},
		Encoding: imageio.EncodeOptions{Format: imageio.PNG},
	}
}

func TestEncodeWritesThePipelinesPixels(t *testing.T) {
	for _, frugal := range []bool{false, true} {
		job, reached := newJob(), 0.0
		job.Frugal, job.Progress = frugal, func(done float64) { reached = done }
		var file bytes.Buffer
		if _, err := job.Encode(t.Context(), &file); err != nil {
			t.Fatal(err)
		}
		got, err := imageio.Decode(t.Context(), &file, imageio.DecodeOptions{})
		want, _ := pipeline.New(job.Chain...).Run(t.Context(), job.Source.Pixels)
		if err != nil || !bytes.Equal(got.Pixels.Pix, want.Pix) || reached != 1 {
			t.Errorf("other pixels, or %v, with progress at %v", err, reached)
		}
	}
}

func TestEncodeCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	job := newJob()
	job.Progress = func(float64) { cancel() }
	if _, err := job.Encode(ctx, io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// target silently drops what it has no room for, as Android's writers do.
type target struct {
	room     int
	held     []byte
	closeErr error
}

func (f *target) Write(data []byte) (int, error) {
	f.held = append(f.held, data[:min(len(data), f.room-len(f.held))]...)
	return len(data), nil
}

func (f *target) Close() error { return f.closeErr }

func TestDeliverChecksWhatArrived(t *testing.T) {
	for name, c := range map[string]struct {
		target    target
		reopenErr error
		want      string
	}{
		"whole":       {target: target{room: 99}},
		"cut short":   {target: target{room: 3}, want: "does not hold"},
		"close fails": {target: target{room: 99, closeErr: errors.New("quota")}, want: "quota"},
		"vanished":    {target: target{room: 99}, reopenErr: errors.New("gone"), want: "read back: gone"},
	} {
		err := Deliver(strings.NewReader("picture"), &c.target, func() (io.ReadCloser, error) {
			return io.NopCloser(bytes.NewReader(c.target.held)), c.reopenErr
		})
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}
