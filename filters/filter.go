// Package filters is the catalogue of image filters.
//
// A [Filter] is a value that package pipeline runs. Make one with a constructor
// such as [Blur], from text with [Parse], or from a [Definition]. [Register] adds
// a filter of your own. Everything here is safe to use from many goroutines.
package filters

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/colourspace"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// Filter is a filter with a value for each of its parameters. It is immutable.
// One made from a bad value reports it from Err, and when it is run.
type Filter struct {
	def *Definition
	// values follows def.Params. A rejected value is held as its error, so that
	// setting that parameter again mends the filter.
	values []any
	// zoom is the size of the picture relative to the one that values suit.
	zoom float64
	// files is nil where they may be anywhere on the machine.
	files fs.FS
	// input is set for Compose and Kernel.
	input image.Point
	// space and level are set within lowering, for nested filters: the picture's
	// colour space, and how many filters this one is inside.
	space *colourspace.Space
	level int
	// view, if set, takes the place of a resize's own size.
	view *op.View
	err  error
}

var errZeroFilter = errors.New("empty filter: make one with a constructor or filters.Parse")

// Name returns the filter's name in the catalogue.
func (f Filter) Name() string { return f.Definition().Name }

// Definition returns the filter's entry in the catalogue.
func (f Filter) Definition() Definition {
	if f.def == nil {
		return Definition{}
	}
	return *f.def
}

// Err returns what is wrong with the filter's values, if anything.
func (f Filter) Err() error {
	if f.def == nil {
		return errZeroFilter
	}
	if err := f.problem(); err != nil {
		return f.named(err)
	}
	return nil
}

// rejected returns the error of the first bad value.
func (f Filter) rejected() error {
	if f.err != nil {
		return f.err
	}
	for _, v := range f.values {
		if err, bad := v.(error); bad {
			return err
		}
	}
	return nil
}

func (f Filter) problem() error {
	if err := f.rejected(); err != nil {
		return err
	}
	if f.def.check != nil {
		if err := f.def.check(f.onAnyPicture()); err != nil {
			return err
		}
	}
	// Files come last, so that ErrFile means that all else is right.
	if err := f.nestedProblem(); err != nil {
		return err
	}
	for i, v := range f.values {
		if held, ok := v.(*file); ok {
			if err := held.problem(f.def.Params[i].Name); err != nil {
				return err
			}
		}
	}
	return nil
}

// With returns the filter with one parameter changed. The value has the type
// that its [Kind] names, or is its text as [Parse] reads it; any Go number suits
// a Number or an Integer. A file is read at once, and then held.
func (f Filter) With(param string, value any) Filter {
	if f.def == nil {
		return f
	}
	i := f.def.index(param)
	if i < 0 {
		f.err = f.def.unknownParam(param)
		return f
	}
	f.values = slices.Clone(f.values)
	f.values[i] = f.def.Params[i].hold(value, f.files)
	return f
}

func (f Filter) held(param string) any {
	if f.def != nil {
		if i := f.def.index(param); i >= 0 {
			return f.values[i]
		}
	}
	return nil
}

// Value returns a parameter's value, with the type that its [Kind] names. It is
// nil if there is no such parameter or its value was rejected.
func (f Filter) Value(param string) any {
	switch v := f.held(param).(type) {
	case error:
		return nil
	case *file:
		if v.hidden {
			return ""
		}
		return v.path
	case []float64:
		return slices.Clone(v)
	case [][2]float64:
		return slices.Clone(v)
	case []ColorStop:
		return slices.Clone(v)
	case []Filter:
		return slices.Clone(v)
	case strokeList:
		return v.value()
	case positionList:
		return v.value()
	case percent, aspectRatio:
		return fmt.Sprint(v)
	default:
		return v
	}
}

// Float returns the value of a Number or an Integer, or the ratio of an Aspect.
// Otherwise it is 0, as it is for a percentage until [Filter.InPixels].
func (f Filter) Float(param string) float64 {
	if a, ok := f.held(param).(aspectRatio); ok && a.height > 0 {
		return a.width / a.height
	}
	v, _ := asNumber(f.Value(param))
	return v
}

// Int returns Float rounded.
func (f Filter) Int(param string) int { return int(math.Round(f.Float(param))) }

// Text returns a parameter's value as text that With accepts.
func (f Filter) Text(param string) string { return formatValue(f.Value(param)) }

// InputSize returns, within Compose and Kernel, the size of the picture that the
// filter is given, in the same pixels as its lengths. Elsewhere it is zero.
func (f Filter) InputSize() image.Point { return f.input }

// Scaled returns the filter for a picture reduced by factor, such as 0.25 for a
// preview at a quarter of the width. Its lengths shrink when it runs; Value and
// String do not change.
func (f Filter) Scaled(factor float64) Filter {
	if !(factor > 0) || math.IsInf(factor, 0) {
		f.err = fmt.Errorf("cannot be scaled by %v", factor)
	}
	f.zoom *= factor
	return f
}

// Lower appends the filter's primitives to a graph. It is for package pipeline.
func (f Filter) Lower(in *op.Node) (*op.Node, error) { return f.LowerIn(nil, in) }

// LowerIn is Lower for a picture in a colour space, if that is not nil.
func (f Filter) LowerIn(space *colourspace.Space, in *op.Node) (*op.Node, error) {
	return f.lower(space, in, 0)
}

func (f Filter) lower(space *colourspace.Space, in *op.Node, depth int) (out *op.Node, err error) {
	if err := f.Err(); err != nil {
		return nil, err
	}
	if _, trims := in.Op.(op.Trim); trims {
		return in.Extend(func(in *op.Node) (*op.Node, error) { return f.lower(space, in, depth) })
	}
	if in.Format == op.Deep && !f.def.deep && f.def.Compose == nil {
		return atEightBits(in, func(in *op.Node) (*op.Node, error) { return f.lower(space, in, depth) })
	}
	here, err := f.placed(space, in.Size, depth)
	switch {
	case err != nil:
	case f.def.lower != nil || f.def.Graph != nil:
		out, err = lowerGraph(here, in)
	case f.def.Compose != nil:
		out, err = lowerComposed(f, space, in, depth)
	default:
		out, err = lowerKernel(here, in)
	}
	if err != nil {
		return nil, f.named(err)
	}
	return out, nil
}

// placed returns the filter as its lowering sees it, on one picture.
func (f Filter) placed(space *colourspace.Space, size image.Point, depth int) (Filter, error) {
	f = f.measured(size, f.zoom).inSpace(space, space)
	f.space, f.level = space, depth
	return f, f.rejected()
}

func (f Filter) named(err error) error { return fmt.Errorf("%s: %w", f.def.Name, err) }
