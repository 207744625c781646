package pixels

import (
	"image"
	"testing"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// Its B/op is the garbage that grows beside a picture that is held.
func BenchmarkCountSixteenBits(b *testing.B) {
	plane := New(image.Rect(0, 0, 2000, 1000))
	counts := op.Tally{Of: op.Values, Bins: op.DeepOne + 1}.For(plane.Rect.Size())
	b.ReportAllocs()
	for b.Loop() {
		if err := Count(b.Context(), counts, plane); err != nil {
			b.Fatal(err)
		}
	}
}
