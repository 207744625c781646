package cpubackend

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/op/optest"
	"github.com/pixcl/pixcl/internal/engine/op/sample"
)

// Each program has every opcode once, but its ranges choose among many steps.
func TestExpressionsAgainstTheOracle(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 400 {
		size := image.Pt(60+r.IntN(80), 1+r.IntN(3))
		src, out := sample.Picture(r, size, sample.Noisy), sample.Exprs(r, op.Source(size))
		for _, portable := range []bool{true, false} {
			optest.Check(t, New(Options{Portable: portable}), out, src, out.Bounds())
		}
	}
}

// Random programs seldom have the shapes that the machine has shortcuts for.
func TestShortcutsInExpressionsAgainstTheOracle(t *testing.T) {
	r, size := rand.New(rand.NewPCG(5, 6)), image.Pt(200, 16)
	src := sample.Picture(r, size, sample.Noisy)
	for i := 3; i < len(src.Pix); i += 4 {
		if y := i / src.Stride; y%4 != 3 && (y%4 != 2 || i%700 != 3) { // opaque rows, and some that nearly are
			src.Pix[i] = 255
		}
	}
	p := graph.Of(op.Source(size))
	red, green, blue, alpha := p.RGBA()
	_, _, _, next := p.Shifted(0, 1).RGBA()
	large, divisor := graph.Noise(1, p.X(), p.Y()).And(graph.Const(1<<30-1)), red.Mul(green).Shr(4).Plus(1)
	multiple := large.Shr(10).Mul(divisor.Min(graph.Const(2000)))
	inBand := graph.Noise(2, p.X(), p.Y().Over(3)).Shr(8)
	for name, v := range map[string]graph.Value{
		"alpha":             red.Mul(alpha).Add(graph.Const(255).Sub(alpha).Mul(next)).Div(next.Add(alpha)),
		"a capped quotient": large.Div(divisor).Min(graph.Const(1 << 20)),
		"a whole quotient":  multiple.Sub(blue.And(graph.Const(1))).Abs().Div(divisor.Min(graph.Const(2000))).Min(graph.Const(1<<20 - 9)),
		"a shifted one":     red.Mul(blue).Shl(15).Over(1040400),
		"bands":             inBand.Mul(p.Y()).Add(graph.Noise(3, p.X(), p.Y().Plus(1).Over(4)).Shr(8).Mul(p.Y().Over(5))).Add(red),
		"products":          red.Add(green).Add(red.Mul(green)).Sub(green.Times(300)).Add(red.Times(-7)).Round(1),
	} {
		low := graph.Const(255)
		out := graph.Join(v.And(low), v.Shr(8).And(low), v.Shr(16).And(low), alpha).Node()
		t.Run(name, func(t *testing.T) {
			for _, portable := range []bool{true, false} {
				optest.Check(t, New(Options{Portable: portable, TileWidth: 130, TileHeight: 7}), out, src, out.Bounds())
			}
		})
	}
}
