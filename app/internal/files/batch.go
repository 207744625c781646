package files

import (
	"context"
	"fmt"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/export"
	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/batch"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

// batchScreen applies the current edit to many files.
type batchScreen struct {
	files *Files
	page  kit.Scroller

	inputs []batch.Input
	// added has the addresses of the inputs.
	added  map[string]bool
	output fyne.URI
	format imageio.Format

	inputText, recipeText, outputText *kit.Text
	clear, start                      *kit.Button
	form                              *encodingForm
	skip                              *kit.Check
	progress                          *kit.Progress
	outcome                           *kit.Text
	remarks, report                   *fyne.Container

	// cancel is set while a batch runs.
	cancel context.CancelFunc
	// listFormats waits until the screen is seen, so that the app starts without the codecs.
	listFormats func()
}

// phoneBatchMemory leaves room for the picture that is open in the editor.
const phoneBatchMemory = 256 << 20

var iconBatch = kit.Glyph("batch", "M7 3h15v2H7zM7 15h15v2H7zM7 5h2v10H7zM20 5h2v10h-2zM10 14l3-5l2 3l1.5-2l2.5 4zM2 7h2v13h14v2H2z")

// BatchScreen returns the screen.
func (f *Files) BatchScreen() host.Screen {
	return host.Screen{ID: "batch", Title: "Batch", Icon: iconBatch, New: func(host.Host) host.Part {
		b := newBatchScreen(f)
		return host.Part{Content: b.page.Container, Enter: b.listFormats, Update: b.update, Drop: func(uris []fyne.URI) { b.add(uris...) }}
	}}
}

func newBatchScreen(f *Files) *batchScreen {
	b := &batchScreen{files: f, added: map[string]bool{}, form: f.newEncodingForm(), progress: kit.NewProgress(), remarks: kit.Column(4), outcome: kit.NewText("").Bold()}
	b.inputText, b.recipeText, b.outputText = kit.NewCaption(""), kit.NewCaption(""), kit.NewCaption("")
	addFile := kit.NewButton("Add a file", theme.FileImageIcon(), func() {
		f.PickFile("Add a picture", pictureFilter(), func(r fyne.URIReadCloser) {
			_ = r.Close() // it is opened again when its turn comes
			b.add(r.URI())
		})
	})
	addFolder := kit.NewButton("Add a folder", theme.FolderOpenIcon(), func() {
		f.PickFolder("Add a folder", func(folder fyne.ListableURI) { b.add(folder) })
	})
	b.clear = kit.QuietButton("Clear", nil, func() {
		b.inputs = nil
		clear(b.added)
		b.update()
	})
	choose := kit.NewButton("Choose…", nil, func() {
		f.PickFolder("Save the results in", func(folder fyne.ListableURI) {
			b.output = folder
			b.update()
		})
	})
	format := kit.NewSelect([]string{"Same as each original"}, nil)
	format.Selected = format.Options[0]
	b.listFormats = sync.OnceFunc(func() {
		formats, labels := writableFormats()
		format.SetOptions(append(format.Options, labels...))
		format.OnChanged = func(string) {
			b.format = append([]imageio.Format{""}, formats...)[format.SelectedIndex()]
			b.update()
		}
	})
	b.skip = kit.NewCheck("Skip files that are already there", nil)
	b.skip.Checked = true
	b.start = kit.PrimaryButton("Start", theme.MediaPlayIcon(), b.toggle)
	b.report = kit.Card(b.outcome, b.progress.Container, b.remarks)
	b.report.Hide()

	section := func(title string, detail *kit.Text, button fyne.CanvasObject) fyne.CanvasObject {
		return kit.Between(nil, kit.Column(2, kit.NewText(title).Bold(), detail), button)
	}
	b.page = kit.Page(720,
		kit.Between(nil, kit.NewHeading("Batch"), b.start),
		b.report,
		kit.Card(section("Pictures", b.inputText, b.clear), kit.SideBySide(140, addFile, addFolder)),
		kit.Card(section("Recipe", b.recipeText, kit.NewButton("Edit", nil, func() { f.Show("edit") }))),
		kit.Card(section("Save in", b.outputText, choose), kit.Labelled("Format", format), b.form.qualityRow, b.skip, b.form.keepRow))
	return b
}

func (b *batchScreen) update() {
	inputs := "None yet."
	if n := len(b.inputs); n == 1 {
		inputs = b.inputs[0].Name
	} else if n > 1 {
		inputs = fmt.Sprintf("%d pictures, from %s to %s", n, b.inputs[0].Name, b.inputs[n-1].Name)
	} else if !b.files.session.Phone {
		inputs += " You can also drop files and folders here."
	}
	b.inputText.Set(inputs)

	recipe := "No filters: the pictures are only converted."
	if chain := b.files.session.Doc.Chain().Filters(); len(chain) > 0 {
		recipe = kit.DescribeChain(chain)
	}
	b.recipeText.Set(recipe)

	output := "No folder chosen. Your originals are never replaced."
	if b.output != nil {
		output = displayPath(b.output)
	}
	b.outputText.Set(output)

	b.form.show(b.format)
	kit.SetVisible(b.clear, len(b.inputs) > 0)
	b.start.ShowRunning("Start", b.cancel != nil)
	kit.SetEnabled(b.start, b.cancel != nil || len(b.inputs) > 0 && b.output != nil)
	kit.SetVisible(b.progress.Container, b.cancel != nil)
	kit.SetVisible(b.remarks, len(b.remarks.Objects) > 0)
	b.page.Relayout()
}

// add takes files, and the pictures directly in folders.
func (b *batchScreen) add(uris ...fyne.URI) {
	f := b.files
	f.window.Background(func() func() {
		found, err := findInputs(uris)
		return func() {
			for _, in := range found {
				if !b.added[in.address] {
					b.inputs, b.added[in.address] = append(b.inputs, in.Input), true
				}
			}
			b.update()
			if err != nil {
				f.window.Fail("The folder cannot be read", err)
			} else if len(found) == 0 {
				f.window.Tell("There are no pictures in that folder", "Folders inside it are not searched.")
			}
		}
	})
}

func (b *batchScreen) toggle() {
	f := b.files
	if b.cancel != nil {
		b.cancel()
		return
	}
	inputs, output := b.inputs, b.output
	log := &batchLog{screen: b, total: len(inputs), progress: f.window.Throttled(b.progress.Set), files: map[string][]string{}}
	options := batch.Options{
		Pipeline: pipeline.New(f.session.Doc.Chain().Filters()...), Device: f.session.Device,
		Decode: f.session.Decoding(), Encode: f.session.Settings.Encoding(), SkipExisting: b.skip.Checked, Report: log.add,
	}
	if b.format != "" && !export.TakesQuality(b.format) {
		options.Encode.Quality = 0
	}
	if f.session.Phone {
		options.Budget = batch.NewBudget(phoneBatchMemory)
	}
	ctx, cancel := context.WithCancel(f.window.Context())
	b.cancel, b.remarks.Objects = cancel, nil
	b.outcome.Set("Working…")
	b.progress.Set(0, fmt.Sprintf("0 of %d", len(inputs)))
	b.report.Show()
	b.update()
	b.page.Scroll.ScrollToTop()
	format := b.format
	f.window.Background(func() func() {
		defer cancel()
		summary, err := runBatch(ctx, inputs, output, format, options)
		return func() {
			b.cancel = nil
			b.outcome.Set(describeBatch(summary, len(inputs)))
			log.showNotices()
			kit.SetVisible(b.report, summary.Total() > 0)
			b.update()
			if err != nil {
				f.window.Fail("The batch cannot start", err)
			}
		}
	})
}
