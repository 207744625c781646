package cpubackend_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/op/optest"
	"github.com/pixcl/pixcl/internal/engine/op/sample"
)

func TestAnyPlanMatchesTheOracleHoweverItIsSplit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for i := range 7 {
			check := optest.CheckRandomPlan
			if i >= 5 {
				check = optest.CheckRandomFrames
			}
			check(t, cpubackend.New(cpubackend.Options{
				Workers:    rapid.IntRange(0, 5).Draw(t, "workers"),
				TileWidth:  rapid.SampledFrom([]int{0, 0, 1, 7, 33, 70}).Draw(t, "width"),
				TileHeight: rapid.IntRange(0, 40).Draw(t, "height"),
				Portable:   rapid.IntRange(0, 2).Draw(t, "portable") == 2,
			}))
		}
	})
}

// A kernel that carries state from row to row starts afresh after a gap, from rows that it has read before.
func TestEveryPrimitiveMayHaveRowsSkipped(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	src := sample.Picture(r, image.Pt(40, 60), sample.Noisy)
	for _, primitive := range sample.Primitives {
		for range 8 {
			// The table makes it read a window of rows, and not the source itself.
			n := primitive.Add(r, sample.Add("table", r, op.Source(src.Rect.Size())))
			var pick op.Remap
			for x := range n.Size.X {
				pick.X = append(pick.X, int32(x))
			}
			for y := 0; y < n.Size.Y; y += 1 + len(pick.Y)%6 {
				pick.Y = append(pick.Y, int32(y))
			}
			n = n.Then(pick)
			optest.Check(t, cpubackend.New(cpubackend.Options{Workers: 1}), n, src, n.Bounds())
		}
	}
}

// A resampling kernel reads a few pixels that it gives no weight. They must not
// be asked of a picture between two sweeps, which holds only what is needed.
func TestPaddedTapsStayOutOfStoredPictures(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	src := sample.Picture(r, image.Pt(4, 4), sample.Opaque)
	indices := []int32{0, 1, 2, 3}
	out := sample.Add("table", r, op.Source(src.Rect.Size())).Then(op.Remap{X: indices, Y: indices, Transpose: true}).
		Then(op.Widen{}).Then(op.Pass{Taps: 1, Starts: []int32{0}, Weights: []int16{1 << op.WeightBits}}).Then(op.Narrow{})
	optest.Check(t, cpubackend.New(cpubackend.Options{}), out, src, out.Bounds())
}

// A pass over opaque rows reads past the Widen before it, whose rows another may yet want.
func TestAWidenedPictureMayHaveSeveralReaders(t *testing.T) {
	src := sample.Picture(rand.New(rand.NewPCG(1, 2)), image.Pt(9, 40), sample.Opaque)
	wide := op.Source(src.Rect.Size()).Then(op.Widen{})
	down := op.Convolution(op.Vertical, []float64{1, 1})
	out := sample.Expr(rand.New(rand.NewPCG(3, 4)), op.RGBA8, wide.Then(down).Then(op.Box{Axis: op.Vertical, Radius: 9}), wide)
	optest.Check(t, cpubackend.New(cpubackend.Options{}), out, src, out.Bounds())
}
