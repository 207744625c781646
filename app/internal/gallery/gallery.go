// Package gallery is All filters, the sheet from which any filter is added.
package gallery

import (
	"context"
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/app/internal/files"
	"github.com/pixcl/pixcl/app/internal/preview"
	"github.com/pixcl/pixcl/app/internal/session"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/filters"
)

// Config is what the gallery works with.
type Config struct {
	Session *session.Session
	Window  *kit.Window
	Files   *files.Files
	// Shows, if set, says which filters are offered.
	Shows func(filters.Definition) bool
	// Added is told the ID of the new step.
	Added func(id int)
}

type gallery struct {
	Config
	sheet  *kit.Sheet
	groups []*galleryGroup
	none   *kit.Text
}

type galleryGroup struct {
	name        string
	content     *fyne.Container
	definitions []filters.Definition
	thumbnails  []*Thumbnail
}

// Open shows the gallery, if a picture is open.
func Open(c Config) {
	if c.Session.Source == nil {
		return
	}
	g := &gallery{Config: c, none: kit.NewText("No filter matches that.").Centred().Coloured(kit.ColourMuted)}
	g.none.Hide()
	thumbnails := g.gather()
	body := []fyne.CanvasObject{g.none}
	width := float32(124)
	if c.Window.Canvas().Size().Width < 520 {
		width = 92
	}
	for _, group := range g.groups {
		group.content = kit.Column(4, kit.Inset(0, 4, kit.NewText(group.name).Bold()), Grid(width, group.thumbnails))
		body = append(body, group.content)
	}

	g.sheet = c.Window.NewSheet("", body...)
	search := kit.NewField(nil)
	search.OnSubmitted = g.addBestMatch
	search.PlaceHolder, search.Icon, search.OnChanged = "Search the filters", theme.SearchIcon(), g.search
	g.sheet.Head = container.NewBorder(nil, nil, nil, kit.QuietButton("", theme.CancelIcon(), g.sheet.Close), search)
	g.sheet.Large, g.sheet.Closed = true, Paint(c.Window, c.Session.Source, c.Session.Doc.Chain().Filters(), thumbnails)
	c.Files.PictureSheet = g.sheet
	g.sheet.Open()
	if !c.Window.Phone { // where the keyboard would hide the filters
		c.Window.Canvas().Focus(search)
	}
}

// gather sorts the catalogue into groups, and returns all the thumbnails.
func (g *gallery) gather() (all []*Thumbnail) {
	for _, d := range filters.Catalogue() {
		if !g.shows(d) {
			continue
		}
		i := slices.IndexFunc(g.groups, func(group *galleryGroup) bool { return group.name == d.Group })
		if i < 0 {
			i, g.groups = len(g.groups), append(g.groups, &galleryGroup{name: d.Group})
		}
		name, example := edit.TitleOf(d), []filters.Filter{edit.Example(d)}
		if _, needsFile := edit.FileParam(d); needsFile {
			name, example = name+" file…", nil
		}
		t := &Thumbnail{Thumbnail: kit.NewThumbnail(name, func() { g.add(d) })}
		t.Render = func(ctx context.Context, m *preview.Miniature) (*image.RGBA, error) {
			return m.Magnified(ctx, example...)
		}
		g.groups[i].definitions, g.groups[i].thumbnails = append(g.groups[i].definitions, d), append(g.groups[i].thumbnails, t)
		all = append(all, t)
	}
	return all
}

func (g *gallery) shows(d filters.Definition) bool { return g.Shows == nil || g.Shows(d) }

func (g *gallery) search(words string) {
	found := false
	for _, group := range g.groups {
		inGroup := false
		for i, d := range group.definitions {
			matches := edit.Matches(d, words)
			kit.SetVisible(group.thumbnails[i].Pressable, matches)
			inGroup = inGroup || matches
		}
		kit.SetVisible(group.content, inGroup)
		found = found || inGroup
	}
	kit.SetVisible(g.none, !found)
	g.sheet.Body.Relayout()
	g.sheet.Body.Scroll.ScrollToTop()
}

func (g *gallery) addBestMatch(words string) {
	if d, found := edit.BestMatch(words); found && g.shows(d) {
		g.add(d)
	}
}

func (g *gallery) add(d filters.Definition) {
	g.sheet.Close()
	add := func(f filters.Filter) {
		id, err := g.Session.Doc.Add(f)
		if err != nil {
			g.Window.Fail("The filter cannot be added", err)
			return
		}
		g.Added(id)
	}
	if param, needsFile := edit.FileParam(d); needsFile {
		g.Files.PickFileFor(d.New(), param, add)
	} else {
		source, chain := g.Session.Source, g.Session.Doc.Chain().Filters()
		g.Window.Background(func() func() {
			size, err := source.ResultSize(g.Window.Context(), chain)
			if err != nil { // which the editor shows
				size = source.Size()
			}
			return func() { add(edit.Starting(d, size)) }
		})
	}
}
