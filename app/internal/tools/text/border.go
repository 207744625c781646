package text

import (
	"image/color"

	"fyne.io/fyne/v2/lang"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/filters"
)

// newBorder edits the pad step, which is there only while it has a width.
func newBorder(h host.Host) kit.Control {
	var width *kit.Slider
	var swatch *kit.Swatch
	set := func(percent float64, c color.NRGBA) {
		chain, f := h.Edit().Chain(), filters.Pad(0, c)
		i := chain.Find(f.Name())
		if i >= 0 {
			f = chain[i].Filter.With("color", c)
		}
		if none := filters.Pad(0, c); percent == 0 && f.With("margin", 0).String() == none.String() {
			host.Change(h, chain.Neutralised(none))
		} else {
			host.Change(h, chain.Put(f.With("margin", edit.Percent(percent/100))))
		}
	}
	width = kit.NewSlider(lang.L("Width"), 0, 25, 0.1, func(v float64) { set(v, swatch.Colour()) }, h.Edit().Commit)
	swatch = kit.NewSwatch(lang.L("Border colour"), func(c color.NRGBA) {
		const firstWidth = 4
		if width.Value() == 0 {
			width.Set(firstWidth)
		}
		set(width.Value(), c)
		h.Edit().Commit()
	})
	swatch.Set(color.NRGBA{0xff, 0xff, 0xff, 0xff})
	return kit.Control{Content: kit.Between(nil, width, swatch.Pressable), Update: func() {
		chain := h.Edit().Chain()
		i := chain.Find("pad")
		if i < 0 {
			width.Set(0)
			return
		}
		pad := lettering{*chain[i].Filter, chain.Spaces(host.SourceSize(h))[i]}
		width.Set(edit.Snap(100*pad.share("margin"), 0.1))
		swatch.Set(pad.colour("color"))
	}}
}
