// Package outline is a filter of one's own: importing it adds "outline" to
// filters.Parse, to recipes and to the app.
package outline

import (
	"image"

	"github.com/pixcl/pixcl/filters"
)

// Filter inks the pixels that are much darker in green than one nearby.
var Filter = filters.Register(filters.Definition{
	Name:   "outline",
	Doc:    "Ink along the dark side of edges.",
	Params: []filters.Param{{Name: "step", Kind: filters.Integer, Min: 1, Max: 255, Default: 24}},
	Kernel: func(f filters.Filter, _ image.Point) filters.Kernel {
		step := f.Int("step")
		row := func(dst []uint8, rows [][]uint8, _, _ int) {
			copy(dst, rows[1][4:]) // the halo shifts the input by a pixel
			for i := 0; i < len(dst); i += 4 {
				if int(max(rows[0][i+5], rows[1][i+1], rows[1][i+9], rows[2][i+5]))-int(rows[1][i+5]) >= step {
					clear(dst[i : i+3])
				}
			}
		}
		return filters.Kernel{Halo: 1, Row: row, OpenCL: source, Args: []int32{int32(step)}}
	},
})

const source = `uchar4 pixel(const window *in, int x, int y, __global const int *args) {
	uchar4 p = at(in, 0, 0), top = max(max(at(in, 0, -1), at(in, -1, 0)), max(at(in, 1, 0), at(in, 0, 1)));
	return top.y - p.y >= args[0] ? (uchar4)(0, 0, 0, p.w) : p;
}`
