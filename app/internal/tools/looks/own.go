package looks

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/pixcl/pixcl/app/kit"
)

const longestName = 40

// askName keeps the edit's style as a look of the user's own.
func (p *panel) askName() {
	w, field := p.host.Window(), kit.NewField(nil)
	field.SetPlaceHolder(lang.L("Name"))
	about := kit.NewCaption(lang.L("It holds this edit's adjustments, look and filters, but not its crop, masks, text or border."))
	sheet := w.NewSheet(lang.L("Save as a look"), field, about).OfferWayOut(lang.L("Cancel"), nil)
	sheet.Offer(lang.L("Save"), widget.HighImportance, func() { p.named(strings.TrimSpace(field.Text)) })
	save := sheet.Buttons.Objects[1].(*kit.Button)
	field.OnChanged = func(text string) {
		length := utf8.RuneCountInString(strings.TrimSpace(text))
		kit.SetEnabled(save, length > 0 && length <= longestName)
	}
	save.Disable()
	sheet.Open()
	w.Canvas().Focus(field)
}

func (p *panel) named(name string) {
	w := p.host.Window()
	save := func() {
		if err := keep(p.shelf, name, styleOf(p.host.Edit().Chain())); err != nil {
			w.Fail(lang.L("The look cannot be saved"), err)
			return
		}
		p.relist()
		w.Toast(fmt.Sprintf(lang.L("Saved the look %s"), name))
	}
	p.relist() // another window may have kept one
	switch i := slices.IndexFunc(p.looks, func(l look) bool { return l.Name == name || l.title() == name }); {
	case i < 0:
		save()
	case p.looks[i].recipe == "":
		w.Tell(lang.L("That name is taken"), fmt.Sprintf(lang.L("%s is one of the app's own looks. Choose another name."), name))
	default:
		w.Message(lang.L("Replace the look?"), fmt.Sprintf(lang.L("You already have a look named %s."), name)).
			OfferWayOut(lang.L("Cancel"), nil).Offer(lang.L("Replace"), widget.DangerImportance, save).Open()
	}
}

// askToForget offers to delete one of the user's looks, after a reason if there is one.
func (p *panel) askToForget(name string, reason ...string) {
	w := p.host.Window()
	w.Message(fmt.Sprintf(lang.L("Delete the look %s?"), name), append(reason, lang.L("Photos that have it keep it."))...).
		OfferWayOut(lang.L("Cancel"), nil).
		Offer(lang.L("Delete"), widget.DangerImportance, func() {
			if err := p.shelf.SetValue(keyPrefix+name, ""); err != nil {
				w.Fail(lang.L("The look cannot be deleted"), err)
			}
			p.relist()
		}).Open()
}
