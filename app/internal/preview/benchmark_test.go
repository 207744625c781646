package preview

import (
	"fmt"
	"image"
	"testing"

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
				timeSlider(b, Request{Source: source, View: view}, sliders, moved)
			})
		}
	}
}
