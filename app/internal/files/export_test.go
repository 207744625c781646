package files

import (
	"fyne.io/fyne/v2"
)

// ExportTo skips the questions.
func (f *Files) ExportTo(path string) { f.writePath(f.beginExport(), path) }

// AfterPicking is what Fyne's picker calls.
func (f *Files) AfterPicking(picked func(fyne.URIReadCloser)) func(fyne.URIReadCloser, error) {
	return f.afterPicking(picked)
}
