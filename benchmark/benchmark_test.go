package benchmark

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/devices"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/pipeline"
)

var (
	picture = assets.Sample(96, 64)
	cpu     = Device{ID: devices.CPU, Device: cpubackend.New(cpubackend.Options{})}
	blur    = []Chain{{filters.Blur(2)}}
)

// fake is a device whose jobs go through run.
type fake struct {
	op.Device
	run func(context.Context, op.Job) error
}

func (f fake) Run(ctx context.Context, job op.Job) error { return f.run(ctx, job) }

// tampering is the CPU, followed by after.
func tampering(after func(op.Job)) Device {
	return Device{ID: "opencl:0", Device: fake{cpu.Device, func(ctx context.Context, job op.Job) error {
		err := cpu.Device.Run(ctx, job)
		after(job)
		return err
	}}}
}

func mustRun(t *testing.T, o Options) *Report {
	t.Helper()
	o.Picture = picture
	report, err := Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestStandardSet(t *testing.T) {
	var progress []float64
	report := mustRun(t, Options{
		Devices: []Device{cpu}, Baseline: true, KeepPictures: true, Runs: 2,
		Progress: func(done float64, _ string) { progress = append(progress, done) },
	})
	chains := Standard(picture.Rect.Size())
	if len(report.Results) != len(chains) {
		t.Fatalf("%d results for %d chains", len(report.Results), len(chains))
	}
	for i, r := range report.Results {
		want, err := pipeline.New(chains[i]...).Run(t.Context(), picture)
		if err != nil {
			t.Fatal(err)
		}
		if r.Chain != chains[i].String() || !r.Identical || r.Runs != 2 || r.Kernel != r.Total || !bytes.Equal(r.Picture.Pix, want.Pix) {
			t.Errorf("%s: wrong result or picture", chains[i])
		}
	}
	var baselines []string
	for _, b := range report.Baselines {
		baselines = append(baselines, b.Chain)
	}
	if want := []string{"invert", "blur:sigma=2", "blur:sigma=20", "resize:width=24"}; !slices.Equal(baselines, want) {
		t.Errorf("baselines for %q, want %q", baselines, want)
	}
	if !slices.IsSorted(progress) || progress[len(progress)-1] != 1 {
		t.Errorf("progress does not rise to 1: %v", progress)
	}
}

func TestPhasesComeFromTheirOwnRuns(t *testing.T) {
	var ordinary, phased int
	destinations := map[*uint8]bool{}
	device := tampering(func(job op.Job) {
		destinations[&job.Dst.Pix[0]] = true
		if !job.Phases {
			ordinary++
			return
		}
		phased++
		job.Report.Upload, job.Report.Kernel, job.Report.Download = time.Hour, time.Duration(phased)*time.Hour, 3*time.Hour
	})
	device.Opening = 5 * time.Hour
	r := mustRun(t, Options{Chains: blur, Devices: []Device{device}, Runs: 3}).Results[0]
	const hour = Milliseconds(3_600_000)
	if r.Upload != hour || r.Kernel != 2*hour || r.Download != 3*hour || r.Total >= hour || r.Startup < 5*hour {
		t.Errorf("got %+v", r)
	}
	if ordinary != 2+3 || phased != 3 || len(destinations) != 1 {
		t.Errorf("%d ordinary and %d phased runs into %d destinations, want 5, 3 and 1", ordinary, phased, len(destinations))
	}
}

func TestWrongPixelsAreLocated(t *testing.T) {
	device := tampering(func(job op.Job) {
		job.Dst.Pix[job.Dst.PixOffset(10, 5)] ^= 1
		job.Dst.Pix[job.Dst.PixOffset(12, 9)+3] -= 7
	})
	report := mustRun(t, Options{Chains: blur, Devices: []Device{device, cpu}, Runs: 1, KeepPictures: true})
	bad, good := report.Results[0], report.Results[1]
	if bad.Identical || !good.Identical {
		t.Fatalf("identical: %t and %t", bad.Identical, good.Identical)
	}
	d := *bad.Difference
	if d.Mask.AlphaAt(12, 9).A != 255 || bytes.Count(d.Mask.Pix, []byte{255}) != 2 || bad.Picture.NRGBAAt(12, 9).A != 248 {
		t.Error("the mask or the picture does not show the wrong pixels")
	}
	if d.Mask = nil; d != (Difference{Pixels: 2, Largest: 7, X: 10, Y: 5, Width: 3, Height: 5}) {
		t.Errorf("got %+v", d)
	}
	if verdict := strings.Join(report.Verdict(), " "); strings.Contains(verdict, "identical") || !strings.Contains(verdict, "3x5 at (10, 5)") {
		t.Errorf("the verdict is %q", verdict)
	}
}

func TestADeviceThatOnlyWorksOnceIsNotIdentical(t *testing.T) {
	worked := false
	idle := Device{ID: "idle", Device: fake{cpu.Device, func(ctx context.Context, job op.Job) error {
		if worked {
			return nil
		}
		worked = true
		return cpu.Device.Run(ctx, job)
	}}}
	r := mustRun(t, Options{Chains: blur, Devices: []Device{cpu, idle}, Runs: 1}).Results[1]
	if r.Identical || r.Difference.Pixels != 96*64 {
		t.Errorf("got %+v", r)
	}
}

func TestAFailingDeviceIsListed(t *testing.T) {
	for failAt := range 4 {
		calls := 0
		flaky := Device{ID: "flaky", Device: fake{cpu.Device, func(ctx context.Context, job op.Job) error {
			if calls++; calls > failAt {
				return errors.New("out of resources")
			}
			return cpu.Device.Run(ctx, job)
		}}}
		report := mustRun(t, Options{Chains: blur, Devices: []Device{flaky, cpu}, Runs: 2})
		want := []Failure{{"blur:sigma=2", "flaky", "out of resources"}}
		if !slices.Equal(report.Failures, want) || len(report.Results) != 1 || report.Results[0].Device != devices.CPU {
			t.Errorf("failing at run %d: %+v", failAt, report)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	runs := 0
	device := tampering(func(op.Job) {
		if runs++; runs == 3 {
			cancel()
		}
	})
	report, err := Run(ctx, Options{Picture: picture, Devices: []Device{device}, Runs: 100})
	if report != nil || !errors.Is(err, context.Canceled) || runs != 3 {
		t.Errorf("got %v and %v after %d runs", report, err, runs)
	}
}

func TestABadChainIsRefusedBeforeAnyRun(t *testing.T) {
	device := tampering(func(op.Job) { t.Error("a job ran") })
	_, err := Run(t.Context(), Options{Picture: picture, Chains: []Chain{blur[0], {filters.Blur(-1)}}, Devices: []Device{device}})
	if err == nil || !strings.Contains(err.Error(), "sigma") {
		t.Errorf("got %v", err)
	}
}

func TestDefaultNumberOfRuns(t *testing.T) {
	for each, want := range map[time.Duration]int{time.Millisecond: 15, 200 * time.Millisecond: 5, 900 * time.Millisecond: 3, 2 * time.Second: 2, time.Minute: 1} {
		var clock timer
		for clock.done(0) < 1 {
			clock.samples, clock.spent = append(clock.samples, each), clock.spent+each
		}
		if len(clock.samples) != want {
			t.Errorf("%d runs of %v, want %d", len(clock.samples), each, want)
		}
	}
}

func result(chain, device string, total Milliseconds) Result {
	return Result{Timing: Timing{Chain: chain, Device: device, Width: 2000, Height: 1000, Total: total}, Identical: true}
}

func TestVerdict(t *testing.T) {
	for want, times := range map[string][2]Milliseconds{
		"opencl:0 wins: it is 2.0x to 5.0x as fast as the CPU.": {5, 2},
		"The CPU wins: it is 3.0x as fast as opencl:0.":         {30, 30},
		"opencl:0 wins 1 of 2, and the CPU the rest.":           {5, 30},
	} {
		report := Report{Results: []Result{
			result("a", devices.CPU, 10), result("a", "opencl:0", times[0]), result("b", devices.CPU, 10), result("b", "opencl:0", times[1]),
		}}
		report.Results[1].SharesCPU = true
		got := report.Verdict()
		if len(got) != 3 || got[0] != want || !strings.Contains(got[1], "itself the CPU") || !strings.Contains(got[2], "identical") {
			t.Errorf("got %q, want %q first", got, want)
		}
	}
	if rate := result("a", devices.CPU, 10).MegapixelsPerSecond(); rate != 200 {
		t.Errorf("2 MP in 10 ms is %v MP/s", rate)
	}
}

func TestExport(t *testing.T) {
	r := result(`blend:file="a,b.png"`, devices.CPU, 1.5)
	r.DeviceName, r.Upload, r.Kernel, r.Download = "=SUM(A1)", 0.25, 0.5, 0.75
	report := Report{Results: []Result{r}, Baselines: []Timing{result("a", BaselineID, 9).Timing}}

	var text bytes.Buffer
	var decoded struct{ Results []map[string]any }
	if err := errors.Join(report.WriteJSON(&text), json.Unmarshal(text.Bytes(), &decoded)); err != nil {
		t.Fatal(err)
	}
	for key, want := range map[string]any{
		"chain": r.Chain, "device": "cpu", "total_ms": 1.5, "upload_ms": 0.25, "kernel_ms": 0.5, "download_ms": 0.75, "identical": true,
	} {
		if got := decoded.Results[0][key]; got != want {
			t.Errorf("%s is %v, want %v", key, got, want)
		}
	}

	text.Reset()
	if err := report.WriteCSV(&text); err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(&text).ReadAll()
	if err != nil || len(rows) != 3 {
		t.Fatalf("%d rows: %v", len(rows), err)
	}
	want := []string{r.Chain, "cpu", "'=SUM(A1)", "2000", "1000", "1.5000", "0", "0.2500", "0.5000", "0.7500", "0.0000", "0.0000", "true"}
	if !slices.Equal(rows[1], want) {
		t.Errorf("got %q, want %q", rows[1], want)
	}
}

// The baseline is fair only if it does the same work.
func TestCounterpartsMakeMuchTheSamePicture(t *testing.T) {
	for _, text := range []string{
		"invert", "grayscale", "brightness:0.2", "contrast:0.3", "saturation:-0.6", "gamma:1.8", "blur:2", "sharpen:1.5",
		"crop:x=7,y=5,width=30", "flip", "flip:vertical", "flip:both", "rotate:90", "rotate:-90",
		"resize:width=40", "resize:width=32,height=32,mode=fill,kernel=linear", "emboss", "laplacian:2",
		"convolve:1,2,1,2,4,2,1,2,1", "convolve:-1,0,1,-2,0,2,-1,0,1,abs=true,bias=9",
	} {
		f, err := filters.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		want, err := pipeline.New(f).Run(t.Context(), picture)
		if err != nil {
			t.Fatal(err)
		}
		got := counterpart(f, want.Rect.Size())(picture)
		if got.Rect != want.Rect {
			t.Fatalf("%s: %v, want %v", text, got.Rect, want.Rect)
		}
		total := 0
		for i, v := range want.Pix {
			total += int(max(v, got.Pix[i]) - min(v, got.Pix[i]))
		}
		// imaging's saturation keeps lightness rather than luma.
		if mean := float64(total) / float64(len(want.Pix)); mean > 1 && (f.Name() != "saturation" || mean > 6) {
			t.Errorf("%s: %.2f levels apart on average", text, mean)
		}
	}
	for _, f := range []filters.Filter{filters.Sobel(), filters.Sharpen(1, 2), filters.Rotate(5).With("canvas", "keep").With("background", color.White)} {
		if counterpart(f, image.Pt(1, 1)) != nil {
			t.Errorf("%v has a counterpart", f)
		}
	}
}

func TestAChainThatTrimsIsMeasured(t *testing.T) {
	report := mustRun(t, Options{Chains: []Chain{{filters.Rotate(5), filters.Rotate(-5), filters.Trim()}}, Devices: []Device{cpu}, Baseline: true, Runs: 1})
	if len(report.Results) != 1 || !report.Results[0].Identical {
		t.Errorf("got %+v", report)
	}
}

func TestAtDepthEveryBitIsCompared(t *testing.T) {
	wrong := tampering(func(job op.Job) { job.Dst.Pix[2*job.Dst.Stride+8*90+3] ^= 4 })
	results := mustRun(t, Options{Depth: 16, Chains: blur, Devices: []Device{cpu, wrong}, Runs: 1}).Results
	if want := (Difference{Pixels: 1, Largest: 4, X: 90, Y: 2, Width: 1, Height: 1}); !results[0].Identical || results[1].Identical || *results[1].Difference != want {
		t.Errorf("the differences are %v and %v", results[0].Difference, results[1].Difference)
	}
}
