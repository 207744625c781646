package benchmark_test

import (
	"bytes"
	"context"
	"encoding/csv"
	"image/color"
	"os"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/apptest"
	"github.com/pixcl/pixcl/app/internal/host"
	benchmarkscreen "github.com/pixcl/pixcl/app/internal/screens/benchmark"
	"github.com/pixcl/pixcl/app/internal/screens/benchmark/measure"
	"github.com/pixcl/pixcl/app/internal/shell"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/benchmark"
	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/devices"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/internal/engine/op"
)

func TestMain(m *testing.M) { apptest.MainWithOneLook(m) }

func onBenchmark(t *testing.T, size fyne.Size) (*apptest.Rig, *benchmarkscreen.Probe) {
	probe := &benchmarkscreen.Probe{}
	r := apptest.Start(t, apptest.Setup{Size: size, File: "photo.png", Program: shell.Program{Screens: []host.Screen{probe.Screen()}}})
	r.Settle()
	r.Show("benchmark")
	return r, probe
}

// smudging gets one pixel wrong.
type smudging struct{ op.Device }

func (smudging) Name() string { return "A graphics card with a very long name" }

func (s smudging) Run(ctx context.Context, job op.Job) error {
	err := s.Device.Run(ctx, job)
	job.Dst.Pix[0] ^= 1
	return err
}

func showWrongDevice(t *testing.T, r *apptest.Rig, screen *benchmarkscreen.Probe) {
	cpu := cpubackend.New(cpubackend.Options{})
	job := measure.Job{Picture: r.Source.Pixels, Chain: []filters.Filter{filters.Invert()}, Megapixels: 0.02, Progress: func(float64, string) {}, Measured: screen.Add}
	if err := job.RunOn(t.Context(), []benchmark.Device{{ID: devices.CPU, Device: cpu}, {ID: "opencl:0", Device: smudging{cpu}}}, nil); err != nil {
		t.Fatal(err)
	}
}

func TestBenchmarkWithNoDriver(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	r.AddFilter("invert")
	r.Tap("Benchmark", "2 MP", "0.5 MP", "Run")
	for _, part := range []string{"Only the CPU was measured", "No OpenCL result", "Identical", "Plain Go", "MP/s"} {
		r.ExpectText(part)
	}
	r.Tap("CSV", "Save")
	data, _ := os.ReadFile(r.Path("benchmark.csv"))
	if rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll(); err != nil || len(rows) != 1+2*4 {
		t.Errorf("want a header and two contenders at four sizes, got %v, %v", rows, err)
	}
}

func TestBenchmarkCanBeStopped(t *testing.T) {
	r, screen := onBenchmark(t, apptest.Desktop)
	screen.Toggle()
	r.Tap("Stop")
	r.ExpectText("Run")
	if n := screen.Outcomes(); n == len(benchmark.Standard(r.Source.Size())) {
		t.Errorf("all %d chains were measured", n)
	}
}

func TestBenchmarkShowsWrongPixels(t *testing.T) {
	r, screen := onBenchmark(t, apptest.Phone)
	showWrongDevice(t, r, screen)
	r.ExpectText("Differs where pink")
	r.ExpectNothingClipped("the results")
	if all := strings.Join(r.Words(), " "); strings.Contains(all, "pixels are identical") {
		t.Errorf("it says %q", all)
	}
}

func TestADeviceHasOneNameAndOneColour(t *testing.T) {
	r, screen := onBenchmark(t, apptest.Desktop)
	showWrongDevice(t, r, screen)
	if all := strings.Join(r.Words(), " "); strings.Contains(all, "opencl:0") {
		t.Errorf("it says %q", all)
	}
	boxes := map[color.Color]int{}
	for _, p := range r.Visible() {
		if box, isBox := p.CanvasObject.(*canvas.Rectangle); isBox {
			boxes[box.FillColor]++
		}
	}
	// The key on its picture, its bar, its four dots and its key in the legend.
	for _, id := range []string{devices.CPU, "opencl:0"} {
		if n := boxes[benchmarkscreen.ColourOf(id)]; n != 7 {
			t.Errorf("%d shapes have the colour of %s", n, id)
		}
	}
	for _, r.Settings.Theme = range []string{"light", "dark"} {
		r.ApplyTheme()
		for _, id := range []string{devices.CPU, benchmark.BaselineID, "opencl:0", "opencl:1", "opencl:2", "opencl:3"} {
			if got := apptest.Contrast(benchmarkscreen.ColourOf(id), theme.Color(kit.ColourCard)); got < 3 {
				t.Errorf("%s: the colour of %s has a contrast of %.2f", r.Settings.Theme, id, got)
			}
		}
	}
}
