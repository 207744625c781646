package filters

import (
	"errors"
	"image/color"
	"math"
	"sync"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/colourspace"
	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
)

const daylightKelvin = 6500

var whiteBalance = Definition{
	Name: "white-balance", Group: groupColour, deep: true, Example: "kelvin=4500",
	PerColour: true, Neutral: "kelvin=6500", Keywords: []string{"temperature", "cast", "grey card"},
	Doc: "Take out the colour of the light, by Bradford adaptation in linear light. White stays white.",
	Params: []Param{
		number("kelvin", daylightKelvin, 2000, 15000, "The light's temperature. Below 6500 the picture gets bluer, and above it warmer.").slider(2800, 12000).in("K"),
		number("tint", 0, -1, 1, "Green to magenta: takes out a light with half this many stops too much green."),
		{Name: "neutral", Kind: Color, Default: color.NRGBA{255, 255, 255, 255}, Doc: "A colour in the picture that should be grey. Kelvin and tint then adjust the result."},
	},
	check: func(f Filter) error {
		if levelsOf(f.Value("neutral").(color.NRGBA)) == [3]float64{} {
			return errors.New("neutral must not be black, which says nothing of the light")
		}
		return nil
	},
	scalesLight: true,
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		neutral := levelsOf(f.Value("neutral").(color.NRGBA))
		for c, level := range neutral {
			neutral[c] = f.space.Curve().Light(int(level))
		}
		return mixLight(f, in, adaptation(neutral, lightAt(f.Float("kelvin")), [3]float64{1, gainOf(f.Float("tint") / 2), 1})), nil
	},
}

type matrix3 [3][3]float64

func (m matrix3) times(v [3]float64) [3]float64 {
	return [3]float64{dot(m[0], v), dot(m[1], v), dot(m[2], v)}
}

// solve returns the x for which m.times(x) is v, by Cramer's rule.
func (m matrix3) solve(v [3]float64) (x [3]float64) {
	for j := range x {
		swapped := m
		swapped[0][j], swapped[1][j], swapped[2][j] = v[0], v[1], v[2]
		x[j] = swapped.determinant() / m.determinant()
	}
	return x
}

func (m matrix3) determinant() float64 {
	minor := func(i, j int) float64 { return float64(m[1][i]*m[2][j]) - float64(m[1][j]*m[2][i]) }
	return dot(m[0], [3]float64{minor(1, 2), minor(2, 0), minor(0, 1)})
}

var (
	srgbToXYZ = matrix3{{0.4124, 0.3576, 0.1805}, {0.2126, 0.7152, 0.0722}, {0.0193, 0.1192, 0.9505}}
	bradford  = matrix3{{0.8951, 0.2664, -0.1614}, {-0.7502, 1.7135, 0.0367}, {0.0389, -0.0685, 1.0296}}
)

func conesOf(light [3]float64) [3]float64 { return bradford.times(srgbToXYZ.times(light)) }

// blackBody returns the linear sRGB of a glowing body, by Krystek's fit of 1985.
func blackBody(kelvin float64) [3]float64 {
	powers := [3]float64{1, kelvin, kelvin * kelvin}
	u := dot(powers, [3]float64{0.860117757, 1.54118254e-4, 1.28641212e-7}) / dot(powers, [3]float64{1, 8.42420235e-4, 7.08145163e-7})
	v := dot(powers, [3]float64{0.317398726, 4.22806245e-5, 4.20481691e-8}) / dot(powers, [3]float64{1, -2.89741816e-5, 1.61456053e-7})
	return srgbToXYZ.solve([3]float64{1.5 * u / v, 1, (4 - u - float64(10*v)) / (2 * v)})
}

// daylight returns the linear sRGB of the CIE's series D, which starts at 4000 K.
func daylight(kelvin float64) [3]float64 {
	t := 1000 / kelvin
	powers := [3]float64{t, t * t, t * t * t}
	x := 0.244063 + dot(powers, [3]float64{0.09911, 2.9678, -4.607})
	if kelvin > 7000 {
		x = 0.23704 + dot(powers, [3]float64{0.24748, 1.9018, -2.0064})
	}
	y := dot([3]float64{1, x, x * x}, [3]float64{-0.275, 2.87, -3})
	return srgbToXYZ.solve([3]float64{x / y, 1, (1 - x - y) / y})
}

// lightAt is a lamp up to 4000 K and daylight from 5000 K, scaled by the trifle that
// makes 6500 K exactly sRGB's white.
func lightAt(kelvin float64) (light [3]float64) {
	lamp, day, white := blackBody(kelvin), daylight(max(kelvin, 4000)), daylight(daylightKelvin)
	for c := range light {
		light[c] = detmath.Lerp(lamp[c], day[c]/white[c], min(max((kelvin-4000)/1000, 0), 1))
	}
	return light
}

