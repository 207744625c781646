package pipeline

import (
	"context"
	"fmt"
	"image"

	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

var portable = cpubackend.New(cpubackend.Options{Portable: true})

// verifyBands keeps the check from holding a second copy of the whole result.
const verifyBands = 5

func verify(ctx context.Context, done op.Job) error {
	// An inexact kernel has the job to itself.
	kernel, _ := done.Plan.Output().Op.(op.Custom)
	if done.Plan.NeedsDevice() != nil {
		return nil //nolint:nilerr // there is nothing to compare it with
	}
	check := cpu
	if *done.OnCPU {
		check = portable
	}
	if to, ok := done.Plan.Output().Op.(op.ToYUV); ok {
		return verifyPlanes(ctx, check, done, to.YUV)
	}
	area, format := done.Dst.Rect, done.Plan.Output().Format
	bands := op.Grid{Area: area, Tile: image.Pt(area.Dx(), (area.Dy()+verifyBands-1)/verifyBands)}
	want := pixels.BorrowFor(format, bands.At(0))
	defer pixels.Return(want)
	for i := range bands.Count() {
		want.Rect = bands.At(i)
		if err := check.Run(ctx, op.Job{Plan: done.Plan, Src: done.Src, SrcChroma: done.SrcChroma, Dst: want}); err != nil {
			return fmt.Errorf("verifying: %w", err)
		}
		if difference := format.Difference(kernel.Tolerance, format.Part(done.Dst, want.Rect), want); difference != "" {
			return fmt.Errorf("%s: %w: %s", done.Report.Device, ErrWrongPixels, difference)
		}
	}
	return nil
}
