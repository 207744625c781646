package op

import (
	"fmt"
	"image"
	"image/color"
	"slices"
)

const (
	// MeshBits gives the side of a Mesh's blocks, MeshSide.
	MeshBits = 5
	MeshSide = 1 << MeshBits
	// MeshLimit bounds the magnitude of a Mesh's coordinates.
	MeshLimit = 3 * MaxSide / 2 << WarpBits
	// MeshSlope bounds how far a position moves from one pixel of a cell to the next.
	MeshSlope = 1024 << WarpBits
	// MaxReach bounds a Mesh's Reach.
	MaxReach = 1 << 12
	// ShiftBits is the number of fraction bits in a displacement, as a share of Reach.
	ShiftBits = 15
)

// Interpolation is how a Mesh reads between pixels.
type Interpolation uint8

const (
	Bilinear Interpolation = iota
	Bicubic
	Nearest
)

func (i Interpolation) String() string { return [...]string{"bilinear", "bicubic", "nearest"}[i] }

// Mesh samples its first input at positions that are given on a grid. They have
// WarpBits of fraction, and pixel centres are whole numbers.
//
// The output is cut into blocks, and each into cells with a side of 2ᵏ, where k
// is its Shift. For the pixel (i, j) of a cell whose corners are A and B, and below
// them C and D, each coordinate of the position is
//
//	top    = A + ((B-A)·i >> k)
//	bottom = C + ((D-C)·i >> k)
//	p      = top + ((bottom-top)·j >> k)
//
// With a Reach there is a second input of the output's size. Its red and green are a
// signed 16-bit d for x, low byte first, and its blue and alpha one for y. Then
// p gains d·Reach >> (ShiftBits - WarpBits).
//
// Outside the input lies Background, or with Repeat the nearest edge pixel.
// Bilinear is then as in Warp, and Nearest is that after p = (p+512) &^ 1023. Bicubic
// rounds p as Warp does, and widens the 4x4 pixels around it. With w for the
// CubicWeights of each fraction, it takes the columns to V = (Σ w·pixel + 2¹⁴) >> 15, and
// those to C = max((Σ w·V + 2¹²) >> 13, 0). That is limited as in Pass, and narrowed.
//
// The first input and the output are RGBA8. Or both are Wide, and nothing is widened or narrowed.
type Mesh struct {
	Size image.Point
	// Blocks go row by row.
	Blocks []MeshBlock
	Points [][2]int32

	Interpolation Interpolation
	Repeat        bool
	Background    color.NRGBA
	// WideBackground is Background for a Wide input.
	WideBackground [4]uint16
	// Curve, if set, is what pixels are widened and narrowed by.
	Curve *Curve
	// Reach is the most pixels by which the second input moves a position.
	Reach int
	// Affine is the matrix that the points follow, or zero if they follow none. It
	// decides no pixel.
	Affine [6]float64
	// Oversampled says that the output is only there to be averaged to a smaller one.
	Oversampled bool
}

// MeshBlock is a square of a Mesh's output. Its cells' corners are the Points from
// First, in rows of Across. Only the cells within the output need any.
type MeshBlock struct {
	First, Across, Shift int32
	// Low and High bound those points.
	Low, High [2]int32
}

// BlocksAcross returns the number of blocks in a row.
func (m Mesh) BlocksAcross() int { return (m.Size.X + MeshSide - 1) >> MeshBits }

func (m Mesh) String() string {
	return m.Curve.describe(fmt.Sprintf("mesh of %d points, %v", len(m.Points), m.Interpolation), " in light")
}

func (m Mesh) Needs(out image.Rectangle, input int) image.Rectangle {
	if input == 1 {
		return out
	}
	low, high := [2]int32{MeshLimit, MeshLimit}, [2]int32{-MeshLimit, -MeshLimit}
	for y := out.Min.Y >> MeshBits; y <= (out.Max.Y-1)>>MeshBits; y++ {
		row := m.Blocks[y*m.BlocksAcross():][out.Min.X>>MeshBits : (out.Max.X-1)>>MeshBits+1]
		for i := range row {
			b := &row[i]
			low[0], low[1] = min(low[0], b.Low[0]), min(low[1], b.Low[1])
			high[0], high[1] = max(high[0], b.High[0]), max(high[1], b.High[1])
		}
	}
	whole := func(p int32) int { return int(p+2) >> WarpBits }
	margin := m.Reach
	if m.Interpolation == Bicubic {
		margin++
	}
	return image.Rect(whole(low[0]), whole(low[1]), whole(high[0])+2, whole(high[1])+2).Inset(-margin)
}

func (m Mesh) shape(image.Point) (image.Point, Format, Format) { return m.Size, anyFormat, anyFormat }

// showsBackground reports whether the background may have weight in a pixel.
func (m Mesh) showsBackground(in image.Point) bool {
	return !m.Repeat && !m.Needs(image.Rectangle{Max: m.Size}, 0).In(image.Rectangle{Max: in})
}

// CubicWeights has, for each fraction in 256ths, the Catmull-Rom weights of the
// pixels at -1, 0, 1 and 2. They sum to 2¹⁴.
var CubicWeights = func() (table [256][4]int16) {
	for f := range table {
		// Twice the weight has 24 fraction bits.
		round := func(twice int) int16 { return int16((twice + 1<<10) >> 11) }
		g := 256 - f
		w := [4]int16{round(-f * g * g), 0, round(f * (1<<16 + 1024*f - 3*f*f)), round(-f * f * g)}
		w[1] = 1<<WeightBits - w[0] - w[2] - w[3]
		table[f] = w
	}
	return table
}()

// Add appends a block with a copy of its points.
func (m *Mesh) Add(shift, across int, points [][2]int32) {
	b := MeshBlock{First: int32(len(m.Points)), Across: int32(across), Shift: int32(shift), Low: points[0], High: points[0]}
	for _, p := range points {
		for axis, v := range p {
			b.Low[axis], b.High[axis] = min(b.Low[axis], v), max(b.High[axis], v)
		}
	}
	m.Blocks, m.Points = append(m.Blocks, b), append(m.Points, points...)
}

// Join gives m the blocks of the parts, in order.
func (m *Mesh) Join(parts []Mesh) {
	blocks, points := 0, 0
	for _, part := range parts {
		blocks, points = blocks+len(part.Blocks), points+len(part.Points)
	}
	m.Blocks, m.Points = slices.Grow(m.Blocks, blocks), slices.Grow(m.Points, points)
	for _, part := range parts {
		for _, b := range part.Blocks {
			b.First += int32(len(m.Points))
			m.Blocks = append(m.Blocks, b)
		}
		m.Points = append(m.Points, part.Points...)
	}
}
