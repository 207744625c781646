package filters

import (
	"image"
	"math"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// CLAHE raises the contrast in each of tiles by tiles parts, by at most about clip times.
func CLAHE(tiles int, clip float64) Filter { return clahe.New(tiles, clip) }

var clahe = Definition{
	Name: "clahe", Title: "CLAHE", Group: groupColour, deep: true,
	Neutral: "amount=0", Keywords: []string{"local contrast", "adaptive", "equalize", "enhance"},
	Doc: "Equalize luma part by part, with a limit on the contrast, and keep chroma.",
	Params: []Param{
		integer("tiles", 8, 1, 64, "Parts across, and as many down.").slider(1, 16),
		number("clip", 2, 0, 256, "The most that a level may count, in times the mean. 0 is no limit.").slider(1, 8),
		number("amount", 1, 0, 1, "Share of the effect."),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		if f.Float("amount") == 0 {
			return in, nil
		}
		// As in OpenCV, unless both sides divide, both are made up with a reflection.
		tiles, counted := f.Int("tiles"), in
		tile := in.Size.Div(tiles)
		if tile.Mul(tiles) != in.Size {
			tile = tile.Add(image.Pt(1, 1))
			counted = in.Then(op.Remap{X: reflected(tile.X*tiles, in.Size.X), Y: reflected(tile.Y*tiles, in.Size.Y)})
		}
		counted, tally := lumasByTile(counted, tile)
		return in.Reduce(counted, op.Reduce{
			Sequel: op.Sequel{Name: "histograms by tile, then tables", KeepsOpaque: true}, Tally: tally,
			Then: func(counts *op.Counts) *op.Node {
				p := graph.Of(in)
				luma := p.Luma()
				if in.Format == op.Deep {
					return lightened(p, betweenDeepTiles(p, luma, counts.Grid, limitedCurves[uint16](f, counts)).Sub(luma)).Node()
				}
				return lightened(p, betweenTiles(p, luma, counts.Grid, limitedCurves[uint8](f, counts)).Sub(luma)).Node()
			},
		}), nil
	},
}

// reflected returns n indices that go to and fro over a side, and repeat neither end.
func reflected(n, side int) []int32 {
	period := max(2*side-2, 1)
	return indices(n, func(i int) int { return min(i%period, period-i%period) })
}

func limitedCurves[T uint8 | uint16](f Filter, counts *op.Counts) tileCurves[T] {
	curves := make(tileCurves[T], counts.Count())
	for i := range curves {
		curves[i] = limitedCurve[T](counts.In(i), op.Area(counts.At(i)), f.Float("clip"), f.Float("amount"))
	}
	return curves
}

// limitedCurve equalizes a tile of so many pixels. What is over the limit is spread
// evenly, and so are the pixels that cannot be seen, which makes a sliver's curve mild.
func limitedCurve[T uint8 | uint16](counts []uint32, pixels int64, clip, amount float64) (curve [256]T) {
	white, limit := int64(^T(0)), pixels
	if clip > 0 {
		limit = max(int64(clip*float64(pixels)/256), 1)
	}
	spare := pixels
	for _, n := range counts {
		spare -= min(int64(n), limit)
	}
	var sum int64
	rest := spare % 256
	for v, step := 0, int(256/max(rest, 1)); v < 256; v++ {
		if sum += min(int64(counts[v]), limit) + spare/256; v%step == 0 && int64(v/step) < rest {
			sum++
		}
		curve[v] = T(math.Round(detmath.Lerp(float64(int64(v)*white/255), math.Round(float64(white*sum)/float64(pixels)), amount)))
	}
	return curve
}

// lightened moves all three colours alike, which keeps the chroma of YCbCr.
func lightened(p graph.Picture, change graph.Value) graph.Picture {
	return withColours(p, func(_ int, v graph.Value) graph.Value { return v.Add(change) })
}
