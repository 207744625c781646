package reframe

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"golang.org/x/image/math/f64"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// A Field says where each point of a result comes from. Points count from a
// picture's top left corner, so the first pixel's centre is (½, ½).
type Field struct {
	Size image.Point
	// At gives NaN for a point that comes from nowhere. It is called from several
	// goroutines, and up to a block beyond the result.
	At func(x, y float64) (u, v float64)
	// Fine holds any detail that is small beside a block, and so could be missed.
	Fine image.Rectangle
	// Polar says that the input's last row is followed by its first, and that nothing
	// lies left of its first column.
	Polar bool

	affine bool
}

// Affine returns the field that is the map back.
func Affine(size image.Point, back f64.Aff3) Field {
	return Field{Size: size, affine: true, At: func(x, y float64) (u, v float64) { return Apply(back, x, y) }}
}

// Apply returns where m takes a point, in the same bits on every processor.
func Apply(m f64.Aff3, x, y float64) (u, v float64) {
	return float64(m[0]*x) + float64(m[1]*y) + m[2], float64(m[3]*x) + float64(m[4]*y) + m[5]
}

// Sampling is how a warp reads its input.
type Sampling struct {
	Interpolation op.Interpolation
	// Repeat puts the nearest edge pixel in the place of Background.
	Repeat     bool
	Background color.NRGBA
	// Antialias averages where the field shrinks the picture.
	Antialias bool
	// Curve, if set, makes it average light.
	Curve *op.Curve
}

// Warp returns in as the field sees it. To antialias, it first resizes in by as much
// as every part shrinks. If some parts shrink far more, it draws the result larger
// and resizes that.
func Warp(in *op.Node, field Field, s Sampling) (out *op.Node, err error) {
	if err := CheckSize(field.Size); err != nil {
		return nil, err
	}
	// The pipeline would refuse it too, but only after seconds of finding positions.
	if in.MaxPixels > 0 && op.Area(image.Rectangle{Max: field.Size}) > in.MaxPixels {
		return nil, fmt.Errorf("the result has %w: it is %dx%d; the limit is %d pixels", pixels.ErrTooLarge, field.Size.X, field.Size.Y, in.MaxPixels)
	}
	whole, times := in.Size, image.Pt(1, 1)
	if s.Antialias && s.Interpolation != op.Nearest {
		var size image.Point
		size, times = field.prefilter(whole)
		if in, err = s.resize(in, size); err != nil {
			return nil, err
		}
	}
	scaleX, scaleY, margin := float64(in.Size.X)/float64(whole.X), float64(in.Size.Y)/float64(whole.Y), 0.0
	if field.Polar {
		const taps = 3
		margin = taps
		if in, err = Extend(in, image.Rect(-taps, -taps, in.Size.X, in.Size.Y+taps), Repeat, Wrap); err != nil {
			return nil, err
		}
	}
	stepX, stepY := 1/float64(times.X), 1/float64(times.Y)
	source := func(x, y int) (float64, float64) {
		u, v := field.At(float64((float64(x)+0.5)*stepX), float64((float64(y)+0.5)*stepY))
		return float64(u*scaleX) + (margin - 0.5), float64(v*scaleY) + (margin - 0.5)
	}
	mesh := s.mesh(scaled(field.Size, times))
	mesh.Oversampled = mesh.Size != field.Size
	if field.affine {
		u, v := source(0, 0)
		rightU, rightV := source(1, 0)
		belowU, belowV := source(0, 1)
		mesh.Affine = f64.Aff3{rightU - u, belowU - u, u, rightV - v, belowV - v, v}
	}
	if err := lay(&mesh, in.Size, source, image.Rectangle{Min: scaled(field.Fine.Min, times), Max: scaled(field.Fine.Max, times)}); err != nil {
		return nil, err
	}
	return s.resize(sampled(in, mesh), field.Size)
}

// Displace reads in as far from each pixel as shifts says, which is op.Mesh's second input.
func Displace(in, shifts *op.Node, reach int, s Sampling) (*op.Node, error) {
	mesh := s.mesh(in.Size)
	mesh.Reach = reach
	if err := lay(&mesh, in.Size, func(x, y int) (u, v float64) { return float64(x), float64(y) }, image.Rectangle{}); err != nil {
		return nil, err
	}
	return sampled(in, mesh, shifts), nil
}

// sampled returns in after a mesh, which takes a Deep picture as Wide.
func sampled(in *op.Node, mesh op.Mesh, shifts ...*op.Node) *op.Node {
	if in.Format != op.Deep {
		return in.Then(mesh, shifts...)
	}
	curve, b := mesh.Curve, mesh.Background
	return Widely(in, curve, func(wide *op.Node, isLight bool) *op.Node {
		mesh.Curve, mesh.WideBackground[3] = nil, uint16(b.A)<<8
		for c, level := range []uint8{b.R, b.G, b.B} {
			colour := 257 * uint32(level)
			if isLight {
				colour = uint32(curve.Deep().LightOf(level))
			}
			mesh.WideBackground[c] = uint16((colour*uint32(mesh.WideBackground[3]) + op.DeepOne/2) / op.DeepOne)
		}
		return wide.Then(mesh, shifts...)
	})
}

func (s Sampling) resize(in *op.Node, size image.Point) (*op.Node, error) {
	return Stretch(in, Whole(in, size), antialiasKernel, s.Curve)
}

func (s Sampling) mesh(size image.Point) op.Mesh {
	mesh := op.Mesh{Size: size, Interpolation: s.Interpolation, Repeat: s.Repeat, Background: s.Background}
	if s.Interpolation != op.Nearest { // which mixes nothing
		mesh.Curve = s.Curve
	}
	return mesh
}

// Length is math.Hypot in the same bits on every processor.
func Length(x, y float64) float64 { return math.Sqrt(float64(x*x) + float64(y*y)) }
