package clbackend

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pixcl/pixcl/clbackend/internal/engine"
	"github.com/pixcl/pixcl/internal/driver/cache"
	"github.com/pixcl/pixcl/internal/driver/cl"
	"github.com/pixcl/pixcl/internal/driver/guard"
	"github.com/pixcl/pixcl/internal/engine/op"
)

const buildOptions = "-cl-std=CL1.2"

var includes = regexp.MustCompile(`#\s*include\b`)

// programs builds, tests and caches the programs of one session. A binary
// reaches the disk only after its test, so a cached one needs no other.
type programs struct {
	device   *Device
	context  *cl.Context
	bySource sync.Map // of *program
	count    atomic.Int32
	lease    lease // the session's
}

type program struct {
	source string
	// expendable is set for a filter's own program, an optional one and one that is
	// apart. Their crashes do not count against the device.
	users, apart, expendable bool
	key                      string
	ready                    atomic.Pointer[cl.Program]
	verdict                  atomic.Pointer[guard.Verdict]

	mu      sync.Mutex
	built   *cl.Program // kept if its test could not be run
	refusal error       // the compiler's, which it would only repeat
}

func newPrograms(device *Device, context *cl.Context) *programs {
	return &programs{device: device, context: context}
}

// guarded is the device's, for work that needs the session even when it is abandoned.
func (ps *programs) guarded(ctx context.Context, through func(context.Context, guard.Step, func()) error, step guard.Step, work func() error) error {
	return ps.device.guarded(ctx, through, step, func() error { return ps.lease.hold(true, work) })
}

// Get returns the program, which stays valid until the session ends. One that is
// refused or too slow to build is unsupported, which counts against nothing else.
func (ps *programs) Get(ctx context.Context, r engine.Request) (*cl.Program, error) {
	entry, known := ps.bySource.Load(r.Source)
	if !known {
		p := &program{source: r.Source, users: r.Users, apart: r.Apart, expendable: r.Users || r.Optional || r.Apart, key: cache.Key("program", ps.device.key, buildOptions, r.Source)}
		p.verdict.Store(guard.Subject(p.key).Check())
		if entry, known = ps.bySource.LoadOrStore(r.Source, p); !known {
			ps.count.Add(1)
		}
	}
	p := entry.(*program)
	if ready := p.ready.Load(); ready != nil && !r.Retest && !p.verdict.Load().InForce() {
		return ready, nil
	}
	err := ps.prepare(ctx, p, r)
	if err == nil {
		return p.ready.Load(), nil
	}
	switch _, setAside := errors.AsType[*guard.Verdict](err); {
	case ps.device.Err() != nil:
	case setAside:
		err = fmt.Errorf("the kernel is %w: %w", op.ErrUnsupported, err)
	case errors.Is(err, cl.BuildFailure):
		err = fmt.Errorf("the kernel does not compile, so it is %w: %w", op.ErrUnsupported, err)
	}
	return nil, err
}

func (ps *programs) prepare(ctx context.Context, p *program, r engine.Request) error {
	if verdict := p.verdict.Load(); verdict.InForce() {
		return verdict
	}
	if err := ps.loadCached(ctx, p); err != nil || p.ready.Load() != nil && !r.Retest {
		return err
	}
	if err := ps.stuck(); err != nil {
		return err
	}
	subject, step := guard.Subject(p.key), guard.Step{Activity: "building or testing a program"}
	if !p.expendable { // a compiler that crashes on one of these would on the next
		step.Suspect = ps.device.subject()
	}
	err := ps.guarded(ctx, subject.Do, step, func() error { return ps.buildAndTest(ctx, p, r.Test, r.Retest) })
	if r.Optional && engine.Refused(err) {
		p.verdict.Store(subject.Suspend(err))
		return p.verdict.Load()
	}
	return err
}

// stuck says why nothing can be built now, if two builds hang. The second may only be
// waiting for the compiler's lock, and so would every other, for a whole timeout each.
func (ps *programs) stuck() error {
	hanging := 0
	for _, entry := range ps.bySource.Range {
		if verdict := guard.Subject(entry.(*program).key).Hanging(); verdict != nil {
			if hanging++; hanging == 2 {
				return fmt.Errorf("the compiler is held up by another program, which is %w", verdict)
			}
		}
	}
	return nil
}

