package batch

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/batch"
	"github.com/pixcl/pixcl/imageio"
)

// maxListed keeps the screen quick when a whole folder fails, or has notices.
const maxListed = 100

// log gathers what a batch has to say. It belongs to the batch until that has ended.
type log struct {
	sofar    batch.Summary
	failures []string
	// notices has each once, since a camera gives all its photos the same ones.
	notices []string
	files   map[string][]string
}

func (l *log) add(r batch.Result) {
	l.sofar.Add(r.Status)
	for _, notice := range r.Notices {
		if l.files[notice] == nil {
			l.notices = append(l.notices, notice)
		}
		l.files[notice] = append(l.files[notice], filepath.Base(r.Input))
	}
	switch {
	case errors.Is(r.Err, imageio.ErrDoesNotFit): // whose own advice is for the command line
		l.failures = append(l.failures, fmt.Sprintf(lang.L("%s does not fit the file size. Choose a smaller size or another format."), r.Input))
	case r.Err != nil:
		l.failures = append(l.failures, kit.Plain(r.Err))
	}
}

func (l *log) remarks() (remarks []fyne.CanvasObject) {
	for _, failure := range l.failures[:min(len(l.failures), maxListed)] {
		remarks = append(remarks, kit.NewCaption(failure).Coloured(theme.ColorNameError))
	}
	for _, notice := range l.notices[:min(len(l.notices), maxListed)] {
		remarks = append(remarks, kit.Column(0, kit.NewText(kit.Sentence(notice)), kit.NewCaption(describeFiles(l.files[notice]))))
	}
	if max(len(l.failures), len(l.notices)) > maxListed {
		remarks = append(remarks, kit.NewCaption(lang.L("There are more than are listed here.")))
	}
	return remarks
}

func describeFiles(names []string) string {
	const maxNamed = 20
	if len(names) > maxNamed {
		return fmt.Sprintf(lang.L("%s and %d more"), strings.Join(names[:maxNamed], ", "), len(names)-maxNamed)
	}
	return strings.Join(names, ", ")
}

func describeOutcome(summary batch.Summary, total int) string {
	counts := []string{fmt.Sprintf(lang.L("%d saved"), summary.Done)}
	if summary.Skipped > 0 {
		counts = append(counts, fmt.Sprintf(lang.L("%d already there"), summary.Skipped))
	}
	if summary.Failed > 0 {
		counts = append(counts, fmt.Sprintf(lang.L("%d failed"), summary.Failed))
	}
	if left := total - summary.Total(); left > 0 {
		return fmt.Sprintf(lang.L("Stopped with %d to go: %s"), left, strings.Join(counts, ", "))
	}
	return fmt.Sprintf(lang.L("Finished: %s"), strings.Join(counts, ", "))
}
