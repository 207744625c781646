package app

import (
	"context"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/pixcl/pixcl/app/internal/export"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

func writableFormats() (formats []imageio.Format, labels []string) {
	for _, format := range imageio.Formats() {
		if format.Writable() {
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
	shell      *shell
	qualityRow *fyne.Container
	quality    *widget.Slider
	keep       *widget.Check
	keepRow    *fyne.Container
}

func (s *shell) newEncodingForm() *encodingForm {
	f := &encodingForm{shell: s, quality: widget.NewSlider(1, 100)}
	figure := newText("").centred()
	f.quality.OnChanged = func(v float64) {
		s.settings.Quality = int(v)
		figure.set(fmt.Sprint(v))
		s.save()
	}
	f.qualityRow = labelled("Quality", between(nil, f.quality, withWidth(32, figure)))
	f.keep = widget.NewCheck("Keep metadata", func(keep bool) {
		s.settings.Strip = !keep
		s.save()
	})
	f.keepRow = newColumn(0, f.keep, newCaption("The camera, the date and where the photo was taken. The colour profile is always kept."))
	return f
}

// show shows the settings as they apply to a format, which may be empty for any.
func (f *encodingForm) show(format imageio.Format) {
	f.quality.SetValue(float64(f.shell.settings.Quality))
	f.keep.SetChecked(!f.shell.settings.Strip)
	setVisible(f.qualityRow, format == "" || format == imageio.JPEG || format == imageio.WebP)
}

func (s *shell) offerExport() {
	if s.source == nil {
		return
	}
	frame := s.editor.viewer.after.frame
	if frame.Err != nil {
		s.fail("The picture cannot be exported", frame.Err)
		return
	}
	s.editor.finishCrop()
	formats, labels := writableFormats()
	form, format := s.newEncodingForm(), widget.NewSelect(labels, nil)
	size, source, chain := newText("").clipped(), s.source.Size(), pipeline.New(s.doc.Chain().Filters()...)
	s.background(func() func() {
		result, _ := chain.Size(source) // the export reports any error
		return func() { size.set(describeSize(result)) }
	})
	sh := s.newSheet("Export", labelled("Size", size), labelled("Format", format), form.qualityRow, form.keepRow).
		offer("Cancel", widget.MediumImportance, nil).
		offer("Export…", widget.HighImportance, s.export)
	format.OnChanged = func(string) {
		s.settings.Format = formats[format.SelectedIndex()]
		s.save()
		form.show(s.settings.Format)
		sh.Refresh()
	}
	format.SetSelectedIndex(max(slices.Index(formats, s.settings.Format), 0))
	sh.open()
}

// export makes the file first, and only then asks where it goes.
func (s *shell) export() {
	ctx, cancel := context.WithCancel(s.ctx)
	waiting, bar := s.wait("Exporting", cancel)
	s.editor.rest()
	job := export.Job{
		Source: s.source, Chain: s.doc.Chain().Filters(), Encoding: s.settings.Encoding(),
		Device: s.pictureDevice(), Frugal: s.shortOfMemory(),
	}
	job.Progress = func(done float64) {
		doing := "Applying the filters"
		if done == 1 {
			doing = "Compressing"
		}
		s.post(func() { bar.set(0.7*done, doing) })
	}
	name := strings.TrimSuffix(s.pictureName(), path.Ext(s.pictureName())) + "-edited" + job.Encoding.Format.Extensions()[0]
	s.background(func() func() {
		defer cancel()
		scratch, discard, err := s.store.Scratch()
		file := &exported{job: job, scratch: scratch}
		if err == nil {
			if err = file.encode(ctx); err != nil {
				discard()
			}
		}
		return func() {
			waiting.close()
			s.editor.render()
			if err != nil {
				s.fail("The picture was not exported", err)
				return
			}
			s.saveAs(saving{
				title: "Export", name: name,
				content: func(target fyne.URI) (io.Reader, error) { return file.contentFor(s.ctx, target) },
				ended: func(target fyne.URI) {
					go discard()
					if target != nil && len(file.notices) > 0 {
						s.tell("Exported "+target.Name(), file.notices...)
					} else if target != nil {
						s.toast.show("Exported " + target.Name())
					}
				},
			})
		}
	})
}

// exported is a finished file in the app's own directory.
type exported struct {
	job     export.Job
	scratch *os.File
	size    int64
	notices []string
}

func (e *exported) encode(ctx context.Context) (err error) {
	w := io.NewOffsetWriter(e.scratch, 0)
	if e.notices, err = e.job.Encode(ctx, w); err == nil {
		e.size, err = w.Seek(0, io.SeekCurrent)
	}
	return err
}

// contentFor encodes again if the user typed the extension of another format.
func (e *exported) contentFor(ctx context.Context, target fyne.URI) (io.Reader, error) {
	_, named := localPath(target)
	if format, err := imageio.ParseFormat(target.Extension()); named && err == nil && format != e.job.Encoding.Format {
		e.job.Encoding.Format, e.size = format, 0
	}
	if e.size == 0 {
		if err := e.encode(ctx); err != nil {
			return nil, err
		}
	}
	return io.NewSectionReader(e.scratch, 0, e.size), nil
}
