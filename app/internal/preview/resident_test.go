package preview

import (
	"context"
	"testing"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/pipeline"
)

// keeper counts what a device that keeps residents would upload, and what it would hold.
type keeper struct {
	pipeline.Device
	uploads, held int
}

func (k *keeper) Run(ctx context.Context, job op.Job) error {
	if job.Resident.Copies() == 0 {
		k.uploads++
		if job.Resident != nil && job.Resident.Keep(k, func() { k.held-- }) {
			k.held++
		}
	}
	return k.Device.Run(ctx, job)
}

func TestASliderUploadsNothing(t *testing.T) {
	w, source, device := watch(t), newSource(sample), &keeper{Device: cpubackend.New(cpubackend.Options{})}
	blurs := chainOf(t, "blur:1", "blur:2")
	for _, step := range []struct {
		head          int
		tail          string
		uploads, held int
	}{
		{0, "gamma:1.1", 1, 1}, // the picture
		{0, "gamma:1.2", 2, 2}, // its blurred head
		{0, "gamma:1.3", 2, 2},
		{1, "gamma:1.3", 2, 1},
	} {
		w.settle(Request{Source: source, Chain: edit.Chain{blurs[step.head], chainOf(t, step.tail)[0]}, View: small, Device: device})
		if device.uploads != step.uploads || device.held != step.held {
			t.Errorf("at %+v: %d uploads, and %d pictures held", step, device.uploads, device.held)
		}
	}
	if w.Close(); device.held != 0 {
		t.Errorf("%d pictures outlive the renderer", device.held)
	}
}
