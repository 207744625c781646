//go:build unix

package main

import (
	"context"
	"fmt"
	"image"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/internal/engine/pixels"
	"github.com/pixcl/pixcl/pipeline"
)

// contender is one way to do one job.
type contender struct {
	who, form string
	// run does the job and returns the time that counts.
	run func() (time.Duration, error)
	// result returns the pixels of the latest run.
	result func() ([]byte, error)
	// apart is how far a rival's pixels are from pixcl's.
	apart float64

	samples []time.Duration
	spent   time.Duration
}

// slowRun is so long that imaging, which keeps nothing between runs, may count its first.
const slowRun = time.Second

func (c *contender) warmUp() error {
	err := c.takeTurn()
	if c.who != imagingName || c.spent < slowRun {
		c.samples, c.spent = nil, 0
	}
	return err
}

func (c *contender) takeTurn() error {
	took, err := c.run()
	if err != nil {
		return fmt.Errorf("%s, %s: %w", c.who, c.form, err)
	}
	c.samples, c.spent = append(c.samples, took), c.spent+took
	return nil
}

// median is in milliseconds.
func (c *contender) median() float64 {
	sorted := slices.Sorted(slices.Values(c.samples))
	return float64(sorted[(len(sorted)-1)/2]+sorted[len(sorted)/2]) / 2e6
}

func timingsOf(contenders []*contender) (timings []timing) {
	for _, c := range contenders {
		timings = append(timings, timing{c.who, c.form, c.median(), len(c.samples), c.apart})
	}
	return timings
}

// takeTurns times warm contenders round by round, so that a busy moment slows
// them all alike.
func (s *session) takeTurns(contenders []*contender) error {
	runtime.GC()
	for round := range s.rounds {
		for i := range contenders {
			// Nobody always follows the same rival.
			c := contenders[i]
			if round%2 == 1 {
				c = contenders[len(contenders)-1-i]
			}
			if len(c.samples) > 0 && c.spent >= s.budget {
				continue
			}
			if err := c.takeTurn(); err != nil {
				return err
			}
		}
	}
	return nil
}

// parseChain reads filters with spaces between.
func parseChain(text string) (*pipeline.Pipeline, error) {
	var chain []filters.Filter
	for word := range strings.FieldsSeq(text) {
		f, err := filters.Parse(word)
		if err != nil {
			return nil, err
		}
		chain = append(chain, f)
	}
	return pipeline.New(chain...), nil
}

// job is a pipeline with all that it needs to run. Its pictures have its depth.
type job struct {
	pipeline *pipeline.Pipeline
	device   pipeline.Device
	src, dst *image.NRGBA
}

func (j job) run(ctx context.Context, more pipeline.Option) (err error) {
	if j.pipeline.Depth() == 16 {
		_, err = j.pipeline.Run64(ctx, (*image.NRGBA64)(j.src), pipeline.On(j.device), pipeline.Into64((*image.NRGBA64)(j.dst)), more)
	} else {
		_, err = j.pipeline.Run(ctx, j.src, pipeline.On(j.device), pipeline.Into(j.dst), more)
	}
	return err
}

// contender times from Go's memory to Go's memory, or else the kernels alone.
func (j job) contender(ctx context.Context, form string, kernelsOnly bool) *contender {
	return &contender{
		who: ourName, form: form,
		result: func() ([]byte, error) { return j.dst.Pix, nil },
		run: func() (time.Duration, error) {
			if kernelsOnly {
				var report pipeline.Report
				err := j.run(ctx, pipeline.RecordPhases(&report))
				return report.Kernel, err
			}
			start := time.Now()
			err := j.run(ctx, nil)
			return time.Since(start), err
		},
	}
}

// parallelCopy is the floor for a filter that reads and writes every pixel.
func parallelCopy(picture *image.NRGBA) *contender {
	src, dst := picture.Pix, pixels.New(picture.Rect).Pix
	return &contender{
		who: copyName, form: "on all cores",
		result: func() ([]byte, error) { return dst, nil },
		run: func() (time.Duration, error) {
			start, workers := time.Now(), runtime.GOMAXPROCS(0)
			var group sync.WaitGroup
			for i := range workers {
				from, to := len(src)/workers*i, len(src)/workers*(i+1)
				if i == workers-1 {
					to = len(src)
				}
				group.Go(func() { copy(dst[from:to], src[from:to]) })
			}
			group.Wait()
			return time.Since(start), nil
		},
	}
}
