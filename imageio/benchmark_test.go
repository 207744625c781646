package imageio

import (
	"bytes"
	"image"
	"io"
	"math/rand/v2"
	"sync"
	"testing"
)

// photo is 24 MP with a camera's noise.
var photo = sync.OnceValue(func() *image.NRGBA {
	random := rand.New(rand.NewPCG(1, 2))
	img := scene(6000, 4000)
	for i := range img.Pix {
		if i%4 != 3 {
			img.Pix[i] += byte(random.IntN(10))
		}
	}
	return img
})

func BenchmarkEncode(b *testing.B) {
	for _, format := range writable() {
		b.Run(string(format), func(b *testing.B) {
			img := photo()
			for b.Loop() {
				must(Encode(b.Context(), io.Discard, img, Metadata{}, EncodeOptions{Format: format}))
			}
		})
	}
}

func BenchmarkDecode(b *testing.B) {
	for _, format := range writable() {
		b.Run(string(format), func(b *testing.B) {
			data := plain(b, photo(), format)
			for b.Loop() {
				must(Decode(b.Context(), bytes.NewReader(data), DecodeOptions{}))
			}
		})
	}
}
