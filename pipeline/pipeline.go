// Package pipeline runs a chain of filters on a picture, on the CPU or on any
// other device, with the same pixels on each.
//
// [Pipeline.Run] takes a whole picture, [Pipeline.Stream] its rows, and [Pipeline.RunFrame]
// and [Video] the frames of a camera or a video. [Pipeline.WithDepth] keeps 16 bits.
package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/internal/base/detach"
	"github.com/pixcl/pixcl/internal/engine/colourspace"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

const (
	// MaxFilters is the most filters in a chain, nested ones included.
	MaxFilters = 256
	// DefaultMaxPixels bounds the source, the result and every picture between
	// them, unless a run has the MaxPixels option.
	DefaultMaxPixels = pixels.DefaultLimit
)

// Device is what runs a pipeline: one from cpubackend, from clbackend, or Auto.
// Only pixcl implements it, and its methods other than Name may change.
type Device = op.Device

// Report says how a run was done. See Record. Its fields are:
//
//	Device   string // the name of the device that made the pixels
//	Fallback error  // why the CPU stood in for another device, if it did
//	Inexact  bool   // a kernel ran whose pixels may depend on the device
//	Upload, Kernel, Download time.Duration // set only by RecordPhases
type Report = op.Report

var (
	// ErrWrongPixels is wrapped by the error of a run that Verify failed.
	ErrWrongPixels = op.ErrWrongPixels
	// ErrTooLarge is wrapped by the error for a picture with too many pixels. It
	// is the same value as imageio's.
	ErrTooLarge = pixels.ErrTooLarge
	// ErrUnsupported is wrapped by the error of a device that has no code for
	// one of the filters, as the CPU has none for a kernel without a Go twin.
	ErrUnsupported = op.ErrUnsupported
)

// Pipeline is an immutable chain of filters. It is safe to use from many
// goroutines at once.
type Pipeline struct {
	chain []filters.Filter
	depth int
	plans planCache
	// frame, if set, is the only plan, as an [Animation] has settled it.
	frame *framePlan
}

// New returns the pipeline that applies the filters in order. With none it
// converts. A filter with a bad parameter is reported when the pipeline is used.
func New(chain ...filters.Filter) *Pipeline { return &Pipeline{chain: slices.Clone(chain)} }

// Filters returns a copy of the chain.
func (p *Pipeline) Filters() []filters.Filter { return slices.Clone(p.chain) }

// Size returns the size of the result for a source of the given size. If the chain trims,
// the error wraps [ErrSizeUnknown], and the size is that of a result with nothing trimmed,
// or if that would be too large, of what the trim is given; see [Pipeline.SizeOf].
func (p *Pipeline) Size(source image.Point, options ...Option) (image.Point, error) {
	stages, err := p.stages(source, settle(options))
	if err != nil {
		return image.Point{}, err
	}
	if trim := stages[0].Trim; trim != nil {
		err = fmt.Errorf("%s: %w", trim.Name, ErrSizeUnknown)
	}
	return stages[len(stages)-1].Output().Size, err
}

// Explain describes, for a person, the plan for a source of the given size and
// the kernels that the device would run.
func (p *Pipeline) Explain(source image.Point, options ...Option) (text string, err error) {
	defer recoverInto(&err)
	s := settle(options)
	stages, err := p.stages(source, s)
	for _, stage := range stages {
		if stage.Trim == nil || len(stage.Nodes) > 1 {
			kernels := strings.Join(s.device.Explain(stage.Plan), "\n    ")
			text += fmt.Sprintf("Plan:\n%v\nOn %s:\n    %s\n", stage.Plan, s.device.Name(), kernels)
		}
		if stage.Trim != nil {
			text += fmt.Sprintf("On the host:\n    %s; what follows is shown with nothing trimmed\n", stage.Trim.Name)
		}
	}
	return text, err
}

func (p *Pipeline) plan(ctx context.Context, size image.Point, s settings) (plan *op.Plan, err error) {
	defer recoverInto(&err)
	if p.frame != nil {
		return p.frame.plan(size, s.formats)
	}
	key := planKey{size: size, maxPixels: s.maxPixels, formats: s.formats}
	if s.colours.known && slices.ContainsFunc(p.chain, s.colours.change) {
		key.colours = s.colours
	}
	if plan := p.plans.find(key); plan != nil {
		return plan, nil
	}
	// One filter's tables for a very long side outlast the time allowed to a cancel.
	return detach.Call(ctx, func() (*op.Plan, error) { return p.newPlan(ctx, key) })
}

