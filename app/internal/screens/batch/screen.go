// Package batch is the screen that gives many pictures the present edit.
package batch

import (
	"context"
	"fmt"
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/imageio"
)

// Screen returns the Batch screen.
func Screen() host.Screen {
	return host.Screen{ID: "batch", Title: lang.L("Batch"), Icon: icon, New: func(h host.Host) host.Part {
		s := newScreen(h)
		return host.Part{Content: s.content, Enter: func() { s.form.ShowFor(s.format) }, Update: s.update, Drop: s.add}
	}}
}

var icon = kit.Glyph("batch", "M7 3h15v2H7zM7 15h15v2H7zM7 5h2v10H7zM20 5h2v10h-2zM10 14l3-5l2 3l1.5-2l2.5 4zM2 7h2v13h14v2H2z")

// patternKey is where the last pattern is stored.
const patternKey = "batch/names"

// item is a picture in the list.
type item struct {
	pickedInput
	row *kit.PictureRow
}

type screen struct {
	host    host.Host
	content *fyne.Container

	items  []*item
	output fyne.URI
	// format is empty for that of each original.
	format  imageio.Format
	pattern pattern
	// shown is what the thumbnails show.
	shown work
	// cancel is set while a batch runs.
	cancel context.CancelFunc

	list                    *kit.PictureList
	settings                kit.Scroller
	count, empty, edit      *kit.Text
	folder, naming, outcome *kit.Text
	clear, start            *kit.Button
	form                    *kit.OutputForm
	skip                    *kit.Check
	progress                *kit.Progress
	remarks, report         *fyne.Container
}

func newScreen(h host.Host) *screen {
	s := &screen{host: h, list: h.Window().NewPictureList(), count: kit.NewHeading("").Clipped()}
	s.start = kit.PrimaryButton(lang.L("Start"), theme.MediaPlayIcon(), s.toggle)
	s.clear = kit.QuietButton(lang.L("Clear"), nil, func() {
		s.items = nil
		s.update()
	})
	head := kit.Column(kit.Gap, kit.Between(nil, s.count, container.NewHBox(s.clear, s.start)), kit.SideBySide(140,
		kit.NewButton(lang.L("Add pictures"), theme.FileImageIcon(), func() { h.Files().PickPictures(lang.L("Add pictures"), s.add) }),
		kit.NewButton(lang.L("Add a folder"), theme.FolderOpenIcon(), func() {
			h.Files().PickFolder(lang.L("Add a folder"), func(folder fyne.ListableURI) { s.add([]fyne.URI{folder}) })
		})))
	invitation := lang.L("Each picture that you add or drop here gets your present edit.")
	if h.Window().Phone {
		invitation = lang.L("Each picture that you add gets your present edit.")
	}
	s.empty = kit.NewText(invitation).Coloured(kit.ColourMuted).Centred()
	s.settings = s.newSettings()
	s.content = kit.Arranged(func(size fyne.Size) { s.arrange(head, size) }, nil, head, s.empty, s.list, s.settings.Container)
	return s
}

// arrange puts the settings beside the list, or where it is narrow below it.
func (s *screen) arrange(head fyne.CanvasObject, size fyne.Size) {
	const margin, settingsWidth, widest = 12, 360, 1100
	x, width := max((size.Width-widest)/2, 0), min(size.Width, widest)
	beside := width >= 2*settingsWidth-2*margin || width > size.Height
	if beside {
		aside := min(settingsWidth+2*margin, width/2)
		kit.Place(s.settings.Container, x+width-aside, 0, aside, size.Height)
		width -= aside - margin
	}
	x, width = x+margin, width-2*margin
	top := margin + kit.HeightAt(head, width) + kit.Gap
	height, empty := size.Height-top-margin, kit.HeightAt(s.empty, width)
	if !beside {
		const rowHeight = 60
		height = max(min(float32(len(s.items))*rowHeight, 0.4*height), empty)
		kit.Place(s.settings.Container, 0, top+height, size.Width, size.Height-top-height)
	}
	kit.Place(head, x, margin, width, top-margin-kit.Gap)
	kit.Place(s.list, x, top, width, height)
	kit.Place(s.empty, x, top+(height-empty)/3, width, empty)
}

