package clbackend

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/pixcl/pixcl/internal/driver/cache"
	"github.com/pixcl/pixcl/internal/driver/cl"
	"github.com/pixcl/pixcl/internal/driver/cl/cltest"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/pipeline"
)

func TestWrongPixelsSetADeviceAside(t *testing.T) {
	mock := useMock(t, cltest.Settings{"gpu": 1, "name": mockGPU, "wrong_pixels": 1})
	device, warnings := eagerAuto(t, invert, Driver())
	mustRun(t, invert, small, device)
	check(t, device.Close())
	if len(*warnings) != 1 || !errors.Is((*warnings)[0], op.ErrWrongPixels) {
		t.Errorf("warnings: %v", *warnings)
	}

	mock.Set(cltest.Settings{"wrong_pixels": 0, "launches": 0})
	diagnosis, err := Diagnose(t.Context(), true)
	check(t, err)
	if v := diagnosis.Devices[0]; v.SelfTest != setAside || !strings.Contains(v.Problem, "pixels differ") || mock.Count("launches") != 0 {
		t.Errorf("the verdict was not remembered: %v", diagnosis)
	}
	mock.Set(cltest.Settings{"version": "a newer one"})
	mustRun(t, invert, small, open(t))
}

func TestEachNewProgramIsTested(t *testing.T) {
	mock := useMock(t, nil)
	device := open(t)
	mustRun(t, invert, small, device)
	mock.Set(cltest.Settings{"wrong_pixels": 1})
	if _, err := verified(t.Context(), chain, small, device); !errors.Is(err, op.ErrWrongPixels) || device.Err() == nil {
		t.Errorf("got %v", err)
	}
}

func TestAFaultInLinearLightLeavesTheDeviceItsOtherKernels(t *testing.T) {
	for name, fault := range map[string]cltest.Settings{"wrong": {"wrong_pixels": 1}, "refused": {"refuse_source": "#define CURVED 1"}} {
		t.Run(name, func(t *testing.T) {
			mock := useCard(t, nil)
			device := open(t)
			mustRun(t, smallBlur, small, device)
			linear := pipeline.New(smallBlur.Filters()[0].With("light", "linear"))
			mock.Set(fault)
			if _, err := verified(t.Context(), linear, small, device); !errors.Is(err, op.ErrUnsupported) {
				t.Errorf("got %v", err)
			}
			mock.Set(cltest.Settings{"wrong_pixels": 0})
			for _, d := range []*Device{device, open(t)} {
				mustRun(t, smallBlur, small, d)
				if _, err := verified(t.Context(), linear, small, d); !errors.Is(err, op.ErrUnsupported) {
					t.Errorf("later: %v", err)
				}
			}
		})
	}
}

func TestSelfTestDoesNotRestOnAnOldVerdict(t *testing.T) {
	mock := useMock(t, nil)
	mustRun(t, invert, small, open(t))
	mock.Set(cltest.Settings{"wrong_pixels": 1})
	if err := open(t).SelfTest(t.Context()); !errors.Is(err, op.ErrWrongPixels) {
		t.Errorf("got %v", err)
	}
}

// childJob is the life of a child process: one job under auto. It reports
// whether this is such a process.
func childJob(t *testing.T) bool {
	if cltest.Role() == "" {
		return false
	}
	device, _ := eagerAuto(t, invert, lazyDriver{})
	report := mustRun(t, invert, small, device)
	check(t, device.Close())
	fmt.Printf("done on %s; fallback: %v\n", report.Device, report.Fallback)
	// The race detector leaves through C's exit, which waits for a hung dlopen.
	syscall.Exit(0)
	return true
}

const (
	onTheGPU = "done on " + mockGPU
	crashes  = "SIGSEGV"
)

func expectChild(t *testing.T, want string, env ...string) {
	t.Helper()
	child := cltest.Child(t, "job")
	child.Env = append(child.Env, env...)
	if output, err := child.CombinedOutput(); !strings.Contains(string(output), want) || (err != nil) != (want == crashes) {
		t.Fatalf("want %q, got %v:\n%.1500s", want, err, output)
	}
}

func mockThat(fault, place string) cltest.Settings {
	return cltest.Settings{"gpu": 1, "name": mockGPU, fault: place}
}

