package conformance

import (
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/pixcl/pixcl/filters"
)

const everySlider = "exposure=0.7,contrast=0.3,highlights=-0.6,shadows=0.5,whites=0.2,blacks=-0.3,temperature=0.2,tint=-0.1,vibrance=0.4,saturation=0.1"

func init() {
	describe(map[string]spec{
		"adjust": {
			// Luma is up to 1/16 of a level off, and shadows multiply that by up to 3.7.
			formula: adjust, slack: 0.35, neutral: list(""),
			cases: list(everySlider + " -2,contrast=-1,whites=-1,blacks=1 shadows=1,highlights=-1 shadows=-1,highlights=1,vibrance=-1 10 saturation=4,temperature=-1,tint=1"),
		},
		"vibrance": {formula: vibrance, slack: 0.15, cases: list(" 1 -1"), neutral: list("0")},
		"white-balance": {
			// Light is rounded to 13 bits, which near black is 0.4 levels apart.
			formula: eightBits.whiteBalance, slack: 0.22, adjust: avoidBlack, neutral: list(" neutral=gray"),
			cases: list("3200 9000,tint=0.4 4200,tint=-1 neutral=#c8b496 2000,neutral=red"),
		},
		"hsl": {
			formula: hsl, slack: 0.3, slackFor: hueSteps, neutral: list(""),
			cases: []string{
				"orange-lightness=0.5,green-hue=-30,green-saturation=-1,blue-saturation=0.8,blue-lightness=-0.6",
				"red-hue=60,red-saturation=1,yellow-lightness=-1,aqua-hue=-60,purple-saturation=-0.4,magenta-lightness=1",
			},
		},
		"color-balance": {
			formula: colorBalance, slack: 0.25, neutral: list(" preserve-lightness=false"),
			cases: list("0.2,shadows-blue=0.3,highlights-green=-0.1 -1,midtones-blue=1,shadows-green=1,highlights-red=1 0.3,shadows-red=-0.5,highlights-blue=1,preserve-lightness=false"),
		},
	})
}

func avoidBlack(_ *rand.Rand, f filters.Filter) filters.Filter {
	c := f.Value("neutral").(color.NRGBA)
	c.G = max(c.G, 1)
	return f.With("neutral", c)
}

// rgb is a colour from 0 to 1.
type rgb [3]float64

func (c rgb) each(f func(i int, v float64) float64) rgb {
	return rgb{f(0, c[0]), f(1, c[1]), f(2, c[2])}
}

func (c rgb) extremes() (low, high float64) { return min(c[0], c[1], c[2]), max(c[0], c[1], c[2]) }

func (c rgb) luma() float64 { return luma(rgba{c[0], c[1], c[2]}) }

func (c rgb) through(rows [3][3]float64) rgb {
	return c.each(func(i int, _ float64) float64 { return dot(rows[i], rgba{c[0], c[1], c[2]}) })
}

// between returns the colour of c's hue that has these extremes.
func (c rgb) between(low, high float64) rgb {
	from, to := c.extremes()
	return c.each(func(_ int, v float64) float64 { return mix(low, high, (v-from)/max(to-from, 1e-12)) })
}

// hue is in degrees.
func (c rgb) hue() float64 {
	low, high := c.extremes()
	for i, v := range c {
		if v == high && high > low {
			return math.Mod(360+120*float64(i)+60*(c[(i+1)%3]-c[(i+2)%3])/(high-low), 360)
		}
	}
	return 0
}

func rgbOf(p rgba) rgb { return rgb{p[0] / 255, p[1] / 255, p[2] / 255} }

func colourwise(grade func(f filters.Filter, c rgb) rgb) formula {
	return func(f filters.Filter, in plane) plane {
		return in.each(func(p rgba) rgba {
			c := grade(f, rgbOf(p))
			return rgba{255 * c[0], 255 * c[1], 255 * c[2], p[3]}
		})
	}
}

// addToLogOdds adds stops to the binary logarithm of v/(1-v).
func addToLogOdds(v, stops float64) float64 { return 1 / (1 + (1-v)/v*math.Exp2(-stops)) }

