package reframe

import (
	"image"
	"math"
	"sync/atomic"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// RoundSide stops just past MaxSide, so that the result fits any int.
func RoundSide(length float64) int { return int(min(max(math.Round(length), 1), op.MaxSide+1)) }

// Fit returns the largest size of a span's aspect within bounds, where 0 is no bound.
func Fit(span [2]float64, bounds image.Point) image.Point {
	w, h := span[0], span[1]
	if bounds.Y == 0 || bounds.X != 0 && float64(bounds.X)*h <= float64(bounds.Y)*w {
		return image.Pt(bounds.X, RoundSide(h*float64(bounds.X)/w))
	}
	return image.Pt(RoundSide(w*float64(bounds.Y)/h), bounds.Y)
}

// Whole returns the view that takes all of in to a size.
func Whole(in *op.Node, size image.Point) op.View {
	return op.View{Span: [2]float64{float64(in.Size.X), float64(in.Size.Y)}, Size: size}
}

// Resize stretches all of in to a size. The kernel is one of resize's.
func Resize(in *op.Node, size image.Point, kernel string) (*op.Node, error) {
	return Stretch(in, Whole(in, size), kernel, nil)
}

// Stretch resamples all of a view of in, under a curve if that is not nil.
func Stretch(in *op.Node, view op.View, kernel string, curve *op.Curve) (*op.Node, error) {
	return rescale(in, view, along(op.Horizontal, in.Size, view), along(op.Vertical, in.Size, view), kernel, curve)
}

// Fill resamples as much of a view as one scale allows, around a focus that is given
// in shares of it.
func Fill(in *op.Node, view op.View, focus [2]float64, kernel string, curve *op.Curve) (*op.Node, error) {
	x, y := along(op.Horizontal, in.Size, view), along(op.Vertical, in.Size, view)
	if x.step > y.step {
		x = x.around(focus[0], y.step)
	} else if y.step > x.step {
		y = y.around(focus[1], x.step)
	}
	return rescale(in, view, x, y, kernel, curve)
}

func rescale(in *op.Node, view op.View, x, y sampling, kernel string, curve *op.Curve) (*op.Node, error) {
	if view == Whole(in, in.Size) {
		return in, nil
	}
	if err := CheckSize(view.Size); err != nil {
		return nil, err
	}
	if kernel == "nearest" || x.step == 1 && y.step == 1 {
		return in.Then(op.Remap{X: x.nearest(), Y: y.nearest()}), nil
	}
	first, second := y, x
	if y.step < 1 { // the dearer horizontal pass then has fewer rows
		first, second = x, y
	}
	return Through(in, curve, resampling{first, second, kernel}.passes()...), nil
}

// resampling is all that a resize's weights depend on.
type resampling struct {
	first, second sampling
	kernel        string
}

type weighed struct {
	resampling
	passes []op.Op
}

// A file's resize is lowered several times, to learn its size and where it takes
// each point, and the weights take milliseconds. So the last few are kept.
var (
	recentlyWeighed [4]atomic.Pointer[weighed]
	timesWeighed    atomic.Uint32
)

// longestKept is the side up to which weights are small enough to keep.
const longestKept = 1 << 15

func (r resampling) passes() []op.Op {
	for i := range recentlyWeighed {
		if w := recentlyWeighed[i].Load(); w != nil && w.resampling == r {
			return w.passes
		}
	}
	k := resampleKernels[r.kernel]
	passes := append(r.first.passes(k), r.second.passes(k)...)
	if max(r.first.inputs, r.first.outputs, r.second.inputs, r.second.outputs) <= longestKept {
		recentlyWeighed[timesWeighed.Add(1)%uint32(len(recentlyWeighed))].Store(&weighed{r, passes})
	}
	return passes
}
