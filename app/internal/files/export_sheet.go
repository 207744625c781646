package files

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/export"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/imageio"
)

// exportSheet has the choices for an export, and the size of the file that they give.
type exportSheet struct {
	files *Files
	sheet *kit.Sheet
	form  *kit.OutputForm
	// actions are the buttons that make the file.
	actions []*kit.Button

	bytes, pixels, remarks *kit.Text
	stopMeasuring          context.CancelFunc
}

// OfferExport opens the sheet, if there is a picture.
func (f *Files) OfferExport() {
	if f.session.Source == nil || f.session.Opening() {
		return
	}
	if f.session.Problem != nil {
		f.window.Fail(lang.L("The picture cannot be exported"), f.session.Problem)
		return
	}
	e := &exportSheet{files: f, bytes: kit.NewText("").Bold().Unbroken(), pixels: kit.NewText("").Clipped(), remarks: kit.NewCaption(""), stopMeasuring: func() {}}
	e.form = kit.NewOutputForm(f, e.measure)
	e.sheet = f.window.NewSheet(lang.L("Export"), kit.Labelled(lang.L("Format"), e.formatChoice()), e.form.Container,
		kit.Card(kit.Between(nil, e.pixels, e.bytes), e.remarks)).OfferWayOut(lang.L("Cancel"), nil)
	if f.Sender != nil {
		e.actions = append(e.actions, kit.NewButton(lang.L("Share…"), nil, e.beginning(f.share)))
	}
	e.actions = append(e.actions, kit.PrimaryButton(lang.L("Export…"), nil, e.beginning(f.saveAs)))
	for _, action := range e.actions {
		e.sheet.Buttons.Add(action)
	}
	// Measuring takes the memory of an export, so the preview rests for it too.
	f.session.SetExporting(true)
	e.sheet.Closed = func() {
		e.stopMeasuring()
		f.session.SetExporting(f.exporting)
	}
	f.PictureSheet = e.sheet
	e.sheet.Open()
	e.showFormat()
}

func (e *exportSheet) beginning(save func(saving)) func() {
	return func() {
		file := e.files.beginExport()
		e.sheet.Close()
		save(file)
	}
}

// formatChoice has the program's exporters first, since they are what it is for.
func (e *exportSheet) formatChoice() *kit.Select {
	f, settings := e.files, &e.files.session.Settings
	var titles []string
	for _, exporter := range f.Exporters {
		titles = append(titles, exporter.Title)
	}
	formats, labels := kit.Formats()
	choice := kit.NewSelect(slices.Concat(titles, labels), nil)
	chosen := f.exporter()
	if chosen < 0 {
		chosen = len(titles) + max(slices.Index(formats, settings.Format), 0)
	}
	for i, label := range labels { // Fyne tells options apart by their words
		if slices.Contains(titles, label) {
			choice.Options[len(titles)+i] = fmt.Sprintf(lang.L("%s (plain)"), label)
		}
	}
	choice.Selected = choice.Options[chosen]
	choice.OnChanged = func(string) {
		if i := choice.SelectedIndex(); i < len(titles) {
			settings.Exporter = titles[i]
		} else {
			settings.Exporter, settings.Format = "", formats[i-len(titles)]
		}
		f.session.ExportChanged()
		e.showFormat()
	}
	return choice
}

func (e *exportSheet) showFormat() {
	if e.files.exporter() >= 0 {
		e.form.ShowForPixels()
	} else {
		e.form.ShowFor(e.files.session.Settings.Format)
	}
	e.measure()
}

// measure makes the whole file, since no estimate is as good.
func (e *exportSheet) measure() {
	f := e.files
	e.stopMeasuring()
	if !e.form.Valid() {
		e.show("", nil, nil)
		return
	}
	ctx, stop := context.WithCancel(f.window.Context())
	e.stopMeasuring = stop
	e.show(lang.L("Measuring…"), nil, nil)
	job, noRoom := f.exportJob(), f.noRoomForDepth()
	unlessStale := func(show func()) func() {
		return func() {
			if ctx.Err() == nil {
				show()
			}
		}
	}
	f.window.Background(func() func() {
		size, _ := job.Source.ResultSize(ctx, job.Chain) // measuring reports any error
		f.window.Post(unlessStale(func() { e.pixels.Set(withBits(kit.DescribeSize(size), job)) }))
		f.encoding.Lock()
		defer f.encoding.Unlock()
		bytes, notices, err := job.Measure(ctx)
		if err != nil {
			return unlessStale(func() { e.show("", nil, explainMisfit(err, job)) })
		}
		notices = slices.Concat(noRoom, shallowSteps(job), notices)
		return unlessStale(func() { e.show(kit.DescribeBytes(bytes), notices, nil) })
	})
}

func (e *exportSheet) show(bytes string, notices []string, err error) {
	if e.remarks.Coloured(kit.ColourMuted); err != nil {
		e.remarks.Coloured(theme.ColorNameError)
		notices = []string{kit.Plain(err)}
	}
	for i, notice := range notices {
		notices[i] = kit.Sentence(notice)
	}
	e.bytes.Set(bytes)
	e.remarks.Set(strings.Join(notices, " "))
	kit.SetVisible(e.remarks, notices != nil)
	for _, action := range e.actions {
		kit.SetEnabled(action, e.form.Valid() && err == nil)
	}
	e.sheet.Body.Relayout()
	e.sheet.Refresh()
}

// explainMisfit replaces advice that is for the command line.
func explainMisfit(err error, job export.Job) error {
	if errors.Is(err, imageio.ErrDoesNotFit) {
		return fmt.Errorf(lang.L("It does not fit in %s. Choose a smaller size or another format."), kit.DescribeBytes(job.Encoding.MaxBytes))
	}
	return err
}
