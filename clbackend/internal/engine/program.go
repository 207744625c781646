package engine

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"

	"github.com/pixcl/pixcl/internal/driver/cl"
	"github.com/pixcl/pixcl/internal/engine/op"
)

//go:embed kernels/*.cl
var kernelFiles embed.FS

// A program is a kernel or a few, so that no build is long. Parameters travel as
// arguments and data, so the built-in programs are only these.
type program struct {
	name, source string
	custom       *op.Node // the node that brought the source, if a filter did
	fused        *fused   // what the source was generated for, if it was
	// optional marks a kernel that asks much of a device or its compiler. Each has a
	// program to itself, and a plain kernel does its work where it cannot.
	optional bool
	// rare marks one that most users never need, which is built on first use and kept apart.
	rare     bool
	radius   int       // of a kernel that is made for one
	shape    *runShape // of kernels that work in runs
	uncurved *program  // of one in curvedPrograms
}

var (
	colourProgram    = builtIn("colour", read("count")+read("colour"))
	passProgram      = builtIn("pass", read("wide")+read("weights")+read("pass"))
	planeProgram     = builtIn("plane_window", read("weights")+read("plane_window"))
	bilateralProgram = builtIn("bilateral", read("bilateral"))
	gradientProgram  = builtIn("gradient", fmt.Sprintf("#define ROWS %d\n", gradientRows)+read("gradient"))
	ridgesProgram    = builtIn("ridges", fmt.Sprintf("#define RUN %d\n#define TAN22 %d\n", op.RidgeRun, op.Tan22)+read("ridges"))
	windowProgram    = builtIn("window", read("shifted")+read("window"))
	paintProgram     = builtIn("paint", read("paint"))
	medianProgram    = builtIn("median", read("median"))
	geometryProgram  = builtIn("geometry", read("move")+read("warp"))
	combineProgram   = builtIn("combine", read("combine"))
	boxPrograms      = [...]*program{
		op.Horizontal: builtIn("box_horizontal", read("wide")+read("box")+read("box_horizontal")),
		op.Vertical:   builtIn("box_vertical", read("wide")+read("box")+read("box_vertical")),
	}

	histogramProgram = optional("histogram_local", 0, read("count")+read("histogram"))
	convolvePrograms = forRadii(convolveRadii, func(radius int) (name, source string) {
		return fmt.Sprint("convolve", radius), fmt.Sprintf("#define GROUP %d\n#define ROWS %d\n", convolveGroup, convolveRows) + read("convolve")
	})
)

func read(name string) string {
	source, err := kernelFiles.ReadFile("kernels/" + name + ".cl")
	if err != nil {
		panic(err)
	}
	return string(source)
}

func builtIn(name, source string) *program {
	return &program{name: name, source: read("common") + read("steps") + source}
}

func optional(name string, radius int, source string) *program {
	p := builtIn(name, fmt.Sprintf("#define NAME %s\n#define RADIUS %d\n", name, radius)+source)
	p.optional, p.radius = true, radius
	return p
}

func forRadii(radii []int, kernel func(radius int) (name, source string)) map[int]*program {
	programs := map[int]*program{}
	for _, radius := range radii {
		name, source := kernel(radius)
		programs[radius] = optional(name, radius, source)
	}
	return programs
}

const (
	histogramLocal = 4 * 1024 // bytes

	convolveGroup = 256
	convolveRows  = 16
	convolveLocal = convolveGroup * convolveRows * 8 // bytes
)

// convolveRadii are the radii that have a kernel. Others are padded to the next.
var convolveRadii = []int{2, 4, 6, 9, 13}

// suits reports whether the device claims to have what p needs, and gains from it.
func (e *Engine) suits(p *program) bool {
	i := &e.info
	p = cmp.Or(p.uncurved, p)
	if p.shape != nil {
		return p.shape == e.runShape() && (p != convolveRuns[p.shape] || i.LocalMemory >= p.shape.localBytes())
	}
	wideGroups := min(i.MaxWorkGroup, i.MaxWorkItems[0]) >= convolveGroup
	switch p {
	case passProgram, gradientProgram:
		return e.runShape() == nil
	case histogramProgram:
		return i.LocalMemory >= histogramLocal
	case selectPrograms[p.radius]:
		return i.LocalMemory >= selectLocal && wideGroups && (p.radius > widestSelect || selectRuns[e.runShape()] == nil)
	case squareProgram, convolvePrograms[p.radius]:
		return i.DedicatedLocalMemory && i.LocalMemory >= convolveLocal && wideGroups
	}
	return true
}

func (e *Engine) allows(p *program) bool {
	_, shunned := e.shunned.Load(p)
	return !shunned && e.suits(p)
}

// Refused reports whether an error says that the device will not build or launch a
// kernel, as against being short of memory.
func Refused(err error) bool {
	_, byDriver := errors.AsType[*cl.Error](err)
	return errors.Is(err, errGroupTooLarge) || byDriver && !errors.Is(err, cl.AllocationFailure) && !errors.Is(err, cl.OutOfHostMemory)
}

// program returns p, built and tested.
func (e *Engine) program(ctx context.Context, p *program) (*cl.Program, error) {
	return e.request(ctx, p, false)
}

func (e *Engine) request(ctx context.Context, p *program, retest bool) (*cl.Program, error) {
	// A cancelled test would prove nothing about a program that took long to build.
	test := func(built *cl.Program) error { return e.test(context.WithoutCancel(ctx), p, built) }
	built, err := e.host.Get(ctx, Request{Source: p.source, Users: p.custom != nil, Optional: p.optional, Apart: p.rare, Test: test, Retest: retest})
	if err == nil {
		return built, nil
	}
	if p.optional && errors.Is(err, op.ErrUnsupported) {
		e.shunned.Store(p, err)
	}
	if p.custom != nil {
		err = p.inAuthorsLines(err)
	}
	return nil, fmt.Errorf("%s: %w", p.name, err)
}
