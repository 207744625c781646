package conformance

import (
	"image"
	"image/color"
	"math"

	"github.com/pixcl/pixcl/filters"
)

// rgba is a pixel in levels from 0 to 255. NaN in a formula's result means that
// the formula jumps there, so that either side is right.
type rgba = [4]float64

// plane is a picture in float64.
type plane struct {
	w, h   int
	pixels []rgba
	// deep marks the source of a 16-bit filter.
	deep bool
}

// formula is a filter as a textbook gives it, without the final clamp and rounding.
type formula func(f filters.Filter, in plane) plane

func newPlane(w, h int, at func(x, y int) rgba) plane {
	p := plane{w: w, h: h, pixels: make([]rgba, w*h)}
	for i := range p.pixels {
		p.pixels[i] = at(i%w, i/w)
	}
	return p
}

func planeOf(img *image.NRGBA) plane {
	return newPlane(img.Rect.Dx(), img.Rect.Dy(), func(x, y int) rgba {
		c := img.NRGBAAt(x, y)
		return rgba{float64(c.R), float64(c.G), float64(c.B), float64(c.A)}
	})
}

func (p plane) at(x, y int) rgba { return p.pixels[min(max(y, 0), p.h-1)*p.w+min(max(x, 0), p.w-1)] }

func (p plane) has(x, y int) bool { return x >= 0 && y >= 0 && x < p.w && y < p.h }

func (p plane) each(f func(rgba) rgba) plane {
	out := newPlane(p.w, p.h, func(x, y int) rgba { return f(p.at(x, y)) })
	out.deep = p.deep
	return out
}

// rounded is for a value that a filter rounds to a level at 8 bits only.
func (p plane) rounded(v float64) float64 {
	if p.deep {
		return v
	}
	return math.Round(v)
}

// run applies filters that have formulas of their own to src, at p's depth.
func (p plane) run(src image.Image, chain ...filters.Filter) plane {
	if p.deep {
		return deepPlaneOf(applyDeep(fatal{}, src, chain...))
	}
	return planeOf(apply(fatal{}, src, chain...))
}

// picture returns a source's plane as it came.
func (p plane) picture() image.Image {
	img := image.NewNRGBA64(image.Rect(0, 0, p.w, p.h))
	for i, c := range p.pixels {
		fine := func(level float64) uint16 { return uint16(math.Round(257 * level)) }
		img.SetNRGBA64(i%p.w, i/p.w, color.NRGBA64{fine(c[0]), fine(c[1]), fine(c[2]), fine(c[3])})
	}
	return img
}

// colours returns p with new red, green and blue.
func (p plane) colours(f func(x, y, c int) float64) plane {
	return newPlane(p.w, p.h, func(x, y int) rgba { return rgba{f(x, y, 0), f(x, y, 1), f(x, y, 2), p.at(x, y)[3]} })
}

func (p plane) transposed() plane {
	return newPlane(p.h, p.w, func(x, y int) rgba { return p.at(y, x) })
}

// tap is the weight of one input.
type tap struct {
	at     int
	weight float64
}

// across resamples each row to w pixels, normalising the taps of each.
func (p plane) across(w int, tapsOf func(x int) []tap) plane {
	taps := make([][]tap, w)
	for x := range taps {
		taps[x] = tapsOf(x)
	}
	return newPlane(w, p.h, func(x, y int) (sum rgba) {
		var total float64
		for _, t := range taps[x] {
			sum, total = addScaled(sum, p.at(t.at, y), t.weight), total+t.weight
		}
		// Ringing is clamped after each pass. Alpha's must leave the colour as it is.
		total = max(total, sum[3]/256)
		for c := range sum {
			sum[c] = clamp(sum[c]/total, 0, 256)
		}
		return sum
	})
}

func (p plane) down(h int, tapsOf func(y int) []tap) plane {
	return p.transposed().across(h, tapsOf).transposed()
}

func addScaled(sum, p rgba, weight float64) rgba {
	return rgba{sum[0] + weight*p[0], sum[1] + weight*p[1], sum[2] + weight*p[2], sum[3] + weight*p[3]}
}

func premultiply(p rgba) rgba {
	return rgba{p[0] * p[3] / 255, p[1] * p[3] / 255, p[2] * p[3] / 255, p[3]}
}

func unpremultiply(p rgba) rgba {
	if p[3] == 0 {
		return rgba{}
	}
	return rgba{p[0] * 255 / p[3], p[1] * 255 / p[3], p[2] * 255 / p[3], p[3]}
}

func clamp(v, low, high float64) float64 { return min(max(v, low), high) }

func mix(a, b, t float64) float64 { return a*(1-t) + b*t }

func luma(p rgba) float64 { return (299*p[0] + 587*p[1] + 114*p[2]) / 1000 }

func normal(x, sigma float64) float64 {
	if x == 0 {
		return 1
	}
	return math.Exp(-x * x / (2 * sigma * sigma))
}
