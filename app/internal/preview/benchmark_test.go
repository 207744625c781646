package preview

import (
	"fmt"
	"image"
	"slices"
	"testing"
	"time"

	"github.com/pixcl/pixcl/assets"
)

// BenchmarkSlider times Show to the delivery of pixels that are ready for the
// screen, histogram included, as one value of five filters changes on a 24 MP
// picture in a 1080p port. The draft's width shows whether it was coarsened.
func BenchmarkSlider(b *testing.B) {
	source := newSource(assets.Sample(6000, 4000))
	fitted := View{Port: image.Pt(1920, 1080), Density: 1}
	views := []View{fitted, fitted.ZoomedTo(1, Vec{960, 540}, source.Size())}
	sliders := []string{"exposure:%v", "contrast:%v", "saturation:%v", "sharpen:sigma=2,amount=%v", "vignette:%v"}
	for v, view := range views {
		for _, moved := range []int{0, 3, 4} {
			b.Run(fmt.Sprintf("%s/filter-%d", []string{"fit", "100%"}[v], moved+1), func(b *testing.B) {
				request := Request{Source: source, View: view}
				for _, slider := range sliders {
					request.Chain = append(request.Chain, chainOf(b, fmt.Sprintf(slider, 0.3))...)
				}
				w := watch(b)
				w.settle(request)

				var times []time.Duration
				width := 0
				for b.Loop() {
					start := time.Now()
					request.Chain = slices.Clone(request.Chain)
					request.Chain[moved] = chainOf(b, fmt.Sprintf(sliders[moved], 0.1+float64(len(times)%50)/100))[0]
					w.Show(request)
					frame := w.await(func(f Frame) bool { return f.Chain.Equal(request.Chain) })
					times = append(times, time.Since(start))
					if frame.Detail != nil {
						frame.Whole = frame.Detail
					}
					width += frame.Whole.Pixels.Rect.Dx()
				}
				slices.Sort(times)
				b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
				b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
				b.ReportMetric(float64(width)/float64(len(times)), "mean-width")
			})
		}
	}
}
