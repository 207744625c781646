package clbackend

import (
	"errors"
	"image"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/pixcl/pixcl/internal/driver/cache"
	"github.com/pixcl/pixcl/internal/driver/cl/cltest"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/op/optest"
	"github.com/pixcl/pixcl/internal/engine/op/sample"
	"github.com/pixcl/pixcl/pipeline"
)

// keepAwake holds a context open, since PoCL takes long to make its first one.
func keepAwake(t *testing.T) {
	context, err := cltest.PoCL(t).NewContext()
	check(t, err)
	t.Cleanup(context.Release)
}

// sweep injects a fault at every point in the life of an auto device that does
// one job, from the search for drivers to Close.
func sweep(t *testing.T, mock *cltest.Mock, p *pipeline.Pipeline, fault, counter string) {
	life := func(n int) (pipeline.Report, []error) {
		device, warnings := eagerAuto(t, p, lazyDriver{})
		mock.Set(cltest.Settings{counter: 0, fault: n})
		report, err := verified(t.Context(), p, small, device)
		if err := errors.Join(err, device.Close()); err != nil {
			t.Fatalf("%s %d: %v", fault, n, err)
		}
		return report, *warnings
	}
	defer mock.Set(cltest.Settings{fault: 0})
	life(0) // fills the cache
	if report, warnings := life(0); report.Device != mockGPU || warnings != nil {
		t.Fatalf("with no fault: %+v, %v", report, warnings)
	}
	points, fallbacks, stride := mock.Count(counter), 0, 1
	if testing.Short() {
		stride = 7
	}
	for n := 1; n <= points; n += stride {
		report, warnings := life(n)
		fellBack := report.Device != mockGPU
		if fellBack {
			fallbacks++
		}
		if fellBack != (report.Fallback != nil) || fellBack != (len(warnings) == 1) {
			t.Errorf("%s %d: %+v, with warnings %v", fault, n, report, warnings)
		}
		if left := mock.Count("objects"); left != 0 {
			t.Fatalf("%s %d leaks %d objects: %v", fault, n, left, warnings)
		}
	}
	t.Logf("%s at %d points: %d fallbacks", fault, points, fallbacks)
	// Only releases and optional calls may fail without one.
	if fallbacks < points/stride/2 {
		t.Errorf("only %d of %d faults were noticed", fallbacks, points/stride)
	}
	if report, _ := life(0); report.Device != mockGPU {
		t.Errorf("a passing error was held against the device: %v", report.Fallback)
	}
}

func TestAnyFailingCallEndsInTheRightPicture(t *testing.T) {
	for name, ownMemory := range map[string]int{"own memory": 1, "shared memory": 0} {
		t.Run(name, func(t *testing.T) {
			keepAwake(t)
			mock := useMock(t, cltest.Settings{"gpu": 1, "name": mockGPU, "own_memory": ownMemory})
			sweep(t, mock, twoKernels, "fail", "calls")
			sweep(t, mock, twoKernels, "fail_late", "commands")
		})
	}
}

func TestAFailingCallInTheFirstStartIsNotHeldAgainstTheDevice(t *testing.T) {
	keepAwake(t)
	mock := useMock(t, cltest.Settings{"gpu": 1, "name": mockGPU, "own_memory": 1})
	for fault, counter := range map[string]string{"fail": "calls", "fail_late": "commands"} {
		// The programs stay cached, so that this is not a test of the compiler's speed.
		for n := 1; ; n++ {
			mock.Set(cltest.Settings{fault: 0})
			device := open(t)
			check(t, cache.Verdicts.Clear())
			mock.Set(cltest.Settings{counter: 0, fault: n})
			_, err := verified(t.Context(), invert, small, device)
			check(t, device.Close())
			if device.Err() != nil || mock.Count("objects") != 0 {
				t.Fatalf("%s %d: %v; %d objects left", fault, n, err, mock.Count("objects"))
			}
			if mock.Count(counter) < n {
				check(t, err)
				break
			}
		}
		mock.Set(cltest.Settings{fault: 0})
	}
}

func TestADeviceThatDiesForGoodCostsNoPicture(t *testing.T) {
	mock := useMock(t, cltest.Settings{"gpu": 1, "name": mockGPU, "own_memory": 1})
	device, warnings := eagerAuto(t, chain, lazyDriver{})
	defer func() { _ = device.Close() }()
	mustRun(t, chain, small, device)
	mock.Set(cltest.Settings{"calls": 0})
	mustRun(t, chain, small, device)
	mock.Set(cltest.Settings{"keep_failing": 1, "fail": mock.Count("calls") * 3 / 2})
	for range 3 {
		if report := mustRun(t, chain, small, device); report.Fallback == nil {
			t.Errorf("report: %+v", report)
		}
	}
	if len(*warnings) != 1 || !strings.Contains((*warnings)[0].Error(), "CL_OUT_OF_RESOURCES") {
		t.Errorf("warnings: %v", *warnings)
	}
}

