package clbackend

import (
	"context"
	"fmt"
	"image"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/pixcl/pixcl/clbackend/internal/engine"
	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/internal/base/detach"
	"github.com/pixcl/pixcl/internal/driver/cache"
	"github.com/pixcl/pixcl/internal/driver/cl"
	"github.com/pixcl/pixcl/internal/driver/guard"
	"github.com/pixcl/pixcl/internal/engine/op"
)

var pointerSize = strconv.Itoa(strconv.IntSize)

// mostPrograms is how many a session may keep. Each chain of graphs has its own, so a
// server would otherwise gather them without end. Tests lower it.
var mostPrograms int32 = 256

// session is what a started device holds.
type session struct {
	*lease
	context  *cl.Context
	programs *programs
	engine   *engine.Engine
}

// release does not wait long: a driver that hangs here must not keep a program from ending.
func (s *session) release() {
	ctx, cancel := context.WithTimeout(context.Background(), releasePatience)
	defer cancel()
	_, _ = detach.Call(ctx, func() (none struct{}, _ error) {
		s.engine.Close()
		s.programs.release()
		s.context.Release()
		return none, nil
	})
}

// start enters the session, first making it if need be.
func (d *Device) start(ctx context.Context) (*session, error) {
	for {
		if s := d.session.Load(); s != nil && s.enter(false) {
			return s, nil
		}
		if err := d.guarded(ctx, d.subject().Do, guard.Step{Activity: "starting the device"}, d.newSession); err != nil {
			return nil, err
		}
	}
}

// finish leaves a session. After one that is full, the next loads from the disk only
// the programs that are still wanted.
func (d *Device) finish(s *session) {
	if s.programs.count.Load() > mostPrograms {
		d.retire(s)
	}
	s.leave()
}

// retire has s freed once its jobs have ended.
func (d *Device) retire(s *session) {
	if s != nil && d.session.CompareAndSwap(s, nil) {
		s.end()
	}
}

func (d *Device) testOnce(ctx context.Context, s *session) error {
	if !d.tested.Load() && !d.passedBefore() {
		if err := d.testTransfers(ctx, s); err != nil {
			return err
		}
	}
	d.tested.Store(true)
	return nil
}

func (d *Device) newSession() error {
	d.startMu.Lock()
	defer d.startMu.Unlock()
	if d.session.Load() != nil {
		return nil
	}
	began := time.Now()
	context, err := d.device.NewContext()
	d.starting.Add(int64(time.Since(began)))
	if err != nil {
		return err
	}
	programs := newPrograms(d, context)
	s := &session{&programs.lease, context, programs, engine.New(d.device.Info, context, programs)}
	s.free = s.release
	d.session.Store(s)
	return nil
}

func (d *Device) passedKey() string { return cache.Key("passed 2", d.key) }

func (d *Device) passedBefore() bool {
	_, passed := cache.Verdicts.Read(d.passedKey())
	return passed
}

// testTransfers is the device's own self-test: a whole job, there and back. Each
// program has its own test besides.
func (d *Device) testTransfers(ctx context.Context, s *session) error {
	d.compiling.Add(1) // so that no timing of a job includes this
	widths := []int{131}
	if d.device.UnifiedMemory {
		widths = append(widths, 132) // which it may work on in place
	}
	for _, width := range widths {
		if err := d.testTransfer(ctx, s, image.Rect(0, 0, width, 67)); err != nil {
			return err
		}
	}
	cache.Verdicts.Write(d.passedKey(), nil)
	return nil
}

func (d *Device) testTransfer(ctx context.Context, s *session, bounds image.Rectangle) error {
	src, got, want := image.NewNRGBA(bounds), image.NewNRGBA(bounds), image.NewNRGBA(bounds)
	_, _ = rand.NewChaCha8([32]byte{}).Read(src.Pix)
	scramble := op.NewTable(func(channel int, level uint8) uint8 { return level*37 + uint8(channel) })
	plan := op.NewPlan(op.Source(bounds.Size()).Map(scramble))

	if err := s.engine.Run(ctx, op.Job{Plan: plan, Src: src, Dst: got, Replaceable: true}); err != nil {
		return err
	}
	if err := cpubackend.New(cpubackend.Options{}).Run(ctx, op.Job{Plan: plan, Src: src, Dst: want}); err != nil {
		return err
	}
	if at, differs := op.FirstDifference(got, want); differs {
		return d.judge(fmt.Errorf("%w at %v", op.ErrWrongPixels, at))
	}
	return nil
}