var adjust = colourwise(func(f filters.Filter, c rgb) rgb {
	gains := rgb{math.Exp2(f.Float("temperature") / 2), math.Exp2(-f.Float("tint") / 2), math.Exp2(-f.Float("temperature"))}
	_, most := gains.extremes()
	peak := most / dot(luminanceWeights, rgba{gains[0], gains[1], gains[2]}) * math.Exp2(f.Float("exposure"))
	balanced := c.each(func(i int, v float64) float64 { return fromLinear(toLinear(v) * gains[i] / most) })
	end := func(v, amount float64) float64 {
		return addToLogOdds(v, 3*max(amount, 0)*math.Pow(v, 5)) + 0.15*min(amount, 0)*v*v*v
	}
	curve := func(v float64) float64 {
		light := toLinear(v) * peak
		v = clamp(fromLinear(math.Pow(math.Pow(light, -3)+1-math.Pow(max(peak, 1), -3), -1.0/3)), 0, 1)
		v = addToLogOdds(v, max(2*f.Float("contrast"), 1.4*f.Float("contrast"))*(2*v-1))
		return 1 - end(1-end(v, f.Float("whites")), -f.Float("blacks"))
	}
	low, high := balanced.extremes()
	c = balanced.between(curve(low), curve(high))

	y := clamp(c.luma(), 1e-6, 1-1e-6)
	to := addToLogOdds(y, 1.9*f.Float("shadows")*math.Pow(1-y, 4))
	to = addToLogOdds(to, min(1.9*f.Float("highlights"), 1.3*f.Float("highlights"))*to*to*to)
	gain := to / y * max(1, (1-y*y*y)/(1-to*y*y))
	return regrade(c, gain, math.Sqrt((1-to)/(1-y))*(1+f.Float("saturation"))*(1+f.Float("vibrance")*dullness(c, balanced)))
})

var vibrance = colourwise(func(f filters.Filter, c rgb) rgb { return regrade(c, 1, 1+f.Float("amount")*dullness(c, c)) })

func dullness(c, untoned rgb) float64 {
	low, high := c.extremes()
	skin := min(0.75, 10.5*(untoned[0]-untoned[1]), 21*(untoned[1]-untoned[2]))
	return 1 - min(1, max(skin, 1.5*(high-low)))
}

func regrade(c rgb, gain, spread float64) rgb {
	y := c.luma()
	low, high := c.extremes()
	if spread > 1 && y > 0 {
		spread = min(spread, 1+1/(high-low))
		spread /= 1 + (spread-1)*(1-low/y)
	}
	c = c.each(func(_ int, v float64) float64 { return gain * mix(y, v, spread) })
	_, top := c.extremes()
	return c.each(func(_ int, v float64) float64 { return v / max(top, 1+max(top-high, 0)*high*high) })
}

func inverseOf(m [3][3]float64) (inverse [3][3]float64) {
	inverse = [3][3]float64{{0: 1}, {1: 1}, {2: 1}}
	for pivot := range 3 {
		for row := range 3 {
			factor := m[row][pivot] / m[pivot][pivot]
			if row == pivot {
				factor = 1 - 1/m[pivot][pivot]
			}
			for j := range 3 {
				m[row][j], inverse[row][j] = m[row][j]-factor*m[pivot][j], inverse[row][j]-factor*inverse[pivot][j]
			}
		}
	}
	return inverse
}

