package pixels

import (
	"context"
	"image"
	"slices"
	"sync"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/rows"
)

// Count adds img, which is a part of the picture or all of it, to total.
func Count(ctx context.Context, total *op.Counts, img *image.NRGBA) error {
	var mu sync.Mutex
	return Bands(ctx, img.Rect, func(band image.Rectangle) error {
		counter := NewCounter(total, &mu, band, rows.Best)
		for y := band.Min.Y; y < band.Max.Y; y++ {
			counter.Add(img.Pix[img.PixOffset(band.Min.X, y):][:4*band.Dx()], y)
		}
		return nil
	})
}

// A Counter counts a part of a picture for one goroutine, a row of tiles at a time.
type Counter struct {
	total   *op.Counts
	lock    sync.Locker
	part    image.Rectangle
	kernels *rows.Kernels
	// bins has so many for each tile that the part touches, from the column first.
	first, each int
	bins        []uint32
	greys       [4 << 10]uint8
}

// NewCounter returns a counter for a part of total's picture. lock guards total.
func NewCounter(total *op.Counts, lock sync.Locker, part image.Rectangle, kernels *rows.Kernels) *Counter {
	c := &Counter{total: total, lock: lock, part: part, kernels: kernels, first: part.Min.X / total.Tile.X, each: rows.CountBins}
	if total.Of == op.Values {
		c.each = total.Each
	}
	length := ((part.Max.X-1)/total.Tile.X + 1 - c.first) * c.each
	if spare, _ := spareBins.Get().(*[]uint32); spare != nil && cap(*spare) >= length {
		c.bins = (*spare)[:length]
	} else {
		c.bins = make([]uint32, length)
	}
	return c
}

// spareBins are all zero. Those for 16 bits are as large as a band, so as garbage they would
// double a held picture's memory.
var spareBins sync.Pool

// Add counts the part's row y. It is given them all, from the top down.
func (c *Counter) Add(row []uint8, y int) {
	tile := c.total.Tile
	for x := c.part.Min.X; len(row) > 0; {
		n := min(4*(tile.X-x%tile.X), len(row), len(c.greys))
		switch bins := c.bins[(x/tile.X-c.first)*c.each:][:c.each]; c.total.Of {
		case op.Levels:
			c.kernels.Luma(c.greys[:n], row[:n])
			rows.CountLevels((*[rows.CountBins]uint32)(bins), row[:n], c.greys[:n])
		case op.Lumas:
			c.kernels.Luma(c.greys[:n], row[:n])
			rows.CountReds((*[rows.CountBins]uint32)(bins), c.greys[:n])
		case op.Values:
			rows.CountValues(bins, row[:n])
		}
		x, row = x+n/4, row[n:]
	}
	if y+1 == c.part.Max.Y || (y+1)%tile.Y == 0 {
		c.flush(y / tile.Y)
	}
	if y+1 == c.part.Max.Y {
		spare := c.bins
		c.bins = nil
		spareBins.Put(&spare)
	}
}

func (c *Counter) flush(row int) {
	c.lock.Lock()
	defer c.lock.Unlock()
	columns, _ := c.total.Shape()
	for i := range len(c.bins) / c.each {
		sums := c.total.In(row*columns + c.first + i)
		addBins(sums, c.bins[i*c.each:][:c.each])
	}
	clear(c.bins)
}

// addBins adds one histogram, or several in a row, to sums.
func addBins(sums, bins []uint32) {
	if len(sums) == 256 && len(bins) == rows.CountBins { // a small tile spends most of its time here
		four := (*[rows.CountBins]uint32)(bins)
		for i := range 256 {
			sums[i] += four[i] + four[256+i] + four[512+i] + four[768+i]
		}
		return
	}
	for some := range slices.Chunk(bins, len(sums)) {
		for i, n := range some {
			sums[i] += n
		}
	}
}
