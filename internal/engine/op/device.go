package op

import (
	"context"
	"errors"
	"fmt"
	"image"
	"time"
)

var (
	// ErrUnsupported means that a device cannot run a plan, through no fault of
	// its driver: a Custom has no OpenCL source, say.
	ErrUnsupported = errors.New("not supported on this device")
	// ErrWrongPixels means that a device's result differs from the CPU's.
	ErrWrongPixels = errors.New("pixels differ from the CPU's")
)

// Device runs plans. It is safe to use from many goroutines.
type Device interface {
	// Name describes the device to a person.
	Name() string
	// Run fills job.Dst. It returns ctx's error soon after a cancel, and changes
	// neither picture after returning. After an error Dst's pixels are undefined.
	Run(ctx context.Context, job Job) error
	// Explain lists the kernels that would run the plan, one a line.
	Explain(plan *Plan) []string
}

// Job is one run of a plan.
type Job struct {
	Plan *Plan
	// Src and Dst have the formats of the plan's source and output.
	//
	// Src is the source, whose corner is (0, 0). It may have only the rows that the
	// plan demands for Dst.
	Src *image.NRGBA
	// Dst's bounds are the part of the output to compute, and are not empty. It
	// shares no memory with Src.
	Dst *image.NRGBA
	// SrcChroma and DstChroma go with a Src and a Dst of Samples, and are whole.
	SrcChroma, DstChroma *Chroma
	// Replaceable says that all of Dst.Pix is the job's, and that the caller looks at it
	// afresh afterwards. Only then may a driver write there itself: if it cannot be
	// stopped, it is left with that memory, and Dst.Pix is replaced. So it is with DstChroma.
	Replaceable bool
	// Resident, if set, stands for Src, which is whole.
	Resident *Resident
	// Strips, if not zero, says that the job is number Strip, from 0, of so many alike.
	Strip, Strips int
	// Progress, if set, is told the fraction done, from any goroutine and not
	// always in order.
	Progress func(done float64)
	// Report, if set, is filled in by the device that did the work.
	Report *Report
	// OnCPU, if set, is made true by the CPU back end when it has done the work.
	OnCPU *bool
	// Buffer, if set, takes the buffer of a Custom. Each pixel is counted in it once if
	// that is the plan's only primitive and Dst is whole.
	Buffer []int32
	// Phases asks for transfers and kernels one after another rather than
	// overlapped, so that Report can time them apart.
	Phases bool
}

// Report says how a job was done.
type Report struct {
	// Device is the name of the device that made the pixels.
	Device string
	// Fallback is why the CPU stood in for another device, if it did.
	Fallback error
	// Inexact says that a filter's own kernel ran whose pixels may depend on the device.
	Inexact bool
	// Upload, Kernel and Download are set for a job with Phases.
	Upload, Kernel, Download time.Duration
}

// Picture returns the pixels of an Input.
func (j *Job) Picture(in Input) *image.NRGBA {
	if in.Picture != nil {
		return in.Picture
	}
	return j.Src
}

// FirstDifference returns the first pixel, counted from the corner, at which
// two pictures of one size differ.
func FirstDifference(a, b *image.NRGBA) (at image.Point, found bool) { return FirstBeyond(0, a, b) }

// Difference says where a picture of the format is first more than so many levels from
// the one that is wanted, which has its bounds. It is empty if that is nowhere.
func (f Format) Difference(tolerance int, got, want *image.NRGBA) string {
	at, differs := FirstBeyond(tolerance, f.Bytewise(got), f.Bytewise(want))
	if !differs {
		return ""
	}
	at = got.Rect.Min.Add(image.Pt(4*at.X/f.Bytes(), at.Y))
	return fmt.Sprintf("at %v it gave %v for %v", at, f.Image(got).At(at.X, at.Y), f.Image(want).At(at.X, at.Y))
}

// FirstBeyond is FirstDifference for differences of more than so many levels.
func FirstBeyond(tolerance int, a, b *image.NRGBA) (at image.Point, found bool) {
	size := a.Rect.Size()
	for y := range size.Y {
		rowA, rowB := a.Pix[y*a.Stride:][:4*size.X], b.Pix[y*b.Stride:][:4*size.X]
		if string(rowA) == string(rowB) {
			continue
		}
		for i := range rowA {
			if int(max(rowA[i], rowB[i])-min(rowA[i], rowB[i])) > tolerance {
				return image.Pt(i/4, y), true
			}
		}
	}
	return image.Point{}, false
}
