package clbackend

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pixcl/pixcl/clbackend/internal/engine"
	"github.com/pixcl/pixcl/internal/driver/cache"
	"github.com/pixcl/pixcl/internal/driver/cl"
	"github.com/pixcl/pixcl/internal/driver/guard"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// Device is an OpenCL device, for pipeline.On. It either does a job or fails;
// pipeline.Auto is what falls back. It is safe to use from many goroutines.
type Device struct {
	device *cl.Device
	key    string // covers the driver's version and files

	verdict             atomic.Pointer[guard.Verdict]
	starting, compiling atomic.Int64 // nanoseconds

	owner   guard.Owner
	startMu sync.Mutex
	session atomic.Pointer[session]
	tested  atomic.Bool
	heldBy  atomic.Pointer[guard.Subject] // a filter's own kernel that hung
	lease   lease
}

// ErrTooOld is wrapped by the Err of a device below OpenCL 1.2.
var ErrTooOld = errors.New("too old")

var errClosed = errors.New("the device is closed")

func newDevice(device *cl.Device, stamp string, searching time.Duration) *Device {
	d := &Device{device: device, key: cache.Key("device", device.Identity(), stamp, pointerSize)}
	d.lease.free = func() { d.retire(d.session.Load()) }
	d.starting.Store(int64(searching))
	d.verdict.Store(d.subject().Check())
	return d
}

func (d *Device) subject() guard.Subject { return guard.Subject(d.key) }

// Name returns the name that the driver gives the device.
func (d *Device) Name() string { return d.device.Name }

// IsCPU reports whether the device is the machine's own processor, as PoCL's is.
func (d *Device) IsCPU() bool { return d.device.Type == cl.CPU }

// Err returns why the device is not used, or nil: it is too old, or has been set aside.
func (d *Device) Err() error {
	if d.device.TooOld() {
		return fmt.Errorf("%s is %w: %s", d.Name(), ErrTooOld, d.age())
	}
	verdict := d.verdict.Load()
	if !verdict.InForce() {
		verdict = d.subject().Hanging()
	}
	if verdict != nil {
		return fmt.Errorf("%s: %w %s", d.Name(), verdict, resetHint)
	}
	return nil
}

const resetHint = "(pixcl doctor --reset tries it again)"

func (d *Device) age() string {
	return fmt.Sprintf("it has %s, and pixcl needs 1.2", strings.Join(strings.Fields(d.device.Version)[:2], " "))
}

// SetupTime returns the time spent so far on loading the driver and cached
// programs, and on compiling and testing those that were not cached.
func (d *Device) SetupTime() (starting, compiling time.Duration) {
	return time.Duration(d.starting.Load()), time.Duration(d.compiling.Load())
}

// Run does a job. The first one starts the device.
func (d *Device) Run(ctx context.Context, job op.Job) error {
	return d.use(ctx, func(s *session) error { return s.engine.Run(ctx, job) })
}

// Explain lists the kernels that would run the plan. It starts nothing.
func (d *Device) Explain(plan *op.Plan) []string {
	return engine.New(d.device.Info, nil, nil).Explain(plan)
}

// SelfTest checks every built-in program against the CPU, whatever verdict is
// remembered in its favour. A device that fails with wrong pixels is set aside.
func (d *Device) SelfTest(ctx context.Context) error {
	gaps, err := d.selfTest(ctx)
	for _, gap := range gaps {
		if !gap.Covered {
			err = errors.Join(err, fmt.Errorf("%s: %w", d.Name(), gap.Err))
		}
	}
	return err
}

func (d *Device) selfTest(ctx context.Context) (gaps []engine.Gap, err error) {
	err = d.use(ctx, func(s *session) (err error) {
		if gaps, err = s.engine.SelfTest(ctx, true); err != nil {
			return err
		}
		return d.testTransfers(ctx, s)
	})
	return gaps, err
}

// use calls f with the started device.
func (d *Device) use(ctx context.Context, f func(*session) error) error {
	if err := d.Err(); err != nil {
		return err
	}
	err := d.lease.hold(false, func() error {
		s, err := d.start(ctx)
		if err != nil {
			return err
		}
		defer d.finish(s)
		if err := s.programs.held(); err != nil {
			return err
		}
		if err := d.testOnce(ctx, s); err != nil {
			return err
		}
		return f(s)
	})
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case d.Err() != nil:
		return d.Err()
	}
	return fmt.Errorf("%s: %w", d.Name(), err)
}

// guarded runs work through a subject's Do or Watch. If ctx ends, work is left to
// finish by itself, so that a build is not wasted.
func (d *Device) guarded(ctx context.Context, through func(context.Context, guard.Step, func()) error, step guard.Step, work func() error) error {
	step.Patience, step.Owner = callPatience, &d.owner
	if step.Progress == nil {
		step.Progress = cl.Progress
	}
	result := make(chan error, 1)
	if err := through(ctx, step, func() { result <- d.lease.hold(true, work) }); err != nil {
		return err
	}
	return <-result
}

// judge sets the device aside if a self-test ended in wrong pixels. Other errors,
// such as running out of memory, may not happen again.
func (d *Device) judge(err error) error {
	if errors.Is(err, op.ErrWrongPixels) && !d.verdict.Load().InForce() {
		d.verdict.Store(d.subject().SetAside(fmt.Errorf("it failed its self-test: %w", err)))
		return d.verdict.Load()
	}
	return err
}

// Close frees what the device holds, once the jobs in progress have ended. It
// does not wait for them, and the program may exit meanwhile.
func (d *Device) Close() error {
	d.owner.Leave()
	d.lease.end()
	return nil
}
