package cpubackend

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/op/optest"
	"github.com/pixcl/pixcl/internal/engine/op/sample"
)

func TestARemapOfSeveralRunsAgainstTheOracle(t *testing.T) {
	size := image.Pt(50, 2)
	src, remap := sample.Picture(rand.New(rand.NewPCG(1, 2)), size, sample.Noisy), op.Remap{Y: []int32{1, 0, 1}}
	for x := range int32(200) {
		remap.X = append(remap.X, min((x+40)%57, 49)) // tiles with gaps
	}
	out := op.Source(size).Then(remap)
	for _, width := range []int{0, 23, 64} {
		optest.Check(t, New(Options{TileWidth: width}), out, src, out.Bounds())
	}
}
