package rows

import (
	"math"

	"github.com/pixcl/pixcl/internal/engine/op"
)

func lumaPlane(dst []int16, src []uint8) {
	in := pixels(src)[:len(dst)]
	for i := range dst {
		dst[i] = int16(lumaOf(&in[i]))
	}
}

// sobel is given three lumas of the rows above, at and below a pixel.
func sobel(a, l, b []int16) (gx, gy int32) {
	return int32(a[2] - a[0] + 2*(l[2]-l[0]) + b[2] - b[0]), int32(b[0] - a[0] + 2*(b[1]-a[1]) + b[2] - a[2])
}

func gradient(dst, src []uint8, above, level, below []int16) {
	out := pixels(dst)
	in := pixels(src)[:len(out)]
	for i := range out {
		gx, gy := sobel(above[i:i+3], level[i:i+3], below[i:i+3])
		// Below 256 a whole number's root is at least 1/2048 from a half, far
		// more than a float32's error.
		magnitude := int32(float32(math.Sqrt(float64(float32(gx*gx+gy*gy)))) + 0.5)
		putGrey(&out[i], uint8(min(magnitude, 255)), in[i][3])
	}
}

func stencil(dst, src []uint8, rows [][]uint8, weights []int16, s *op.Stencil) {
	out := pixels(dst)
	in := pixels(src)[:len(out)]
	for i := range out {
		r, g, b := sumColours(rows, weights, i)
		if s.Abs {
			r, g, b = abs(r), abs(g), abs(b)
		}
		o := &out[i]
		o[0], o[1], o[2], o[3] = clamp8((r+s.Bias)>>s.Shift), clamp8((g+s.Bias)>>s.Shift), clamp8((b+s.Bias)>>s.Shift), in[i][3]
	}
}
