//go:build (amd64 || arm64) && !noasm

package rows

import (
	"image"

	"github.com/pixcl/pixcl/internal/engine/op"
)

func placeRow(dst, base, slope [][2]int32, p *Placing) {
	if len(dst) < minPixels {
		place(dst, base, slope, p)
		return
	}
	placeVector(&dst[0][0], &base[0][0], &slope[0][0], len(dst), &p.Low[0])
}

func bicubicRow(dst []uint8, src *image.NRGBA, positions [][2]int32, background *[4]uint8) {
	out, settings := widePixels(dst), windowSettings(src.Rect, src.Stride, 4)
	eachWindow(out, positions, src.Rect, 4, background != nil, func(i int) (done int) {
		bicubicVector(dst[8*i:], src.Pix, &positions[i][0], &op.CubicWeights[0][0], &settings[0], &done, false)
		return done
	}, func(i int) { bicubicPixel(&out[i], src, positions[i], background) })
}

// linearWeights has, for each fraction, the two weights in 16 bits each, and then the second in 32.
var linearWeights = func() (table [256][2]int32) {
	for f := range int32(256) {
		table[f] = [2]int32{f<<16 | (256 - f), f}
	}
	return table
}()

func interpolateRow(dst []uint8, src WidePicture, positions [][2]int32, cubic bool) {
	side := pick(cubic, 4, 2)
	out, settings := widePixels(dst), windowSettings(src.Rect, src.Stride, side)
	eachWindow(out, positions, src.Rect, side, src.Background != nil, func(i int) (done int) {
		if cubic {
			bicubicVector(dst[8*i:], src.Pix, &positions[i][0], &op.CubicWeights[0][0], &settings[0], &done, true)
		} else {
			bilinearVector(dst[8*i:], src.Pix, &positions[i][0], &linearWeights[0][0], &settings[0], &done)
		}
		return done
	}, func(i int) { src.interpolate(&out[i], positions[i], cubic) })
}

// windowSettings returns, for square windows in a picture, what takes a position to its
// window's corner, the number of corners each way, and the stride.
func windowSettings(bounds image.Rectangle, stride, side int) [5]int64 {
	origin := bounds.Min.Add(image.Pt(side/2-1, side/2-1)).Mul(1 << op.WarpBits)
	return [5]int64{int64(2 - origin.X), int64(2 - origin.Y), int64(bounds.Dx() - side + 1), int64(bounds.Dy() - side + 1), int64(stride)}
}

// eachWindow gives vector the pixels from i on whose windows lie within bounds, and
// leaves to single those at which it stops.
func eachWindow(out [][4]int16, positions [][2]int32, bounds image.Rectangle, side int, hasBackground bool, vector func(i int) (done int), single func(i int)) {
	// Both are for the corner of the cubic window.
	reach, inset := image.Pt(side-1, side-1), image.Pt(2-side/2, 2-side/2)
	within := image.Rectangle{Min: bounds.Min, Max: bounds.Max.Sub(reach)}.Sub(inset)
	touching := image.Rectangle{Min: bounds.Min.Sub(reach), Max: bounds.Max}.Sub(inset)
	plain := -1 // a pixel that is all background
	for i := 0; i < len(out); i++ {
		switch corner, _, _ := cubicWindow(positions[i]); {
		case corner.In(within):
			if i += vector(i); i == len(out) {
				return
			}
		case !hasBackground || corner.In(touching):
		case plain >= 0:
			i += fillOutside(out[i:], positions[i:], touching, out[plain]) - 1
			continue
		default:
			plain = i
		}
		single(i)
	}
}

// fillOutside gives a pixel to as many of the first positions as have their window's corner outside r.
func fillOutside(out [][4]int16, positions [][2]int32, r image.Rectangle, pixel [4]int16) int {
	first := r.Min.Add(image.Pt(1, 1)).Mul(1 << op.WarpBits).Sub(image.Pt(2, 2))
	width, height := uint(r.Dx())<<op.WarpBits, uint(r.Dy())<<op.WarpBits
	for i, p := range positions[:len(out)] {
		if uint(int(p[0])-first.X) < width && uint(int(p[1])-first.Y) < height {
			return i
		}
		out[i] = pixel
	}
	return len(out)
}