// Watch is engine.Host's.
func (ps *programs) Watch(ctx context.Context, users string, progress func() uint64, work func() error) error {
	step := guard.Step{Activity: "running a job", Progress: progress}
	p, ok := ps.bySource.Load(users)
	if !ok {
		return ps.guarded(ctx, ps.device.subject().Watch, step, work)
	}
	// A crash or an endless loop is its author's.
	subject := guard.Subject(p.(*program).key)
	err := ps.guarded(ctx, subject.Watch, step, work)
	if subject.Hanging() != nil {
		ps.device.heldBy.Store(&subject)
		return cmp.Or(ps.held(), err)
	}
	return err
}

// held says why no job can begin, while a filter's own kernel hangs. One that waited
// for it would have the device blamed.
func (ps *programs) held() error {
	if subject := ps.device.heldBy.Load(); subject != nil {
		if verdict := subject.Hanging(); verdict != nil {
			return fmt.Errorf("it is held up by a filter's own kernel, which is %w", verdict)
		}
	}
	return nil
}

// loadCached makes p ready from the disk, if it can. A binary that the driver
// refuses, or crashes on, is dropped, and counts against nothing else.
func (ps *programs) loadCached(ctx context.Context, p *program) error {
	if p.ready.Load() != nil {
		return nil
	}
	began := time.Now()
	binary, cached := cache.Programs.Read(p.key)
	if !cached {
		return nil
	}
	subject := guard.Subject(cache.Key("binary", p.key))
	err := ps.guarded(ctx, subject.Do, guard.Step{Activity: "loading a cached program"}, func() error {
		loaded, err := ps.context.BuildBinary(binary, buildOptions)
		if err == nil && !p.ready.CompareAndSwap(nil, loaded) {
			loaded.Release()
		}
		return err
	})
	ps.device.starting.Add(int64(time.Since(began)))
	if err != nil && ctx.Err() == nil {
		cache.Programs.Remove(p.key)
	}
	return ctx.Err()
}

func (ps *programs) buildAndTest(ctx context.Context, p *program, test func(*cl.Program) error, retest bool) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	ready := p.ready.Load()
	if err := errors.Join(ctx.Err(), p.refusal); err != nil || ready != nil && !retest {
		return err
	}
	began := time.Now()
	defer func() { ps.device.compiling.Add(int64(time.Since(began))) }()

	if ready != nil {
		return ps.judge(p, test(ready))
	}
	if p.built == nil {
		built, err := ps.context.BuildSource(p.source, buildOptions)
		if errors.Is(err, cl.BuildFailure) {
			p.refusal = err
		}
		if err != nil {
			return err
		}
		p.built = built
	}
	if err := ps.judge(p, test(p.built)); err != nil {
		return err
	}
	// A binary that once crashed the driver would do so again. The key covers no included file.
	if guard.Subject(cache.Key("binary", p.key)).Check() == nil && !includes.MatchString(p.source) {
		if binary, err := p.built.Binary(); err == nil {
			cache.Programs.Write(p.key, binary)
		}
	}
	if p.ready.CompareAndSwap(nil, p.built) {
		p.built = nil
	}
	return nil
}

func (ps *programs) judge(p *program, testResult error) error {
	if !errors.Is(testResult, op.ErrWrongPixels) {
		return testResult
	}
	cache.Programs.Remove(p.key)
	if p.apart {
		p.verdict.Store(guard.Subject(p.key).SetAside(testResult))
		return p.verdict.Load()
	}
	if !p.users {
		return ps.device.judge(testResult)
	}
	// Not written down: the fault may lie in the Go twin, which the key cannot cover.
	p.refusal = fmt.Errorf("the kernel is %w: %w", op.ErrUnsupported, testResult)
	return p.refusal
}

func (ps *programs) release() {
	for _, entry := range ps.bySource.Range {
		p := entry.(*program)
		p.ready.Load().Release()
		p.built.Release()
	}
}
