package engine

import (
	"context"
	"errors"
	"image"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/pixcl/pixcl/internal/driver/cl"
	"github.com/pixcl/pixcl/internal/driver/cl/cltest"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/op/optest"
	"github.com/pixcl/pixcl/internal/engine/op/sample"
)

// built keeps a device's programs for all tests. It runs no self-test, so that a
// wrong kernel shows as a plan that differs from the oracle.
type built struct {
	context  *cl.Context
	mu       sync.Mutex
	programs map[string]*cl.Program
}

func (b *built) Get(_ context.Context, r Request) (p *cl.Program, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.programs[r.Source] == nil {
		b.programs[r.Source], err = b.context.BuildSource(r.Source, "-cl-std=CL1.2")
	}
	return b.programs[r.Source], err
}

func (*built) Watch(_ context.Context, _ string, _ func() uint64, work func() error) error {
	return work()
}

var builtFor = map[string]*built{}

// onEachDevice runs a test with an engine that believes change's limits.
func onEachDevice(t *testing.T, change func(*cl.Info), test func(*testing.T, *Engine)) {
	for _, device := range cltest.Devices(t) {
		t.Run(device.Name, func(t *testing.T) {
			if builtFor[device.Identity()] == nil {
				context, err := device.NewContext()
				if err != nil {
					t.Fatal(err)
				}
				builtFor[device.Identity()] = &built{context: context, programs: map[string]*cl.Program{}}
			}
			programs, info := builtFor[device.Identity()], device.Info
			change(&info)
			e := New(info, programs.context, programs)
			defer e.Close()
			test(t, e)
			for p, why := range e.shunned.Range {
				if !errors.Is(why.(error), errGroupTooLarge) {
					t.Errorf("a plain kernel stood in for %s: %v", p.(*program).name, why)
				}
			}
		})
	}
}

func likeADesktopGPU(i *cl.Info) { i.UnifiedMemory, i.DedicatedLocalMemory = false, true }

func likeAPhone(i *cl.Info) {
	i.Type, i.UnifiedMemory, i.DedicatedLocalMemory, i.LocalMemory = cl.GPU, true, false, 4096
}

func likeAProcessor(i *cl.Info) {
	i.Type, i.NativeInts, i.UnifiedMemory, i.DedicatedLocalMemory = cl.CPU, 4, true, false
}

// onEachSchedule runs a test on every built-in program, with an engine that uses it.
func onEachSchedule(t *testing.T, test func(*testing.T, *Engine, []*program)) {
	onEachDevice(t, likeADesktopGPU, func(t *testing.T, e *Engine) { test(t, e, e.builtIns()) })
	for _, change := range []func(*cl.Info){likeAPhone, likeAProcessor} {
		onEachDevice(t, change, func(t *testing.T, e *Engine) {
			test(t, e, slices.DeleteFunc(e.builtIns(), func(p *program) bool { return p.shape == nil }))
		})
	}
}

func TestAnyPlanMatchesTheOracle(t *testing.T) {
	for name, change := range map[string]func(*cl.Info){
		"desktop GPU": likeADesktopGPU,
		"phone":       likeAPhone,
		"processor":   likeAProcessor,
		// 96 KB of pixels a lane, and a few work-groups a launch.
		"tiny": func(i *cl.Info) { likeAPhone(i); i.GlobalMemory, i.LocalMemory, i.ComputeUnits = 384<<10, 1024, 1 },
	} {
		t.Run(name, func(t *testing.T) {
			onEachDevice(t, change, func(t *testing.T, e *Engine) {
				if name == "tiny" {
					e.burst = 20000
				}
				rapid.Check(t, func(t *rapid.T) {
					optest.CheckRandomPlan(t, inAnyMemory{e, rapid.IntRange(0, 2).Draw(t, "memory")})
					optest.CheckRandomFrames(t, e)
				})
			})
		})
	}
}

func TestEveryKernelPassesItsSelfTest(t *testing.T) {
	onEachSchedule(t, func(t *testing.T, e *Engine, programs []*program) {
		for _, p := range programs {
			built, err := e.program(t.Context(), p)
			if err != nil {
				t.Fatal(err)
			}
			e.Close() // forgets the kernel objects
			if err := e.test(t.Context(), p, built); err != nil && !errors.Is(err, errGroupTooLarge) {
				t.Fatal(err)
			}
			checkAllLaunched(t, p, launchedKernels(e))
		}
	})
}

