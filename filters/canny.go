package filters

import (
	"context"
	"image"
	"math"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/regions"
)

var canny = Definition{
	Name: "canny", Group: groupDocuments,
	Keywords: []string{"edges", "outline", "contours", "line art"},
	Doc:      "Thin white edges on black, by Canny's method.",
	Params: []Param{
		number("low", 40, 0, 1500, "An edge goes on while the Sobel gradient of luma is above this.").slider(0, 300),
		number("high", 100, 0, 1500, "An edge is kept if somewhere it is above this. The two may be given in either order.").slider(0, 500),
		number("sigma", 1.4, 0, 250, "Blur first, against noise; 0 for none.").slider(0, 10).in(UnitPixels),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		gain := slopeGain(f.Float("sigma"), f.zoom)
		squared := func(limit float64) int32 { return int32(min(limit*limit*gain, op.MaxSlope)) }
		low, high := squared(f.Float("low")), squared(f.Float("high"))
		ridges := gaussian(in, f.Float("sigma"), nil).Then(op.Ridges{Low: min(low, high), High: max(low, high)})
		painted := func(edges *regions.Edges) *op.Node {
			return in.Host(op.Host{Name: "painting edges", Scratch: regions.EdgesScratch(in.Size), KeepsOpaque: true, Run: edges.Paint})
		}
		return in.Look(ridges, op.Look{
			Sequel:  op.Sequel{Name: "tracing edges", KeepsOpaque: true, EachFrame: true},
			Typical: func() *op.Node { return painted(nil) },
			Then: func(ctx context.Context, ridges *image.NRGBA) (*op.Node, error) {
				edges, err := regions.TraceEdges(ctx, ridges, in.Size)
				return painted(edges), err
			},
		}), nil
	},
}

// slopeGain is how many times a sharp edge's squared gradient grows in a scaled picture,
// where the blur, already scaled, spreads it over fewer pixels.
func slopeGain(sigma, zoom float64) float64 {
	const sobelsOwn = 2 / math.Pi // the variance of a blur that would give Sobel's answer to a step
	variance := func(sigma float64) float64 { return float64(sigma*sigma) + sobelsOwn }
	return variance(sigma/zoom) / variance(sigma)
}
