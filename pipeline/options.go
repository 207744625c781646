package pipeline

import (
	"image"
	"math"

	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// Option changes how a pipeline runs.
type Option func(*settings)

type settings struct {
	device     Device
	dst        *image.NRGBA
	region     *image.Rectangle
	progress   func(float64)
	report     *Report
	phases     bool
	verify     bool
	maxPixels  int64
	colours    colours
	stripBytes int

	// formats are those of the run, and dstFormat that of dst.
	formats
	dstFormat op.Format
	// replaceable says that dst is a Picture's.
	replaceable bool
	// resident is the source, if it is one.
	resident *resident
	// chroma is the source's, if that is a frame.
	chroma *op.Chroma
	// rising is progress, put in order, and left the part of it that is yet to come.
	rising func(float64)
	left   op.Span
	// buffers gathers what readBack gets once the run has succeeded.
	buffers  []Buffer
	readBack *[]Buffer
}

// colours is what a run is told of its picture's space.
type colours struct {
	known   bool
	profile string
}

var cpu = cpubackend.New(cpubackend.Options{})

func settle(options []Option) settings {
	s := settings{maxPixels: DefaultMaxPixels}
	for _, o := range options {
		if o != nil {
			o(&s)
		}
	}
	if s.device == nil {
		s.device = cpu
	}
	if s.report == nil {
		s.report = new(Report)
	}
	return s
}

// On runs on the device, which either does the work or fails; only Auto falls
// back. The default, and nil, is the CPU.
func On(device Device) Option { return func(s *settings) { s.device = device } }

// Into writes the result into dst, which may be a sub-image. It must have the
// result's size and share no memory with the source. If it is nil a new picture
// is made. After an error its pixels are undefined.
func Into(dst *image.NRGBA) Option { return func(s *settings) { s.dst, s.dstFormat = dst, op.RGBA8 } }

// Region computes only the part r of the result, whose corner is (0, 0). The
// pixels are those of a whole run, and a new picture for them has r as bounds.
func Region(r image.Rectangle) Option { return func(s *settings) { s.region = &r } }

// Progress calls f with the fraction done, which rises and ends at 1. The calls
// come one at a time, from any goroutine, and hold up the work.
func Progress(f func(done float64)) Option { return func(s *settings) { s.progress = f } }

// Verify also runs the CPU, and fails with ErrWrongPixels if any byte differs.
// A run on the CPU is checked against its portable Go code. An inexact kernel is held
// to its tolerance, or without a Go twin taken as it is; all around it must still be exact.
func Verify() Option { return func(s *settings) { s.verify = true } }

// Record fills in r: which device made the pixels, and why if it fell back.
func Record(r *Report) Option { return func(s *settings) { s.report = r } }

// RecordPhases is Record with upload, kernel and download times. To tell them
// apart it stops them from overlapping, so the run is slower.
func RecordPhases(r *Report) Option { return func(s *settings) { s.report, s.phases = r, true } }

// Profile gives the ICC profile of the picture, as imageio's Metadata.Profile
// returns it; an empty or unusable one means sRGB. Watermarks and the filters'
// colours are converted into its space. Without this option nothing is converted.
func Profile(icc []byte) Option {
	told := colours{true, string(icc)}
	return func(s *settings) { s.colours = told }
}

// MaxPixels replaces DefaultMaxPixels.
func MaxPixels(n int64) Option {
	return func(s *settings) { s.maxPixels = min(n, math.MaxInt/4) }
}

// StripBytes sets about how large a stream's strips are; four are in use at once.
// The default, from 2 to 16 MB, keeps every core busy.
func StripBytes(n int) Option { return func(s *settings) { s.stripBytes = n } }
