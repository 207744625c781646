package files

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2/lang"

	"github.com/pixcl/pixcl/app/internal/export"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/filters"
)

// MaxDeepPixels is for package host.
func (f *Files) MaxDeepPixels() int64 { return f.session.Store.MaxDeepPixels }

// noRoomForDepth says why the picture has 8 bits where 16 are wanted, if that is so.
func (f *Files) noRoomForDepth() []string {
	if s := f.session; s.WantedDepth() == 16 && s.TooLargeForDepth() {
		return []string{fmt.Sprintf(lang.L("This device has room for %d MP at 16 bits, so the picture stays at 8."), f.MaxDeepPixels()/1e6)}
	}
	return nil
}

// TellIfShallow is for after a change that may have asked for 16 bits.
func (f *Files) TellIfShallow() {
	if why := f.noRoomForDepth(); why != nil && f.session.Doc.Deep() {
		f.window.Tell(lang.L("The edit runs at 8 bits"), why...)
	}
}

// shallowSteps names the filters that round a deep job to 8 bits, if any do.
func shallowSteps(job export.Job) []string {
	var titles []string
	for _, name := range job.Pipeline().Shallow() {
		if d, err := filters.Lookup(name); err == nil {
			name = kit.FilterTitle(d)
		}
		titles = append(titles, name)
	}
	if titles == nil {
		return nil
	}
	return []string{fmt.Sprintf(lang.L("These steps run at 8 bits: %s."), strings.Join(titles, ", "))}
}

// depthLosses tell what a deep original would lose if the job replaced it.
func (f *Files) depthLosses(job export.Job) []string {
	switch {
	case !f.session.PictureIsDeep():
		return nil
	case job.Bits() == 8:
		return []string{lang.L("The new file has 8 bits for each channel, and your original has more.")}
	}
	return shallowSteps(job)
}

// withBits adds the file's depth to a description, where there is a choice or the edit is deep.
func withBits(about string, job export.Job) string {
	switch bits := job.Bits(); {
	case about == "" || job.Source.Depth == 8 && (job.Exporter != nil || !export.TakesDepth(job.Encoding.Format)):
		return about
	case bits == 8:
		return fmt.Sprintf(lang.L("%s · 8 bits"), about)
	case bits < 16:
		return fmt.Sprintf(lang.L("%s · 10 or 12 bits"), about)
	}
	return fmt.Sprintf(lang.L("%s · 16 bits"), about)
}