// adaptation takes a picture from the light it was taken in to sRGB's white. A
// light is linear sRGB of any brightness: a surface of that colour becomes the grey
// of the same luminance. Several lights are taken out in turn.
func adaptation(lights ...[3]float64) (m matrix3) {
	white, gains := conesOf([3]float64{1, 1, 1}), [3]float64{1, 1, 1}
	for _, light := range lights {
		for i, cone := range conesOf(atUnitLuminance(light)) {
			gains[i] *= white[i] / cone
		}
	}
	for j := range m {
		var primary [3]float64
		primary[j] = 1
		cones := conesOf(primary)
		for i := range cones {
			cones[i] *= min(gains[i], maxConeGain)
		}
		column := srgbToXYZ.solve(bradford.solve(cones))
		m[0][j], m[1][j], m[2][j] = column[0], column[1], column[2]
	}
	return m
}

// maxConeGain is more than any one light needs, and keeps every weight under 64.
const maxConeGain = 16

// balanceTables take each level to its light, with 27 fraction bits, and light with so
// many bits back.
type balanceTables struct {
	lightOfLevel, levelOfLight []int32
	bits                       int
}

func newBalanceTables(curve *colourspace.Curve, bits int) balanceTables {
	return balanceTables{
		tableOf(256, func(level int) int32 { return toFixed(curve.Light(level), 27) }),
		tableOf(1<<bits+1, func(i int) int32 { return int32(toLevel(255 * curve.Value(math.Ldexp(float64(i), -bits)))) }),
		bits,
	}
}

var srgbBalanceTables = sync.OnceValue(func() balanceTables { return newBalanceTables(colourspace.SRGBCurve(), 13) })

func balanceTablesOf(curve *colourspace.Curve) balanceTables {
	if curve == colourspace.SRGBCurve() {
		return srgbBalanceTables()
	}
	return newBalanceTables(curve, 16) // a plain power has far less light in its darkest levels
}

// mixLight applies a matrix in linear light. A blown highlight has no cast to take out, and
// would turn cyan or yellow. So no colour falls by more than thrice the luma's way to white.
func mixLight(f Filter, in *op.Node, m matrix3) *op.Node {
	const weightBits = 24
	var weights [3][3]int32
	for i := range 9 {
		weights[i/3][i%3] = toFixed(m[i/3][i%3], weightBits)
	}
	if weights == [3][3]int32{{0: 1 << weightBits}, {1: 1 << weightBits}, {2: 1 << weightBits}} {
		return in
	}
	if in.Format == op.Deep {
		return mixLightDeep(graph.Of(in), m, f.fineLight()).Node()
	}
	p, t := graph.Of(in), balanceTablesOf(f.space.Curve())
	r, g, b, a := p.RGBA()
	red, green, blue := r.Lookup(t.lightOfLevel), g.Lookup(t.lightOfLevel), b.Lookup(t.lightOfLevel)
	leastChange := p.Luma().Plus(-255).Times(3)
	level := func(was graph.Value, w [3]int32) graph.Value {
		light := red.MulHigh(graph.Const(int(w[0]))).Add(green.MulHigh(graph.Const(int(w[1])))).Add(blue.MulHigh(graph.Const(int(w[2]))))
		return light.Round(27+weightBits-32-t.bits).Clamp(0, 1<<t.bits).Lookup(t.levelOfLight).Max(was.Add(leastChange))
	}
	return graph.Join(level(r, weights[0]), level(g, weights[1]), level(b, weights[2]), a).Node()
}

func mixLightDeep(p graph.Picture, m matrix3, t *fineLight) graph.Picture {
	var lights [3]graph.Value
	for c, v := range coloursOf(p) {
		lights[c] = t.light(v).Shl(30 - fineLightBits)
	}
	leastChange := p.Luma().Plus(-op.DeepOne).Times(3)
	return withColours(p, func(c int, was graph.Value) graph.Value {
		// The weights get all the bits that fit, since a dark colour has very little light.
		spare := max(math.Ilogb(max(math.Abs(m[c][0]), math.Abs(m[c][1]), math.Abs(m[c][2])))+1, 0)
		sum := graph.Const(0)
		for j, light := range lights {
			sum = light.MulHigh(fixedConst(m[c][j], 30-spare)).Add(sum)
		}
		return t.level(sum.Clamp(0, fineLightOne>>spare).Shl(spare)).Max(was.Add(leastChange))
	})
}
