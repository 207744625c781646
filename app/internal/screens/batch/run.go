package batch

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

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
	w, output, format, skip := s.host.Window(), s.output, s.format, s.skip.Checked
	inputs := make([]batch.Input, len(s.items))
	for i, it := range s.items {
		inputs[i] = s.pattern.rename(it.Input, format, i, len(inputs))
	}
	w.Await(lang.L("Batch"), func(ctx context.Context, _ kit.ProgressFunc) func() {
		p, err := newPlan(inputs, output, format)
		err = cmp.Or(ctx.Err(), err)
		return func() {
			switch {
			case err != nil:
				w.Fail(lang.L("The batch cannot start"), err)
			case skip || p.replaceable == nil:
				s.run(p)
			default:
				w.Message(lang.L("Replace these files?"), fmt.Sprintf(lang.L("The folder already has %s. What is there would be lost."), describeFiles(p.replaceable))).
					Offer(lang.L("Replace"), widget.DangerImportance, func() { s.run(p) }).OfferWayOut(lang.L("Cancel"), nil).Open()
			}
		}
	})
}

func (s *screen) run(p plan) {
	w, total := s.host.Window(), len(p.jobs)
	said, progress := &log{files: map[string][]string{}}, w.Throttled(s.progress.Set)
	now := workOf(s.host, s.form.Encoding())
	options := s.options(func(r batch.Result) {
		said.add(r)
		done := said.sofar.Total()
		progress(float64(done)/float64(total), fmt.Sprintf(lang.L("%d of %d · %s"), done, total, filepath.Base(r.Input)))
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
		kit.Guard(func() { now.run(ctx, p, options) })
		return func() {
			s.cancel, s.remarks.Objects = nil, said.remarks()
			s.outcome.Set(describeOutcome(said.sofar, total))
			kit.SetVisible(s.report, said.sofar.Total() > 0)
			s.update()
		}
	})
}

func (s *screen) options(report func(batch.Result)) batch.Options {
	options := batch.Options{Encode: s.form.Encoding(), SkipExisting: s.skip.Checked, Report: report}
	options.Device, _ = s.host.Device()
	if s.host.Window().Phone {
		options.Budget = batch.NewBudget(phoneMemory)
	}
	return options
}
