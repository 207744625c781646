package clbackend

import (
	"context"

	"github.com/pixcl/pixcl/internal/auto"
)

// Driver returns what pipeline.Auto needs to reach this machine's best OpenCL
// device. Calling it loads nothing.
func Driver() auto.Driver { return driver{} }

type driver struct{}

func (driver) Installed() (string, error) { return installed() }

// Open builds a GPU's programs in advance, so that no job waits for a compiler.
// A processor would compile for many seconds, for jobs that it seldom gets.
func (driver) Open(ctx context.Context) (auto.Accelerator, error) {
	for failed := map[string]bool{}; ; {
		device, err := Open(ctx)
		if err != nil {
			return nil, err
		}
		if device.IsCPU() {
			return device, nil
		}
		if err = device.use(ctx, func(s *session) error { return s.engine.SelfTest(ctx) }); err == nil {
			return device, nil
		}
		_ = device.Close()
		if device.Err() == nil || failed[device.key] {
			return nil, err
		}
		failed[device.key] = true // it has just been set aside, and there may be another
	}
}