func TestADeepPictureFallsBackWhole(t *testing.T) {
	mock := useMock(t, cltest.Settings{"gpu": 1, "name": mockGPU, "own_memory": 1})
	deep := twoKernels.WithDepth(16)
	device, _ := eagerAuto(t, deep, lazyDriver{})
	defer func() { _ = device.Close() }()
	run := func() (pixels []uint8, report pipeline.Report) {
		out, err := deep.Run64(t.Context(), small, pipeline.On(device), pipeline.Verify(), pipeline.Record(&report))
		check(t, err)
		return out.Pix, report
	}
	want, before := run()
	mock.Set(cltest.Settings{"commands": 0, "fail_late": 2})
	if got, after := run(); before.Device != mockGPU || after.Fallback == nil || string(got) != string(want) {
		t.Errorf("first %+v, then %+v; the pixels are equal: %v", before, after, string(got) == string(want))
	}
}

func TestADeviceAskedForByNameFailsRatherThanFallBack(t *testing.T) {
	mock := useMock(t, nil)
	device := open(t)
	mustRun(t, invert, small, device)
	mock.Set(cltest.Settings{"commands": 0, "fail_late": 1})
	if _, err := verified(t.Context(), invert, small, device); err == nil {
		t.Error("the job succeeded")
	}
	mustRun(t, invert, small, device)
}

func TestTenThousandRunsLeakNothing(t *testing.T) {
	mock := useMock(t, cltest.Settings{"gpu": 1, "own_memory": 1})
	device, tiny, runs := open(t), picture(16, 8), 10_000
	if testing.Short() {
		runs = 300
	}
	var settled int
	for i := range runs {
		mustRun(t, []*pipeline.Pipeline{chain, invert, invert, invert}[i%4], tiny, device)
		if i == 99 {
			settled = mock.Count("objects")
		}
	}
	if got := mock.Count("objects"); got != settled || got == 0 {
		t.Errorf("%d objects after 100 runs, %d after %d", settled, got, runs)
	}
	check(t, device.Close())
	if objects, bytes := mock.Count("objects"), mock.Count("bytes"); objects != 0 || bytes != 0 {
		t.Errorf("%d objects and %d bytes outlive Close", objects, bytes)
	}
}

func TestProgramsDoNotPileUp(t *testing.T) {
	mock := useMock(t, nil)
	device := open(t)
	defer func(usual int32) { mostPrograms = usual }(mostPrograms)
	mostPrograms = 1
	mustRun(t, invert, small, device)
	mustRun(t, twoKernels, small, device)
	if objects := mock.Count("objects"); objects != 0 {
		t.Errorf("%d objects outlive a full session", objects)
	}
	mock.Set(cltest.Settings{"compiled": 0})
	var jobs sync.WaitGroup
	for _, p := range []*pipeline.Pipeline{invert, twoKernels, twoKernels} {
		jobs.Go(func() {
			for range 4 {
				if _, err := verified(t.Context(), p, small, device); err != nil {
					t.Error(err)
				}
			}
		})
	}
	jobs.Wait()
	check(t, device.Close())
	if objects, compiled := mock.Count("objects"), mock.Count("compiled"); objects != 0 || compiled != 0 {
		t.Errorf("%d objects left; %d programs compiled again", objects, compiled)
	}
}

func TestCloseWaitsForJobsInProgress(t *testing.T) {
	mock := useMock(t, nil)
	device := open(t)
	var running, ended sync.WaitGroup
	for range 4 {
		running.Add(1)
		ended.Go(func() {
			_, err := verified(t.Context(), invert, small, device)
			running.Done()
			for err == nil {
				_, err = verified(t.Context(), invert, small, device)
			}
			if !errors.Is(err, errClosed) {
				t.Error(err)
			}
		})
	}
	running.Wait()
	check(t, device.Close())
	ended.Wait()
	if objects, compiled := mock.Count("objects"), mock.Count("compiled"); objects != 0 || compiled != 1 {
		t.Errorf("%d objects left; %d programs compiled", objects, compiled)
	}
}

func TestAPictureLargerThanTheDeviceIsDoneInTiles(t *testing.T) {
	large := picture(2600, 1900) // 19 MB, and twice that inside the blur
	for name, settings := range map[string]cltest.Settings{
		"16 MB at once": {"max_allocation": 16 << 20},
		"16 MB in all":  {"max_allocation": 4 << 20, "memory": 16 << 20, "gpu": 1, "own_memory": 1},
	} {
		t.Run(name, func(t *testing.T) {
			useMock(t, settings)
			mustRun(t, chain, large, open(t))
		})
	}
}

func TestEveryPrimitiveRunsOnAPhoneLikeGPU(t *testing.T) {
	if testing.Short() {
		t.Skip("builds every program")
	}
	mock := useMock(t, cltest.Settings{"gpu": 1, "work_group": 64, "no_local_memory": 1, "hide": "clGetProgramInfo,"})
	device, r := open(t), rand.New(rand.NewPCG(3, 4))
	for _, primitive := range sample.Primitives {
		out := primitive.Add(r, op.Source(small.Rect.Size()))
		optest.Check(t, device, out, small, image.Rectangle{Max: out.Size})
	}
	if mock.Count("launches") == 0 {
		t.Error("nothing was launched")
	}
}

func TestSharedMemoryIsMappedNotCopied(t *testing.T) {
	mock := useMock(t, cltest.Settings{"gpu": 1})
	device := open(t)
	mustRun(t, invert, small, device)
	mock.Set(cltest.Settings{"maps": 0, "transfers": 0})
	mustRun(t, invert, small, device)
	if maps := mock.Count("maps"); maps < 2 {
		t.Errorf("%d maps and %d transfers", maps, mock.Count("transfers"))
	}
}
