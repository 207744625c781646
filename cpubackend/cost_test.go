package cpubackend

import (
	"context"
	"fmt"
	"image"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/internal/engine/barrier"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/op/optest"
	"github.com/pixcl/pixcl/internal/engine/op/sample"
)

var photo = image.Pt(6000, 4000)

// planOf plans a chain, given as filters between spaces, so many times over.
func planOf(t testing.TB, size image.Point, chain string, times int) *op.Plan {
	t.Helper()
	n := op.Source(size)
	for text := range strings.FieldsSeq(strings.Repeat(chain+" ", times)) {
		if text == "halo" {
			n = n.Then(sample.Custom(op.MaxHalo, 0))
			continue
		}
		f, err := filters.Parse(text)
		if err == nil {
			n, err = f.Lower(n)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return op.NewPlan(n)
}

func tasksOf(d *Device, plan *op.Plan) (tasks []task) {
	keepPrice.Rehearse(plan, func(pass barrier.Pass) {
		plan := pass.Plan
		for _, part := range d.schedule(plan, plan.Output().Bounds()) {
			tasks = append(tasks, part...)
		}
	})
	return tasks
}

// workOf counts the pixels and the rows that all stages of all tiles make.
func workOf(tasks []task) (pixels, rows int64) {
	for _, t := range tasks {
		rects := make([]image.Rectangle, len(t.steps))
		for i := range t.Count() {
			pixels += t.demand(rects, t.At(i))
			for j, r := range rects {
				if t.steps[j].kernel != nil {
					rows += int64(r.Dy())
				}
			}
		}
	}
	return pixels, rows
}

type costlyChain struct {
	size  image.Point
	chain string
	times int
}

var costlyChains = []costlyChain{
	{photo, "box-blur:1000", 1},
	{image.Pt(1900, 1260), "box-blur:1000", 16},
	{photo, "invert erode:1000 dilate:1000", 2},
	{photo, "median:15", 64},
	{photo, "halo", 4},
	{photo, "blur:250 sharpen:100", 4},
	{photo, "invert resize:width=3", 1},
	{image.Pt(op.MaxSide, 64), "invert box-blur:1000 erode:1000", 1},
	{image.Pt(op.MaxSide, 64), "median:15 resize:width=1", 1},
	{image.Pt(op.MaxSide, 120), "resize:width=1", 1},
}

func TestAllWorkersScratchKeepsToTheBudget(t *testing.T) {
	for _, c := range costlyChains {
		plan, picture := planOf(t, c.size, c.chain, c.times), 4*op.Area(image.Rectangle{Max: c.size})
		budget := max(picture, 128<<20)
		for _, workers := range []int{2, 16, 64} {
			d := New(Options{Workers: workers})
			for _, task := range tasksOf(d, plan) {
				if all := int64(task.workers) * task.scratch; all > budget {
					t.Errorf("%v on %d workers: %d MB of scratch", c, workers, all>>20)
				}
			}
			if all := d.Scratch(plan, plan.Output().Bounds()); all > budget+picture {
				t.Errorf("%v on %d workers: %d MB with the stored pictures", c, workers, all>>20)
			}
		}
	}
}

// The budget is kept by an estimate, so that has to cover what a run allocates.
func TestARunAllocatesNoMoreThanItsEstimate(t *testing.T) {
	size := image.Pt(1500, 300)
	src := sample.Picture(rand.New(rand.NewPCG(1, 2)), size, sample.Patches)
	for _, chain := range []string{
		"invert box-blur:100 box-blur:15", "invert erode:100", "invert halo", "median:9 median:9",
		"invert sharpen:30 sharpen:3.9", "invert resize:width=9", "invert flip:vertical blur:60",
		"invert median:7 median:2", "invert bilateral:1", "invert rotate:90", "grain:size=3",
	} {
		plan, d := planOf(t, size, chain, 1), New(Options{Workers: 1})
		job := op.Job{Plan: plan, Src: src, Dst: image.NewNRGBA(plan.Output().Bounds())}
		var before, after runtime.MemStats
		runtime.GC()
		runtime.GC() // the second empties the pools
		runtime.ReadMemStats(&before)
		if err := d.Run(t.Context(), job); err != nil {
			t.Fatal(err)
		}
		runtime.ReadMemStats(&after)
		// An arena grows by whole blocks, and the end of each may go unused.
		if got, estimate := int64(after.TotalAlloc-before.TotalAlloc), d.Scratch(plan, plan.Output().Bounds()); got > estimate+estimate/8+arenaBlock {
			t.Errorf("%s took %d KB, with an estimate of %d", chain, got>>10, estimate>>10)
		}
	}
}

func TestAPooledArenaKeepsOnlyItsShare(t *testing.T) {
	w := worker{run: &run{device: New(Options{Workers: 64})}, memory: new(arena)}
	for range 100 {
		w.memory.take(100_000)
	}
	w.release()
	kept := 0
	for _, block := range w.memory.blocks {
		kept += len(block)
	}
	if kept == 0 || kept > 2<<20 {
		t.Errorf("%d bytes are kept, want some, up to 2 MB", kept)
	}
}

func TestLongChainsCostInProportion(t *testing.T) {
	for _, chain := range []string{"blur:2 equalize", "blur:2 sobel", "sharpen median:4", "blur:20 erode:30"} {
		for _, workers := range []int{2, 16, 64} {
			d := New(Options{Workers: workers})
			short, _ := workOf(tasksOf(d, planOf(t, photo, chain, 4)))
			long, _ := workOf(tasksOf(d, planOf(t, photo, chain, 64)))
			if ratio := float64(long) / float64(short); ratio > 20 {
				t.Errorf("%s on %d workers: 16 times the filters are %.1f times the work", chain, workers, ratio)
			}
		}
	}
}

func TestADearFilterIsNotRepeatedForAWideHalo(t *testing.T) {
	for _, chain := range []string{"bilateral erode:100", "median:15 box-blur:300", "rotate:10 box-blur:300"} {
		for _, workers := range []int{2, 16, 64} {
			var made, least int64
			for _, task := range tasksOf(New(Options{Workers: workers}), planOf(t, photo, chain, 1)) {
				rects := make([]image.Rectangle, len(task.steps))
				for i, st := range task.steps {
					if st.kernel == nil || op.Work(st.node.Op) < op.Work(op.Warp{}) {
						continue
					}
					least = op.Area(st.node.Bounds())
					for tile := range task.Count() {
						task.demand(rects, task.At(tile))
						made += op.Area(rects[i])
					}
				}
			}
			if times := float64(made) / float64(least); least == 0 || times > 1.5 {
				t.Errorf("%s on %d workers makes each dear pixel %.1f times", chain, workers, times)
			}
		}
	}
}

func TestEverydayChainsStoreNothing(t *testing.T) {
	for chain, passes := range map[string]int{
		"invert blur:2 sobel": 1, "invert blur:50 sharpen": 1, "invert resize:width=300": 1, "median:3 sharpen": 1,
		"bilateral blur:2": 1, "rotate:3 sharpen": 1, "blur:2 equalize": 2,
	} {
		for _, workers := range []int{2, 16, 64} {
			if got := len(tasksOf(New(Options{Workers: workers}), planOf(t, photo, chain, 1))); got != passes {
				t.Errorf("%s on %d workers takes %d passes, want %d", chain, workers, got, passes)
			}
		}
	}
}

func TestAColumnIsFilteredAsARow(t *testing.T) {
	plan := planOf(t, image.Pt(1, op.MaxSide), "blur:2 box-blur:50 sharpen median:3", 1)
	if _, rows := workOf(tasksOf(New(Options{Workers: 2}), plan)); rows > 2*op.MaxSide {
		t.Errorf("the stages make %d rows, want little more than the result's", rows)
	}
}

func TestRowsBeyondAnEdgeAreReadOnce(t *testing.T) {
	d := New(Options{Workers: 1})
	for _, chain := range []string{"box-blur:1000", "blur:250"} {
		plan, read := planOf(t, image.Pt(64, 1), chain, 1), 0
		counting := *d.kernels()
		counting.Widen = func(dst, src []uint8) { read++; d.kernels().Widen(dst, src) }
		counting.SumOpaque = func(dst []uint8, rows [][]uint8, weights []int16, fresh, ahead int) {
			read += len(rows)
			d.kernels().SumOpaque(dst, rows, weights, fresh, ahead)
		}
		src := sample.Picture(rand.New(rand.NewPCG(1, 2)), plan.Output().Size, sample.Opaque)
		r, s := &run{ctx: t.Context(), device: d, job: op.Job{Src: src}}, splitIntoSweeps(plan, &counting)[0]
		if err := r.sweep(d.cut(s, src.Rect)[0], image.NewNRGBA(src.Rect)); err != nil || read == 0 || read > 10 {
			t.Errorf("%s read the one row %d times: %v", chain, read, err)
		}
	}
}

// With no least budget, even a small picture is cut wherever it can be.
func TestCutChainsMatchTheOracle(t *testing.T) {
	d := &Device{options: Options{Workers: 3}}
	rapid.Check(t, func(t *rapid.T) {
		for range 3 {
			optest.CheckRandomPlan(t, d)
		}
	})
	for _, c := range []costlyChain{
		{image.Pt(70, 50), "box-blur:20 sharpen erode:9 equalize", 3},
		{image.Pt(70, 50), "box-blur:20 sharpen flip:vertical", 3},
		{image.Pt(5000, 40), "resize:width=1", 1}, // stores a Wide picture
	} {
		plan := planOf(t, c.size, c.chain, c.times)
		if len(tasksOf(d, plan)) <= len(tasksOf(New(d.options), plan)) {
			t.Errorf("%v is not cut, so this tests nothing", c)
		}
		optest.Check(t, d, plan.Output(), sample.Picture(rand.New(rand.NewPCG(1, 2)), c.size, sample.Patches), plan.Output().Bounds())
	}
}

type alwaysSideways struct{ *Device }

func (d alwaysSideways) Run(ctx context.Context, job op.Job) error {
	job.Plan = sideways(job.Plan)
	return d.Device.Run(ctx, job)
}

func TestSidewaysPlansMatchTheOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { optest.CheckRandomPlan(t, alwaysSideways{New(Options{})}) })
	plan := planOf(t, image.Pt(2, tallHeight), "blur:5 vignette emboss", 1)
	optest.Check(t, New(Options{}), plan.Output(), sample.Picture(rand.New(rand.NewPCG(1, 2)), plan.Output().Size, sample.Patches), plan.Output().Bounds())
}

