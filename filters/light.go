package filters

import (
	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

func lightParam() Param {
	return choice("light", "Mix the stored levels, or the light that they stand for, as a lens and the eye do.", "encoded", "linear").added()
}

// curve returns that of the picture's profile if "light" is linear, and otherwise nil.
func (f Filter) curve() *op.Curve {
	if f.held("light") != "linear" {
		return nil
	}
	return f.space.Curve().Wide()
}

// WorksInLight reports whether the filter's pixels depend on the curve of the picture's
// profile. It is for package pipeline.
func (f Filter) WorksInLight() bool { return f.held("light") == "linear" || f.Definition().scalesLight }

// lightShareBits is the most fraction bits by which a difference of lights can be multiplied.
const lightShareBits = 15

// lightTables is a curve for expressions. It takes straight colours, so unlike Wide
// pixels it leaves a faint one as it was wherever nothing is mixed in.
type lightTables struct{ lights, levels []int32 }

// tablesOf returns nil for no curve.
func tablesOf(curve *op.Curve) *lightTables {
	if curve == nil {
		return nil
	}
	return &lightTables{
		tableOf(len(curve.Light), func(level int) int32 { return int32(curve.Light[level]) }),
		tableOf(len(curve.Level), func(light int) int32 { return int32(curve.Level[light]) }),
	}
}

func (t *lightTables) light(level graph.Value) graph.Value { return level.Lookup(t.lights) }

func (t *lightTables) level(light graph.Value) graph.Value {
	return light.Clamp(0, op.WideOne).Lookup(t.levels)
}

// mix is graph.Mix for levels, by their light.
func (t *lightTables) mix(from, to, share graph.Value, bits int) graph.Value {
	return t.level(graph.Mix(t.light(from), t.light(to), share, bits))
}
