package clbackend

import (
	"bytes"
	"context"
	"errors"
	"syscall"
	"testing"

	"github.com/pixcl/pixcl/frame"
	"github.com/pixcl/pixcl/internal/driver/cl/cltest"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/pipeline"
)

var i420 = frame.Format{Layout: frame.I420}

// frameOn returns the aligned picture as a frame in the device's memory.
func frameOn(t *testing.T, device op.Device) *frame.Frame {
	t.Helper()
	f, release, err := pipeline.NewFrame(t.Context(), i420, aligned.Rect.Size(), pipeline.On(device))
	check(t, err)
	t.Cleanup(release)
	check(t, pipeline.New().RunFrame(t.Context(), f, aligned))
	return f
}

func expectFrame(t *testing.T, got *frame.Frame, p *pipeline.Pipeline, src *frame.Frame) {
	t.Helper()
	want := frameOn(t, nil)
	check(t, p.RunFrame(t.Context(), want, src))
	for i, plane := range got.Planes() {
		if !bytes.Equal(plane.Pix, want.Planes()[i].Pix) {
			t.Fatalf("plane %d differs", i)
		}
	}
}

// giveUpIn cancels a run once the driver hangs in a function.
func giveUpIn(t *testing.T, mock *cltest.Mock, function string, run func(context.Context) error) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	mock.Set(cltest.Settings{"hang": function})
	go func() {
		mock.AwaitHang()
		cancel()
	}()
	if err := run(ctx); !errors.Is(err, context.Canceled) {
		t.Fatalf("%s: got %v", function, err)
	}
}

func TestPinnedFramesCrossTheBusAsTheyAre(t *testing.T) {
	mock := useGPU(t, 1)
	device := open(t)
	src, dst := frameOn(t, device), frameOn(t, device)
	run := func() error { return invert.RunFrame(t.Context(), dst, src, pipeline.On(device)) }
	warm(t, mock, run)
	check(t, run())
	expectFrame(t, dst, invert, src)
	if written, want := mock.Count("written"), i420.Bytes(aligned.Rect.Size()); written != want {
		t.Errorf("%d bytes were sent for %d", written, want)
	}
}

func TestAHungDriverIsLeftWithPlanesThatNobodyReads(t *testing.T) {
	onBothKinds(t, func(t *testing.T, mock *cltest.Mock) {
		device := open(t)
		src, dst := frameOn(t, device), frameOn(t, device)
		run := func(ctx context.Context) error { return invert.RunFrame(ctx, dst, src, pipeline.On(device)) }
		warm(t, mock, func() error { return run(t.Context()) })
		function := "clEnqueueNDRangeKernel"
		if mock.Count("pinned") > 0 {
			function = "clEnqueueReadBuffer"
		}
		giveUpIn(t, mock, function, run)
		check(t, pipeline.New().RunFrame(t.Context(), dst, src))
		mock.Resume()
		awaitIdle(t, device)
		expectFrame(t, dst, pipeline.New(), src)
	})
}

func TestAHungDriverNeverTouchesACallersFrames(t *testing.T) {
	onBothKinds(t, func(t *testing.T, mock *cltest.Mock) {
		device, size := open(t), i420.Bytes(aligned.Rect.Size())
		memory, err := syscall.Mmap(-1, 0, 2*size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
		check(t, err)
		defer func() { check(t, syscall.Munmap(memory)) }()
		src, err := frame.Wrap(i420, aligned.Rect.Size(), memory, 0)
		check(t, err)
		dst, err := frame.Wrap(i420, aligned.Rect.Size(), memory[size:], 0)
		check(t, err)
		run := func(ctx context.Context) error { return invert.RunFrame(ctx, dst, src, pipeline.On(device)) }
		warm(t, mock, func() error { return run(t.Context()) })
		functions := []string{"clEnqueueNDRangeKernel", "clEnqueueMapBuffer"}
		if mock.Count("pinned") > 0 {
			functions = []string{"clEnqueueWriteBuffer", "clEnqueueReadBuffer"}
		}
		for _, function := range functions {
			giveUpIn(t, mock, function, run)
			check(t, syscall.Mprotect(memory, syscall.PROT_NONE)) // a touch would end the test
			mock.Resume()
			awaitIdle(t, device)
			check(t, syscall.Mprotect(memory, syscall.PROT_READ|syscall.PROT_WRITE))
		}
	})
}

func TestAFrameFallsBackFromAnyFailingCall(t *testing.T) {
	onBothKinds(t, func(t *testing.T, mock *cltest.Mock) {
		device := &fallingBack{Device: open(t)}
		src, dst := frameOn(t, device), frameOn(t, device)
		check(t, invert.RunFrame(t.Context(), dst, src, pipeline.On(device)))
		for n, reached := 1, true; reached; n++ {
			check(t, pipeline.New().RunFrame(t.Context(), dst, src))
			mock.Set(cltest.Settings{"calls": 0, "fail": n})
			check(t, invert.RunFrame(t.Context(), dst, src, pipeline.On(device)))
			expectFrame(t, dst, invert, src)
			reached = mock.Count("calls") >= n
		}
		if device.failures < 20 {
			t.Errorf("only %d faults were noticed", device.failures)
		}
	})
}
