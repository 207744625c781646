package engine

import (
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/internal/driver/cl"
	"github.com/pixcl/pixcl/internal/engine/gauss"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/op/optest"
	"github.com/pixcl/pixcl/internal/engine/op/sample"
)

func through(in *op.Node, passes ...op.Pass) *op.Node {
	n := in.Then(op.Widen{})
	for _, pass := range passes {
		n = n.Then(pass)
	}
	return n.Then(op.Narrow{})
}

func TestEachKindOfDeviceHasItsSchedule(t *testing.T) {
	size := image.Pt(99, 99)
	blurred := through(op.Source(size), gauss.Passes(size, 2)...)
	plan := op.NewPlan(through(blurred.Then(op.Gradient{}).Then(op.Median{Radius: 1}), gauss.Enlarge(size, 2)...))
	const inRuns = "run_convolve run_gradient run_median3 run_vertical run_horizontal run_vertical"
	for name, c := range map[string]struct {
		change  func(*cl.Info)
		shape   *runShape
		kernels string
	}{
		"desktop GPU": {likeADesktopGPU, nil, "convolve6 gradient median3 pass_horizontal pass_vertical"},
		"phone":       {likeAPhone, gpuShape, inRuns},
		"processor":   {likeAProcessor, processorShape, inRuns},
		"rusticl":     {func(i *cl.Info) { likeAProcessor(i); i.NativeInts = 1 }, gpuShape, inRuns},
		"little local memory": {
			func(i *cl.Info) { likeAPhone(i); i.LocalMemory = 1024 },
			gpuShape, strings.Replace(inRuns, "run_convolve", "run_vertical run_horizontal", 1),
		},
	} {
		info := cl.Info{LocalMemory: 1 << 15, MaxWorkGroup: 256, MaxWorkItems: [3]int{256, 256}}
		c.change(&info)
		var kernels []string
		for _, l := range compile(plan, plan.Output(), nil, New(info, nil, nil).allows).launches {
			if kernels = append(kernels, l.kernel); l.program.shape != c.shape {
				t.Errorf("%s: %s has the shape %v", name, l.kernel, l.program.shape)
			}
		}
		if got := strings.Join(kernels, " "); got != c.kernels {
			t.Errorf("%s: got %s, want %s", name, got, c.kernels)
		}
	}
}

// Random plans are narrower than a processor's run, and have whole teams.
func TestRunsMeetWithoutASeam(t *testing.T) {
	for _, change := range []func(*cl.Info){func(i *cl.Info) { likeAPhone(i); i.MaxWorkGroup = 24 }, likeAProcessor} {
		onEachDevice(t, change, func(t *testing.T, e *Engine) {
			e.burst = 1 // a few groups a launch
			r := rand.New(rand.NewPCG(17, 18))
			in := op.Source(image.Pt(2*e.runShape().span+7, 19))
			for i, out := range []*op.Node{
				sample.Convolve(r, in, runMargin), sample.Convolve(r, in, 2), in.Then(op.Gradient{}), in.Then(op.Median{Radius: 1}),
				through(in, gauss.Passes(in.Size, 4)...), sample.Add("table", r, in), in.Then(op.Median{Radius: 3}),
			} {
				optest.Check(t, e, out, sample.Picture(r, in.Size, sample.Patches), out.Bounds().Inset(i%2))
			}
		})
	}
}
