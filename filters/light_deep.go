package filters

import (
	"math"
	"sync"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/colourspace"
	"github.com/pixcl/pixcl/internal/engine/op"
)

const (
	// fineLightBits tells a 16-bit picture's shadows apart, and leaves room for sums.
	fineLightBits = 28
	fineLightOne  = 1 << fineLightBits
	rootOfLight   = 1 << (fineLightBits/2 + 1)
)

// fineLight is lightTables for Deep pictures. Levels are looked up by the root of
// their light, which spreads the shadows out. They come back within 2 of 65,535.
type fineLight struct{ lights, levels []int32 }

// srgbFineLight spares most pictures the tables' making.
var srgbFineLight = sync.OnceValue(func() *fineLight { return newFineLight(colourspace.SRGBCurve().Deep()) })

// fineLight returns the tables of the picture's profile.
func (f Filter) fineLight() *fineLight {
	if f.space.Curve() == colourspace.SRGBCurve() {
		return srgbFineLight()
	}
	return newFineLight(f.space.Curve().Deep())
}

func newFineLight(curve *colourspace.Curve) *fineLight {
	return &fineLight{
		tableOf(op.DeepOne+1, func(v int) int32 { return toFixed(curve.LightAt(float64(v)/257), fineLightBits) }),
		tableOf(rootOfLight+1, func(root int) int32 {
			if root == 0 {
				return 0
			}
			middle := (float64(root) + 0.5) / rootOfLight
			return int32(math.Round(op.DeepOne * min(curve.Value(middle*middle), 1)))
		}),
	}
}

func (t *fineLight) light(level graph.Value) graph.Value { return level.Lookup(t.lights) }

func (t *fineLight) level(light graph.Value) graph.Value {
	return light.Clamp(0, fineLightOne).Shl(2).Sqrt().Lookup(t.levels)
}

// plus returns a level with light added to it. With none it stays exactly as it is.
func (t *fineLight) plus(level, light graph.Value) graph.Value {
	return graph.Select(light, t.level(t.light(level).Add(light)), level)
}
