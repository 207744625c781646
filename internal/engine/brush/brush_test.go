package brush

import (
	"image"
	"math"
	"testing"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// The pixels are held to a formula in tests/conformance.

func spiral(points int, size image.Point) (stroke [][2]float64) {
	for i := range points {
		share := float64(i) / float64(points)
		sin, cos := math.Sincos(8 * math.Pi * share)
		stroke = append(stroke, [2]float64{float64(size.X) * (0.5 + 0.45*share*cos), float64(size.Y) * (0.5 + 0.45*share*sin)})
	}
	return stroke
}

func TestASmoothStrokeCostsItsAreaHoweverManyItsPoints(t *testing.T) {
	size := image.Pt(1200, 800)
	visited := func(points int) (pixels int) {
		p := painter{outer: fixed(30), size: size}
		p.addStroke(spiral(points, size))
		for _, piece := range p.pieces {
			piece.eachRow(func(_, from, to int) { pixels += to - from })
		}
		return pixels
	}
	if few, many := visited(100), visited(4000); many > 2*few {
		t.Errorf("%d pixels for 100 points, and %d for 4000", few, many)
	}
}

func BenchmarkPaint(b *testing.B) {
	size := image.Pt(6000, 4000)
	strokes := [][][2]float64{spiral(4000, size)}
	for b.Loop() {
		if _, _, err := Paint(strokes, 150, 150, size, op.RGBA8); err != nil {
			b.Fatal(err)
		}
	}
}
