package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/pixcl/pixcl/batch"
	"github.com/pixcl/pixcl/internal/base/display"
)

// fileLine is a line of pixcl apply --json.
type fileLine struct {
	Input   string       `json:"input"`
	Output  string       `json:"output"`
	Status  batch.Status `json:"status"`
	Width   int          `json:"width,omitempty"`
	Height  int          `json:"height,omitempty"`
	Frames  int          `json:"frames,omitempty"`
	Device  string       `json:"device_name,omitempty"`
	Total   float64      `json:"total_ms,omitempty"`
	Notices []string     `json:"notices,omitempty"`
	Error   string       `json:"error,omitempty"`
}

// resultLog tells the user what became of each file.
type resultLog struct {
	cmd     *cobra.Command
	work    work
	bar     *progressBar
	lines   *json.Encoder // nil without --json
	start   time.Time
	summary batch.Summary
	// told has the notices that are of the chain, and so the same for every file.
	told map[string]bool
	// err is a lone file's failure, or the failure to print a line.
	err error
}

func newResultLog(cmd *cobra.Command, w work, bar *progressBar, asJSON bool) *resultLog {
	l := &resultLog{cmd: cmd, work: w, bar: bar, start: time.Now(), told: map[string]bool{}}
	if asJSON {
		l.lines = json.NewEncoder(cmd.OutOrStdout())
		l.lines.SetEscapeHTML(false)
	}
	l.showProgress()
	return l
}

func (l *resultLog) add(r batch.Result) {
	l.summary.Add(r.Status)
	line := fileLine{
		Input: r.Input, Output: r.Output, Status: r.Status, Width: r.Size.X, Height: r.Size.Y, Frames: r.Frames,
		Device: r.Device, Total: float64(r.Took.Microseconds()) / 1000, Notices: noticesOf(r.Converted),
	}
	about := r.Input
	if l.work.joins {
		about = r.Output
	}
	for i, notice := range line.Notices {
		switch line.Notices[i] = withDepthHint(l.cmd, notice); {
		case !strings.HasSuffix(notice, shallowNotice):
			warn(l.cmd, "%s: %s", display.Path(about), line.Notices[i])
		case !l.told[notice]:
			l.told[notice] = true
			warn(l.cmd, "%s", notice)
		}
	}
	if r.Err != nil {
		line.Error = withHint(r.Err).Error()
		if l.work.isBatch {
			warn(l.cmd, "%s", line.Error)
		} else {
			l.err = r.Err
		}
	}
	if l.lines != nil {
		l.err = cmp.Or(l.err, l.lines.Encode(line))
	}
	l.showProgress()
}

func (l *resultLog) showProgress() {
	ended, all := l.summary.Total(), len(l.work.jobs)
	text := fmt.Sprintf("%d of %d", ended, all)
	// Skipped files take no time, and would make the rest look quick.
	if worked := ended - l.summary.Skipped; worked > 0 {
		left := time.Since(l.start) / time.Duration(worked) * time.Duration(all-ended)
		text += fmt.Sprintf(", %v left", left.Round(time.Second))
	}
	l.bar.set(float64(ended)/float64(max(all, 1)), text)
}

// finish sums up a batch, and returns the error that the command ends with.
func (l *resultLog) finish() error {
	s, all := l.summary, len(l.work.jobs)
	l.bar.remove()
	switch {
	case !l.work.isBatch:
	case s.Total() < all && l.work.inPlace:
		warn(l.cmd, "%d of %d files are left as they were", all-s.Total(), all)
	case s.Total() < all:
		warn(l.cmd, "%d of %d files are left; the same command with --skip-existing does them", all-s.Total(), all)
	case s.Failed > 0:
		return fmt.Errorf("%d of %d files failed", s.Failed, all)
	case l.bar != nil:
		warn(l.cmd, "%d written and %d skipped in %v", s.Done, s.Skipped, time.Since(l.start).Round(10*time.Millisecond))
	}
	return l.err
}
