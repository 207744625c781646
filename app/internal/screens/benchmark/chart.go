package benchmark

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/screens/benchmark/measure"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/benchmark"
	"github.com/pixcl/pixcl/devices"
)

// The colours of devices stand out in both themes.
var (
	cpuColour      = color.NRGBA{0x3b, 0x82, 0xe6, 0xff}
	baselineColour = color.NRGBA{0x85, 0x85, 0x8c, 0xff}
	openCLColours  = []color.NRGBA{{0xcf, 0x6f, 0x00, 0xff}, {0x10, 0x99, 0x74, 0xff}, {0xa5, 0x66, 0xdb, 0xff}, {0xde, 0x50, 0x7c, 0xff}}
)

// colourOf goes by the ID alone, so that a device keeps its colour in every run.
func colourOf(id string) color.Color {
	switch id {
	case devices.CPU:
		return cpuColour
	case benchmark.BaselineID:
		return baselineColour
	}
	number, _ := strconv.Atoi(strings.TrimPrefix(id, "opencl:"))
	return openCLColours[number%len(openCLColours)]
}

// resultChart plots time against size, and says where each device starts to pay.
func resultChart(o *measure.Outcome) fyne.CanvasObject {
	all := o.Series()
	var names []string
	var colours []color.Color
	notes := kit.Column(2)
	for _, series := range all {
		name := o.Label(series.ID)
		if from, pays := o.PaysFrom(series.ID); pays {
			notes.Add(kit.NewCaption(fmt.Sprintf(lang.L("%s pays from about %s MP."), name, kit.Figure(from))))
		} else if series.ID != devices.CPU && series.ID != benchmark.BaselineID {
			notes.Add(kit.NewCaption(fmt.Sprintf(lang.L("%s has not started to pay by %s MP."), name, kit.Figure(slices.Max(series.Megapixels)))))
		}
		names, colours = append(names, name), append(colours, colourOf(series.ID))
	}
	plot := kit.NewDrawing(fyne.NewSize(0, 170), func(p *kit.Pen, size fyne.Size) { plotSeries(p, size, all) })
	return kit.Card(kit.Between(kit.NewText(lang.L("Time by size")).Bold().Unbroken(), kit.NewCaption(lang.L("Lower is faster")).Clipped(), nil), plot, notes, newLegend(names, colours))
}

// plotSeries has both axes logarithmic, so that small pictures show as well as large.
func plotSeries(p *kit.Pen, size fyne.Size, all []measure.Series) {
	var sizes, times []float64
	for _, series := range all {
		sizes, times = append(sizes, series.Megapixels...), append(times, series.Milliseconds...)
	}
	if len(sizes) == 0 {
		return
	}
	const left, right, top, bottom, shortest = 60, 22, 8, 22, 0.001
	decade := func(ms float64) float64 { return math.Log10(max(ms, shortest)) }
	low, high := math.Floor(decade(slices.Min(times))), math.Floor(decade(slices.Max(times)))+1
	first, last := slices.Min(sizes), slices.Max(sizes)
	at := func(megapixels, ms float64) fyne.Position {
		x, y := math.Log(megapixels/first)/max(math.Log(last/first), 1), (decade(ms)-low)/(high-low)
		return fyne.NewPos(left+float32(x)*(size.Width-left-right), top+float32(1-y)*(size.Height-top-bottom))
	}

	muted := theme.Color(kit.ColourMuted)
	for power := low; power <= high; power++ {
		ms := math.Pow10(int(power))
		p.Line(at(first, ms), at(last, ms), 1, theme.Color(theme.ColorNameSeparator))
		p.Label(strconv.FormatFloat(ms, 'f', -1, 64)+" ms", at(first, ms).SubtractXY(kit.Gap, 0), fyne.NewPos(1, 0.5), muted)
	}
	for _, megapixels := range all[0].Megapixels {
		p.Label(kit.Figure(megapixels)+" MP", fyne.NewPos(at(megapixels, 1).X, size.Height), fyne.NewPos(0.5, 1), muted)
	}
	for _, series := range all {
		ink := colourOf(series.ID)
		for j, megapixels := range series.Megapixels {
			point := at(megapixels, series.Milliseconds[j])
			if j > 0 {
				p.Line(at(series.Megapixels[j-1], series.Milliseconds[j-1]), point, 2, ink)
			}
			p.Dot(point, 3.5, ink)
		}
	}
}
