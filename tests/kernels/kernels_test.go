package kernels

import (
	"context"
	"errors"
	"image"
	"image/draw"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/benchmark"
	"github.com/pixcl/pixcl/clbackend"
	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/devices"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/filters/filtertest"
	"github.com/pixcl/pixcl/frame"
	"github.com/pixcl/pixcl/internal/base/testenv"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/pipeline"
)

var (
	photo = assets.Sample(151, 101)
	open  = sync.OnceValues(func() (*clbackend.Device, error) { return clbackend.Open(context.Background()) })
)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "pixcl-test-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir) //nolint:errcheck // the verdict is already in
	clbackend.SetCacheDir(dir)
	m.Run()
}

func device(t *testing.T) *clbackend.Device {
	t.Helper()
	d, err := open()
	if err != nil {
		testenv.Missing(t, "an OpenCL driver: "+err.Error())
	}
	return d
}

// own returns an inexact filter whose function pixel has the given body.
func own(body string, k filters.Kernel) filters.Filter {
	if body != "" {
		k.OpenCL = "uchar4 pixel(const window *in, int x, int y, __global const int *args) {\n" + body + "\n}"
	}
	kernel := func(filters.Filter, image.Point) filters.Kernel { return k }
	return filters.Definition{Name: "mine", Inexact: true, Reframes: true, Kernel: kernel}.New()
}

const scaling = "uchar4 p = at(in, 0, 0); return (uchar4)(convert_uchar3_sat_rte(in->floats[0] + in->floats[1] * convert_float3(p.xyz)), p.w);"

var negative = own(scaling, filters.Kernel{Floats: []float32{255, -1}})

func copyRow(dst []uint8, rows [][]uint8, _, _ int) { copy(dst, rows[0]) }

func parse(t *testing.T, text string) filters.Filter {
	t.Helper()
	f, err := filters.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func run(t *testing.T, chain []filters.Filter, options ...pipeline.Option) *image.NRGBA {
	t.Helper()
	out, err := pipeline.New(chain...).Run(t.Context(), photo, options...)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// rows is both ends of a stream.
type rows struct {
	*image.NRGBA
	next int
}

func (r *rows) Size() image.Point { return r.Rect.Size() }

func (r *rows) ReadRows(dst *image.NRGBA) error {
	draw.Draw(dst, dst.Rect, r, image.Pt(0, r.next), draw.Src)
	r.next += dst.Rect.Dy()
	return nil
}

func (r *rows) Begin(size image.Point, _ bool) error {
	r.NRGBA = image.NewNRGBA(image.Rectangle{Max: size})
	return nil
}

func (r *rows) WriteRows(src *image.NRGBA) error {
	for y := range src.Rect.Dy() {
		copy(r.Pix[(r.next+y)*r.Stride:][:r.Stride], src.Pix[y*src.Stride:])
	}
	r.next += src.Rect.Dy()
	return nil
}

func stream(t *testing.T, chain []filters.Filter, options ...pipeline.Option) *image.NRGBA {
	t.Helper()
	var out rows
	if err := pipeline.New(chain...).Stream(t.Context(), &out, &rows{NRGBA: photo}, append(options, pipeline.StripBytes(4000))...); err != nil {
		t.Fatal(err)
	}
	return out.NRGBA
}

func same(t *testing.T, got, want *image.NRGBA) {
	t.Helper()
	if got.Rect.Size() != want.Rect.Size() {
		t.Fatalf("the size is %v, not %v", got.Rect.Size(), want.Rect.Size())
	}
	if at, differs := op.FirstDifference(got, want); differs {
		t.Errorf("the pixels differ at %v", at)
	}
}

func says(t *testing.T, err error, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("got %v, want %q", err, phrase)
		}
	}
}

