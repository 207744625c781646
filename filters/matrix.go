package filters

import (
	"fmt"
	"math"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// mixer has a row for each of R, G, B and A: four weights and an offset, which
// is a share of the full range.
type mixer [4][5]float64

var identityMixer = mixer{{0: 1}, {1: 1}, {2: 1}, {3: 1}}

// quantize rounds the running sum of weights, in units of 2^-bits, so that their
// total is the true total rounded: a grey stays grey and a flat picture flat.
func quantize(dst []int16, weights []float64, bits int) {
	sum, previous := 0.0, 0.0
	for i, w := range weights {
		sum += w
		edge := math.Round(math.Ldexp(sum, bits))
		dst[i], previous = int16(edge-previous), edge
	}
}

func (m mixer) matrix() *op.Matrix {
	fixed := new(op.Matrix)
	for i, row := range m {
		quantize(fixed.Weights[i][:], row[:4], op.MatrixBits)
		fixed.Offsets[i] = int32(math.Round(row[4] * (255 << op.MatrixBits)))
	}
	return fixed
}

func (m mixer) apply(in *op.Node) *op.Node {
	if in.Format == op.Deep {
		return m.applyDeep(graph.Of(in)).Node()
	}
	if fixed := m.matrix(); *fixed != *identityMixer.matrix() {
		return in.Map(fixed)
	}
	return in
}

// applyDeep keeps the high half of each product, which has sumBits of fraction.
func (m mixer) applyDeep(p graph.Picture) graph.Picture {
	const raised, sumBits = 15, 8
	const weightBits = 32 + sumBits - raised
	r, g, b, a := p.RGBA()
	out := [4]graph.Value{r, g, b, a}
	in := [4]graph.Value{r.Shl(raised), g.Shl(raised), b.Shl(raised), a.Shl(raised)}
	for i, row := range m {
		var weights [4]int32
		for j := range weights {
			weights[j] = toFixed(row[j], weightBits)
		}
		var same [4]int32
		if same[i] = 1 << weightBits; weights == same && row[4] == 0 {
			continue
		}
		sum := graph.Const(int(toFixed(float64(row[4]*op.DeepOne)+0.5, sumBits)))
		for j, w := range weights {
			if j < 3 || w != 0 {
				sum = in[j].MulHigh(graph.Const(int(w))).Add(sum)
			}
		}
		out[i] = sum.Shr(sumBits)
	}
	return p.Like(out[0], out[1], out[2], out[3])
}

// mixColours applies the 3×3 matrix whose entries weight gives, from their place
// and the identity's entry there.
func mixColours(in *op.Node, weight func(i, j int, identity float64) float64) *op.Node {
	m := identityMixer
	for i := range 3 {
		for j := range 3 {
			m[i][j] = weight(i, j, m[i][j])
		}
	}
	return m.apply(in)
}

// Saturation weakens (down to -1, grey) or strengthens colours.
func Saturation(amount float64) Filter { return saturation.New(amount) }

var saturation = Definition{
	Name: "saturation", Group: groupColour, deep: true, Example: "amount=0.7",
	PerColour: true, Neutral: "amount=0", Keywords: []string{"vivid", "colourful", "muted", "faded"},
	Doc:    "Stronger or weaker colours, at the same luma.",
	Params: []Param{number("amount", 0, -1, 4, "Each colour's distance from luma is multiplied by 1+amount.").slider(-1, 1)},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		luma := [3]float64{0.299, 0.587, 0.114}
		return mixColours(in, func(_, j int, identity float64) float64 {
			return detmath.Lerp(luma[j], identity, 1+f.Float("amount"))
		}), nil
	},
}

// Hue turns colours around the colour wheel.
func Hue(degrees float64) Filter { return hue.New(degrees) }

var hue = Definition{
	Name: "hue", Group: groupColour, deep: true, Example: "angle=120",
	Keywords:  []string{"colour shift"},
	PerColour: true, Neutral: "angle=0",
	Doc:    "Turn colours around the colour wheel, as CSS hue-rotate does.",
	Params: []Param{number("angle", 0, -360, 360, "Red turns towards yellow and green.").slider(-180, 180).in(degrees)},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		grey := [3]float64{0.213, 0.715, 0.072}
		quarterTurn := [3][3]float64{{-0.213, -0.715, 0.928}, {0.143, 0.140, -0.283}, {-0.787, 0.715, 0.072}}
		sin, cos := detmath.SinCosPi(f.Float("angle") / 180)
		return mixColours(in, func(i, j int, identity float64) float64 {
			return detmath.Lerp(grey[j], identity, cos) + float64(sin*quarterTurn[i][j])
		}), nil
	},
}

// Sepia tones the picture brown, fully at an amount of 1.
func Sepia(amount float64) Filter { return sepia.New(amount) }

var sepia = Definition{
	Name: "sepia", Group: groupColour, deep: true,
	PerColour: true, Neutral: "amount=0", Keywords: []string{"old", "sepia tone", "vintage", "retro", "antique"},
	Doc:    "The brown of an old print, as CSS sepia gives.",
	Params: []Param{number("amount", 1, 0, 1, "Share of the effect.")},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		brown := [3][3]float64{{0.393, 0.769, 0.189}, {0.349, 0.686, 0.168}, {0.272, 0.534, 0.131}}
		return mixColours(in, func(i, j int, identity float64) float64 {
			return detmath.Lerp(identity, brown[i][j], f.Float("amount"))
		}), nil
	},
}

// ColorMatrix mixes channels. Row by row, the matrix is 3×3 for RGB or 4×4 for
// RGBA; each row may end in an offset, where 1 is the full range.
func ColorMatrix(matrix ...float64) Filter { return colorMatrix.New(matrix) }

// matrixRows gives the number of rows for each length of list.
var matrixRows = map[int]int{9: 3, 12: 3, 16: 4, 20: 4}

var colorMatrix = Definition{
	Name: "color-matrix", Group: groupColour, deep: true, Example: "matrix=0,0,1,0,1,0,1,0,0",
	PerColour: true, Neutral: "matrix=1,0,0,0,1,0,0,0,1", Keywords: []string{"channel mixer"},
	aliases: []string{"colour-matrix"},
	Doc:     "Mix the channels by a matrix of your own.",
	Params: []Param{{
		Name: "matrix", Kind: List, Min: -7.99, Max: 7.99, SliderMin: -2, SliderMax: 2,
		Default: []float64{1, 0, 0, 0, 1, 0, 0, 0, 1},
		Doc:     "Row by row: 9 numbers for RGB or 16 for RGBA; 12 or 20 if each row ends in an offset, where 1 is the full range.",
	}},
	check: func(f Filter) error {
		if n := len(f.held("matrix").([]float64)); matrixRows[n] == 0 {
			return fmt.Errorf("matrix must have 9, 12, 16 or 20 numbers, not %d", n)
		}
		return nil
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		list := f.held("matrix").([]float64)
		rows := matrixRows[len(list)]
		columns := len(list) / rows
		m := identityMixer
		for i := range rows {
			row := list[i*columns:][:columns]
			copy(m[i][:], row[:rows])
			copy(m[i][4:], row[rows:])
		}
		return m.apply(in), nil
	},
}