// BenchmarkCost has chains that are long, wide in reach, or on thin pictures. Each
// run starts with empty pools, so its bytes are all that it needs.
func BenchmarkCost(b *testing.B) {
	chains := []costlyChain{costlyChains[0], costlyChains[1], {image.Pt(1900, 1260), "blur:2 equalize", 4}, {image.Pt(1900, 1260), "blur:2 equalize", 64}}
	for _, size := range []image.Point{photo, {op.MaxSide, 1}, {1, op.MaxSide}} {
		chains = append(chains, costlyChain{size, "blur:2", 1}, costlyChain{size, "blur:250", 1}, costlyChain{size, "box-blur:500", 1})
	}
	for _, c := range chains {
		for _, workers := range []int{2, 16, 64} {
			b.Run(fmt.Sprintf("%v/%d of %s/%d workers", c.size, c.times, c.chain, workers), func(b *testing.B) {
				src := sample.Picture(rand.New(rand.NewPCG(1, 2)), c.size, sample.Opaque)
				job := op.Job{Plan: planOf(b, c.size, c.chain, c.times), Src: src, Dst: image.NewNRGBA(src.Rect)}
				b.ReportAllocs()
				for b.Loop() {
					runtime.GC()
					runtime.GC()
					if err := New(Options{Workers: workers}).Run(b.Context(), job); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func TestWideWindowsAreNotSummedAgainForEveryColumn(t *testing.T) {
	for _, chain := range []string{"guided:1000", "guided:400", "adaptive-threshold:1000,method=sauvola"} {
		for _, workers := range []int{1, 8} {
			d := New(Options{Workers: workers})
			for _, task := range tasksOf(d, planOf(t, image.Pt(6000, 1500), chain, 1)) {
				if whole := d.load(task.sweep, task.Area).work; task.time > 8*whole {
					t.Errorf("%s takes one of %d workers %d times the whole work, in tiles of %v", chain, workers, task.time/whole, task.Tile)
				}
			}
		}
	}
}

func TestSkippedRowsSaveTheBilateralWork(t *testing.T) {
	d, size := New(Options{Workers: 1}), image.Pt(16, 60)
	src := sample.Picture(rand.New(rand.NewPCG(1, 2)), size, sample.Noisy)
	lookUps := func(chain string) (lines int) {
		plan, counting := planOf(t, size, chain, 1), *d.kernels()
		counting.Likeness = func(dst []int16, a, b []uint8, near *[766]int32) { lines++; d.kernels().Likeness(dst, a, b, near) }
		area := plan.Output().Bounds()
		r, s := &run{ctx: t.Context(), device: d, job: op.Job{Src: src}}, splitIntoSweeps(plan, &counting)[0]
		if err := r.sweep(d.cut(s, area)[0], image.NewNRGBA(area)); err != nil {
			t.Fatal(err)
		}
		optest.Check(t, d, plan.Output(), src, area)
		return lines
	}
	all := lookUps("bilateral:3")
	for _, height := range []int{40, 30, 20, 6} {
		got := lookUps(fmt.Sprintf("bilateral:3 resize:16x%d,mode=stretch,kernel=nearest", height))
		if got == 0 || got > min(all, 2*all*height/size.Y) {
			t.Errorf("%d rows look up %d lines, and all of them %d", height, got, all)
		}
	}
}

func TestATurnedWatermarkLeavesRowsWhole(t *testing.T) {
	blend := filters.Blend(image.NewNRGBA(image.Rect(0, 0, 600, 400)), 1).With("angle", 30)
	n, err := blend.Lower(op.Source(photo))
	if err != nil {
		t.Fatal(err)
	}
	if tasks := tasksOf(New(Options{Workers: 2}), op.NewPlan(n)); len(tasks) != 1 || tasks[0].tileWidth < photo.X {
		t.Errorf("%d tasks, and the first has tiles %d wide", len(tasks), tasks[0].tileWidth)
	}
}
