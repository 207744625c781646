package clbackend

import (
	"context"
	"image"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/internal/driver/auto"
	"github.com/pixcl/pixcl/internal/driver/cl"
	"github.com/pixcl/pixcl/internal/driver/cl/cltest"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/op/sample"
	"github.com/pixcl/pixcl/pipeline"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// useMock makes a mock the only driver, with an empty cache, for this process
// and its children.
func useMock(t *testing.T, settings cltest.Settings) *cltest.Mock {
	mock := cltest.NewMock(t, cltest.DispatchTable, settings)
	t.Setenv(cl.LibraryVariable, mock.Path)
	t.Setenv("PIXCL_CACHE_DIR", t.TempDir())
	t.Setenv("PIXCL_DRIVER_TIMEOUT", "600") // a busy machine is not a hang
	return mock
}

func open(t *testing.T) *Device {
	t.Helper()
	device, err := Open(t.Context())
	check(t, err)
	t.Cleanup(func() { _ = device.Close() })
	return device
}

var (
	invert = pipeline.New(filters.Invert())
	chain  = pipeline.New(filters.Invert(), filters.Blur(2), filters.Sobel())
	// twoKernels has a buffer between its kernels, and only one program to load.
	twoKernels = pipeline.New(filters.Resize(80, 0))
	small      = picture(97, 61)
)

func picture(width, height int) *image.NRGBA {
	return sample.Picture(rand.New(rand.NewPCG(1, 2)), image.Pt(width, height), sample.Patches)
}

// verified runs p on the device, and fails if any byte is not the CPU's.
func verified(ctx context.Context, p *pipeline.Pipeline, src *image.NRGBA, device op.Device) (pipeline.Report, error) {
	var report pipeline.Report
	got, err := p.Run(ctx, src, pipeline.On(device), pipeline.Record(&report))
	if err != nil {
		return report, err
	}
	want, err := p.Run(ctx, src)
	if _, differs := op.FirstDifference(got, want); err == nil && differs {
		panic("wrong pixels came back without an error")
	}
	return report, err
}

func mustRun(t *testing.T, p *pipeline.Pipeline, src *image.NRGBA, device op.Device) pipeline.Report {
	t.Helper()
	report, err := verified(t.Context(), p, src, device)
	check(t, err)
	return report
}

// impostor does no work under another device's name, in the given time.
type impostor struct {
	auto.Accelerator
	name string
	time time.Duration
}

func (i impostor) Name() string                            { return i.name }
func (impostor) IsCPU() bool                               { return false }
func (impostor) SetupTime() (time.Duration, time.Duration) { return 0, 0 }

func (i impostor) Run(context.Context, op.Job) error {
	time.Sleep(i.time)
	return nil
}

// lazyDriver is Driver without the building of every program in advance.
type lazyDriver struct{ driver }

func (lazyDriver) Open(ctx context.Context) (auto.Accelerator, error) { return Open(ctx) }

const mockGPU = "mock GPU"

// eagerAuto returns an auto device that has been led to believe that the mock
// GPU is much the faster at running p on the small picture.
func eagerAuto(t *testing.T, p *pipeline.Pipeline, d auto.Driver) (device *pipeline.AutoDevice, warnings *[]error) {
	check(t, auto.Forget())
	ledger := auto.LedgerFor(d)
	gpu, cpu := impostor{name: mockGPU}, impostor{name: cpubackend.New(cpubackend.Options{}).Name(), time: time.Millisecond}
	ledger.NoteBest(gpu)
	for _, device := range []op.Device{gpu, gpu, gpu, gpu, cpu, cpu, cpu} {
		_, err := p.Run(t.Context(), small, pipeline.On(timed{device, ledger}))
		check(t, err)
	}
	warnings = new([]error)
	return pipeline.Auto(d, func(err error) { *warnings = append(*warnings, err) }), warnings
}

type timed struct {
	op.Device
	ledger *auto.Ledger
}

func (d timed) Run(ctx context.Context, job op.Job) error { return d.ledger.Run(ctx, d.Device, job) }
