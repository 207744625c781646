package barrier_test

import (
	"context"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/pixcl/pixcl/internal/engine/barrier"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/op/optest"
	"github.com/pixcl/pixcl/internal/engine/op/sample"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// keeper keeps every barrier's input that it can, and has the oracle make each pass.
type keeper struct{ op.Device }

func (keeper) Name() string { return "keeper" }

func (keeper) Run(ctx context.Context, job op.Job) error {
	return barrier.Price(0).Run(ctx, job, func(job op.Job, counts *op.Counts) error {
		whole := optest.Oracle(job.Plan, job.Src)
		if counts != nil {
			return pixels.Count(ctx, counts, whole)
		}
		format := job.Plan.Output().Format
		dst, whole := format.Bytewise(job.Dst), format.Bytewise(whole)
		for r, y := dst.Rect, dst.Rect.Min.Y; y < r.Max.Y; y++ {
			copy(dst.Pix[dst.PixOffset(r.Min.X, y):][:4*r.Dx()], whole.Pix[whole.PixOffset(r.Min.X, y):])
		}
		return nil
	})
}

var alternate = repeat("adapt")

func TestKeptInputsMatchTheOracle(t *testing.T) {
	device, r := keeper{}, rand.New(rand.NewPCG(1, 2))
	rapid.Check(t, func(t *rapid.T) { optest.CheckRandomPlan(t, device) })

	src := sample.Picture(r, image.Pt(40, 30), sample.Patches)
	source, other := op.Source(src.Rect.Size()), op.Constant(sample.Picture(r, src.Rect.Size(), sample.Noisy))
	join := op.Unsharp{Amount: 100}
	for _, out := range []*op.Node{
		alternate(r, source, 5),
		branches(r, source, 4),
		repeat("look")(r, source, 2).Then(join, repeat("host")(r, source, 2)),
		alternate(r, source, 2).Then(join, source), // the source is still needed
		alternate(r, other, 2).Then(join, source),  // and here not yet read
	} {
		optest.Check(t, device, out, src, out.Bounds().Inset(3))
	}
}

// branches joins each filtered copy with its own input, so that no barrier is at a neck.
func branches(r *rand.Rand, n *op.Node, pairs int) *op.Node {
	for range pairs {
		n = n.Then(op.Unsharp{Amount: 100}, alternate(r, n, 1))
	}
	return n
}

// repeat draws a barrier after each blur.
func repeat(name string) func(*rand.Rand, *op.Node, int) *op.Node {
	return func(r *rand.Rand, n *op.Node, pairs int) *op.Node {
		for range pairs {
			n = sample.Add(name, r, sample.Convolve(r, n, 6))
		}
		return n
	}
}

func TestBarriersCostInProportionAtAnyPrice(t *testing.T) {
	const picture = 4 * 100 * 100
	for name, c := range map[string]struct {
		build func(*rand.Rand, *op.Node, int) *op.Node
		held  int64
	}{
		"a chain": {alternate, 2 * picture}, "branches": {branches, 3 * picture},
		"looks": {repeat("look"), 2*picture + 100}, "host steps": {repeat("host"), 2 * picture},
	} {
		for _, price := range []barrier.Price{12, 80} {
			work := func(pairs int) (nodes int) {
				plan := op.NewPlan(c.build(rand.New(rand.NewPCG(1, 2)), op.Source(image.Pt(100, 100)), pairs))
				price.Rehearse(plan, func(p barrier.Pass) {
					if p.Plan != nil {
						nodes += len(p.Plan.Nodes)
					}
					if p.Held > c.held {
						t.Errorf("%s: %d bytes are kept at once, over %d", name, p.Held, c.held)
					}
				})
				return nodes
			}
			if short, long := work(4), work(64); long > 18*short {
				t.Errorf("%s: at a price of %v, 8 filters run %d nodes and 128 run %d", name, price, short, long)
			}
		}
	}
}

func TestAFaultyBarrierIsAnError(t *testing.T) {
	source := op.Source(image.Pt(9, 9))
	in := source.Map(op.Luma{})
	reduce := func(then func(*op.Counts) *op.Node) *op.Node {
		return in.Reduce(in, op.Reduce{Sequel: op.Sequel{Name: "mine"}, Then: then})
	}
	host := func(run func(context.Context, *image.NRGBA, *image.NRGBA) error) *op.Node {
		return in.Host(op.Host{Name: "mine", Run: run})
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for want, out := range map[string]*op.Node{
		"mine: panic: broken":              reduce(func(*op.Counts) *op.Node { panic("broken") }),
		"mine gave 1x1 rgba8 for 9x9":      reduce(func(*op.Counts) *op.Node { return in.Then(op.Remap{X: []int32{0}, Y: []int32{0}}) }),
		"mine reads a picture from before": reduce(func(*op.Counts) *op.Node { return source }),
		"mine, on the host: panic: broken": host(func(context.Context, *image.NRGBA, *image.NRGBA) error { panic("broken") }),
		"context canceled":                 host(func(ctx context.Context, _, _ *image.NRGBA) error { return ctx.Err() }),
	} {
		job := op.Job{Plan: op.NewPlan(out), Dst: image.NewNRGBA(out.Bounds())}
		err := barrier.Price(0).Run(cancelled, job, func(op.Job, *op.Counts) error { return nil })
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestARehearsalCountsAHostStepsMemory(t *testing.T) {
	out := op.Source(image.Pt(10, 10)).Map(op.Luma{}).Host(op.Host{Name: "mine", Scratch: 7})
	var most int64
	barrier.Price(12).Rehearse(op.NewPlan(out), func(p barrier.Pass) { most = max(most, p.Held) })
	if most != 2*400+7 {
		t.Errorf("%d bytes are held, want the step's input, its result and its scratch", most)
	}
}

func TestProgressRisesThroughThePasses(t *testing.T) {
	out := alternate(rand.New(rand.NewPCG(1, 2)), op.Source(image.Pt(9, 9)), 3)
	var reports []float64
	job := op.Job{Plan: op.NewPlan(out), Dst: image.NewNRGBA(out.Bounds()), Progress: func(done float64) { reports = append(reports, done) }}
	err := barrier.Price(0).Run(t.Context(), job, func(job op.Job, _ *op.Counts) error {
		job.Progress(1)
		return nil
	})
	if err != nil || len(reports) != 7 || !slices.IsSorted(reports) || reports[6] != 1 {
		t.Errorf("got %v and %v, want seven rising reports that end at 1", reports, err)
	}
}
