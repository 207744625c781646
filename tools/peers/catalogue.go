//go:build unix

package main

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/internal/base/display"
	"github.com/pixcl/pixcl/pipeline"
)

func sweepCatalogue(ctx context.Context, s *session) error {
	points, err := s.examples()
	if err != nil {
		return err
	}
	if err := s.timePoints(ctx, points); err != nil {
		return err
	}
	fmt.Print(slowestFirst(points, s.size, s.device.Name()))
	return nil
}

// examples returns a point with no filter, and one for each filter that is chosen.
func (s *session) examples() ([]point, error) {
	cube, err := cubeForms(s.picture)
	if err != nil {
		return nil, err
	}
	// An example suits a thumbnail, and these would say little about a photo.
	instead := map[string]point{
		"resize": {chain: fmt.Sprintf("resize:width=%d", s.size.X*2/3)},
		"crop":   {chain: "crop:x=11,y=11"},
		"lut":    {chain: cube[0].name, pipeline: cube[0].pipeline},
		"blend":  {chain: "blend, of the same size", pipeline: pipeline.New(filters.Blend(tiled(s.picture, s.size), 0.5))},
	}
	const everySlider = "adjust:0.4,contrast=0.5,highlights=-0.5,shadows=0.5,whites=0.2,blacks=-0.2,temperature=0.4,tint=0.1,vibrance=0.4,saturation=0.1"
	instead["adjust"] = point{chain: everySlider}
	points := []point{{chain: "(no filter)", pipeline: pipeline.New()}}
	for _, d := range filters.Catalogue() {
		if chosen(s.only, d.Name) {
			p, ok := instead[d.Name]
			if !ok {
				if p, err = example(d, s.picture); err != nil {
					return nil, err
				}
			}
			if err := s.complete(&p); err != nil {
				return nil, err
			}
			points = append(points, p)
		}
	}
	return points, nil
}

// example gives a filter that needs a file the picture.
func example(d filters.Definition, picture image.Image) (point, error) {
	text, f := strings.TrimSuffix(d.Name+":"+d.Example, ":"), d.New().With("file", picture)
	if d.New().Err() == nil || f.Err() != nil {
		var err error
		if f, err = filters.Parse(text); err != nil {
			return point{}, err
		}
	}
	return point{chain: text, pipeline: pipeline.New(f)}, nil
}

func slowestFirst(points []point, size image.Point, device string) string {
	slices.SortStableFunc(points, func(a, b point) int { return cmp.Or(cmp.Compare(b.kernel, a.kernel), cmp.Compare(b.total, a.total)) })
	columns := []string{"Filter", "ms", "kernel ms"}
	if points[0].kernel == 0 {
		columns = columns[:2]
	}
	text := fmt.Sprintf("Every filter, %dx%d on %s\n\n", size.X, size.Y, device) + header(columns...)
	for _, p := range points {
		text += row([]string{p.chain, display.Figure(p.total), display.Figure(p.kernel)}[:len(columns)]...)
	}
	return text
}
