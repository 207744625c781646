// Package looks is the Looks tool: a style in one step with a strength, from the app or
// of the user's own.
package looks

import (
	"context"
	"image"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

var thumbnailSize = image.Pt(240, 160)

// Panel returns the tool, which offers the given looks and those on the shelf.
func Panel(given []pipeline.Look, shelf Shelf) host.Panel {
	return host.Panel{ID: "looks", Title: lang.L("Looks"), Icon: theme.ColorPaletteIcon(), New: func(h host.Host) host.Part {
		return (&panel{host: h, given: append([]pipeline.Look{{}}, given...), shelf: shelf, stop: func() {}}).part()
	}}
}

type panel struct {
	host host.Host
	// given begins with None, which has no name.
	given []pipeline.Look
	shelf Shelf
	looks []look

	layout       kit.Pinned
	row          *fyne.Container
	thumbnails   []*kit.Thumbnail
	strength     *kit.Slider
	hint         *kit.Text
	save, forget *kit.Button

	// picture and bare are what the thumbnails show, and stop ends the work on them.
	picture host.Picture
	bare    host.Chain
	stop    func()
}

func (l look) title() string {
	switch {
	case l.recipe != "":
		return l.Name
	case l.Name == "":
		return lang.L("None")
	}
	return kit.Title(l.Name)
}

func (p *panel) part() host.Part {
	edit := p.host.Edit()
	p.strength = kit.NewSlider(lang.L("Strength"), 0, 100, 1, func(v float64) {
		host.Change(p.host, p.worn().weighed(edit.Chain(), v/100))
	}, edit.Commit)
	p.strength.Neutral = 100
	p.hint = kit.NewCaption(lang.L("Try a look, or save your own."))
	p.save = kit.NewButton(lang.L("Save…"), nil, p.askName)
	p.forget = kit.QuietButton("", theme.DeleteIcon(), func() { p.askToForget(p.worn().name) })

	p.row = kit.Grid(86)
	pictures := p.row
	if p.host.Window().Phone {
		pictures, p.row = kit.Strip()
	}
	slot := container.NewStack(p.strength, kit.Between(nil, p.hint, nil))
	p.layout = kit.NewPinned(kit.Between(nil, slot, container.NewHBox(p.forget, p.save)), pictures)
	return host.Part{Content: p.layout.Container, Enter: p.relist, Update: p.update, Leave: func() {
		p.stop()
		p.picture = nil // or it would stay in memory
	}}
}

func (p *panel) worn() worn { return wornIn(p.host.Edit().Chain(), p.looks) }

// relist shows what is now on the shelf.
func (p *panel) relist() {
	known := p.looks
	if p.looks = list(p.given, p.shelf, known); slices.EqualFunc(p.looks, known, look.is) {
		return
	}
	p.thumbnails, p.row.Objects, p.picture = nil, nil, nil
	for i, l := range p.looks {
		t := kit.NewThumbnail(l.title(), func() { p.wear(p.looks[i]) })
		var cell fyne.CanvasObject = t.Pressable
		if p.host.Window().Phone {
			cell = container.NewGridWrap(fyne.NewSize(112, 98), cell)
		}
		p.thumbnails, p.row.Objects = append(p.thumbnails, t), append(p.row.Objects, cell)
	}
	p.update()
	p.layout.Body.Relayout()
}

func (p *panel) wear(l look) {
	if l.broken != nil {
		p.askToForget(l.Name, lang.L("It cannot be used."), kit.Plain(l.broken))
		return
	}
	if w := p.worn(); w.name != l.Name || step(w.filters, w.strength).String() != step(l.Filters, 1).String() {
		host.Change(p.host, l.less(w.replaced(p.host.Edit().Chain(), l.Name, l.Filters)))
		p.host.Edit().Commit()
	}
}

func (p *panel) update() {
	chain, w := p.host.Edit().Chain(), p.worn()
	for i, l := range p.looks {
		p.thumbnails[i].SetSelected(l.Name == w.name)
	}
	adjustable := len(w.filters) > 0 && hasStrength(w.filters)
	p.strength.Set(math.Round(100 * w.strength))
	kit.SetVisible(p.strength, adjustable)
	kit.SetVisible(p.hint, !adjustable)
	kit.SetEnabled(p.save, styleOf(chain) != nil)
	kit.SetVisible(p.forget, slices.ContainsFunc(p.looks, func(l look) bool { return l.recipe != "" && l.Name == w.name }))
	p.layout.Fit()
	if picture, bare := p.host.Picture(), w.bare(chain); picture != nil && (picture != p.picture || !bare.Equal(p.bare)) {
		p.picture, p.bare = picture, bare
		p.paintThumbnails()
	}
}

// paintThumbnails shows what each look would give. One that cannot be made stays as it was.
func (p *panel) paintThumbnails() {
	p.stop()
	ctx, stop := context.WithCancel(p.host.Window().Context())
	p.stop = stop
	picture, bare, looks, thumbnails := p.picture, p.bare, p.looks, p.thumbnails
	p.host.Window().Background(func() func() {
		for i, l := range looks {
			img, err := picture.Draft(ctx, l.less(worn{}.replaced(bare, l.Name, l.Filters)).Filters(), thumbnailSize.X*3/2)
			if err == nil {
				img, err = pipeline.New(filters.Resize(thumbnailSize.X, thumbnailSize.Y).With("mode", "fill")).Run(ctx, img)
			}
			if err == nil && l.broken == nil {
				img = picture.Metadata().ToSRGB(img)
				p.host.Window().Post(func() {
					if ctx.Err() == nil {
						thumbnails[i].SetPicture(img)
					}
				})
			}
		}
		return nil
	})
}