func (s *screen) newSettings() kit.Scroller {
	h := s.host
	s.edit, s.folder, s.naming, s.outcome = kit.NewCaption(""), kit.NewCaption(""), kit.NewCaption(""), kit.NewText("").Bold()
	s.form, s.progress, s.remarks = kit.NewOutputForm(h.Files(), s.update), kit.NewProgress(), kit.Column(4)
	s.report = kit.Card(s.outcome, s.progress.Container, s.remarks)
	s.report.Hide()
	s.skip = kit.NewCheck(lang.L("Skip files that are already there"), nil)
	s.skip.Checked = true

	formats, labels := kit.Formats()
	format := kit.NewSelect(append([]string{lang.L("Same as each original")}, labels...), func(i int) {
		s.format = append([]imageio.Format{""}, formats...)[i]
		s.form.ShowFor(s.format)
		s.update()
	})
	format.Selected = format.Options[0]

	names := kit.NewField(nil)
	names.PlaceHolder = string(plainPattern)
	names.Set(h.Storage().Value(patternKey))
	s.setPattern(names.Text)
	names.OnChanged = func(text string) {
		s.setPattern(text)
		s.update()
	}
	choose := kit.NewButton(lang.L("Choose…"), nil, func() {
		h.Files().PickFolder(lang.L("Save the results in"), func(folder fyne.ListableURI) {
			s.output = folder
			s.update()
		})
	})
	section := func(title string, detail *kit.Text, button *kit.Button) fyne.CanvasObject {
		return kit.Between(nil, kit.Column(2, kit.NewText(title).Bold(), detail), button)
	}
	return kit.Page(720, s.report,
		kit.Card(section(lang.L("Save in"), s.folder, choose), kit.Labelled(lang.L("Names"), names), s.naming, s.skip),
		kit.Card(kit.Labelled(lang.L("Format"), format), s.form.Container),
		kit.Card(section(lang.L("Edit"), s.edit, kit.NewButton(lang.L("Change"), nil, func() { h.Show("edit") }))))
}

func (s *screen) setPattern(text string) {
	var err error
	if s.pattern, err = parsePattern(text); err != nil {
		s.naming.Coloured(theme.ColorNameError).Set(err.Error())
	} else {
		s.naming.Coloured(kit.ColourMuted).Set(lang.L("{name} is the original's name and {n} a number, as in trip-{n}."))
	}
}

func (s *screen) update() {
	now := workOf(s.host, s.form.Encoding())
	s.listItems(now)
	switch n := len(s.items); n {
	case 0:
		s.count.Set(lang.L("No pictures"))
	case 1:
		s.count.Set(lang.L("1 picture"))
	default:
		s.count.Set(fmt.Sprintf(lang.L("%d pictures"), n))
	}
	if s.edit.Set(kit.DescribeChain(now.chain.Filters())); s.edit.String() == "" {
		s.edit.Set(lang.L("None: the pictures are only converted."))
	}
	if s.output == nil {
		s.folder.Set(lang.L("No folder chosen. Your originals are never replaced."))
	} else {
		s.folder.Set(displayPath(s.output))
	}
	s.showState()
}

func (s *screen) showState() {
	running := s.cancel != nil
	s.start.ShowRunning(lang.L("Start"), running)
	kit.SetEnabled(s.start, running || len(s.items) > 0 && s.output != nil && s.pattern != "" && s.form.Valid())
	kit.SetVisible(s.clear, len(s.items) > 0 && !running)
	kit.SetVisible(s.empty, len(s.items) == 0)
	kit.SetVisible(s.list, len(s.items) > 0)
	kit.SetVisible(s.progress.Container, running)
	kit.SetVisible(s.remarks, len(s.remarks.Objects) > 0)
	s.settings.Relayout()
	s.content.Refresh()
}

// listItems shows what each picture would become.
func (s *screen) listItems(now work) {
	rows, stale := make([]*kit.PictureRow, len(s.items)), !now.equal(s.shown)
	for i, it := range s.items {
		if it.row == nil || stale {
			it.row = &kit.PictureRow{
				Name:   it.Name,
				Remove: func() { s.remove(it) },
				Render: func(ctx context.Context) (image.Image, string) { return now.thumbnail(ctx, it.Input) },
			}
		}
		if rows[i] = it.row; s.pattern != "" {
			it.row.Detail = fmt.Sprintf(lang.L("As %s"), s.pattern.rename(it.Input, s.format, i, len(s.items)).Name)
		}
	}
	s.shown = now
	s.list.Set(rows)
}

func (s *screen) remove(it *item) {
	if s.cancel == nil {
		s.items = slices.DeleteFunc(s.items, func(other *item) bool { return other == it })
		s.update()
	}
}

// add takes files, and the pictures directly in folders.
func (s *screen) add(uris []fyne.URI) {
	w := s.host.Window()
	w.Background(func() func() {
		found, err := findInputs(uris)
		return func() {
			listed := map[string]bool{}
			for _, it := range s.items {
				listed[it.address] = true
			}
			for _, in := range found {
				if !listed[in.address] {
					s.items, listed[in.address] = append(s.items, &item{pickedInput: in}), true
				}
			}
			s.update()
			if err != nil {
				w.Fail(lang.L("The folder cannot be read"), err)
			} else if len(found) == 0 {
				w.Tell(lang.L("There are no pictures in that folder"), lang.L("Folders inside it are not searched."))
			}
		}
	})
}
