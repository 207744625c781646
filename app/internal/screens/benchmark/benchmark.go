// Package benchmark is the screen that races the devices against each other.
package benchmark

import (
	"context"
	"fmt"
	"io"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/internal/screens/benchmark/measure"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/benchmark"
)

// What can be measured, in the order of the list.
const (
	measureEdit = iota
	measureStandard
)

type screen struct {
	host host.Host
	page kit.Scroller

	what, size *kit.Select
	megapixels []float64
	// chosen says that the user has picked what to measure.
	chosen    bool
	run       *kit.Button
	progress  *kit.Progress
	intro     fyne.CanvasObject
	chain     *kit.Select
	resultBar *fyne.Container
	result    *fyne.Container

	outcomes []*measure.Outcome
	// cancel is set while a benchmark runs.
	cancel context.CancelFunc
}

var icon = kit.Glyph("bars", "M4 13h4v7H4zM10 4h4v16h-4zM16 9h4v11h-4z")

// Screen returns the screen.
func Screen() host.Screen {
	return host.Screen{ID: "benchmark", Title: lang.L("Benchmark"), Icon: icon, New: func(h host.Host) host.Part {
		b := newScreen(h)
		return host.Part{Content: b.page.Container, Enter: b.enter}
	}}
}

func newScreen(h host.Host) *screen {
	b := &screen{host: h, progress: kit.NewProgress(), result: kit.Column(12), megapixels: []float64{0.5, 2, 6, 12, 24, 48}}
	if h.Window().Phone {
		b.megapixels = b.megapixels[:4] // every contender needs pictures of its own
	}
	b.what = kit.NewSelect([]string{lang.L("Your edit"), lang.L("Standard set")}, func(int) { b.chosen = true })
	b.size = kit.NewSelect(nil, nil)
	for _, megapixels := range b.megapixels {
		b.size.Options = append(b.size.Options, fmt.Sprintf(lang.L("%v MP"), megapixels))
	}
	b.size.SetSelectedIndex(1)
	b.run = kit.PrimaryButton(lang.L("Run"), theme.MediaPlayIcon(), b.toggle)
	b.progress.Hide()
	b.intro = kit.Card(
		kit.NewText(lang.L("Which is faster here: the processor or the graphics card?")).Bold(),
		kit.NewText(lang.L("The same filters run on your picture on every device. You see their results side by side, how long each took, and whether every pixel agrees.")).Coloured(kit.ColourMuted))

	b.chain = kit.NewSelect(nil, func(int) { b.showOutcome() })
	b.resultBar = kit.Between(nil, b.chain, container.NewHBox(
		kit.NewButton("JSON", theme.DownloadIcon(), func() { b.export("json", (*benchmark.Report).WriteJSON) }),
		kit.NewButton("CSV", theme.DownloadIcon(), func() { b.export("csv", (*benchmark.Report).WriteCSV) })))
	b.resultBar.Hide()

	setup := kit.Between(nil, kit.Between(nil, b.what, kit.WithWidth(78+2*theme.InnerPadding(), b.size)), b.run)
	b.page = kit.Page(1180, kit.SideBySide(330, kit.Between(nil, kit.NewHeading(lang.L("Benchmark")), nil), setup), b.progress.Container, b.intro, b.resultBar, b.result)
	return b
}

func (b *screen) enter() {
	if b.chosen {
		return
	}
	b.what.Selected = b.what.Options[measureEdit]
	if len(b.host.Edit().Chain().Active()) == 0 {
		b.what.Selected = b.what.Options[measureStandard]
	}
	b.what.Refresh()
}

func (b *screen) toggle() {
	w := b.host.Window()
	if b.cancel != nil {
		b.cancel()
		return
	}
	picture := b.host.Picture()
	if picture == nil {
		return
	}
	_, original := host.Edited(b.host)
	job := measure.Job{Picture: original, Metadata: picture.Metadata(), Megapixels: b.megapixels[b.size.SelectedIndex()]}
	if b.what.SelectedIndex() == measureEdit {
		if job.Chain = b.host.Edit().Chain().Filters(); len(job.Chain) == 0 {
			w.Tell(lang.L("There is no edit to measure"), lang.L("Add a filter or a look first, or choose the standard set."))
			return
		}
	}
	job.Progress = w.Throttled(b.showProgress)
	job.Measured = func(outcome *measure.Outcome) { w.Post(func() { b.add(outcome) }) }
	ctx, cancel := context.WithCancel(w.Context())
	b.outcomes, b.chain.Options, b.chain.Selected, b.result.Objects = nil, nil, "", nil
	b.setRunning(cancel)
	w.Background(func() func() {
		defer cancel()
		err := job.Run(ctx)
		return func() {
			b.setRunning(nil)
			if err != nil {
				w.Fail(lang.L("The benchmark stopped"), err)
			}
		}
	})
}

func (b *screen) showProgress(done float64, contender string) {
	doing := lang.L("Getting ready…")
	if contender != "" {
		doing = fmt.Sprintf(lang.L("Measuring: %s"), contender)
	}
	b.progress.Set(done, doing)
}

func (b *screen) setRunning(cancel context.CancelFunc) {
	b.cancel = cancel
	b.run.ShowRunning(lang.L("Run"), cancel != nil)
	kit.SetEnabled(b.what, cancel == nil)
	kit.SetEnabled(b.size, cancel == nil)
	kit.SetVisible(b.progress.Container, cancel != nil)
	b.showOutcome()
}

func (b *screen) add(outcome *measure.Outcome) {
	b.outcomes = append(b.outcomes, outcome)
	b.chain.Options = append(b.chain.Options, kit.DescribeChain(outcome.Chain))
	if len(b.outcomes) == 1 {
		b.chain.SetSelectedIndex(0)
	}
}

func (b *screen) showOutcome() {
	i := b.chain.SelectedIndex()
	kit.SetVisible(b.intro, i < 0)
	kit.SetVisible(b.resultBar, i >= 0)
	if i >= 0 {
		b.result.Objects = outcomeSections(b.outcomes[i])
	}
	b.page.Relayout()
}

func (b *screen) export(extension string, write func(*benchmark.Report, io.Writer) error) {
	report := measure.Combine(b.outcomes)
	b.host.Files().Save(lang.L("Export the results"), "benchmark."+extension, func(_ context.Context, w io.Writer) error { return write(report, w) })
}
