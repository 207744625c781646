package measure

import (
	"context"
	"errors"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/benchmark"
	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/devices"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/internal/engine/op"
)

var cpu = benchmark.Device{ID: devices.CPU, Device: cpubackend.New(cpubackend.Options{})}

// careless gets the first pixel wrong.
type careless struct{ op.Device }

func (careless) Name() string { return "Careless" }

func (c careless) Run(ctx context.Context, job op.Job) error {
	err := c.Device.Run(ctx, job)
	job.Dst.Pix[0] ^= 0x40
	return err
}

func measure(t *testing.T, chain []filters.Filter, noOpenCL error, devices ...benchmark.Device) (outcomes []*Outcome) {
	t.Helper()
	reached := 0.0
	job := Job{
		Picture: assets.Sample(300, 200), Chain: chain, Megapixels: 0.015,
		Measured: func(o *Outcome) { outcomes = append(outcomes, o) },
		Progress: func(done float64, contender string) {
			if strings.Contains(contender, ":") || strings.Contains(contender, " on ") {
				t.Fatalf("it is the turn of %q", contender)
			}
			if done < reached || done > 1 {
				t.Errorf("progress went from %v to %v", reached, done)
			}
			reached = done
		},
	}
	if err := job.RunOn(t.Context(), devices, noOpenCL); err != nil {
		t.Fatal(err)
	}
	return outcomes
}

func TestAWrongDeviceIsNamedAndItsPixelsMarked(t *testing.T) {
	o := measure(t, []filters.Filter{filters.Invert()}, nil, cpu, benchmark.Device{ID: "opencl:0", Device: careless{cpu.Device}})[0]
	if verdict := strings.Join(o.Verdict(), " "); strings.Contains(verdict, "identical") || !strings.Contains(verdict, "The result on Careless has") {
		t.Errorf("the verdict is %q", verdict)
	}
	if o.Pictures["opencl:0"].RGBAAt(0, 0) != Wrong || o.Pictures["opencl:0"].RGBAAt(9, 9) == Wrong || o.Pictures["cpu"].RGBAAt(0, 0) == Wrong {
		t.Error("the mark is not just on the wrong pixel")
	}
	series := o.Series()
	if len(series) != 3 || len(series[1].Megapixels) != len(sweep) || !slices.IsSorted(series[1].Megapixels) {
		t.Errorf("the chart has %v", series)
	}
}

func TestTheStandardSetWithNoDriver(t *testing.T) {
	outcomes := measure(t, nil, errors.New("no driver here"), cpu)
	want := len(benchmark.Standard(image.Pt(1, 1)))
	if got := len(Combine(outcomes).Results); len(outcomes) != want || got != want*len(sweep) {
		t.Errorf("%d outcomes with %d results", len(outcomes), got)
	}
	if verdict := outcomes[0].Verdict(); !strings.Contains(verdict[0], "no driver here") {
		t.Errorf("the verdict is %q", verdict)
	}
}

func TestACropFollowsTheSize(t *testing.T) {
	o := measure(t, []filters.Filter{filters.Crop(200, 100, 60, 40)}, nil, cpu)[0]
	if got := o.Pictures["cpu"].Rect.Size(); o.Size != image.Pt(150, 100) || got != image.Pt(30, 20) {
		t.Errorf("a source of %v gave %v", o.Size, got)
	}
}

func TestPaysFrom(t *testing.T) {
	// The device's times against the CPU's 10, at 8, 4, 2 and 1 MP.
	for times, want := range map[[4]benchmark.Milliseconds]float64{{5, 8, 12, 9}: 4, {1, 1, 1, 1}: 1, {11, 5, 5, 5}: 0} {
		var o Outcome
		for i, total := range times {
			result := func(id string, total benchmark.Milliseconds) benchmark.Result {
				return benchmark.Result{Timing: benchmark.Timing{Device: id, Width: 8000 >> i, Height: 1000, Total: total}}
			}
			o.reports = append(o.reports, &benchmark.Report{Results: []benchmark.Result{result("cpu", 10), result("gpu", total)}})
		}
		if got, pays := o.PaysFrom("gpu"); got != want || pays != (want > 0) {
			t.Errorf("%v pays from %v, %v; want %v", times, got, pays, want)
		}
	}
}