func TestEachAbilityEqualsABuiltInFilter(t *testing.T) {
	on := pipeline.On(device(t))
	const mirror = "return px_read(in, args[0], px_size(in, args[0]).x - 1 - x, y);"
	const turn = "return px_read(in, 0, y, in->size.x - 1 - x);"
	pictures := []*image.NRGBA{assets.Sample(5, 3), assets.Sample(40, 30), assets.Sample(300, 200).SubImage(image.Rect(7, 9, 158, 110)).(*image.NRGBA)}
	flip := parse(t, "flip:horizontal")
	third, err := pipeline.New(flip).Run(t.Context(), pictures[2])
	if err != nil {
		t.Fatal(err)
	}
	for name, pair := range map[string][2]filters.Filter{
		"floats":       {negative, filters.Invert()},
		"anywhere":     {own(mirror, filters.Kernel{Anywhere: true, Args: []int32{0}}), flip},
		"another size": {own(turn, filters.Kernel{Size: image.Pt(101, 151)}), filters.Rotate(90)},
		"pictures":     {own(mirror, filters.Kernel{Pictures: pictures, Args: []int32{3}}), filters.Blend(third, 1)},
	} {
		t.Run(name, func(t *testing.T) {
			chain := func(f filters.Filter) []filters.Filter {
				return []filters.Filter{filters.Gamma(2), f, filters.Gamma(0.7), filters.Sobel()}
			}
			want, part := run(t, chain(pair[1])), image.Rect(33, 50, 70, 61)
			same(t, run(t, chain(pair[0]), on), want)
			same(t, run(t, chain(pair[0]), on, pipeline.Verify(), pipeline.Region(part)), want.SubImage(part).(*image.NRGBA))
			same(t, stream(t, chain(pair[0]), on), want)
			same(t, stream(t, pair[:1], on), run(t, pair[1:]))
			if err := filtertest.Check(pair[0], device(t)); err != nil {
				t.Error(err)
			}
		})
	}
}

const visiting = "atomic_add(&in->buffer[y * in->size.x + x], args[0]); return at(in, 0, 0);"

func visits(step int32) filters.Filter {
	return own(visiting, filters.Kernel{Halo: 2, Buffer: 151 * 101, Args: []int32{step}})
}

func TestABufferCountsEachPixelOnce(t *testing.T) {
	on := pipeline.On(device(t))
	chain := []filters.Filter{visits(1), filters.Sobel(), filters.Equalize(), visits(2), filters.Sobel(), filters.Equalize(), filters.Crop(5, 5, 50, 50)}
	trimmed := slices.Insert(slices.Clone(chain), 4, parse(t, "trim"))
	for name, do := range map[string]func(*testing.T, pipeline.Option){
		"run":  func(t *testing.T, o pipeline.Option) { run(t, chain, on, o) },
		"last": func(t *testing.T, o pipeline.Option) { run(t, chain[:4], on, o) },
		"region": func(t *testing.T, o pipeline.Option) {
			run(t, chain[:4], on, o, pipeline.Region(image.Rect(1, 1, 3, 3)))
		},
		"between frames": func(t *testing.T, o pipeline.Option) {
			src, _ := frame.New(frame.Format{Layout: frame.NV21}, photo.Rect.Size())
			dst, _ := frame.New(frame.Format{Layout: frame.I420}, photo.Rect.Size())
			if err := pipeline.New(chain[:4]...).RunFrame(t.Context(), dst, src, on, o, pipeline.Verify()); err != nil {
				t.Fatal(err)
			}
		},
		"verified":            func(t *testing.T, o pipeline.Option) { run(t, chain, on, o, pipeline.Verify()) },
		"trimmed":             func(t *testing.T, o pipeline.Option) { run(t, trimmed, on, o) },
		"trimmed in a stream": func(t *testing.T, o pipeline.Option) { stream(t, trimmed, on, o) },
		"streamed":            func(t *testing.T, o pipeline.Option) { stream(t, chain, on, o) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var buffers []pipeline.Buffer
			if do(t, pipeline.ReadBack(&buffers)); len(buffers) != 2 {
				t.Fatalf("got %d buffers", len(buffers))
			}
			for i, b := range buffers {
				if b.Filter != "mine" || !slices.Equal(b.Values, slices.Repeat([]int32{int32(i + 1)}, 151*101)) {
					t.Errorf("buffer %d of %s has %d values, from %d to %d", i, b.Filter, len(b.Values), slices.Min(b.Values), slices.Max(b.Values))
				}
			}
		})
	}
}

func TestTheCPUSaysThatADeviceIsNeeded(t *testing.T) {
	_, err := pipeline.New(filters.Blur(1), negative).Run(t.Context(), photo)
	if says(t, err, "mine needs an OpenCL device"); !errors.Is(err, pipeline.ErrUnsupported) {
		t.Errorf("%v is not ErrUnsupported", err)
	}
	says(t, filtertest.Check(negative), "mine needs an OpenCL device")
}

func TestAutoGivesEachKernelTheDeviceThatItNeeds(t *testing.T) {
	name := device(t).Name()
	auto := pipeline.Auto(clbackend.Driver(), func(err error) { t.Errorf("it fell back: %v", err) })
	defer auto.Close() //nolint:errcheck // the verdict is already in
	for range 3 {
		_, err := pipeline.New(own("return at(in, 0, 0);\nno_such_name;", filters.Kernel{})).Run(t.Context(), photo, pipeline.On(auto))
		says(t, err, "no_such_name", "mine:3:")
	}
	onlyGo := filters.Definition{Name: "go", Kernel: func(filters.Filter, image.Point) filters.Kernel { return filters.Kernel{Row: copyRow} }}.New()
	for _, chain := range [][]filters.Filter{{negative}, {onlyGo, negative, onlyGo}} {
		var report pipeline.Report
		same(t, run(t, chain, pipeline.On(auto), pipeline.Record(&report)), run(t, []filters.Filter{filters.Invert()}))
		if report.Device != name || !report.Inexact || report.Fallback != nil {
			t.Errorf("reported %+v", report)
		}
	}
}

