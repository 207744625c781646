package engine

import (
	"fmt"
	"image"

	"github.com/pixcl/pixcl/internal/driver/cl"
)

// A runShape is how a device without dedicated local memory shares out a row: a
// work-group of up to team items takes a run of span pixels, in vectors of lanes pixels.
type runShape struct{ lanes, team, span int }

var (
	// A processor's item is a thread, and takes the whole run.
	processorShape = &runShape{lanes: 16, team: 1, span: 1024}
	// A GPU's item takes one quad, so that it needs few registers and no private
	// array, and neighbouring items read neighbouring pixels.
	gpuShape = &runShape{lanes: 4, team: 64, span: 256}
)

const (
	runRows      = 8  // that a gradient or a median slides down
	runMargin    = 16 // the largest radius of run_convolve
	widestSelect = 7  // the largest radius whose window a byte can count
)

var (
	colourRuns   = forShapes("run_colour", false, read("run_colour"))
	passRuns     = forShapes("run_pass", false, read("run_wide")+read("weights")+read("run_pass"))
	convolveRuns = forShapes("run_convolve", true, read("run_wide")+read("run_convolve"))
	gradientRuns = forShapes("run_gradient", false, read("run_gradient"))
	medianRuns   = forShapes("run_median", true, read("run_median"))
	selectRuns   = runPrograms{processorShape: processorShape.program("run_select", true, fmt.Sprintf("#define WIDEST %d\n", widestSelect)+read("run_select"))}
)

// runPrograms is one source, for each shape.
type runPrograms map[*runShape]*program

func forShapes(name string, optional bool, source string) runPrograms {
	return runPrograms{processorShape: processorShape.program(name, optional, source), gpuShape: gpuShape.program(name, optional, source)}
}

func (s *runShape) program(name string, optional bool, source string) *program {
	sizes := fmt.Sprintf("#define LANES %d\n#define TEAM %d\n#define SPAN %d\n#define ROWS %d\n#define MARGIN %d\n", s.lanes, s.team, s.span, runRows, runMargin)
	p := builtIn(name, sizes+read("run")+source)
	p.optional, p.shape = optional, s
	return p
}

// localBytes is what run_convolve needs: an int for each channel.
func (s *runShape) localBytes() int64 { return 16 * int64(s.span) }

func (s *runShape) programs() (programs []*program) {
	for _, each := range []runPrograms{colourRuns, passRuns, convolveRuns, gradientRuns, medianRuns, selectRuns} {
		if each[s] != nil {
			programs = append(programs, each[s])
		}
	}
	return programs
}

// runShape is nil for a device that has dedicated local memory.
func (e *Engine) runShape() *runShape {
	switch {
	case e.info.DedicatedLocalMemory:
		return nil
	case e.info.Type == cl.CPU && e.info.NativeInts > 1: // Mesa's runs items side by side, as a GPU does
		return processorShape
	}
	return gpuShape
}

// inRuns gives the launch a kernel that works in runs of this many rows, if the device takes one.
func (c *compiler) inRuns(l *launch, programs runPrograms, kernel string, rows, cost int) bool {
	for s, p := range programs {
		if c.allows(p) {
			l.set(p, kernel, image.Pt(1, rows), ceilDiv(cost*4, s.lanes))
			l.groupWidth = s.span
			return true
		}
	}
	return false
}

func (c *compiler) convolveInRuns(l *launch, b blur) bool {
	if b.along.Taps/2 > runMargin || !c.inRuns(l, convolveRuns, "run_convolve", 1, 50+8*(b.down.Taps+b.along.Taps)) {
		return false
	}
	l.arg = [8]int32{int32(b.down.Taps), int32(c.place(b.down.Weights)), int32(b.along.Taps), int32(c.place(b.along.Weights))}
	l.covers, l.groupWidth = append(l.covers, b.covers...), l.groupWidth-2*runMargin
	return true
}