// launchedKernels returns the names of those since the engine was last closed.
func launchedKernels(e *Engine) (names []string) {
	for range cap(e.lanes) {
		l := <-e.lanes
		for key := range l.kernels {
			names = append(names, key.name)
		}
		e.lanes <- l
	}
	return names
}

func checkAllLaunched(t *testing.T, p *program, launched []string) {
	t.Helper()
	for _, match := range regexp.MustCompile(`(?m)^(?:__kernel void |RUN_KERNEL void |#define NAME )([a-z]\w+)`).FindAllStringSubmatch(p.source, -1) {
		if !slices.Contains(launched, match[1]) {
			t.Errorf("the test of %s never launches %s", p.name, match[1])
		}
	}
}

func TestTheSelfTestCatchesAWrongKernel(t *testing.T) {
	onEachDevice(t, likeADesktopGPU, func(t *testing.T, e *Engine) {
		for p, fault := range map[*program][2]string{
			gradientProgram: {"+ 0.5f", "+ 0.4f"},
			// Only the last item of an opaque group is wrong.
			selectPrograms[2]: {"const uint p =", "median ^= channels == 3 && item == GROUP - 1; const uint p ="},
		} {
			wrong, err := e.host.Get(t.Context(), Request{Source: strings.Replace(p.source, fault[0], fault[1], 1)})
			if err != nil {
				t.Fatal(err)
			}
			if err := e.test(t.Context(), p, wrong); !errors.Is(err, op.ErrWrongPixels) {
				t.Errorf("%s: got %v, want wrong pixels", p.name, err)
			}
		}
	})
}

func TestAChainTooWideForAnyTileIsCutInParts(t *testing.T) {
	onEachDevice(t, func(i *cl.Info) { likeADesktopGPU(i); i.MaxAllocation = 16 << 10 }, func(t *testing.T, e *Engine) {
		r := rand.New(rand.NewPCG(3, 4))
		src := sample.Picture(r, image.Pt(150, 131), sample.Patches)
		out := boxBlur(op.Source(src.Rect.Size()), 60)
		plan := op.NewPlan(out)
		if _, ok := e.tile(compile(plan, plan.Output(), nil, e.allows), out.Bounds(), pace{stripBytes, 1}); ok {
			t.Fatal("the chain fits, so this tests nothing")
		}
		optest.Check(t, e, sample.Add("adapt", r, out), src, out.Bounds())
	})
}

func TestLargePicturesOverlapInStrips(t *testing.T) {
	if testing.Short() {
		t.Skip("too large for an emulator")
	}
	onEachDevice(t, likeADesktopGPU, func(t *testing.T, e *Engine) {
		r := rand.New(rand.NewPCG(5, 6))
		src := sample.Picture(r, image.Pt(1801, 1751), sample.Patches)
		out := sample.Convolve(r, op.Source(src.Rect.Size()), 1)
		plan := op.NewPlan(out)
		if tiles, _ := e.tile(compile(plan, plan.Output(), nil, e.allows), out.Bounds(), pace{stripBytes, 1}); tiles.Count() < 2 {
			t.Fatal("one strip tests nothing")
		}
		optest.Check(t, e, out, src, out.Bounds())
	})
}

