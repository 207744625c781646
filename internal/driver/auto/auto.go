// Package auto is the device that sends each job to the CPU or to an accelerator,
// whichever remembered measurements expect to finish first, and that redoes on
// the CPU whatever the accelerator fails.
package auto

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// Driver leads to an accelerator.
type Driver interface {
	// Installed loads nothing. It returns a stamp that changes with the drivers,
	// or an error if there are plainly none.
	Installed() (stamp string, err error)
	// Open starts the best device.
	Open(ctx context.Context) (Accelerator, error)
}

// Accelerator is a device that takes time to start.
type Accelerator interface {
	op.Device
	// IsCPU reports whether it runs on the machine's own processor.
	IsCPU() bool
	// SetupTime returns the time spent so far on what each process must do again,
	// and on what a cache spares the next one.
	SetupTime() (starting, compiling time.Duration)
	Close() error
}

// Device chooses between the CPU and a driver's accelerator.
type Device struct {
	cpu    op.Device
	driver Driver
	ledger *Ledger
	warn   func(error)
	warned sync.Once

	life  context.Context // of the background start
	close context.CancelFunc

	mu          sync.Mutex
	situation   situation
	starting    chan struct{} // nil before the start, closed after it
	accelerator Accelerator
	failure     error // why the accelerator is out
	rest        int   // the jobs that it has yet to sit out
	nextRest    int   // what its next failure costs it
}

// longestRest is in jobs.
const longestRest = 256

// New returns a Device. It calls warn, if not nil, the first time that the CPU
// has to stand in.
func New(cpu op.Device, driver Driver, warn func(error)) *Device {
	d := &Device{cpu: cpu, driver: driver, ledger: LedgerFor(driver), warn: warn}
	d.life, d.close = context.WithCancel(context.Background())
	d.failure = d.ledger.absent
	return d
}

// Name returns "auto". A job's Report names the device that ran it.
func (d *Device) Name() string { return "auto" }

// Expect says that about this many jobs are coming, which may be worth starting
// the driver for when no single one is.
func (d *Device) Expect(jobs int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.situation.coming = jobs
}

// WarmUp starts the driver in the background, for a program that will be running
// for long. Jobs go to the CPU meanwhile. The channel is closed once it is over.
func (d *Device) WarmUp() <-chan struct{} {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.start()
}

// start needs d.mu.
func (d *Device) start() <-chan struct{} {
	if d.starting != nil {
		return d.starting
	}
	d.starting = make(chan struct{})
	if d.ledger.absent != nil || d.life.Err() != nil {
		close(d.starting)
		return d.starting
	}
	go func() {
		defer close(d.starting)
		accelerator, err := d.driver.Open(d.life)
		if err == nil {
			d.ledger.NoteBest(accelerator)
		} else if d.life.Err() == nil {
			d.ledger.NoteFailure(err)
		}
		d.ledger.Save()
		d.mu.Lock()
		defer d.mu.Unlock()
		if err != nil {
			d.fail(err)
			return
		}
		d.accelerator, d.situation.started, d.failure = accelerator, true, nil
	}()
	return d.starting
}

// fail needs d.mu. One failure may be another program's use of the memory, so the
// next job tries again. With each further one in a row the accelerator rests longer.
func (d *Device) fail(err error) {
	d.failure, d.rest = err, d.nextRest
	d.nextRest = min(max(4*d.nextRest, 4), longestRest)
}

// wake needs d.mu. It counts a job towards the accelerator's rest.
func (d *Device) wake() {
	if d.failure == nil {
		return
	}
	if d.rest--; d.rest != -1 {
		return
	}
	if d.accelerator != nil {
		d.failure = nil
		return
	}
	d.starting = nil
	d.start()
}

