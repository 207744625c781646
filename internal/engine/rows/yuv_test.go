//go:build unix

package rows

import (
	"bytes"
	"image/color"
	"testing"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/op/sample"
)

func init() {
	cases["FromYUV"] = func(in inputs) (int, call) {
		form, w := ChromaForm(in.IntN(int(crCbPairs)+1)), op.FromYUV{YUV: sample.YUV(in.Rand)}.Weights()
		luma, length := in.row(in.n), form.place(in.n-1)+1
		var first, second []uint8
		if form >= cbCrPairs {
			first = in.row(length + 1)
		} else if form != noChroma {
			first, second = in.row(length), in.row(length)
		}
		return 4, func(k *Kernels, dst []uint8) { k.FromYUV(dst, luma, first, second, form, &w) }
	}
	cases["GoYCbCr"] = func(in inputs) (int, call) {
		shift := in.IntN(2)
		luma, cb, cr := in.row(in.n), in.row((in.n+shift)>>shift), in.row((in.n+shift)>>shift)
		return 4, func(k *Kernels, dst []uint8) { k.GoYCbCr(dst, luma, cb, cr, shift == 1) }
	}
	cases["ToSamples"] = func(in inputs) (int, call) {
		luma, chroma := op.ToYUV{YUV: sample.YUV(in.Rand)}.Weights()
		src, w := in.rgba(in.n), append(chroma[:], luma)[in.IntN(3)]
		return 1, func(k *Kernels, dst []uint8) { k.ToSamples(dst, src, &w) }
	}
	cases["ToChroma"] = func(in inputs) (int, call) {
		_, w := op.ToYUV{YUV: sample.YUV(in.Rand)}.Weights()
		above, below, second, paired := in.rgba(2*in.n), in.rgba(2*in.n), in.row(in.n), in.IntN(2) == 0
		return 2, func(k *Kernels, dst []uint8) {
			if paired {
				k.ToChroma(dst, nil, above, below, &w)
				return
			}
			k.ToChroma(dst[in.n:], second, above, below, &w)
			copy(dst, second)
		}
	}
	for name, repack := range map[string]op.Repack{"SwapRedBlue": op.SwapRedBlue, "Premultiply": op.Premultiply, "Unpremultiply": op.Unpremultiply} {
		cases[name] = func(in inputs) (int, call) {
			src := append(in.row(4 * in.n)[:0], in.opaque(in.n)...)
			copy(src[4*in.IntN(in.n):], in.rgba(1+in.IntN(in.n)))
			return 4, func(k *Kernels, dst []uint8) { k.Repack(repack)(dst, src) }
		}
	}
}

func TestRepackingIsExactForEveryColourAndAlpha(t *testing.T) {
	src, got, want := make([]uint8, 4<<16), make([]uint8, 4<<16), make([]uint8, 4<<16)
	for i := range pixels(src) {
		pixels(src)[i] = [4]uint8{uint8(i), ^uint8(i), uint8(3 * i), uint8(i >> 8)}
	}
	for _, repack := range []op.Repack{op.Premultiply, op.Unpremultiply} {
		Best.Repack(repack)(got, src)
		if Portable.Repack(repack)(want, src); !bytes.Equal(got, want) {
			t.Errorf("%v differs from its twin", repack)
		}
	}
}

func TestEveryYCbCrIsTheStandardLibrarys(t *testing.T) {
	luma, cb, cr, got := make([]uint8, 256), make([]uint8, 256), make([]uint8, 256), make([]uint8, 4*256)
	for i := range 1 << 16 {
		for x := range luma {
			luma[x], cb[x], cr[x] = uint8(x), uint8(i), uint8(i>>8)
		}
		Best.GoYCbCr(got, luma, cb, cr, i%2 == 0)
		for x, p := range pixels(got) {
			if r, g, b := color.YCbCrToRGB(luma[x], cb[x], cr[x]); p != [4]uint8{r, g, b, 255} {
				t.Fatalf("(%d, %d, %d) gave %v", luma[x], cb[x], cr[x], p)
			}
		}
	}
}