func (d depth) whiteBalance(f filters.Filter, in plane) plane {
	toXYZ := [3][3]float64{{0.4124, 0.3576, 0.1805}, {0.2126, 0.7152, 0.0722}, {0.0193, 0.1192, 0.9505}}
	toCones := [3][3]float64{{0.8951, 0.2664, -0.1614}, {-0.7502, 1.7135, 0.0367}, {0.0389, -0.0685, 1.0296}}
	fromXYZ, fromCones := inverseOf(toXYZ), inverseOf(toCones)
	planck := func(t float64) rgb {
		u := (0.860117757 + 1.54118254e-4*t + 1.28641212e-7*t*t) / (1 + 8.42420235e-4*t + 7.08145163e-7*t*t)
		v := (0.317398726 + 4.22806245e-5*t + 4.20481691e-8*t*t) / (1 - 2.89741816e-5*t + 1.61456053e-7*t*t)
		x, y := 3*u/(2*u-8*v+4), 2*v/(2*u-8*v+4)
		return rgb{x / y, 1, (1 - x - y) / y}.through(fromXYZ)
	}
	linear := func(_ int, v float64) float64 { return toLinear(v) }
	daylight := func(t float64) rgb {
		x := -4.607e9/(t*t*t) + 2.9678e6/(t*t) + 99.11/t + 0.244063
		if t > 7000 {
			x = -2.0064e9/(t*t*t) + 1.9018e6/(t*t) + 247.48/t + 0.23704
		}
		y := -3*x*x + 2.87*x - 0.275
		return rgb{x / y, 1, (1 - x - y) / y}.through(fromXYZ)
	}
	kelvin := f.Float("kelvin")
	lamp := planck(kelvin).each(func(i int, v float64) float64 {
		return mix(v, daylight(kelvin)[i]/daylight(6500)[i], clamp(kelvin/1000-4, 0, 1))
	})
	gains := rgb{1, 1, 1}
	for _, light := range []rgb{lamp, {1, math.Exp2(f.Float("tint") / 2), 1}, rgbOf(rgbaOf(f.Value("neutral"))).each(linear)} {
		xyz := light.through(toXYZ)
		grey := rgb{xyz[1], xyz[1], xyz[1]}.through(toXYZ).through(toCones)
		gains = gains.each(func(i int, gain float64) float64 { return gain * grey[i] / xyz.through(toCones)[i] })
	}
	return colourwise(func(_ filters.Filter, c rgb) rgb {
		cones := c.each(linear).through(toXYZ).through(toCones).each(func(i int, v float64) float64 { return v * min(gains[i], 16) })
		toWhite := 1 - d.luma(rgba{255 * c[0], 255 * c[1], 255 * c[2]})/255
		return cones.through(fromCones).through(fromXYZ).each(func(i int, v float64) float64 { return max(fromLinear(v), c[i]-3*toWhite) })
	})(f, in)
}

var (
	bandNames = list("red orange yellow green aqua blue blue purple magenta red")
	bandHues  = []float64{0, 30, 60, 120, 180, 215, 240, 270, 300, 360}
)

var hsl = colourwise(func(f filters.Filter, c rgb) rgb {
	hue, band := c.hue(), 0
	for hue >= bandHues[band+1] {
		band++
	}
	t := (hue - bandHues[band]) / (bandHues[band+1] - bandHues[band])
	slider := func(name string) float64 {
		return mix(f.Float(bandNames[band]+name), f.Float(bandNames[band+1]+name), t*t*(3-2*t))
	}
	low, high := c.extremes()
	chroma := high - low
	widening, change := slider("-saturation")*chroma/2, slider("-lightness")*0.65*chroma*(2-chroma)
	low, high = low-min(widening, 0.75*low), high+min(widening, 0.75*(1-high))
	return c.each(func(i int, _ float64) float64 {
		away := math.Abs(math.Remainder(hue+slider("-hue")-120*float64(i), 360))
		v := mix(low, high, clamp(2-away/60, 0, 1))
		return v + min(change, 0)*v + max(change, 0)*(1.5*v*(1-high)+high*(high-v))
	})
})

// hueSteps allows for a hue that is up to 60°/1024 off, which is a quarter of a
// level, and more where a slider changes quickly between bands 30° apart.
func hueSteps(f filters.Filter) (slack float64) {
	for i, name := range bandNames[1:] {
		step := func(slider string) float64 { return math.Abs(f.Float(name+slider) - f.Float(bandNames[i]+slider)) }
		slack = max(slack, 0.25*(1+3*(step("-hue")/60+step("-saturation")/2+0.65*step("-lightness"))))
	}
	return slack
}

var colorBalance = colourwise(func(f filters.Filter, c rgb) rgb {
	low, high := c.extremes()
	l := (low + high) / 2
	shadows, highlights := clamp((l-0.333)/-0.25+0.5, 0, 1), clamp((l+0.333-1)/0.25+0.5, 0, 1)
	c = c.each(func(i int, v float64) float64 {
		slider := func(tones string) float64 { return f.Float(tones + []string{"-red", "-green", "-blue"}[i]) }
		return clamp(v+0.7*(shadows*slider("shadows")+(1-shadows)*(1-highlights)*slider("midtones")+highlights*slider("highlights")), 0, 1)
	})
	if f.Value("preserve-lightness") == false {
		return c
	}
	low, high = c.extremes()
	room := 1 - math.Abs(2*l-1)
	chroma := (high - low) * min(4, room/max(1-math.Abs(low+high-1), 1e-12))
	return c.between(l-chroma/2, l+chroma/2)
})
