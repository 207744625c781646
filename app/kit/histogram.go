package kit

import (
	"image"
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/pipeline"
)

// Histogram shows the red, green and blue levels of a picture.
type Histogram struct {
	Drawing
	counts *pipeline.Histogram
	raster *canvas.Raster
	// Floating says that it lies on the picture.
	Floating bool
}

// NewHistogram returns an empty one.
func NewHistogram() *Histogram {
	h := &Histogram{}
	h.raster = canvas.NewRaster(h.plot)
	h.paint = func(p *Pen, size fyne.Size) {
		ground, margin := theme.Color(ColourCard), float32(6)
		if h.Floating {
			ground, margin = Faded(MarkDark, 0xd0), 4
		}
		if h.counts != nil || !h.Floating {
			p.Box(0, 0, size.Width, size.Height, CornerRadius-2, ground)
			p.Add(h.raster, margin, margin, size.Width-2*margin, size.Height-2*margin)
		}
	}
	h.ExtendBaseWidget(h)
	return h
}

// Set shows other counts, or with nil none.
func (h *Histogram) Set(counts *pipeline.Histogram) {
	if counts != h.counts {
		h.counts = counts
		h.Refresh()
		h.raster.Refresh()
	}
}

// channelMix is the colour where some channels overlap: red is bit 0, green bit 1
// and blue bit 2.
var channelMix = [8]color.RGBA{
	{}, {0xef, 0x53, 0x50, 0xff}, {0x4c, 0xb8, 0x62, 0xff}, {0xd9, 0xbb, 0x45, 0xff},
	{0x42, 0x85, 0xf4, 0xff}, {0xb8, 0x62, 0xc9, 0xff}, {0x3d, 0xb4, 0xc4, 0xff}, {0xa6, 0xa6, 0xad, 0xff},
}

func (h *Histogram) plot(width, height int) image.Image {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	if h.counts == nil {
		return img
	}
	channels := [3]*[256]int{&h.counts.Red, &h.counts.Green, &h.counts.Blue}
	// A few spikes, such as clipped whites, must not flatten all the rest.
	sorted := slices.Sorted(slices.Values(slices.Concat(channels[0][:], channels[1][:], channels[2][:])))
	top := max(float64(sorted[len(sorted)-12])*1.1, 1)
	for x := range width {
		from := x * 256 / width
		to := max((x+1)*256/width, from+1)
		var heights [3]int
		for c, levels := range channels {
			heights[c] = int(min(float64(slices.Max(levels[from:to]))/top, 1) * float64(height))
		}
		for y := range slices.Max(heights[:]) {
			mix := 0
			for c, reached := range heights {
				if y < reached {
					mix |= 1 << c
				}
			}
			img.SetRGBA(x, height-1-y, channelMix[mix])
		}
	}
	return img
}
