package apptest

import (
	"image/color"
	"math"
)

// Contrast is WCAG 2's ratio between ink and layers of ground, from the opaque one up.
// Text needs 4.5, and the shapes of controls 3.
func Contrast(ink color.Color, grounds ...color.Color) float64 {
	luminance := func(layers ...color.Color) (sum float64) {
		var mixed [3]float64
		for _, layer := range layers {
			r, g, b, a := layer.RGBA()
			for i, level := range []uint32{r, g, b} {
				mixed[i] = (float64(level) + mixed[i]*float64(0xffff-a)) / 0xffff
			}
		}
		for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
			if mixed[i] <= 0.04045 {
				sum += weight * mixed[i] / 12.92
			} else {
				sum += weight * math.Pow((mixed[i]+0.055)/1.055, 2.4)
			}
		}
		return sum
	}
	a, b := luminance(ink)+0.05, luminance(grounds...)+0.05
	return max(a, b) / min(a, b)
}
