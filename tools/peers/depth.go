//go:build unix

package main

import (
	"context"
	"fmt"
	"image"

	"github.com/pixcl/pixcl/internal/base/display"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
	"github.com/pixcl/pixcl/pipeline"
)

// deepened puts noise below an opaque picture's 8 bits, as the drivers do, or tables would
// be read at only 256 places.
func deepened(picture *image.NRGBA) *image.NRGBA {
	deep := pixels.NewFor(op.Deep, picture.Rect)
	for i, v := range picture.Pix {
		if deep.Pix[2*i], deep.Pix[2*i+1] = v, uint8(97*i); i%4 == 3 {
			deep.Pix[2*i+1] = v
		}
	}
	return deep
}

// formatOf returns that of the pictures that p is timed on.
func formatOf(p *pipeline.Pipeline) op.Format {
	if p.Depth() == 16 {
		return op.Deep
	}
	return op.RGBA8
}

// sourceFor returns the session's picture at p's depth.
func (s *session) sourceFor(p *pipeline.Pipeline) *image.NRGBA {
	if formatOf(p) != op.Deep {
		return s.picture
	}
	if s.deep == nil {
		s.deep = deepened(s.picture)
	}
	return s.deep
}

func deepCases(resize string) []benchCase {
	ahead := []goal{{rivals: []string{"OpenCV", "libvips"}, atLeast: 1}}
	return []benchCase{
		{name: "deep-blur2", title: "16 bits: blur:2", chain: "blur:2", depth: 16, goals: ahead},
		{name: "deep-blur20", title: "16 bits: blur:20", chain: "blur:20", depth: 16, goals: ahead},
		{name: "deep-resize", title: "16 bits: Lanczos to a quarter", chain: resize, depth: 16, goals: ahead},
		{name: "deep-area", title: "16 bits: by area to a quarter", chain: resize + ",kernel=box", depth: 16, goals: ahead},
		{name: "deep-table", title: "16 bits: a table", chain: "gamma:2.2", depth: 16, goals: ahead},
	}
}

// sweepDepth takes every filter that has a 16-bit form, from and to that depth.
func sweepDepth(ctx context.Context, s *session) error {
	examples, err := s.examples()
	if err != nil {
		return err
	}
	const within = 3
	fmt.Printf("%dx%d on %s\n\n%s", s.size.X, s.size.Y, s.device.Name(), header("Filter", "8 bits, ms", "16 bits, ms", "Ratio", fmt.Sprintf("Within %dx", within)))
	for _, shallow := range examples {
		deep := point{chain: shallow.chain, pipeline: shallow.pipeline.WithDepth(16)}
		if deep.pipeline.Shallow() != nil {
			continue
		}
		both := []point{shallow, deep}
		if err := s.timePoints(ctx, both); err != nil {
			return err
		}
		ratio := both[1].total / both[0].total
		fmt.Print(row(shallow.chain, display.Figure(both[0].total), display.Figure(both[1].total), fmt.Sprintf("%.2f", ratio), result(true, ratio <= within)))
	}
	return nil
}
