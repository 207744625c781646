package adjust

import (
	"context"
	"image"
	"image/color"
	"math"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

// auto returns f with its sliders for light set to suit a picture. Each is judged on
// what those before it have made of the picture's tones.
func auto(ctx context.Context, f filters.Filter, picture *image.NRGBA) (filters.Filter, error) {
	counts, err := pipeline.HistogramOf(ctx, picture)
	if err != nil {
		return f, err
	}
	light := tones
	// tone is what becomes of the luma that a share of the picture is darker than, from 0 to 1.
	tone := func(share float64) float64 {
		grey := image.NewGray(image.Rect(0, 0, 1, 1))
		grey.SetGray(0, 0, color.Gray{percentile(&counts.Luma, share)})
		out, failure := pipeline.New(light).Run(ctx, grey)
		if failure != nil {
			err = failure
			return 0
		}
		return float64(out.Pix[0]) / 255
	}
	set := func(param string, value, lowest, highest float64) {
		value = math.Round(min(max(value, lowest), highest)*20) / 20
		light, f = light.With(param, value), f.With(param, value)
	}
	// Half of the way to middle grey, so that night stays dark and snow white.
	const middleGrey, stopsPerDoubling = 0.46, 2.2
	set("exposure", stopsPerDoubling/2*math.Log2(middleGrey/max(tone(0.5), 0.01)), -0.4, 1.5)
	set("contrast", 1.2*(0.5-(tone(0.85)-tone(0.15))), 0, 0.5)
	set("shadows", 2.5*(0.24-tone(0.2)), 0, 0.5)
	set("highlights", 3*(0.85-tone(0.9)), -0.4, 0)
	const farthest, stride = 0.5, 0.05
	for set("whites", 0, 0, 0); light.Float("whites") < farthest && tone(0.998) < 0.97; {
		set("whites", light.Float("whites")+stride, 0, farthest)
	}
	for set("blacks", 0, 0, 0); light.Float("blacks") > -farthest && tone(0.002) > 0.03; {
		set("blacks", light.Float("blacks")-stride, -farthest, 0)
	}
	return f.With("vibrance", max(f.Float("vibrance"), 0.15)), err
}

func percentile(counts *[256]int, share float64) uint8 {
	total, below := 0, 0
	for _, n := range counts {
		total += n
	}
	for level, n := range counts {
		if below += n; float64(below) > share*float64(total) {
			return uint8(level)
		}
	}
	return 255
}
