package cpubackend_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/op/optest"
	"github.com/pixcl/pixcl/internal/engine/op/sample"
)

// Alpha's network rests between the bands, and must wake as if it had not.
func TestMedianOfAlphaThatComesAndGoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for radius := 2; radius <= 7; radius++ {
		period := 4*radius + 9
		src := sample.Picture(r, image.Pt(8, 4*period), sample.Opaque) // narrower rows are padded, and not opaque
		for y := range src.Rect.Dy() {
			for x := 0; x < src.Rect.Dx() && y%period <= radius; x++ {
				src.SetNRGBA(x, y, color.NRGBA{A: uint8(r.IntN(255))})
			}
		}
		all := op.Source(src.Rect.Size()).Then(op.Median{Radius: radius})
		some := op.Remap{X: []int32{0, 1, 2, 3, 4, 5, 6, 7}}
		for y := 0; y < src.Rect.Dy(); y += 1 + r.IntN(5*radius) {
			some.Y = append(some.Y, int32(y))
		}
		for _, n := range []*op.Node{all, all.Then(some)} {
			optest.Check(t, cpubackend.New(cpubackend.Options{Workers: 1}), n, src, n.Bounds())
		}
	}
}

func TestMedianWhereQuartersOverlapAndWhereTheyMeet(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, width := range []int{7, 8, 9, 31, 32, 33, 130} {
		src := sample.Picture(r, image.Pt(width, 7), sample.Noisy)
		n := op.Source(src.Rect.Size()).Then(op.Median{Radius: 2 + width%4})
		optest.Check(t, cpubackend.New(cpubackend.Options{Workers: 1}), n, src, n.Bounds())
	}
}
