//go:build (amd64 || arm64) && !noasm

package rows

import "github.com/pixcl/pixcl/internal/engine/op"

// wholeBlocks returns how many of a row's pixels are for the assembly, whose last block must
// start where chroma does.
func wholeBlocks(dst []uint8) int { return pick(len(dst) >= minRGBA8, len(dst)/4&^1, 0) }

func fromYUVRow(dst, luma, first, second []uint8, form ChromaForm, w *op.FromWeights) {
	n := wholeBlocks(dst)
	if n > 0 {
		fromYUVVector(dst[:4*n], luma, first, second, int(form), &w.Luma)
	}
	if i := form.place(n); 4*n < len(dst) {
		fromYUV(dst[4*n:], luma[n:], first[i:], second[min(i, len(second)):], form, w)
	}
}

func goYCbCrRow(dst, luma, cb, cr []uint8, halved bool) {
	n := wholeBlocks(dst)
	if n > 0 {
		goYCbCrVector(dst[:4*n], luma, cb, cr, halved)
	}
	i := pick(halved, n/2, n)
	goYCbCr(dst[4*n:], luma[n:], cb[i:], cr[i:], halved)
}

func toSamplesRow(dst, src []uint8, w *op.SampleWeights) {
	if len(dst) < minPixels {
		toSamples(dst, src, w)
		return
	}
	toSamplesVector(dst, src, &w.Weights[0])
}

func toChromaRow(first, second, above, below []uint8, w *[2]op.SampleWeights) {
	if len(first) < minPixels {
		toChroma(first, second, above, below, w)
		return
	}
	toChromaVector(first, second, above, below, &w[0].Weights[0], second == nil)
}
