package batch

import (
	"context"
	"fmt"
	"path/filepath"

	"fyne.io/fyne/v2/lang"

	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/batch"
)

// phoneMemory leaves room for the picture that is open in the editor.
const phoneMemory = 256 << 20

func (s *screen) toggle() {
	if s.cancel != nil {
		s.cancel()
		return
	}
	w, output, format := s.host.Window(), s.output, s.format
	inputs := make([]batch.Input, len(s.items))
	for i, it := range s.items {
		inputs[i] = s.pattern.rename(it.Input, i, len(inputs))
	}
	said, progress := &log{files: map[string][]string{}}, w.Throttled(s.progress.Set)
	options := s.options(func(r batch.Result) {
		said.add(r)
		done := said.sofar.Total()
		progress(float64(done)/float64(len(inputs)), fmt.Sprintf(lang.L("%d of %d · %s"), done, len(inputs), filepath.Base(r.Input)))
	})
	_ = s.host.Storage().SetValue(patternKey, string(s.pattern)) // it only saves typing
	ctx, cancel := context.WithCancel(w.Context())
	s.cancel, s.remarks.Objects = cancel, nil
	s.outcome.Set(lang.L("Working…"))
	s.progress.Set(0, "")
	s.report.Show()
	s.showState()
	s.settings.Scroll.ScrollToTop()
	w.Background(func() func() {
		defer cancel()
		var err error
		kit.Guard(func() { err = run(ctx, inputs, output, format, options) })
		return func() {
			s.cancel, s.remarks.Objects = nil, said.remarks()
			s.outcome.Set(describeOutcome(said.sofar, len(inputs)))
			kit.SetVisible(s.report, said.sofar.Total() > 0)
			s.update()
			if err != nil {
				w.Fail(lang.L("The batch cannot start"), err)
			}
		}
	})
}

func (s *screen) options(report func(batch.Result)) batch.Options {
	now := workOf(s.host)
	options := batch.Options{PipelineFor: now.pipelineFor, Decode: now.decoding, Encode: s.form.Encoding(), SkipExisting: s.skip.Checked, Report: report}
	options.Device, _ = s.host.Device()
	if s.host.Window().Phone {
		options.Budget = batch.NewBudget(phoneMemory)
	}
	return options
}
