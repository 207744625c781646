package engine

import (
	"fmt"
	"image"
	"slices"
)

const (
	slideRows = 32

	selectColumns = 64
	selectBands   = convolveGroup / selectColumns
	// selectTall rows, halo included, give each item a block and fill 32 KB.
	selectTall  = convolveGroup / 3
	selectLocal = 3*selectTall*128 + 4 // bytes
)

var (
	// selectRadii are the radii that have a kernel. Others are masked out of the next.
	selectRadii    = []int{2, 3, 4, 5, 7, 9, 11, 13, 15}
	selectPrograms = forRadii(selectRadii, func(radius int) (name, source string) {
		shape := fmt.Sprintf("#define GROUP %d\n#define COLUMNS %d\n#define ROWS %d\n", convolveGroup, selectColumns, selectRows(radius))
		return fmt.Sprint("median", 2*radius+1), shape + read("shifted") + read("select")
	})
)

func selectRows(radius int) int { return (selectTall - 2*radius) / selectBands }

func (c *compiler) chooseMedian(l *launch, radius int) {
	i, _ := slices.BinarySearch(selectRadii, radius)
	switch p := selectPrograms[selectRadii[i]]; {
	case radius == 1:
		if !c.inRuns(l, medianRuns, "run_median3", runRows, 40) {
			l.set(medianProgram, "median3", image.Pt(4, 4), 80)
		}
	case radius <= widestSelect && c.inRuns(l, selectRuns, "run_select", runRows, 16*(2*radius+1)*(2*radius+1)):
		l.arg[0] = int32(radius)
	case c.allows(p):
		mask := windowMask(radius, p.radius)
		l.set(p, p.name, image.Pt(1, selectBands*selectRows(p.radius)), 200+120*len(mask), radius, c.place(mask))
		l.groupWidth = selectColumns
	default:
		l.set(medianProgram, "median_slide", image.Pt(1, slideRows), 150*(2*radius+1), radius, slideRows)
	}
}

// windowMask picks a window out of the bits of a wider one, whose last row is at the top.
func windowMask(radius, within int) []uint32 {
	side := 2*within + 1
	mask := make([]uint32, ceilDiv(side*side, 32))
	for row := range 2*radius + 1 {
		for column := range 2*radius + 1 {
			bit := 32*len(mask) - side*(row+1) + column
			mask[bit/32] |= 1 << (bit % 32)
		}
	}
	return mask
}