// Run does the job on the device that is expected to be faster.
func (d *Device) Run(ctx context.Context, job op.Job) error {
	if need := job.Plan.NeedsDevice(); need != nil {
		return d.runOnAccelerator(ctx, job, need)
	}
	accelerator, fallback := d.pick(ctx, job)
	if accelerator != nil {
		err := d.ledger.Run(ctx, accelerator, job)
		d.mu.Lock()
		if err == nil {
			d.nextRest = 0
		} else if d.failure == nil && ctx.Err() == nil && !errors.Is(err, op.ErrUnsupported) {
			d.fail(err)
		}
		d.mu.Unlock()
		if fallback = err; err == nil {
			return nil
		}
	}
	return StandIn(ctx, job, fallback, func(ctx context.Context, job op.Job) error {
		if fallback != nil && d.warn != nil {
			d.warned.Do(func() { d.warn(fallback) })
		}
		return d.ledger.Run(ctx, d.cpu, job)
	})
}

// Lender returns the accelerator's, once that is at work. It starts nothing.
func (d *Device) Lender() op.Lender {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.failure != nil {
		return nil
	}
	return op.LenderOf(d.accelerator)
}

// pick returns the accelerator if it should have the job. Otherwise the CPU
// should, and the error says why if that is for want of a working accelerator.
func (d *Device) pick(ctx context.Context, job op.Job) (Accelerator, error) {
	w := weigh(job.Plan, job.Dst.Rect)
	d.mu.Lock()
	defer d.mu.Unlock()
	w.Spared = w.sparedBy(d.accelerator, job)
	s := &d.situation
	if job.Strip == 0 {
		s.coming = max(0, s.coming-1)
	}
	defer func() { s.jobs++ }()
	d.wake()
	for d.failure == nil && d.life.Err() == nil && ctx.Err() == nil {
		c := d.ledger.choose(d.cpu.Name(), w, s.during(job))
		switch {
		case c.accelerate && s.started:
			return d.accelerator, nil
		case c.accelerate:
			// Then choose again, knowing what the device turned out to be.
			started := d.start()
			d.mu.Unlock()
			select {
			case <-started:
			case <-ctx.Done():
			}
			d.mu.Lock()
			continue
		case c.warmUp:
			d.start()
		}
		s.lost += c.gain
		return nil, d.rememberedFailure()
	}
	return nil, d.failure
}

// rememberedFailure needs d.mu. It lets a short job tell that the driver does not
// work without loading it. A long one tries again, since things may have changed.
func (d *Device) rememberedFailure() error {
	if _, failure := d.ledger.best(); failure != "" && d.starting == nil {
		return errors.New(failure)
	}
	return nil
}

// Explain says where the plan would run and why, and lists its kernels there.
// It starts nothing.
func (d *Device) Explain(plan *op.Plan) []string {
	if need := plan.NeedsDevice(); need != nil {
		return d.explainNeed(plan, need)
	}
	d.mu.Lock()
	s, accelerator, failure := d.situation, d.accelerator, d.failure
	if failure == nil {
		failure = d.rememberedFailure()
	}
	d.mu.Unlock()
	if failure != nil {
		return append([]string{fmt.Sprintf("auto chooses %s: %v", d.cpu.Name(), failure)}, d.cpu.Explain(plan)...)
	}
	c := d.ledger.choose(d.cpu.Name(), weigh(plan, plan.Output().Bounds()), s)
	lines := c.explain(d.cpu.Name(), s.started)
	switch {
	case !c.accelerate:
		return append(lines, d.cpu.Explain(plan)...)
	case s.started:
		return append(lines, accelerator.Explain(plan)...)
	}
	return append(lines, askByName)
}

const askByName = "ask for the device by name to see its kernels"

// Close stops a warm-up, frees the accelerator and saves the measurements. Later
// jobs run on the CPU.
func (d *Device) Close() error {
	d.close()
	<-d.WarmUp()
	d.ledger.Save()
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.accelerator == nil {
		return nil
	}
	return d.accelerator.Close()
}
