// Package engine runs plans on one OpenCL device. It compiles a plan to a list
// of kernel launches, cuts the picture into tiles, and passes the tiles through
// several queues at once, so that transfers and kernels overlap.
package engine

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/pixcl/pixcl/internal/driver/cl"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// Host builds and owns programs, and guards against the driver.
type Host interface {
	Get(ctx context.Context, r Request) (*cl.Program, error)
	// Watch runs a part of a job. If that is cancelled, or makes no progress, it
	// returns and leaves work running. users is the source of a filter's own kernel
	// that work launches, or empty.
	Watch(ctx context.Context, users string, progress func() uint64, work func() error) error
}

// Request asks for a program.
type Request struct {
	Source string
	// Users marks a filter's own source, and Optional one whose work a plainer kernel
	// can do.
	Users, Optional bool
	// Apart marks a built-in one that most jobs do without, so no fault of it is the device's.
	Apart bool
	// Test is handed a program that had to be built or, with Retest, any.
	Test   func(*cl.Program) error
	Retest bool
}

// Engine is safe to use from many goroutines.
type Engine struct {
	info    cl.Info
	context *cl.Context
	host    Host
	burst   int64
	// lanes has the idle lanes. Jobs share them, which bounds the memory in use.
	lanes chan *lane
	last  atomic.Pointer[script] // spares a warm run from compiling its plan
	// shunned has the optional programs that the device cannot build or launch, and why.
	shunned sync.Map
	// hasClock is set once the driver has given a kernel's time.
	hasClock atomic.Bool
	// worksInPlace is set once it is known whether kernels can use the host's memory.
	worksInPlace atomic.Pointer[bool]

	pinned pinnedPool
	shelf  shelf
}

// New returns an engine that keeps to info's limits.
func New(info cl.Info, context *cl.Context, host Host) *Engine {
	// Two lanes keep a device busy. Over a bus, copying to and from pinned memory
	// is the slowest part, and each lane does that on a core of its own.
	lanes := 2
	if !info.UnifiedMemory {
		lanes = min(max(runtime.GOMAXPROCS(0), 2), 8)
	}
	e := &Engine{info: info, context: context, host: host, burst: burst(info), lanes: make(chan *lane, lanes)}
	e.pinned.context, e.pinned.limit = context, min(mostPinned, info.GlobalMemory/8)
	e.shelf.limit = shelfBytes(info)
	for range lanes {
		e.lanes <- &lane{engine: e}
	}
	return e
}

// Close waits for tiles in progress and frees the device's memory, except what is lent.
func (e *Engine) Close() {
	lanes := make([]*lane, cap(e.lanes))
	for i := range lanes {
		lanes[i] = <-e.lanes
		lanes[i].release()
	}
	for _, l := range lanes {
		e.lanes <- l
	}
	e.shelf.empty()
	e.pinned.close()
}

// Name returns the device's name.
func (e *Engine) Name() string { return e.info.Name }

// Run is op.Device's.
func (e *Engine) Run(ctx context.Context, job op.Job) error {
	return (&run{engine: e, job: job}).do(ctx)
}

// Explain is op.Device's.
func (e *Engine) Explain(plan *op.Plan) []string {
	return e.keepPrice().Explain(plan, func(plan *op.Plan, counts *op.Counts) []string {
		s, last := compile(plan, plan.Output(), nil, e.allows), "download"
		if counts != nil {
			s, last = compileCount(plan, counts, nil, e.allows), "download the histogram"
		}
		if s.err != nil {
			return []string{s.err.Error()}
		}
		lines := []string{"upload"}
		for _, l := range s.launches {
			lines = append(lines, fmt.Sprintf("kernel %s: %s", l.kernel, l.describe()))
		}
		return append(lines, last)
	})
}
