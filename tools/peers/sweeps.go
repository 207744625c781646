//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"runtime"
	"slices"

	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/internal/engine/pixels"
	"github.com/pixcl/pixcl/pipeline"
)

// toAQuarter stands for a resize that depends on the picture.
const toAQuarter = "resize: to a quarter"

var headlineChains = []string{"invert", "blur:2", "blur:20", "sobel", "median:1", toAQuarter, mainChain}

// overValues varies a filter's first parameter.
func overValues(filter, param string, values ...float64) series {
	r := series{chain: filter, varies: param, stepwise: true}
	for _, v := range values {
		r.points = append(r.points, point{label: fmt.Sprint(v), chain: fmt.Sprintf("%s:%v", filter, v)})
	}
	return r
}

func sweepSigma(ctx context.Context, s *session) error {
	return s.sweep(ctx,
		overValues("blur", "sigma", 0.5, 1, 1.5, 1.9, 2, 2.1, 2.5, 3, 3.5, 3.9, 4, 5, 6, 7, 8, 10, 13, 16, 19, 20, 21, 32, 50, 100, 250),
		overValues("sharpen", "sigma", 0.5, 1, 2, 4, 8, 20, 100),
		overValues("bilateral", "sigma", 0.5, 1, 2, 3, 5, 7.5))
}

func sweepRadius(ctx context.Context, s *session) error {
	radii := []float64{1, 2, 3, 4, 6, 7, 8, 12, 16, 32, 33, 64, 128, 300, 1000}
	return s.sweep(ctx,
		overValues("box-blur", "radius", radii...),
		overValues("erode", "radius", radii...),
		overValues("median", "radius", 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15),
		overValues("pixelate", "size", 2, 3, 7, 16, 63, 512))
}

// overHeadlines runs each headline chain at every point.
func (s *session) overHeadlines(ctx context.Context, varies string, within float64, points ...point) error {
	var list []series
	for _, chain := range headlineChains {
		r := series{chain: chain, varies: varies, within: within, points: slices.Clone(points)}
		for i := range r.points {
			p := &r.points[i]
			p.chain = chain
			if chain == toAQuarter {
				p.chain = fmt.Sprintf("resize:width=%d", quarter(p.src.Rect.Size()).X)
			}
		}
		list = append(list, r)
	}
	return s.sweep(ctx, list...)
}

// overSizes starts with the session's own picture.
func (s *session) overSizes(ctx context.Context, within float64, sizes ...image.Point) error {
	var points []point
	for _, size := range append([]image.Point{s.size}, sizes...) {
		points = append(points, point{label: fmt.Sprintf("%dx%d", size.X, size.Y), src: tiled(s.picture, size)})
	}
	return s.overHeadlines(ctx, "size", within, points...)
}

func sweepOdd(ctx context.Context, s *session) error {
	w, h := s.size.X, s.size.Y
	return s.overSizes(ctx, 0, image.Pt(w-1, h-1), image.Pt(w+1, h+3), image.Pt(w+7, h+1), image.Pt(h+1, w-13),
		image.Pt(4096, 4096), image.Pt(10*w+1, h/10+1), image.Pt(w/60+1, 60*h+1))
}

func sweepScale(ctx context.Context, s *session) error {
	return s.overSizes(ctx, 1.3, image.Pt(1224, 816), image.Pt(18972, 12648))
}

func sweepAlpha(ctx context.Context, s *session) error {
	return s.overHeadlines(ctx, "alpha", 2,
		point{label: "opaque", src: s.picture},
		point{label: "a soft cut-out", src: withAlpha(s.picture, func(x, y int) int {
			// A diamond, opaque inside and clear outside.
			distance := max(2*x-s.size.X, s.size.X-2*x) + max(2*y-s.size.Y, s.size.Y-2*y)
			return min(max(s.size.Y-distance, 0), 255)
		})},
		point{label: "varying everywhere", src: withAlpha(s.picture, func(x, y int) int { return (3*x + 5*y) % 255 })})
}

func sweepLight(ctx context.Context, s *session) error {
	var list []series
	add := func(name string, encoded *pipeline.Pipeline) {
		linear := pipeline.New(encoded.Filters()[0].With("light", "linear"))
		list = append(list, series{chain: name, varies: "light", within: 1.6, points: []point{
			{label: "encoded", chain: name, pipeline: encoded}, {label: "linear", chain: name, pipeline: linear},
		}})
	}
	for _, chain := range []string{
		"blur:2", "blur:20", "box-blur:3", "box-blur:8", "sharpen:1", "pixelate:8", "motion-blur:15,angle=20", "radial-blur:0.05",
		fmt.Sprintf("resize:width=%d", quarter(s.size).X), fmt.Sprintf("resize:width=%d", s.size.X*2/3),
		"rotate:15,canvas=keep", "rotate:15,canvas=keep,kernel=bicubic", slanted,
	} {
		encoded, err := parseChain(chain)
		if err != nil {
			return err
		}
		add(chain, encoded)
	}
	blends, err := blendForms(true)(s.picture)
	if err != nil {
		return err
	}
	for _, blend := range blends[:2] {
		add("blend:mode="+blend.name, blend.pipeline)
	}
	return s.sweep(ctx, list...)
}

func sweepCores(ctx context.Context, s *session) error {
	if s.device.OpenCL != nil {
		return errors.New("only the CPU's cores can be counted out")
	}
	var points []point
	for cores, all := 1, runtime.GOMAXPROCS(0); cores < 2*all; cores *= 2 {
		workers := min(cores, all)
		device := cpubackend.New(cpubackend.Options{Workers: workers})
		points = append(points, point{label: fmt.Sprint(workers), src: s.picture, device: device})
	}
	points[0].label = "1 core"
	return s.overHeadlines(ctx, "cores", 0, points...)
}

// tiled repeats or crops src to size.
func tiled(src *image.NRGBA, size image.Point) *image.NRGBA {
	dst := pixels.New(image.Rectangle{Max: size})
	for y := range size.Y {
		from := src.Pix[y%src.Rect.Dy()*src.Stride:][:src.Stride]
		for to := dst.Pix[y*dst.Stride:][:dst.Stride]; len(to) > 0; {
			to = to[copy(to, from):]
		}
	}
	return dst
}

func withAlpha(src *image.NRGBA, alpha func(x, y int) int) *image.NRGBA {
	dst := tiled(src, src.Rect.Size())
	for y := range dst.Rect.Dy() {
		for x := range dst.Rect.Dx() {
			dst.Pix[dst.PixOffset(x, y)+3] = uint8(alpha(x, y))
		}
	}
	return dst
}
