package barrier

import (
	"context"
	"image"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// countMean fills counts with those of the mean frame.
func countMean(ctx context.Context, counts *op.Counts, frames op.Frames) error {
	sums, count := make([]int64, len(counts.Bins)), int64(0)
	err := frames(func(img *image.NRGBA) error {
		clear(counts.Bins)
		err := pixels.Count(ctx, counts, img)
		for i, n := range counts.Bins {
			sums[i] += int64(n)
		}
		count++
		return err
	})
	if err != nil {
		return err
	}
	each := histogramBins(counts)
	for i := 0; i < len(sums); i += each {
		divide(counts.Bins[i:i+each], sums[i:i+each], count)
	}
	return nil
}

func histogramBins(counts *op.Counts) int {
	if counts.Of == op.Levels {
		return 256
	}
	return counts.Each
}

// divide rounds a histogram's running total, so that the whole is still one picture's.
// Its lowest and highest values stay, though one pixel of one frame be all they have.
func divide(mean []uint32, sums []int64, by int64) {
	var total, running, given int64
	for _, sum := range sums {
		total += sum
	}
	whole := (total + by - 1) / by
	for i, sum := range sums {
		running += sum
		due := (running + by - 1) / by
		if running < total {
			due = min(due, whole-1)
		}
		mean[i], given = uint32(due-given), due
	}
}

// meanFrame weighs colours by alpha.
func meanFrame(bounds image.Rectangle, frames op.Frames) (*image.NRGBA, error) {
	mean, count := image.NewNRGBA(bounds), int64(0)
	sums := make([]int64, len(mean.Pix))
	err := frames(func(img *image.NRGBA) error {
		for y := range bounds.Dy() {
			row, to := img.Pix[y*img.Stride:][:mean.Stride], sums[y*mean.Stride:]
			for x := 0; x < len(row); x += 4 {
				alpha := int64(row[x+3])
				for c := range 3 {
					to[x+c] += int64(row[x+c]) * alpha
				}
				to[x+3] += alpha
			}
		}
		count++
		return nil
	})
	if err != nil {
		return nil, err
	}
	for i, sum := range sums {
		weight := max(sums[i|3], 1)
		if i%4 == 3 {
			weight = count
		}
		mean.Pix[i] = uint8((sum + weight/2) / weight)
	}
	return mean, nil
}