func TestADriverThatCrashesIsSkippedFromThenOn(t *testing.T) {
	if childJob(t) {
		return
	}
	for _, place := range []string{"dlopen", "clGetDeviceIDs", "clCreateContext", "clBuildProgram", "clEnqueueNDRangeKernel"} {
		t.Run(place, func(t *testing.T) {
			useMock(t, mockThat("crash", place))
			expectChild(t, crashes)
			expectChild(t, "crashed or was killed")
			expectChild(t, "crashed or was killed")
		})
	}
}

func TestAnUpdateOrAResetGivesADriverAnotherChance(t *testing.T) {
	if childJob(t) {
		return
	}
	mock := useMock(t, mockThat("crash", "dlopen"))
	expectChild(t, crashes)
	diagnosis, err := Diagnose(t.Context(), true)
	check(t, err)
	if diagnosis.Libraries[0].Status != setAside || !strings.Contains(diagnosis.NextStep, "--reset") {
		t.Error(diagnosis)
	}
	check(t, Reset())
	expectChild(t, crashes)
	check(t, os.Chtimes(mock.Path, time.Time{}, time.Now().Add(time.Hour)))
	mock.Configure(mockThat("crash", "nowhere"))
	expectChild(t, onTheGPU)
}

func TestACrashOnACachedProgramCostsOnlyThatEntry(t *testing.T) {
	if childJob(t) {
		return
	}
	useMock(t, mockThat("crash", "clCreateProgramWithBinary"))
	expectChild(t, onTheGPU)
	expectChild(t, crashes)
	expectChild(t, onTheGPU)
	if programs, _ := cache.Programs.Usage(); programs != 0 {
		t.Errorf("%d binaries are kept", programs)
	}
}

func TestADriverThatHangsIsLeftBehind(t *testing.T) {
	if childJob(t) {
		return
	}
	for _, place := range []string{"dlopen", "clCreateContext"} {
		t.Run(place, func(t *testing.T) {
			settings := mockThat("hang", place)
			settings["target"] = cltest.Tiny(t) // loads at once, even on a busy machine
			useMock(t, settings)
			expectChild(t, "the driver hung", "PIXCL_DRIVER_TIMEOUT=1")
			expectChild(t, "set aside") // without waiting ten minutes
		})
	}
}

func TestNeitherCtrlCNorASecondProcessGetsADriverBlamed(t *testing.T) {
	if childJob(t) {
		return
	}
	mock := useMock(t, mockThat("hang", "clCreateContext"))
	first := cltest.Child(t, "job")
	check(t, first.Start())
	mock.AwaitHang()
	mock.Configure(mockThat("hang", "nowhere"))
	expectChild(t, onTheGPU)
	// A shell starts background jobs with SIGINT ignored; SIGTERM takes the same path.
	stop := os.Interrupt
	if signal.Ignored(stop) {
		stop = syscall.SIGTERM
	}
	check(t, first.Process.Signal(stop))
	if err := first.Wait(); err == nil {
		t.Error("the process ignored the signal")
	}
	expectChild(t, onTheGPU)
}

func TestACrashingVendorDoesNotTakeTheOthersWithIt(t *testing.T) {
	if childJob(t) {
		return
	}
	bad := useMock(t, mockThat("crash", "dlopen"))
	vendors := t.TempDir()
	check(t, os.WriteFile(filepath.Join(vendors, "bad.icd"), []byte(bad.Path+"\n"), 0o600))
	env := []string{cl.LibraryVariable + "=", "OCL_ICD_VENDORS=" + vendors}
	expectChild(t, crashes, env...)
	expectChild(t, "fallback: <nil>", env...) // PoCL is found without its registration
}

func TestWhyThereIsNoDevice(t *testing.T) {
	empty := useMock(t, cltest.Settings{"no_platform": 1})
	for library, want := range map[string][2]string{
		"off":               {"PIXCL_OPENCL_LIB is off", "switched off"},
		"/no/such/libCL.so": {"/no/such/libCL.so, which does not exist", "names no working driver"},
		empty.Path:          {"lists no platform", "names no working driver"},
	} {
		t.Setenv(cl.LibraryVariable, library)
		if _, err := Open(t.Context()); !errors.Is(err, ErrNoDevice) || !strings.Contains(err.Error(), want[0]) {
			t.Errorf("%s: got %v", library, err)
		}
		if diagnosis, err := Diagnose(t.Context(), true); err != nil || !strings.Contains(diagnosis.String(), want[1]) {
			t.Errorf("%s: got %v, %v", library, diagnosis, err)
		}
	}
}