func TestColourStepsJoinTheKernelBeforeThem(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	e := New(cl.Info{DedicatedLocalMemory: true, LocalMemory: 1 << 15, MaxWorkGroup: 256, MaxWorkItems: [3]int{256, 256}}, nil, nil)
	out := sample.Add("matrix", r, sample.Add("table", r, sample.Convolve(r, op.Source(image.Pt(99, 99)), 5)))
	want := []string{
		"upload",
		"kernel convolve6: widen; vertical convolution, 11 taps; horizontal convolution, 11 taps; narrow; colour(table, matrix)",
		"download",
	}
	if got := e.Explain(op.NewPlan(out)); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestACancelledJobLeavesTheEngineUsable(t *testing.T) {
	onEachDevice(t, func(i *cl.Info) { likeAPhone(i); i.GlobalMemory = 64 << 10 }, func(t *testing.T, e *Engine) {
		src := sample.Picture(rand.New(rand.NewPCG(9, 10)), image.Pt(200, 200), sample.Noisy)
		out := op.Source(src.Rect.Size()).Then(op.Gradient{})
		ctx, cancel := context.WithCancel(t.Context())
		reports := make(chan float64, 1000)
		job := op.Job{Plan: op.NewPlan(out), Src: src, Dst: image.NewNRGBA(src.Rect), Progress: func(done float64) { reports <- done; cancel() }}
		if err := e.Run(ctx, job); !errors.Is(err, context.Canceled) || len(reports) > cap(e.lanes) {
			t.Fatalf("got %v after %d tiles", err, len(reports))
		}
		optest.Check(t, e, out, src, out.Bounds())
	})
}

func TestALaneThatFailsDuringACancelStartsAfresh(t *testing.T) {
	onEachDevice(t, likeAPhone, func(t *testing.T, e *Engine) {
		r := rand.New(rand.NewPCG(13, 14))
		src := sample.Picture(r, image.Pt(40, 30), sample.Noisy)
		plan := op.NewPlan(sample.Add("table", r, op.Source(src.Rect.Size())))
		want, got := image.NewNRGBA(src.Rect), image.NewNRGBA(src.Rect)
		for range cap(e.lanes) {
			if err := e.Run(t.Context(), op.Job{Plan: plan, Src: src, Dst: want}); err != nil {
				t.Fatal(err)
			}
		}
		// As when the upload of the tables fails: the lane believes that it has them.
		for range cap(e.lanes) {
			ctx, cancel := context.WithCancel(t.Context())
			_ = e.withLane(ctx, func(l *lane) error {
				cancel()
				if err := l.queue.Write(l.data, 0, make([]byte, l.data.Size()), true, nil); err != nil {
					t.Fatal(err)
				}
				return errors.New("out of resources")
			})
			cancel()
		}
		if err := e.Run(t.Context(), op.Job{Plan: plan, Src: src, Dst: got}); err != nil {
			t.Fatal(err)
		}
		if at, differs := op.FirstDifference(got, want); differs {
			t.Errorf("the next job differs at %v", at)
		}
	})
}

// This is the test that runs under Oclgrind. The region's corners are not on
// quads, and each tile's buffers are fresh, so no stray access lands in slack.
func TestEveryKernelOnASmallPicture(t *testing.T) {
	onEachSchedule(t, func(t *testing.T, e *Engine, programs []*program) {
		r := rand.New(rand.NewPCG(11, 12))
		source := op.Source(image.Pt(15, 9))
		if shape := e.runShape(); shape != nil {
			source = op.Source(image.Pt(3*shape.lanes-1, 5)) // a vector at each edge, and one between
		} else {
			programs = append(programs, customProgram(source.Then(sample.Custom(2, 3))))
		}
		for _, p := range slices.DeleteFunc(programs, isYUV) {
			built, err := e.program(t.Context(), p)
			if err != nil {
				t.Fatal(err)
			}
			var launched []string
			check := func(out *op.Node, src *image.NRGBA, region image.Rectangle) {
				e.Close()
				optest.Check(t, onProgram{e, p, built}, out, src, region)
				launched = append(launched, launchedKernels(e)...)
			}
			graphs := []*op.Node{p.custom}
			if p.custom == nil {
				graphs = testGraphs(p, r, source)
			}
			// The last five only vary the colour steps, and the simulator is slow.
			if p.optional {
				graphs = graphs[:3]
			} else if testing.Short() && p != colourProgram && p != deepMoveProgram && p.custom == nil {
				graphs = graphs[:len(graphs)-5]
			}
			for i, out := range graphs {
				region := out.Bounds()
				if inner := region.Inset(min(3, source.Size.Y/3)); i%2 == 1 && !inner.Empty() {
					region = inner
				}
				check(out, sample.Picture(r, source.Size, []sample.Alpha{sample.Noisy, sample.Opaque}[i/2%2]), region)
			}
			for _, out := range toTheEndsOfLocalMemory(p, r) {
				check(out, sample.Picture(r, out.Size, sample.Noisy), out.Bounds())
			}
			checkAllLaunched(t, p, launched)
			e.info.UnifiedMemory = true // once is enough for staging buffers, which the simulator is slow to make
		}
	})
}

// onProgram lets no other optional program take a program's work, as a self-test does.
type onProgram struct {
	*Engine
	tested *program
	built  *cl.Program
}

func (d onProgram) Run(ctx context.Context, job op.Job) error {
	err := (&run{engine: d.Engine, job: job, tested: d.tested, candidate: d.built}).do(ctx)
	if errors.Is(err, errGroupTooLarge) {
		return d.Engine.Run(ctx, job)
	}
	return err
}

// toTheEndsOfLocalMemory returns graphs on thin pictures that are as long as p's work-group.
func toTheEndsOfLocalMemory(p *program, r *rand.Rand) []*op.Node {
	switch p {
	case selectPrograms[p.radius]:
		median, tall := op.Median{Radius: p.radius}, selectBands*selectRows(p.radius)
		return []*op.Node{op.Source(image.Pt(selectColumns, 1)).Then(median), op.Source(image.Pt(1, tall)).Then(median)}
	case squareProgram:
		return []*op.Node{boxBlur(op.Source(image.Pt(convolveGroup-4, 1)), 2)}
	case convolveRuns[p.shape]:
		return []*op.Node{sample.Convolve(r, op.Source(image.Pt(p.shape.span-2*runMargin, 1)), runMargin)}
	}
	return nil
}

// refuser has every program but those that its errors are for.
type refuser struct {
	Host
	errors map[*program]error
}

func (h refuser) Get(_ context.Context, r Request) (*cl.Program, error) {
	for p, err := range h.errors {
		if p.source == r.Source {
			return nil, err
		}
	}
	return new(cl.Program), nil
}

func TestARefusedProgramIsAGapAndALackOfMemoryIsNot(t *testing.T) {
	host := refuser{errors: map[*program]error{medianProgram: &cl.Error{Status: cl.OutOfResources}, selectPrograms[4]: op.ErrUnsupported}}
	e := New(cl.Info{LocalMemory: 1 << 15, MaxWorkGroup: 256, MaxWorkItems: [3]int{256, 256}}, nil, host)
	if gaps, err := e.SelfTest(t.Context(), false); err != nil || len(gaps) != 2 || gaps[0].Covered || !gaps[1].Covered || !strings.HasPrefix(gaps[0].Err.Error(), "median: ") {
		t.Errorf("%v, %v", gaps, err)
	}
	if lines := e.Explain(op.NewPlan(op.Source(testSize).Then(op.Median{Radius: 4}))); !strings.Contains(lines[1], "median_slide") {
		t.Error(lines)
	}
	host.errors[curvedPrograms[meshProgram]] = op.ErrUnsupported
	if gaps, _ := e.SelfTest(t.Context(), false); len(gaps) != 2 {
		t.Errorf("a program with a curve was built in advance: %v", gaps)
	}
	host.errors[planeProgram] = &cl.Error{Status: cl.AllocationFailure}
	if _, err := e.SelfTest(t.Context(), false); !errors.Is(err, cl.AllocationFailure) {
		t.Errorf("got %v", err)
	}
}

func TestEveryMedianAndSquareMatchesTheOracle(t *testing.T) {
	onEachDevice(t, likeADesktopGPU, func(t *testing.T, e *Engine) {
		r := rand.New(rand.NewPCG(15, 16))
		check := func(out *op.Node, radius int) {
			optest.Check(t, e, out, sample.Picture(r, out.Size, []sample.Alpha{sample.Patches, sample.Opaque}[radius%2]), out.Bounds().Inset(radius%3))
		}
		for radius := 2; radius <= 15; radius++ {
			// Two groups each way, but no more pixels than the oracle sorts quickly.
			check(op.Source(image.Pt(101, 5)).Then(op.Median{Radius: radius}), radius)
			check(op.Source(image.Pt(5, 87)).Then(op.Median{Radius: radius}), radius)
		}
		for radius := 7; radius <= widestSquare+1; radius += 13 {
			check(boxBlur(op.Source(image.Pt(261, 35)), radius), radius)
		}
	})
}
