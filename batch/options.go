package batch

import (
	"image"
	"time"

	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

// Options say what to do to each file.
type Options struct {
	// Pipeline may be nil, to convert only.
	Pipeline *pipeline.Pipeline
	// PipelineFor, if set, takes Pipeline's place. It is given the upright size of each
	// file's first picture, from many goroutines. The file is open by then, so for a deep
	// pipeline to get all its bits, set Decode.Depth.
	PipelineFor func(size image.Point) *pipeline.Pipeline
	// Device defaults to the CPU.
	Device pipeline.Device
	Verify bool
	// ShrinkOnLoad lets a JPEG be decoded at a half, a quarter or an eighth where the
	// chain shrinks it by twice that anyway. The result has the same size, and
	// slightly different pixels.
	ShrinkOnLoad bool
	// AllFrames takes every frame or page in place of the first, unless Decode.Frame is set.
	// It fails for a file of several if the output's format holds one. Run takes them all
	// anyway when it replaces a file with one that can hold them.
	AllFrames bool
	// Decode.MaxPixels also bounds the pipeline's pictures. Decode.Fit is ignored.
	//
	// A picture that Decode.Depth keeps deep is filtered at 16 bits, whatever the pipeline's
	// depth. It is 16 by default for a deep Pipeline, and for a file that Run replaces.
	Decode imageio.DecodeOptions
	// With no Encode.Format, Convert keeps the input's, or else writes JPEG. Run
	// uses each job's, except that a misnamed file which is replaced keeps its true one.
	// Encode.Depth is by default that at which the first picture is filtered.
	Encode imageio.EncodeOptions
	// Budget makes files wait for memory. Without one, Run has its own of
	// DefaultMemory, and Convert never waits.
	Budget *Budget

	// The rest are for Run.

	// AllowLoss lets an output that replaces its own input hold less than that did.
	// Otherwise the job fails with [ErrLoss].
	AllowLoss    bool
	SkipExisting bool
	// Jobs is the most files at a time. The default keeps every core busy.
	Jobs int
	// Report is told of each file as it ends, one call at a time. Files that a
	// cancel cuts short are not reported.
	Report func(Result)

	// replacing is set for a job whose output is its input.
	replacing bool
}

// Converted describes an output.
type Converted struct {
	Format imageio.Format
	// Size is that of the first picture.
	Size image.Point
	// Frames counts the output's frames or pages, if it has several. FramesLeft counts
	// those that AllFrames would have added.
	Frames, FramesLeft int
	// Device is the name of what filtered it, if anything did.
	Device string
	// Notices tell what the input held that the output does not, and name the filters of a
	// deep chain that ran at 8 bits.
	Notices []string
}

// Status is how a file ended.
type Status string

// The statuses, as pixcl apply --json prints them.
const (
	Done    Status = "done"
	Skipped Status = "skipped"
	Failed  Status = "failed"
)

// Result says what became of a file.
type Result struct {
	// Input and Output are paths for a person.
	Input, Output string
	Status        Status
	// Err is why it failed, and starts with the path at fault.
	Err error
	Converted
	Took time.Duration
}
