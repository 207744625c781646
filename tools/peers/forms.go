//go:build unix

package main

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/internal/engine/pixels"
	"github.com/pixcl/pixcl/pipeline"
)

// blendForms lays the picture, upside down, over itself at half strength.
func blendForms(everyMode bool) func(*image.NRGBA) ([]form, error) {
	return func(picture *image.NRGBA) (forms []form, _ error) {
		layer, height := pixels.New(picture.Rect), picture.Rect.Dy()
		for y := range height {
			copy(layer.Pix[y*layer.Stride:][:layer.Stride], picture.Pix[(height-1-y)*picture.Stride:])
		}
		blend := filters.Blend(layer, 0.5)
		params := blend.Definition().Params
		modes := params[slices.IndexFunc(params, func(p filters.Param) bool { return p.Name == "mode" })].Choices
		if !everyMode {
			modes = modes[:1]
		}
		for _, mode := range modes {
			forms = append(forms, form{mode, pipeline.New(blend.With("mode", mode))})
		}
		return forms, nil
	}
}

// saveCube writes a 3D table that mixes the channels.
func saveCube(path string) error {
	const side = 33
	text := fmt.Appendf(nil, "LUT_3D_SIZE %d\n", side)
	level := func(i int) float64 { return float64(i%side) / (side - 1) }
	for i := range side * side * side {
		r, g, b := level(i), level(i/side), level(i/side/side)
		text = fmt.Appendf(text, "%f %f %f\n", (r+r*g)/2, (g+g*b)/2, (b+b*r)/2)
	}
	return os.WriteFile(path, text, 0o600)
}

func cubeForms(*image.NRGBA) ([]form, error) {
	scratch, err := os.MkdirTemp("", "pixcl-bench")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	path := filepath.Join(scratch, "table.cube")
	if err := saveCube(path); err != nil {
		return nil, err
	}
	return []form{{"lut, 33 points a side", pipeline.New(filters.LUT(path, 1))}}, nil
}
