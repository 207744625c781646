package cpubackend

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/pixcl/pixcl/internal/engine/op/optest"
	"github.com/pixcl/pixcl/internal/engine/op/sample"
)

// Random plans seldom have whole mirrors, several bands to turn, or rows that miss the picture.
func TestTurnsAndFlipsMatchTheOracle(t *testing.T) {
	size := image.Pt(3*turnedBand+5, 2*turnedBand+7)
	src := sample.Picture(rand.New(rand.NewPCG(1, 2)), size, sample.Patches)
	for _, chain := range []string{
		"flip", "flip:both", "rotate:90", "invert rotate:270", "transpose:anti resize:30,kernel=nearest",
		"rotate:15", "rotate:-130,background=#ff800040", "rotate:80,canvas=keep,background=#ff800000",
	} {
		out := planOf(t, size, chain, 1).Output()
		for _, options := range []Options{{}, {TileWidth: 40, TileHeight: 45}} {
			optest.Check(t, New(options), out, src, out.Bounds())
		}
	}
}

// Sums of opaque rows and of others take turns as a transparent pixel enters and leaves.
func TestABoxPassesOverTransparentRows(t *testing.T) {
	size := image.Pt(45, 70)
	for _, y := range []int{0, 30, size.Y - 1} {
		src := sample.Picture(rand.New(rand.NewPCG(1, 2)), size, sample.Opaque)
		src.Pix[src.PixOffset(20, y)+3] = 9
		out := planOf(t, size, "box-blur:8", 1).Output()
		for _, options := range []Options{{}, {TileHeight: 11}} {
			optest.Check(t, New(options), out, src, out.Bounds())
		}
	}
}
