// Package gallery is All filters: every filter as a thumbnail of what a tap on it
// gives, and a search.
package gallery

import (
	"context"
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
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
	catalogue  []filters.Definition
	thumbnails []*kit.Thumbnail
	source     *preview.Source
	chain      edit.Chain
	sheet      *kit.Sheet
	// content holds the groups, or what a search has found.
	content *fyne.Container
}

// Open shows the gallery, if a picture is open.
func Open(c Config) {
	if c.Session.Source == nil {
		return
	}
	w, g := c.Window, &gallery{Config: c, source: c.Session.Source, chain: c.Session.Doc.Chain(), content: kit.Column(12)}
	g.catalogue = slices.DeleteFunc(filters.Catalogue(), func(d filters.Definition) bool { return c.Shows != nil && !c.Shows(d) })
	for _, d := range g.catalogue {
		name := kit.FilterTitle(d)
		if _, needsFile := edit.FileParam(d); needsFile {
			name += "…"
		}
		g.thumbnails = append(g.thumbnails, kit.NewThumbnail(name, func() { g.add(d) }))
	}
	g.sheet = w.NewSheet("", g.content)
	search := kit.NewField(nil)
	search.PlaceHolder, search.Icon = lang.L("Search the filters"), theme.SearchIcon()
	search.OnChanged, search.OnSubmitted = g.search, g.addBest
	g.sheet.Head = container.NewBorder(nil, nil, nil, kit.QuietButton("", theme.CancelIcon(), g.sheet.Close), search)
	g.sheet.Large, g.sheet.Closed = true, g.paint()
	g.search("")
	c.Files.PictureSheet = g.sheet
	g.sheet.Open()
	if !w.Phone { // where the keyboard would hide the filters
		w.Canvas().Focus(search)
	}
}

// phoneMostPixels is the largest picture on which a phone runs filters just for their thumbnails.
const phoneMostPixels = 17_000_000

func (g *gallery) paint() (stop func()) {
	ctx, stop := context.WithCancel(g.Window.Context())
	spare := g.Window.Phone && g.source.Size().X*g.source.Size().Y > phoneMostPixels
	g.Window.Background(func() func() {
		newTrial(ctx, g.source, g.chain).thumbnails(ctx, g.catalogue, spare, func(i int, picture image.Image) {
			g.Window.Post(func() { g.thumbnails[i].SetPicture(picture) })
		})
		return nil
	})
	return stop
}

func (g *gallery) grid() *fyne.Container {
	if g.Window.Canvas().Size().Width < 600 {
		return kit.Grid(92)
	}
	return kit.Grid(124)
}

func translate(text string) string { return lang.L(text) }

func (g *gallery) search(words string) {
	if len(wordsOf(words)) == 0 {
		g.content.Objects = g.groups()
	} else if found := find(g.catalogue, words, translate); found == nil {
		g.content.Objects = []fyne.CanvasObject{kit.NewText(lang.L("No filter matches that.")).Centred().Coloured(kit.ColourMuted)}
	} else {
		grid := g.grid()
		for _, i := range found {
			grid.Objects = append(grid.Objects, g.thumbnails[i].Pressable)
		}
		g.content.Objects = []fyne.CanvasObject{grid}
	}
	g.sheet.Body.Relayout()
	g.sheet.Body.Scroll.ScrollToTop()
}

func (g *gallery) groups() (groups []fyne.CanvasObject) {
	grids := map[string]*fyne.Container{}
	for i, d := range g.catalogue {
		if grids[d.Group] == nil {
			grids[d.Group] = g.grid()
			groups = append(groups, kit.Column(4, kit.Inset(0, 4, kit.NewText(groupTitle(d.Group)).Bold()), grids[d.Group]))
		}
		grids[d.Group].Objects = append(grids[d.Group].Objects, g.thumbnails[i].Pressable)
	}
	return groups
}

func groupTitle(group string) string {
	if group == "Neighbourhood" { // a programmer's word
		return lang.L("Blur and detail")
	}
	return lang.L(group)
}

func (g *gallery) addBest(words string) {
	if found := find(g.catalogue, words, translate); found != nil && len(wordsOf(words)) > 0 {
		g.add(g.catalogue[found[0]])
	}
}

func (g *gallery) add(d filters.Definition) {
	g.sheet.Close()
	if param, needsFile := edit.FileParam(d); needsFile {
		g.Files.PickFileFor(d.New(), param, g.put)
		return
	}
	work := func(ctx context.Context, _ kit.ProgressFunc) func() {
		f, err := newTrial(ctx, g.source, g.chain).start(ctx, d)
		if err != nil {
			return nil
		}
		return func() { g.put(f) }
	}
	if d.Gain != "" {
		g.Window.Await(kit.FilterTitle(d), work)
	} else {
		g.Window.Background(func() func() { return work(g.Window.Context(), nil) })
	}
}

func (g *gallery) put(f filters.Filter) {
	if g.Session.Source != g.source { // another picture has arrived meanwhile
		return
	}
	if id, err := g.Session.Doc.Add(f); err != nil {
		g.Window.Fail(lang.L("The filter cannot be added"), err)
	} else {
		g.Added(id)
	}
}
