package filters

import (
	"errors"
	"image"
	"math"

	"golang.org/x/image/math/f64"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/reframe"
)

// Perspective makes a rectangle of the part of the picture between four corners.
// With sets its "width" and "height", which otherwise follow the corners.
func Perspective(topLeft, topRight, bottomRight, bottomLeft image.Point) Filter {
	return perspective.New([]image.Point{topLeft, topRight, bottomRight, bottomLeft})
}

const ownCorners = "0%/0%,100%/0%,100%/100%,0%/100%"

var perspective = Definition{
	Name: "perspective", Group: groupGeometry, deep: true, Example: "corners=20%/10%,85%/0%,100%/100%,0%/90%",
	Reframes: true, Neutral: "corners=" + ownCorners, Keywords: []string{"keystone", "rectify", "homography", "page"},
	Doc: "Make a rectangle of what lies between four corners, such as a page or a facade seen at a slant.",
	Params: withSampling("background",
		positions("corners", ownCorners, "The points that become the top left, top right, bottom right and bottom left.").count(4, 4),
		widthParam("0 is the longer of the top and the bottom, or follows the height."),
		heightParam("0 is the longer of the two sides, or follows the width."),
		antialiasParam()),
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		q := quadrilateral(f.positions("corners"))
		if err := q.checkConvex(); err != nil {
			return nil, err
		}
		span := [2]float64{max(q.length(0), q.length(2)), max(q.length(1), q.length(3))}
		size := image.Pt(f.Int("width"), f.Int("height"))
		switch {
		case size == image.Point{}:
			size = image.Pt(reframe.RoundSide(span[0]), reframe.RoundSide(span[1]))
		case size.X == 0 || size.Y == 0:
			size = reframe.Fit(span, size)
		}
		return warpStraight(f, in, q.field(size))
	},
}

// A quadrilateral's side i runs from corner i to the next.
type quadrilateral [4][2]float64

func (q quadrilateral) side(i int) (dx, dy float64) {
	from, to := q[i%4], q[(i+1)%4]
	return to[0] - from[0], to[1] - from[1]
}

func (q quadrilateral) length(i int) float64 { return reframe.Length(q.side(i)) }

// turn is positive where the outline bends clockwise after side i.
func (q quadrilateral) turn(i int) float64 {
	ax, ay := q.side(i)
	bx, by := q.side(i + 1)
	return cross(ax, ay, bx, by)
}

func cross(ax, ay, bx, by float64) float64 { return float64(ax*by) - float64(ay*bx) }

// checkConvex lets the corners go either way round: anticlockwise mirrors.
func (q quadrilateral) checkConvex() error {
	clockwise := 0
	for i := range q {
		if math.Abs(q.turn(i)) <= 1e-6*q.length(i)*q.length(i+1) {
			return errors.New("two of the corners are the same point, or three lie on one line")
		}
		if q.turn(i) > 0 {
			clockwise++
		}
	}
	switch clockwise {
	case 0, 4:
		return nil
	case 2:
		return errors.New("the sides between the corners cross: give them as top left, top right, bottom right, bottom left")
	}
	return errors.New("one of the corners lies between the other three, which no view of a rectangle does")
}

// field maps a rectangle of the given size onto q.
func (q quadrilateral) field(size image.Point) reframe.Field {
	// A corner's depth is in proportion to the triangle of the other three.
	across, down := q.turn(2)/q.turn(1), q.turn(0)/q.turn(1)
	w, h := sides(size)
	var m f64.Aff3
	for axis, origin := range q[0] {
		copy(m[3*axis:], []float64{(float64(across*q[1][axis]) - origin) / w, (float64(down*q[3][axis]) - origin) / h, origin})
	}
	// A parallelogram is one at any scale, however its percentages round.
	if max(math.Abs(across-1), math.Abs(down-1)) < 1e-12 {
		return reframe.Affine(size, m)
	}
	perX, perY := (across-1)/w, (down-1)/h
	return reframe.Field{Size: size, At: func(x, y float64) (float64, float64) {
		depth := float64(perX*x) + float64(perY*y) + 1
		if depth <= 0 { // past the horizon
			return math.NaN(), math.NaN()
		}
		u, v := reframe.Apply(m, x, y)
		return u / depth, v / depth
	}}
}
