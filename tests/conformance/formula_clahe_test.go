package conformance

import (
	"image"
	"math"

	"github.com/pixcl/pixcl/filters"
)

func init() {
	// Each axis has 10 fraction bits, which is a quarter of a level between black and white.
	describe(map[string]spec{"clahe": {formula: eightBits.clahe, slack: 0.5, cases: list(" 2,clip=3.5 3,clip=0,amount=0.6 1 64"), neutral: list("amount=0")}})
}

func (d depth) clahe(f filters.Filter, in plane) plane {
	n := f.Int("tiles")
	tile := image.Pt(in.w/n+1, in.h/n+1)
	if in.w%n == 0 && in.h%n == 0 {
		tile = image.Pt(in.w/n, in.h/n)
	}
	curves := map[image.Point][]float64{}
	through := func(column, row, level float64) float64 {
		corner := image.Pt(tile.X*min(max(int(column), 0), n-1), tile.Y*min(max(int(row), 0), n-1))
		if curves[corner] == nil {
			pixels := newPlane(tile.X, tile.Y, func(x, y int) rgba {
				x, y = corner.X+x, corner.Y+y
				p := in.at(bounced(x, in.w), bounced(y, in.h))
				return rgba{d.countedLuma(p, x, y), 3: p[3]}
			})
			curves[corner] = d.clippedCurve(pixels, f.Float("clip"))
		}
		whole, fraction := math.Modf(level)
		equalized := mix(curves[corner][int(whole)], curves[corner][min(int(whole)+1, 255)], fraction)
		return d.round(mix(level, equalized, f.Float("amount")) + 1e-9)
	}
	return in.colours(func(x, y, c int) float64 {
		level, u, v := d.luma(in.at(x, y)), float64(x)/float64(tile.X)-0.5, float64(y)/float64(tile.Y)-0.5
		left, top := math.Floor(u), math.Floor(v)
		across := func(row float64) float64 { return mix(through(left, row, level), through(left+1, row, level), u-left) }
		return in.at(x, y)[c] + mix(across(top), across(top+1), v-top) - level
	})
}

func bounced(i, side int) int {
	for i >= side && side > 1 {
		i = max(2*side-2-i, i-(2*side-2))
	}
	return i
}

// clippedCurve hands back what is cut off as OpenCV does: evenly, and the rest at even steps.
func (d depth) clippedCurve(tile plane, clip float64) (curve []float64) {
	var counts [256]float64
	area := float64(len(tile.pixels))
	spare := area
	for _, v := range tile.visibleChannel(0) {
		if clip == 0 || counts[int(v)] < max(math.Floor(clip*area/256), 1) {
			counts[int(v)]++
			spare--
		}
	}
	for i, rest := 0, int(spare)%256; i < rest; i++ {
		counts[i*(256/rest)]++
	}
	var sum float64
	for _, count := range counts {
		sum += count + math.Floor(spare/256)
		curve = append(curve, d.round(255*sum/area))
	}
	return curve
}
