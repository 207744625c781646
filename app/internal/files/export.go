package files

import (
	"context"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"fyne.io/fyne/v2/lang"

	"github.com/pixcl/pixcl/app/internal/export"
	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/kit"
)

// exporter returns the place of the chosen one among Exporters, or -1.
func (f *Files) exporter() int {
	return slices.IndexFunc(f.Exporters, func(e host.Exporter) bool { return e.Title == f.session.Settings.Exporter })
}

// exportJob is the open picture with its edit, as the settings would have it written.
func (f *Files) exportJob() export.Job {
	s := f.session
	job := export.Job{Source: s.Source, Chain: export.Within(f.LongSide(), s.Doc.Chain().Filters()), Encoding: f.Encoding(), Device: s.PictureDevice()}
	if s.TooLargeForDepth() {
		job.Encoding.Depth = 0
	}
	if i := f.exporter(); i >= 0 {
		job.Exporter, job.ExporterExtension = f.Exporters[i].Write, f.Exporters[i].Extension
	}
	return job
}

// beginExport fixes what is exported. Until that has ended, no other picture opens.
func (f *Files) beginExport() saving {
	f.exporting = true
	f.session.SetExporting(true)
	job, photo := f.exportJob(), f.session.PictureName()
	return saving{
		title: lang.L("Export"), name: strings.TrimSuffix(photo, path.Ext(photo)) + "-edited" + job.Extension(),
		write: func(ctx context.Context, w io.Writer, path string, report kit.ProgressFunc) ([]string, error) {
			f.encoding.Lock()
			defer f.encoding.Unlock()
			job := job.For(path)
			job.Progress = func(done float64) {
				doing := lang.L("Applying the edit")
				if done == 1 {
					doing = lang.L("Compressing")
				}
				report(0.95*done, doing)
			}
			notices, err := job.Encode(ctx, w)
			return notices, explainMisfit(err, job)
		},
		complete: job.Complete,
		losses:   func(path string) []string { return slices.Concat(f.session.Notices, f.losses(job.For(path))) },
		ended: func(name string, notices []string) {
			f.announce(lang.L("Exported %s"), name, notices)
			f.endExport()
		},
	}
}

// losses tell what the settings would cost a file that the job replaced.
func (f *Files) losses(job export.Job) (losses []string) {
	losses = f.depthLosses(job)
	if side := f.LongSide(); side > 0 {
		losses = append(losses, fmt.Sprintf(lang.L("No side is longer than %d pixels."), side))
	}
	if job.Lossy() {
		losses = append(losses, lang.L("Some detail is lost to compression."))
	}
	if job.Encoding.Profile != nil && job.Source.Metadata.Profile() != nil {
		losses = append(losses, lang.L("Colours that sRGB cannot show are lost."))
	}
	if job.Encoding.Strip {
		losses = append(losses, lang.L("The metadata is left out: the camera, the date and the place."))
	} else if job.Encoding.StripGPS {
		losses = append(losses, lang.L("The location is left out."))
	}
	return losses
}

func (f *Files) endExport() {
	f.exporting = false
	f.session.SetExporting(false)
	runAll(&f.postponed)
}
