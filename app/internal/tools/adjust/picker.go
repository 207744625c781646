package adjust

import (
	"image"
	"image/color"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/filters"
)

// picker sets the white balance from a place in the picture that should be grey.
type picker struct {
	host          host.Host
	start, forget *kit.Button
	overlay       *host.Overlay
	cursor        host.Cursor
	picking       bool
}

func newPicker(h host.Host) *picker {
	p := &picker{host: h}
	p.start = kit.NewButton(lang.L("Pick white balance"), theme.ColorChromaticIcon(), func() { p.setPicking(!p.picking) })
	p.forget = kit.QuietButton(lang.L("As shot"), nil, func() {
		host.Change(h, without(h.Edit().Chain(), whiteBalance))
		h.Edit().Commit()
	})
	p.overlay = &host.Overlay{Tap: p.pick, Key: p.key, Paint: func(pen *kit.Pen, v host.View) {
		v.Hint(pen, lang.L("Tap something that is white or grey"))
		p.cursor.Paint(pen, v)
	}}
	return p
}

func (p *picker) setPicking(picking bool) {
	p.picking, p.cursor, p.start.Importance = picking, host.Cursor{}, widget.MediumImportance
	var overlay *host.Overlay
	if picking {
		overlay, p.start.Importance = p.overlay, widget.HighImportance
	}
	p.host.Canvas().SetOverlay(overlay)
	p.start.Refresh()
}

func (p *picker) key(key *fyne.KeyEvent, v host.View) bool {
	switch {
	case p.cursor.Move(key, v):
	case key.Name == fyne.KeySpace:
		p.pick(p.cursor.At(v), v)
	case kit.IsBack(key):
		p.setPicking(false)
	default:
		return false
	}
	return true
}

func (p *picker) pick(at host.Point, _ host.View) {
	h, picture, chain := p.host, p.host.Picture(), p.host.Edit().Chain()
	input, spaces := before(chain, whiteBalance), chain.Spaces(host.SourceSize(h))
	share := spaces[len(input)].Share(spaces[len(chain)].To(spaces[len(input)], at))
	if share.X < 0 || share.Y < 0 || share.X >= 1 || share.Y >= 1 {
		return
	}
	_, original := host.Edited(h)
	_, deep := original.(*image.NRGBA64)
	colourAfter := func(chain []filters.Filter) (color.NRGBA, error) {
		img, err := picture.Draft(h.Window().Context(), chain, 1000)
		if err != nil {
			return color.NRGBA{}, err
		}
		return colourAt(picture.Metadata().ToSRGB(img), share), nil
	}
	h.Window().Background(func() func() {
		grey, err := colourAfter(input.Filters())
		if stops := stopsToSpare(grey); err == nil && deep && stops > 0 { // 8 bits have too little of a shadow's hue
			grey, err = colourAfter(append(input.Filters(), filters.Exposure(stops)))
		}
		if err != nil {
			return func() { h.Window().Fail(lang.L("The colour cannot be picked"), err) }
		}
		return func() {
			if h.Picture() == picture {
				p.take(grey)
			}
		}
	})
}

// stopsToSpare returns how much brighter a colour can be made while it stays well short of white.
func stopsToSpare(c color.NRGBA) float64 {
	const light, most = 180, 6
	return min(2*math.Log2(light/(float64(max(c.R, c.G, c.B))+1)), most)
}

func (p *picker) take(grey color.NRGBA) {
	const darkest = 16
	if min(grey.R, grey.G, grey.B) < darkest {
		p.host.Window().Toast(lang.L("That is too dark or too colourful to be grey"))
		return
	}
	chain := with(p.host.Edit().Chain(), whiteBalance, whiteBalance.With("neutral", grey))
	host.Change(p.host, with(chain, tones, current(chain, tones).With("temperature", 0).With("tint", 0)))
	p.host.Edit().Commit()
	p.setPicking(false)
}

// colourAt averages a few pixels, so that noise does not decide.
func colourAt(img *image.NRGBA, share host.Point) color.NRGBA {
	at := img.Rect.Min.Add(image.Pt(int(share.X*float64(img.Rect.Dx())), int(share.Y*float64(img.Rect.Dy()))))
	patch := image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))}.Inset(-2).Intersect(img.Rect)
	var r, g, b int
	for y := patch.Min.Y; y < patch.Max.Y; y++ {
		for x := patch.Min.X; x < patch.Max.X; x++ {
			c := img.NRGBAAt(x, y)
			r, g, b = r+int(c.R), g+int(c.G), b+int(c.B)
		}
	}
	n := patch.Dx() * patch.Dy()
	return color.NRGBA{uint8((r + n/2) / n), uint8((g + n/2) / n), uint8((b + n/2) / n), 0xff}
}
