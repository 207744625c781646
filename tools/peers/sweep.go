//go:build unix

package main

import (
	"context"
	"fmt"
	"image"
	"strings"

	"github.com/pixcl/pixcl/internal/base/display"
	"github.com/pixcl/pixcl/internal/engine/pixels"
	"github.com/pixcl/pixcl/pipeline"
)

// point is one row of a sweep.
type point struct {
	label, chain string
	// src and device default to the session's.
	src    *image.NRGBA
	device pipeline.Device
	// pipeline, if set, stands in for chain.
	pipeline *pipeline.Pipeline

	// total and kernel are in milliseconds. Only OpenCL has a kernel time.
	total, kernel float64
}

func (p point) perPixel(milliseconds float64) float64 {
	return 1e6 * milliseconds / float64(p.src.Rect.Dx()*p.src.Rect.Dy())
}

// wanted reports whether -only lets a chain in, going by its first filter.
func (s *session) wanted(chain string) bool {
	if chain == mainChain {
		return chosen(s.only, "chain")
	}
	name, _, _ := strings.Cut(chain, ":")
	return chosen(s.only, name)
}

// timePoints fills in the times. The points take turns, and share one destination.
func (s *session) timePoints(ctx context.Context, points []point) error {
	jobs := make([]job, len(points))
	var largest int
	for i := range points {
		p := &points[i]
		if err := s.complete(p); err != nil {
			return err
		}
		size, err := p.pipeline.SizeOf(ctx, formatOf(p.pipeline).Image(p.src))
		if err != nil {
			return err
		}
		stride := formatOf(p.pipeline).Bytes() * size.X
		jobs[i] = job{p.pipeline, p.device, p.src, &image.NRGBA{Stride: stride, Rect: image.Rectangle{Max: size}}}
		largest = max(largest, stride*size.Y)
	}

	memory := pixels.New(image.Rect(0, 0, largest/4, 1)).Pix
	var contenders []*contender
	var times []*float64
	for i, j := range jobs {
		j.dst.Pix = memory[:j.dst.Stride*j.dst.Rect.Dy()]
		contenders, times = append(contenders, j.contender(ctx, points[i].chain, false)), append(times, &points[i].total)
		if s.device.OpenCL != nil {
			contenders, times = append(contenders, j.contender(ctx, points[i].chain, true)), append(times, &points[i].kernel)
		}
	}
	for _, c := range contenders {
		if err := c.warmUp(); err != nil {
			return err
		}
	}
	if err := s.takeTurns(contenders); err != nil {
		return err
	}
	for i, c := range contenders {
		*times[i] = c.median()
	}
	return nil
}

func (s *session) complete(p *point) (err error) {
	if p.device == nil {
		p.device = s.device
	}
	if p.pipeline == nil {
		if p.pipeline, err = parseChain(p.chain); err != nil {
			return err
		}
	}
	if p.src == nil {
		p.src = s.sourceFor(p.pipeline)
	}
	return nil
}

// series is points that differ in one thing. Each is compared, pixel for pixel,
// with the first, or with the one before it if stepwise.
type series struct {
	chain, varies string
	points        []point
	stepwise      bool
	// within, if set, is the most times as long that the last point should take.
	within float64
}

func (s *session) sweep(ctx context.Context, list ...series) error {
	ran := false
	for _, each := range list {
		if !s.wanted(each.chain) {
			continue
		}
		if err := s.timePoints(ctx, each.points); err != nil {
			return err
		}
		fmt.Printf("%s on %s\n\n%s\n", each.chain, s.device.Name(), each.markdown())
		ran = true
	}
	if !ran {
		return fmt.Errorf("this sweep has none of %v", s.only)
	}
	return nil
}

func (r series) markdown() string {
	against := "x " + r.points[0].label
	if r.stepwise {
		against = "x the row above"
	}
	columns := []string{r.varies, "ms", "ns a pixel", against}
	hasKernel := r.points[0].kernel > 0
	if hasKernel {
		columns = append(columns, "kernel ms", against)
	}
	text, base := header(columns...), r.points[0]
	for i, p := range r.points {
		compared := func(own, other float64) string {
			times := p.perPixel(own) / base.perPixel(other)
			if r.within > 0 && i == len(r.points)-1 {
				return fmt.Sprintf("%.2f (within %g: %s)", times, r.within, result(true, times <= r.within))
			}
			return fmt.Sprintf("%.2f", times)
		}
		cells := []string{p.label, display.Figure(p.total), display.Figure(p.perPixel(p.total)), compared(p.total, base.total)}
		if hasKernel {
			cells = append(cells, display.Figure(p.kernel), compared(p.kernel, base.kernel))
		}
		text += row(cells...)
		if r.stepwise {
			base = p
		}
	}
	return text
}
