package cpubackend_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/op/optest"
	"github.com/pixcl/pixcl/internal/engine/op/sample"
)

// A blur takes one plane of a grey, and its luma is not worked out. Whatever may colour it ends that.
func TestAGreyIsNotTakenForOneAfterItIsColoured(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	src := sample.Picture(r, image.Pt(70, 12), sample.Opaque)
	invert := op.NewTable(func(_ int, v uint8) uint8 { return ^v })
	for _, primitive := range sample.Primitives {
		between := primitive.Add(r, op.Source(src.Rect.Size()).Map(op.Luma{}, invert))
		for _, out := range []*op.Node{sample.Convolve(r, between, 3), between.Then(op.Median{Radius: 1}).Map(op.Luma{}, invert)} {
			for _, portable := range []bool{false, true} {
				optest.Check(t, cpubackend.New(cpubackend.Options{Portable: portable}), out, src, out.Bounds())
			}
		}
	}
}