func TestAForgottenReturnDoesNotCompile(t *testing.T) {
	_, err := pipeline.New(own("if (x > 0) return at(in, 0, 0);", filters.Kernel{})).Run(t.Context(), photo, pipeline.On(device(t)))
	says(t, err, "does not compile", "mine:3:")
}

func TestAWindowsDeviceKeepsTheBuildLog(t *testing.T) {
	device(t)
	choice := devices.Choose("opencl", false)
	defer choice.Close() //nolint:errcheck // the verdict is already in
	_, err := pipeline.New(own("no_such_name;", filters.Kernel{})).Run(t.Context(), photo, pipeline.On(choice))
	says(t, err, "no_such_name")
}

func TestATwinIsHeldToItsTolerance(t *testing.T) {
	on := pipeline.On(device(t))
	lighter := func(by float32, tolerance int) filters.Filter {
		return own(scaling, filters.Kernel{Row: copyRow, Floats: []float32{by, 1}, Tolerance: tolerance})
	}
	// The same source has passed without a twin, which must not vouch for it now.
	run(t, []filters.Filter{negative}, on)
	_, err := pipeline.New(lighter(2, 0)).Run(t.Context(), photo, on)
	says(t, err, "self-test")

	// Sobel magnifies the difference, and is still verified.
	run(t, []filters.Filter{lighter(2, 2), filters.Sobel()}, on, pipeline.Verify())
	_, err = pipeline.New(lighter(3, 2), filters.Sobel()).Run(t.Context(), photo, on, pipeline.Verify())
	if !errors.Is(err, pipeline.ErrWrongPixels) {
		t.Errorf("got %v for a kernel beyond its tolerance", err)
	}
	if err := filtertest.Check(lighter(2, 2), device(t)); err != nil {
		t.Error(err)
	}
	says(t, filtertest.Check(lighter(3, 2), device(t)), "pixels differ")
	says(t, filtertest.Check(own("return at(in, 2, 0);", filters.Kernel{Halo: 1}), device(t)), "beyond its halo")
}

// spoiler is a device that gets exact filters wrong.
type spoiler struct{ pipeline.Device }

func (s spoiler) Run(ctx context.Context, job op.Job) error {
	err := s.Device.Run(ctx, job)
	if !job.Plan.Inexact() {
		job.Dst.Pix[0]++
	}
	return err
}

func TestVerifyChecksTheFiltersAroundAKernel(t *testing.T) {
	for _, chain := range [][]filters.Filter{{filters.Invert(), negative}, {negative, filters.Invert()}} {
		if _, err := pipeline.New(chain...).Run(t.Context(), photo, pipeline.On(spoiler{device(t)}), pipeline.Verify()); !errors.Is(err, pipeline.ErrWrongPixels) {
			t.Errorf("%v: got %v", chain, err)
		}
	}
}

func TestOnlyAKernelThatRunsApartHoldsPictures(t *testing.T) {
	size := image.Pt(6000, 4000)
	if how, err := pipeline.New(negative).Streaming(size, false); err != nil || how.Holds != nil {
		t.Errorf("got %+v, %v", how, err)
	}
	if how, err := pipeline.New(filters.Invert(), visits(1)).Streaming(size, false); err != nil || len(how.Holds) != 1 || how.Memory < 3*96e6 {
		t.Errorf("got %+v, %v", how, err)
	}
}

func TestTheBenchmarkLeavesOutTheCPU(t *testing.T) {
	o := benchmark.Options{Picture: photo, Chains: []benchmark.Chain{{negative}}, Runs: 1}
	o.Devices = []benchmark.Device{{ID: devices.CPU, Device: cpubackend.New(cpubackend.Options{})}}
	_, err := benchmark.Run(t.Context(), o)
	says(t, err, "mine needs an OpenCL device")

	o.Devices = append(o.Devices, benchmark.Device{ID: "opencl:0", Device: device(t)})
	report, err := benchmark.Run(t.Context(), o)
	if err != nil || len(report.Results) != 1 || !report.Results[0].Inexact || report.Results[0].Identical || report.Failures != nil {
		t.Errorf("got %+v, %v", report, err)
	}
}
