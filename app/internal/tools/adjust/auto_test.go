package adjust

import (
	"testing"

	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

func TestAutoBringsAPictureTowardsAFullRange(t *testing.T) {
	for _, spoil := range []filters.Filter{filters.Exposure(-2.5), filters.Contrast(-0.5)} {
		poor, err := pipeline.New(spoil).Run(t.Context(), assets.Sample(90, 60))
		if err != nil {
			t.Fatal(err)
		}
		f, err := auto(t.Context(), tones.With("tint", 0.1), poor)
		if err != nil || f.Float("tint") != 0.1 {
			t.Fatalf("got %v, %v", f, err)
		}
		spread := func(chain ...filters.Filter) float64 {
			img, _ := pipeline.New(chain...).Run(t.Context(), poor)
			counts, _ := pipeline.HistogramOf(t.Context(), img)
			return float64(percentile(&counts.Luma, 0.99) - percentile(&counts.Luma, 0.01))
		}
		if spread(f) < 1.3*spread() {
			t.Errorf("after %v, %v widens the tones only from %v to %v", spoil, f, spread(), spread(f))
		}
	}
}