// change reports whether a filter brings anything to be converted, or takes the profile's curve.
// Colours are in sRGB already, so with no profile that is only a picture, which may have its own.
func (c colours) change(outer filters.Filter) bool {
	for f := range outer.All() {
		isColours := func(p filters.Param) bool {
			// An empty background is the same in every space, and a warp is dear to plan twice.
			plain := p.Kind == filters.Color && f.Value(p.Name) != color.NRGBA{} || p.Kind == filters.ColorList
			return plain && c.profile != "" || p.Colors
		}
		if d := f.Definition(); d.Compose != nil || f.WorksInLight() && c.profile != "" || slices.ContainsFunc(d.Params, isColours) {
			return true
		}
	}
	return false
}

func countFilters(chain []filters.Filter) (count int) {
	for _, f := range chain {
		for range f.All() {
			count++
		}
	}
	return count
}

func (p *Pipeline) newPlan(ctx context.Context, key planKey) (plan *op.Plan, err error) {
	defer recoverInto(&err)
	if count := countFilters(p.chain); count > MaxFilters {
		return nil, fmt.Errorf("the chain has %d filters; the limit is %d", count, MaxFilters)
	}
	if err := checkDepth(p.depth); err != nil {
		return nil, err
	}
	if err := checkSize(key.size, key.maxPixels); err != nil {
		return nil, fmt.Errorf("the source %w", err)
	}
	var space *colourspace.Space
	if key.colours.known {
		space = colourspace.Of(key.colours.profile)
	}
	node := key.start(key.size).As(p.format())
	for _, f := range p.chain {
		if err := cmp.Or(ctx.Err(), f.Err()); err != nil {
			return nil, err
		}
		if node, err = node.Extend(func(in *op.Node) (*op.Node, error) { return lower(f, space, in, key.maxPixels) }); err != nil {
			return nil, err
		}
	}
	node, _ = node.Extend(func(in *op.Node) (*op.Node, error) { return in.As(key.result), nil })
	plan = op.NewPlan(node)
	p.plans.add(key, plan)
	return plan, nil
}

func lower(f filters.Filter, space *colourspace.Space, in *op.Node, maxPixels int64) (*op.Node, error) {
	in.MaxPixels = maxPixels
	out, err := f.LowerIn(space, in)
	if err != nil {
		return nil, err
	}
	return checked(out, in, f, maxPixels)
}

// checked refuses the pictures that f makes if they are too large, even past a trim of its own.
func checked(out, in *op.Node, f filters.Filter, maxPixels int64) (*op.Node, error) {
	if err := checkSizes(out, maxPixels, map[*op.Node]bool{in: true}); err != nil {
		return nil, fmt.Errorf("%s: a picture that it makes %w", f.Name(), err)
	}
	if _, trims := out.Op.(op.Trim); trims {
		return out.Extend(func(out *op.Node) (*op.Node, error) { return checked(out, nil, f, maxPixels) })
	}
	return out, nil
}

// checkSizes passes over Wide nodes: they are scratch within one filter, and a
// wide blur's may be a little larger than a source that is just within the limit.
// So is a warp that is drawn large to be averaged.
func checkSizes(n *op.Node, maxPixels int64, checked map[*op.Node]bool) error {
	if checked[n] {
		return nil
	}
	checked[n] = true
	if n.Format.IsPicture() && !isOversampled(n) {
		if err := checkSize(n.Size, maxPixels); err != nil {
			return err
		}
	}
	for _, in := range n.Inputs {
		if err := checkSizes(in, maxPixels, checked); err != nil {
			return err
		}
	}
	return nil
}

// isOversampled looks behind the few expressions that end a Deep picture's warp.
func isOversampled(n *op.Node) bool {
	if _, isExpr := n.Op.(op.Expr); isExpr && n.Format == op.Deep {
		return isOversampled(n.Inputs[0])
	}
	mesh, _ := n.Op.(op.Mesh)
	return mesh.Oversampled
}

func checkSize(size image.Point, maxPixels int64) error {
	switch {
	case size.X <= 0 || size.Y <= 0:
		return errors.New("is empty")
	case size.X > op.MaxSide || size.Y > op.MaxSide:
		return fmt.Errorf("is %dx%d; the limit is %d pixels a side", size.X, size.Y, op.MaxSide)
	case int64(size.X)*int64(size.Y) > maxPixels:
		return fmt.Errorf("has %w: it is %dx%d; the limit is %d pixels", ErrTooLarge, size.X, size.Y, maxPixels)
	}
	return nil
}

// recoverInto reports a panic in the caller's own image type or filter.
func recoverInto(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("bad picture, filter or device: %v", cause)
	}
}
