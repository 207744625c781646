package filters

import (
	"math"
	"slices"
	"sync"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/detmath"
)

type blendMode struct {
	name string
	// mix takes the colours below and on top, and gives the result, all in levels.
	mix func(b, t [3]graph.Value, s colourShares) [3]graph.Value
	// formula is for one channel, from 0 to 1, and table has it for op.Blend. They are nil
	// for a mode that mixes whole colours.
	formula func(b, t float64) float64
	table   func() *[256][256]uint16
}

// newBlendMode takes the result for a colour b below and t on top, from 0 to 1.
func newBlendMode(name string, mix func(b, t float64) float64) blendMode {
	table := sync.OnceValue(func() *[256][256]uint16 {
		table := new([256][256]uint16)
		for b := range table {
			for t := range table[b] {
				table[b][t] = uint16(math.Round(255 * 255 * min(max(mix(float64(b)/255, float64(t)/255), 0), 1)))
			}
		}
		return table
	})
	flat := sync.OnceValue(func() []int32 {
		results := table()
		return indices(1<<16, func(i int) int { return (int(results[i>>8][i&255])<<subLevelBits + 127) / 255 })
	})
	return blendMode{name: name, formula: mix, table: table}.withChannels(func(b, t, share graph.Value) graph.Value {
		return b.Shl(8).Add(t).Lookup(flat()).Mul(share).Shr(subLevelBits)
	})
}

// withChannels makes a mode take each channel alone. The function gives the blend times share.
func (mode blendMode) withChannels(blended func(b, t, share graph.Value) graph.Value) blendMode {
	mode.mix = func(b, t [3]graph.Value, s colourShares) (mixed [3]graph.Value) {
		for c := range mixed {
			mixed[c] = s.plus(b[c], t[c], blended(b[c], t[c], s.blend))
		}
		return mixed
	}
	return mode
}

// inLevels gives a mode an integer formula, which is quicker than its table and has the same results.
func (mode blendMode) inLevels(level func(b, t graph.Value) graph.Value) blendMode {
	return mode.withChannels(func(b, t, share graph.Value) graph.Value { return level(b, t).Mul(share) })
}

// inProducts is inLevels for a formula that gives the table's entry.
func (mode blendMode) inProducts(entry func(b, t graph.Value) graph.Value) blendMode {
	return mode.withChannels(func(b, t, share graph.Value) graph.Value {
		return notNegative(entry(b, t)).Shl(subLevelBits).Plus(127).Over(255).Mul(share).Shr(subLevelBits)
	})
}

var blendModes = []blendMode{
	newBlendMode("normal", func(_, t float64) float64 { return t }).inLevels(func(_, t graph.Value) graph.Value { return t }),
	newBlendMode("multiply", func(b, t float64) float64 { return b * t }).inProducts(graph.Value.Mul),
	newBlendMode("screen", screen).inProducts(screenEntry),
	newBlendMode("overlay", func(b, t float64) float64 { return hardLight(t, b) }).
		inProducts(func(b, t graph.Value) graph.Value { return hardLightEntry(t, b) }),
	newBlendMode("soft-light", softLight),
	newBlendMode("hard-light", hardLight).inProducts(hardLightEntry),
	newBlendMode("darken", math.Min).inLevels(graph.Value.Min),
	newBlendMode("lighten", math.Max).inLevels(graph.Value.Max),
	newBlendMode("color-dodge", dodge),
	newBlendMode("color-burn", func(b, t float64) float64 { return 1 - dodge(1-b, 1-t) }),
	newBlendMode("difference", func(b, t float64) float64 { return math.Abs(b - t) }).
		inLevels(func(b, t graph.Value) graph.Value { return b.Sub(t).Abs() }),
	newBlendMode("exclusion", func(b, t float64) float64 { return detmath.Lerp(b, 1-b, t) }).
		inProducts(func(b, t graph.Value) graph.Value { return screenEntry(b, t).Sub(b.Mul(t)) }),
	newBlendMode("add", func(b, t float64) float64 { return b + t }).
		inLevels(func(b, t graph.Value) graph.Value { return atMost(b.Add(t), 255) }),
	newBlendMode("subtract", func(b, t float64) float64 { return b - t }).
		inLevels(func(b, t graph.Value) graph.Value { return notNegative(b.Sub(t)) }),
	newBlendMode("divide", divide).withChannels(dividedLevels),
	{name: "hue", mix: hueMode},
	{name: "saturation", mix: saturationMode},
	{name: "color", mix: colorMode},
	{name: "luminosity", mix: luminosityMode},
}

func blendModeParam() Param {
	return choice("mode", "How its colours mix with those below, as in CSS.", blendModeNames()...)
}

func blendModeNames() (names []string) {
	for _, m := range blendModes {
		names = append(names, m.name)
	}
	return names
}

func blendTable(mode string) *[256][256]uint16 { return blendModeNamed(mode).table() }

func blendModeNamed(name string) blendMode { return blendModes[slices.Index(blendModeNames(), name)] }

func screen(b, t float64) float64 { return detmath.Lerp(b, 1, t) }

func screenEntry(b, t graph.Value) graph.Value { return b.Add(t).Times(255).Sub(b.Mul(t)) }

func hardLight(b, t float64) float64 {
	if t <= 0.5 {
		return 2 * b * t
	}
	return screen(b, t+t-1)
}

func hardLightEntry(b, t graph.Value) graph.Value {
	twice := t.Shl(1)
	beyond := notNegative(twice.Plus(-255)) // screens, where the rest multiplies
	return atMost(twice, 255).Sub(beyond).Mul(b).Add(beyond.Times(255))
}

func softLight(b, t float64) float64 {
	if t <= 0.5 {
		return detmath.Lerp(float64(b*b), b, t+t)
	}
	lightest := math.Sqrt(b)
	if b <= 0.25 {
		lightest = float64((float64((float64(16*b)-12)*b) + 4) * b)
	}
	return detmath.Lerp(b, lightest, t+t-1)
}

func dodge(b, t float64) float64 { return divide(b, 1-t) }

func divide(b, t float64) float64 {
	if b == 0 {
		return 0
	}
	return b / t // infinite at 0, and clamped
}

// dividedLevels is divide in integers, which is quicker than its table.
func dividedLevels(b, t, share graph.Value) graph.Value {
	return atMost(b.Times(fullCover).Div(t), fullCover).Mul(share).Shr(subLevelBits)
}
