package files

import (
	"fmt"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/batch"
	"github.com/pixcl/pixcl/internal/base/display"
)

// maxListed keeps the screen quick when a whole folder fails, or has notices.
const maxListed = 100

// batchLog shows how a batch goes. It belongs to the batch until that has ended.
type batchLog struct {
	screen   *batchScreen
	total    int
	progress kit.ProgressFunc

	sofar batch.Summary
	// notices has each once, since a camera gives all its photos the same ones.
	notices []string
	files   map[string][]string
}

func (l *batchLog) add(r batch.Result) {
	l.sofar.Add(r.Status)
	done := l.sofar.Total()
	l.progress(float64(done)/float64(l.total), fmt.Sprintf("%d of %d · %s", done, l.total, display.Path(r.Input)))
	for _, notice := range r.Notices {
		if l.files[notice] == nil {
			l.notices = append(l.notices, notice)
		}
		l.files[notice] = append(l.files[notice], display.Path(filepath.Base(r.Input)))
	}
	if r.Err == nil || l.sofar.Failed > maxListed+1 {
		return
	}
	words := kit.Plain(r.Err)
	if l.sofar.Failed > maxListed {
		words = "More failed than are listed here."
	}
	l.screen.files.window.Post(func() {
		l.screen.remarks.Add(kit.NewCaption(words).Coloured(theme.ColorNameError))
		l.screen.update()
	})
}

func (l *batchLog) showNotices() {
	for i, notice := range l.notices {
		if i == maxListed {
			l.screen.remarks.Add(kit.NewCaption("There are more notices than are listed here."))
			break
		}
		l.screen.remarks.Add(kit.Column(0, kit.NewText(kit.Sentence(notice)), kit.NewCaption(describeFiles(l.files[notice]))))
	}
}

func describeFiles(names []string) string {
	const maxNamed = 20
	if len(names) > maxNamed {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxNamed], ", "), len(names)-maxNamed)
	}
	return strings.Join(names, ", ")
}

func describeBatch(summary batch.Summary, total int) string {
	words := fmt.Sprintf("%d saved", summary.Done)
	if summary.Skipped > 0 {
		words += fmt.Sprintf(", %d already there", summary.Skipped)
	}
	if summary.Failed > 0 {
		words += fmt.Sprintf(", %d failed", summary.Failed)
	}
	if left := total - summary.Total(); left > 0 {
		return fmt.Sprintf("Stopped with %d to go: %s", left, words)
	}
	return "Finished: " + words
}
