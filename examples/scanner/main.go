// Scanner makes a PDF of a photo of a page: drag four corners, clean the page, save.
// It is a second app on pixcl's editor, and uses only public packages.
package main

import (
	"context"
	"flag"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"path"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

const icon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><rect width="24" height="24" rx="5" fill="#0b7a6b"/><path d="M8 5l9 1 2 13H5z" fill="#fff"/></svg>`

func main() {
	flag.Parse()
	filters.Register(cleanPage)
	app.Run(options(flag.Arg(0)))
}

func options(file string) app.Options {
	return app.Options{
		ID: "com.example.scanner", Name: "Scanner", Version: "0.1.0", About: lang.L("Makes a PDF of a photo of a page."),
		Icon: fyne.NewStaticResource("scanner.svg", []byte(icon)), File: file, Sample: sample,
		Hide: []string{"looks", "adjust", "crop", "local", "text", "filters", "histogram", "batch", "benchmark"},
		Panels: []app.Panel{
			{ID: "corners", Title: lang.L("Corners"), Icon: theme.ViewFullScreenIcon(), New: cornersPanel},
			{ID: "clean", Title: lang.L("Clean"), Icon: theme.DocumentIcon(), New: cleanPanel},
		},
	}
}

// sample is a note that lies askew on a desk.
func sample() image.Image {
	const note = "Try it on this page\n\nDrag each corner onto a\ncorner of the paper.\n\nThen clean the page, and\nsave it as a PDF."
	photo, err := pipeline.New(
		filters.Flatten(color.NRGBA{0xe4, 0xdc, 0xc8, 0xff}),
		filters.Text(note, 52).With("color", "#283048").With("anchor", "center"),
		perspective.With("corners", "-30%/-16%,122%/-24%,114%/110%,-12%/116%").With("width", 900).With("height", 1200).With("background", "#4a3526"),
		filters.Vignette(0.5),
	).Run(context.Background(), image.NewNRGBA(image.Rect(0, 0, 840, 1188)))
	if err != nil {
		panic(err)
	}
	return photo
}

var cleanPage = filters.Definition{
	Name: "clean-page", Doc: "Make the paper white, and the print clear.",
	Params: []filters.Param{
		{Name: "ink", Kind: filters.Choice, Choices: []string{"colour", "grey", "black"}, Default: "colour"},
		{Name: "darkness", Kind: filters.Number, Max: 1, Default: 0.4},
	},
	Compose: func(f filters.Filter) []filters.Filter {
		even, _ := filters.Parse("even-light")
		darkness := f.Float("darkness")
		darken := filters.Levels(int(150*darkness), 245, 1)
		return map[string][]filters.Filter{
			"colour": {even, darken},
			"grey":   {filters.Grayscale(), even, darken},
			"black":  {filters.Grayscale(), even, filters.Threshold(150 + int(90*darkness))},
		}[f.Text("ink")]
	},
}

func rows(objects ...fyne.CanvasObject) fyne.CanvasObject {
	return kit.NewScroller(kit.Inset(kit.Gap/2, kit.Gap, kit.Column(kit.Gap/2, objects...))).Container
}

func cornersPanel(h app.Host) app.Part {
	shape := kit.NewSegments([]string{lang.L("Any shape"), lang.L("A4"), lang.L("Letter")}, func(paper int) {
		c, _ := page(h)
		setPage(h, c, paper)
		h.Edit().Commit()
	})
	overlay, hint := handles(h), lang.L("Drag the dots to the corners of the page.")
	if !h.Window().Phone {
		hint += " " + lang.L("On the picture, Space picks a dot and the arrows move it.")
	}
	var seen app.Picture
	return app.Part{
		Content: rows(shape, kit.NewCaption(hint).Centred(), kit.PrimaryButton(lang.L("Next"), nil, func() { h.Show("clean") })),
		Enter:   func() { h.Canvas().SetOverlay(overlay) },
		Update: func() {
			_, paper := page(h)
			if shape.Select(paper); h.Picture() != seen {
				seen = h.Picture()
				begin(h)
			}
		},
	}
}

// begin gives a photo that has no edit its corners, and cleans it. If it finds no page,
// the dots stay at the corners of the photo.
func begin(h app.Host) {
	photo, w := h.Picture(), h.Window()
	if photo == nil {
		return
	}
	w.Background(func() func() {
		c, err := findPage(w.Context(), photo)
		return func() {
			if err == nil && h.Picture() == photo && len(h.Edit().Chain()) == 0 {
				setPage(h, c, 0)
				app.Change(h, h.Edit().Chain().Put(cleanPage.New()))
				h.Edit().Commit()
			}
		}
	})
}

// handles lie on the photo as it was taken.
func handles(h app.Host) *app.Overlay {
	picked := 0
	move := func(to app.Point, v app.View) {
		c, paper := page(h)
		c[picked] = v.Within(to)
		setPage(h, c, paper)
	}
	o := &app.Overlay{Under: func(app.Chain) app.Chain { return nil }}
	o.Paint = func(pen *kit.Pen, v app.View) {
		c, _ := page(h)
		for i, p := range c {
			pen.Outline([2]fyne.Position{v.ToCanvas(p), v.ToCanvas(c[(i+1)%4])})
		}
		for _, p := range c {
			pen.Handle(v.ToCanvas(p), kit.MarkLight)
		}
		pen.Handle(v.ToCanvas(c[picked]), theme.Color(kit.ColourAccent))
	}
	o.Grab = func(at app.Point, v app.View) func(app.Point) {
		c, _ := page(h)
		for i, p := range c {
			if p.Sub(at).Length() < 2*v.Reach() { // from beside it, so that a finger need not hide it
				picked = i
				return func(to app.Point) { move(p.Add(to.Sub(at)), v) }
			}
		}
		return nil
	}
	o.Key = func(key *fyne.KeyEvent, v app.View) bool {
		dx, dy, isArrow := kit.Arrow(key)
		if c, _ := page(h); isArrow {
			move(c[picked].Add(app.Point{X: dx, Y: dy}.Times(v.Nudge())), v)
		} else if key.Name == fyne.KeySpace {
			picked = (picked + 1) % 4
			h.Canvas().SetOverlay(o)
		}
		return isArrow || key.Name == fyne.KeySpace
	}
	return o
}

func cleanPanel(h app.Host) app.Part {
	step, seen := app.Bind(h, cleanPage.New()), h.Picture()
	inks, darkness := cleanPage.Params[0].Choices, kit.NewControl(step, cleanPage.Params[1])
	ink := kit.NewSegments([]string{lang.L("Colour"), lang.L("Grey"), lang.L("Black")}, func(i int) {
		step.Change(step.Filter().With("ink", inks[i]))
		step.Commit()
	})
	turn := kit.NewButton(lang.L("Turn"), theme.ViewRefreshIcon(), func() {
		c, paper := page(h)
		setPage(h, corners{c[3], c[0], c[1], c[2]}, paper)
		h.Edit().Commit()
	})
	save := kit.PrimaryButton(lang.L("Save PDF"), theme.DocumentSaveIcon(), func() { savePDF(h) })
	return app.Part{
		Content: rows(ink, darkness.Content, kit.Between(turn, save, nil)),
		Enter:   func() { seen = h.Picture() },
		Update: func() {
			ink.Select(slices.Index(inks, step.Filter().Text("ink")))
			darkness.Update()
			if kit.SetEnabled(save, h.Picture() != nil); h.Picture() != seen {
				h.Show("corners")
			}
		},
	}
}

// savePDF leaves out the photo's metadata, which may say where it was taken.
func savePDF(h app.Host) {
	photo := h.Picture()
	chain, original := app.Edited(h)
	device, _ := h.Device()
	_, paper := page(h)
	name := strings.TrimSuffix(photo.Name(), path.Ext(photo.Name())) + ".pdf"
	h.Files().Save(lang.L("Save PDF"), name, func(ctx context.Context, w io.Writer) error {
		scan, err := chain.Run(ctx, original, pipeline.On(device))
		if err == nil {
			dpi := float64(max(scan.Rect.Dx(), scan.Rect.Dy())) / papers[paper].long
			_, err = imageio.Encode(ctx, w, scan, photo.Metadata(), imageio.EncodeOptions{Format: imageio.PDF, DPI: dpi, Strip: true})
		}
		return err
	})
}

var perspective, _ = filters.Parse("perspective")

// corners are the page's, clockwise from its top left, in pixels of the photo.
type corners [4]app.Point

// paper is a size in inches. The first of papers keeps the shape that the corners give.
type paper struct{ short, long float64 }

var papers = []paper{{0, 297 / 25.4}, {210 / 25.4, 297 / 25.4}, {8.5, 11}}

// page returns what the edit's perspective step says, which is all the state there is.
func page(h app.Host) (c corners, paperIndex int) {
	f := app.Bind(h, perspective).Filter().InPixels(app.SourceSize(h))
	for i, p := range f.Value("corners").([][2]float64) {
		c[i] = app.Point{X: p[0], Y: p[1]}
	}
	short, long := min(f.Float("width"), f.Float("height")), max(f.Float("width"), f.Float("height"))
	return c, max(0, slices.IndexFunc(papers, func(p paper) bool { return math.Abs(short-long*p.short/p.long) < 1 }))
}

// setPage writes that step, unless the corners would fold the page.
func setPage(h app.Host, c corners, paperIndex int) {
	size, positions, sides := app.SourceSize(h), make([]string, 4), make([]float64, 4)
	for i, p := range c {
		side, next := c[(i+1)%4].Sub(p), c[(i+2)%4].Sub(c[(i+1)%4])
		if side.X*next.Y-side.Y*next.X <= 0.1*side.Length()*next.Length() {
			return
		}
		positions[i], sides[i] = fmt.Sprintf("%.3f%%/%.3f%%", 100*p.X/float64(size.X), 100*p.Y/float64(size.Y)), side.Length()
	}
	f := perspective.With("corners", positions)
	if p := papers[paperIndex]; p.short != 0 {
		long, short := "height", "width"
		if sides[0]+sides[2] > sides[1]+sides[3] {
			long, short = short, long
		}
		length := math.Round(slices.Max(sides))
		f = f.With(long, length).With(short, math.Round(length*p.short/p.long))
	}
	app.Change(h, h.Edit().Chain().Put(f))
}

// findPage takes a large, bright patch within sharp edges for the paper. A shadow's edge is soft.
func findPage(ctx context.Context, photo app.Picture) (best corners, err error) {
	grey, err := photo.Draft(ctx, []filters.Filter{filters.Grayscale(), filters.Blur(0).With("sigma", "0.3%")}, 400)
	if err != nil {
		return best, err
	}
	walls, err := pipeline.New(filters.Sobel(), filters.Threshold(64)).Run(ctx, grey)
	if err != nil {
		return best, err
	}
	full, err := photo.SizeAfter(ctx, nil)
	if err != nil {
		return best, err
	}
	width, height, bestScore := grey.Rect.Dx(), grey.Rect.Dy(), 0.0
	for start := range width * height {
		patch, light := []app.Point(nil), 0.0
		take := func(x, y int) {
			if i := walls.PixOffset(x, y); image.Pt(x, y).In(walls.Rect) && walls.Pix[i] == 0 {
				walls.Pix[i], patch, light = 1, append(patch, app.Point{X: float64(x), Y: float64(y)}), light+float64(grey.Pix[i])
			}
		}
		if take(start%width, start/width); patch == nil {
			continue
		}
		for i := 0; i < len(patch); i++ {
			for _, d := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
				take(int(patch[i].X)+d[0], int(patch[i].Y)+d[1])
			}
		}
		var c corners
		for i, out := range (corners{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}}) {
			p := slices.MaxFunc(patch, func(a, b app.Point) int { return int((a.X-b.X)*out.X + (a.Y-b.Y)*out.Y) })
			c[i] = app.Point{X: (p.X + max(out.X, 0)) * float64(full.X) / float64(width), Y: (p.Y + max(out.Y, 0)) * float64(full.Y) / float64(height)}
		}
		// Brightness counts for more than area, since the desk's corners are the photo's.
		down, up := c[2].Sub(c[0]), c[3].Sub(c[1])
		if score := (down.X*up.Y - down.Y*up.X) * math.Pow(light/float64(len(patch)), 4); score > bestScore {
			best, bestScore = c, score
		}
	}
	return best, nil
}
