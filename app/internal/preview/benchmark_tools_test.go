package preview

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/pipeline"
)

// BenchmarkTools is BenchmarkSlider for what the tools write: one mask, a straightened
// crop and Adjust. Each case moves a slider of one of them.
func BenchmarkTools(b *testing.B) {
	source := newSource(assets.Sample(6000, 4000))
	var stroke string
	for i := range 100 {
		stroke += fmt.Sprintf(" %.2f%%/%.2f%%", 20+0.6*float64(i), 50+25*math.Sin(float64(i)/8))
	}
	for _, mask := range [][3]string{
		{"radial", "radial-mask:25%,feather=25%", "adjust:%v"},
		{"brush", "brush-mask:radius=6%,feather=6%,strokes=" + stroke, "adjust:%v"},
		{"face", "radial-mask:15%,aspect=0.8,feather=3%", "blur:%ve1%"}, // ten times the number
	} {
		steps := []string{
			"local:mask=[" + mask[1] + "],filters=[" + mask[2] + "]",
			"rotate:%v,canvas=crop",
			"crop:x=5%,y=5%,width=85%,height=90%",
			"adjust:%v,contrast=0.2,highlights=-0.3,shadows=0.3,temperature=0.1,vibrance=0.2",
		}
		for _, slider := range []struct {
			name  string
			moved int
		}{{"adjust", 3}, {"mask", 0}, {"angle", 1}} {
			b.Run(mask[0]+"/"+slider.name, func(b *testing.B) {
				timeSlider(b, Request{Source: source, View: View{Port: image.Pt(1920, 1080), Density: 1}}, steps, slider.moved)
			})
		}
	}
}

// BenchmarkClarity is for the slowest slider of Adjust, which takes long at any size.
func BenchmarkClarity(b *testing.B) {
	timeSlider(b, Request{Source: newSource(assets.Sample(6000, 4000)), View: View{Port: image.Pt(1920, 1080), Density: 1}}, []string{"clarity:amount=%v"}, 0)
}

// BenchmarkDepth moves Exposure on the same picture with 8 bits and with 16.
func BenchmarkDepth(b *testing.B) {
	shallow := assets.Sample(6000, 4000)
	deep, err := pipeline.New().WithDepth(16).Run64(b.Context(), shallow)
	if err != nil {
		b.Fatal(err)
	}
	for _, img := range []image.Image{shallow, deep} {
		b.Run(fmt.Sprint(DepthOf(img)), func(b *testing.B) {
			timeSlider(b, Request{Source: newSource(img), View: View{Port: image.Pt(1920, 1080), Density: 1}}, []string{"adjust:%v,contrast=0.2"}, 0)
		})
	}
}

// timeSlider changes the number that %v stands for in one of the steps.
func timeSlider(b *testing.B, request Request, steps []string, moved int) {
	at := func(step string, value float64) string { return strings.Replace(step, "%v", fmt.Sprint(value), 1) }
	for _, step := range steps {
		request.Chain = append(request.Chain, chainOf(b, at(step, 0.3))...)
	}
	w := watch(b)
	w.settle(request)

	var times []time.Duration
	width := 0
	for b.Loop() {
		start := time.Now()
		request.Chain = slices.Clone(request.Chain)
		request.Chain[moved] = chainOf(b, at(steps[moved], 0.1+float64(len(times)%40)/100))[0]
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
}
