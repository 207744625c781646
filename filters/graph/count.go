package graph

import "github.com/pixcl/pixcl/internal/engine/op"

// Count returns the picture that then makes once v has been counted over every pixel,
// on the device: counts[i] is the number of pixels where v is i, up to the top of its
// range, which is below 2²⁰. Negative values are left out.
//
// The result has p's size, and is made from p, from what follows from p, and from fixed
// pictures; so call Count on the filter's input. Unlike the rest of a graph, then is
// called on every run, perhaps from many goroutines, and with invented counts for an
// estimate. It must accept any, and stay exact: floats can differ between processors.
func (p Picture) Count(v Value, then func(counts []int) Picture) Picture {
	_, high := v.Range()
	if high >= op.MaxBins {
		refuse("values up to %d cannot be counted; the limit is %d", high, op.MaxBins-1)
	}
	return p.reduce(v.Plane(), op.Tally{Of: op.Values, Bins: max(high+1, 1)}, then)
}

// Histogram is [Picture.Count] for the 256 levels of a picture's colours and luma. Pixels
// that are wholly transparent are left out.
func (p Picture) Histogram(of Picture, then func(red, green, blue, luma []int) Picture) Picture {
	return p.reduce(of.Node().As(op.RGBA8), op.Tally{Of: op.Levels}, func(c []int) Picture {
		return then(c[:256:256], c[256:512:512], c[512:768:768], c[768:])
	})
}

func (p Picture) reduce(counted *op.Node, tally op.Tally, then func([]int) Picture) Picture {
	return Of(p.source().Reduce(counted, op.Reduce{
		Sequel: op.Sequel{Name: "histogram, then graph"}, Tally: tally,
		Then: func(c *op.Counts) *op.Node {
			counts := make([]int, len(c.Bins))
			for i, n := range c.Bins {
				counts[i] = int(n)
			}
			return then(counts).Node()
		},
	}))
}
