package files

import (
	"context"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/pixcl/pixcl/app/internal/export"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/imageio"
)

// writableFormats leaves out those whose library this machine lacks, for which it loads them.
func writableFormats() (formats []imageio.Format, labels []string) {
	for _, format := range imageio.Formats() {
		if (imageio.EncodeOptions{Format: format}).Validate() == nil {
			formats, labels = append(formats, format), append(labels, formatLabel(format))
		}
	}
	return formats, labels
}

func formatLabel(format imageio.Format) string {
	return strings.Replace(strings.ToUpper(string(format)), "WEBP", "WebP", 1)
}

// encodingForm edits the quality and the metadata that exports and batches share.
type encodingForm struct {
	files      *Files
	qualityRow *fyne.Container
	quality    *widget.Slider
	keep       *kit.Check
	keepRow    *fyne.Container
}

func (f *Files) newEncodingForm() *encodingForm {
	form := &encodingForm{files: f, quality: widget.NewSlider(1, 100)}
	number := kit.NewText("").Centred()
	form.quality.OnChanged = func(v float64) {
		f.session.Settings.Quality = int(v)
		number.Set(fmt.Sprint(v))
		f.session.Save()
	}
	form.qualityRow = kit.Labelled("Quality", kit.Between(nil, form.quality, kit.WithWidth(32, number)))
	form.keep = kit.NewCheck("Keep metadata", func(keep bool) {
		f.session.Settings.Strip = !keep
		f.session.Save()
	})
	kept := "The camera, the date and where the photo was taken."
	if f.session.Phone {
		kept = "The camera and the date, and the place unless the phone has hidden it from the app."
	}
	form.keepRow = kit.Column(0, form.keep, kit.NewCaption(kept+" The colour profile is always kept."))
	return form
}

// show shows the settings as they apply to a format, which may be empty for any.
func (form *encodingForm) show(format imageio.Format) {
	form.quality.SetValue(float64(form.files.session.Settings.Quality))
	form.keep.SetChecked(!form.files.session.Settings.Strip)
	kit.SetVisible(form.qualityRow, format == "" || export.TakesQuality(format))
}

func (f *Files) OfferExport() {
	if f.session.Source == nil || f.session.Opening() {
		return
	}
	if f.session.Problem != nil {
		f.window.Fail("The picture cannot be exported", f.session.Problem)
		return
	}
	formats, labels := writableFormats()
	form, format := f.newEncodingForm(), kit.NewSelect(labels, nil)
	size, source, chain := kit.NewText("").Clipped(), f.session.Source, f.session.Doc.Chain().Filters()
	f.window.Background(func() func() {
		result, _ := source.ResultSize(context.Background(), chain) // the export reports any error
		return func() { size.Set(kit.DescribeSize(result)) }
	})
	sh := f.window.NewSheet("Export", kit.Labelled("Size", size), kit.Labelled("Format", format), form.qualityRow, form.keepRow).
		Offer("Cancel", widget.MediumImportance, nil)
	if f.Sender != nil {
		sh.Offer("Share…", widget.MediumImportance, f.shareExport)
	}
	sh.Offer("Export…", widget.HighImportance, f.export)
	format.OnChanged = func(string) {
		f.session.Settings.Format = formats[format.SelectedIndex()]
		f.session.Save()
		form.show(f.session.Settings.Format)
		sh.Refresh()
	}
	format.SetSelectedIndex(max(slices.Index(formats, f.session.Settings.Format), 0))
	f.PictureSheet = sh
	sh.Open()
}

func (f *Files) export() { f.saveAs(f.beginExport()) }

// beginExport fixes what is exported. Until that has ended, no other picture opens.
func (f *Files) beginExport() saving {
	f.session.SetExporting(true)
	job := export.Job{Source: f.session.Source, Chain: f.session.Doc.Chain().Filters(), Encoding: f.session.Settings.Encoding(), Device: f.session.PictureDevice()}
	name := strings.TrimSuffix(f.session.PictureName(), path.Ext(f.session.PictureName())) + "-edited" + job.Encoding.Format.Extensions()[0]
	return saving{
		title: "Export", name: name,
		write: func(ctx context.Context, w io.Writer, path string, report kit.ProgressFunc) ([]string, error) {
			job := job.For(path)
			job.Progress = func(done float64) {
				doing := "Applying the filters"
				if done == 1 {
					doing = "Compressing"
				}
				report(0.95*done, doing)
			}
			return job.Encode(ctx, w)
		},
		complete: job.Complete,
		losses:   func(path string) []string { return slices.Concat(f.session.Notices, job.For(path).Losses()) },
		ended: func(name string, notices []string) {
			f.announce("Exported", name, notices)
			f.endExport()
		},
	}
}

func (f *Files) endExport() {
	waiting := f.afterExport
	f.afterExport = nil
	f.session.SetExporting(false)
	for _, open := range waiting {
		open()
	}
}
