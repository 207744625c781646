package measure

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"math"
	"sync"

	"github.com/pixcl/pixcl/internal/engine/colourspace"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// ErrSizes is wrapped by the error for two pictures that are not of one size.
var ErrSizes = errors.New("the pictures differ in size")

// Comparison says how far two pictures differ, in red, green and blue, and in alpha
// if either has transparency. Where either pixel is wholly transparent, only alpha counts.
type Comparison struct {
	// Max is the largest difference in any channel, from 0 to 255, or to 65,535 at depth 16.
	Max int
	// Differing counts the pixels that are not the same.
	Differing int64
	// PSNR is in decibels, and is +Inf for equal pictures.
	PSNR float64
	// SSIM is 1 for equal pictures. It is the mean over channels and Gaussian windows
	// of 11x11 pixels and sigma 1.5 (Wang, Bovik, Sheikh and Simoncelli, 2004).
	SSIM float64
}

// Compare measures b against a. If they come from imageio.Picture.Image and their
// profiles differ, b is first converted to a's.
func Compare(ctx context.Context, a, b image.Image) (Comparison, error) {
	return new(Series).Compare(ctx, a, b)
}

// A Series adds up the comparisons of two files' frames or pages. Its zero value is
// ready, and it is not for concurrent use.
type Series struct {
	// Depth 16 keeps every bit of deep pictures, and counts in levels of 65,535. SSIM is
	// still of 8 bits.
	Depth int

	largest                    int
	differing, pixels, samples int64
	squares, ssim              float64
}

// Compare is as the function, and also counts the pair towards Total.
func (s *Series) Compare(ctx context.Context, a, b image.Image) (Comparison, error) {
	p, err := pairOf(ctx, a, b, s.format())
	if err != nil {
		return Comparison{}, err
	}
	defer p.release()
	channels, area := 4, int64(p.a.Rect.Dx())*int64(p.a.Rect.Dy())
	if pixels.OpaqueAs(ctx, p.format, p.a) && pixels.OpaqueAs(ctx, p.format, p.b) {
		channels = 3
	}
	one := Series{Depth: s.Depth, pixels: area, samples: int64(channels) * area, ssim: 1}
	var mu sync.Mutex
	err = pixels.Bands(ctx, p.a.Rect, func(band image.Rectangle) error {
		part := p.tally(band)
		mu.Lock()
		defer mu.Unlock()
		one.add(part)
		return nil
	})
	if err == nil && one.largest > 0 {
		one.ssim, err = p.similarity(ctx, channels)
	}
	if err != nil {
		return Comparison{}, err
	}
	s.add(one)
	s.ssim += float64((one.ssim - s.ssim) * (float64(one.pixels) / float64(s.pixels)))
	return one.Total(), nil
}

func (s *Series) format() op.Format {
	if s.Depth == 16 {
		return op.Deep
	}
	return op.RGBA8
}

// add leaves out SSIM, which is a mean.
func (s *Series) add(more Series) {
	s.largest = max(s.largest, more.largest)
	s.differing += more.differing
	s.pixels += more.pixels
	s.samples += more.samples
	s.squares += more.squares
}

// Total is of all the pairs so far, each counting as much as it has pixels.
func (s *Series) Total() Comparison {
	if s.largest == 0 {
		return Comparison{PSNR: math.Inf(1), SSIM: 1}
	}
	// The logarithm's last digits depend on the processor.
	white := float64(s.format().White())
	psnr := math.Round(1e7*math.Log10(white*white*float64(s.samples)/s.squares)) / 1e6
	return Comparison{s.largest, s.differing, psnr, s.ssim}
}

// Differences draws a in pale grey, and marks each pixel that differs from b's by more
// than tolerance: orange for a level or two, and on to dark red from 64 levels.
func Differences(ctx context.Context, a, b image.Image, tolerance int) (*image.NRGBA, error) {
	return new(Series).Differences(ctx, a, b, tolerance)
}

// Differences is as the function, with a tolerance in the series' levels.
func (s *Series) Differences(ctx context.Context, a, b image.Image, tolerance int) (*image.NRGBA, error) {
	p, err := pairOf(ctx, a, b, s.format())
	if err != nil {
		return nil, err
	}
	defer p.release()
	out := pixels.New(p.a.Rect)
	err = pixels.Bands(ctx, out.Rect, func(band image.Rectangle) error {
		for y := band.Min.Y; y < band.Max.Y; y++ {
			for x := range band.Max.X {
				*(*[4]uint8)(out.Pix[out.PixOffset(x, y):]) = p.mark(x, y, tolerance)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return out, nil
}

func (p pair) mark(x, y, tolerance int) [4]uint8 {
	one, _ := p.at(x, y)
	if largest, _ := p.difference(x, y); int(largest) > tolerance {
		heat := min(int(largest)*255/p.format.White(), 64)
		return [4]uint8{uint8(255 - heat), uint8(160 - heat*160/64), 0, 255}
	}
	darkness := 255 - (int(one[0])+2*int(one[1])+int(one[2]))/4
	grey := uint8(255 - darkness*int(one[3])/(3*255))
	return [4]uint8{grey, grey, grey, 255}
}

// pair is two pictures of one size and colour space.
type pair struct {
	a, b    *image.NRGBA
	format  op.Format
	release func()
}

func pairOf(ctx context.Context, a, b image.Image, format op.Format) (p pair, err error) {
	if a == nil || b == nil || a.Bounds().Empty() || b.Bounds().Empty() {
		return p, errors.New("a picture has no pixels")
	}
	if one, other := a.Bounds().Size(), b.Bounds().Size(); one != other {
		return p, fmt.Errorf("%w: %dx%d and %dx%d", ErrSizes, one.X, one.Y, other.X, other.Y)
	}
	a, space := untagged(a)
	b, spaceOfB := untagged(b)
	var releaseA, releaseB func()
	if p.a, releaseA, err = pixels.ViewAs(ctx, format, a); err != nil {
		return p, err
	}
	if p.b, releaseB, err = pixels.ViewAs(ctx, format, b); err != nil {
		releaseA()
		return p, err
	}
	if p.format, p.release = format, func() { releaseA(); releaseB() }; format == op.Deep {
		p.b = (*image.NRGBA)(space.DeepPicture((*image.NRGBA64)(p.b), spaceOfB))
	} else {
		p.b = space.Picture(p.b, spaceOfB)
	}
	return p, nil
}

func untagged(img image.Image) (image.Image, *colourspace.Space) {
	switch tagged := img.(type) {
	case colourspace.Tagged:
		return tagged.NRGBA, colourspace.Of(string(tagged.Profile))
	case colourspace.Tagged64:
		return tagged.NRGBA64, colourspace.Of(string(tagged.Profile))
	}
	return img, colourspace.SRGB()
}

// at returns two pixels at 8 bits, with their hidden colours as in uncovered.
func (p pair) at(x, y int) (one, other [4]uint8) {
	if p.format != op.Deep {
		return uncovered([4]uint8(p.a.Pix[y*p.a.Stride+4*x:]), [4]uint8(p.b.Pix[y*p.b.Stride+4*x:]))
	}
	a, b := p.deepAt(x, y)
	for c := range a {
		one[c], other[c] = uint8((int(a[c])+128)/257), uint8((int(b[c])+128)/257)
	}
	return one, other
}

func (p pair) deepAt(x, y int) (one, other [4]uint16) {
	for c := range one {
		one[c], other[c] = binary.BigEndian.Uint16(p.a.Pix[y*p.a.Stride+8*x+2*c:]), binary.BigEndian.Uint16(p.b.Pix[y*p.b.Stride+8*x+2*c:])
	}
	return uncovered(one, other)
}

// uncovered gives a hidden colour the value of the one that it is compared with, or black.
func uncovered[Level uint8 | uint16](one, other [4]Level) (_, _ [4]Level) {
	switch {
	case one[3] == 0 && other[3] == 0:
		return [4]Level{}, [4]Level{}
	case one[3] == 0:
		copy(one[:3], other[:])
	case other[3] == 0:
		copy(other[:3], one[:])
	}
	return one, other
}

func (p pair) difference(x, y int) (largest, squares int64) {
	if p.format == op.Deep {
		return difference(p.deepAt(x, y))
	}
	return difference(p.at(x, y))
}

func difference[Level uint8 | uint16](one, other [4]Level) (largest, squares int64) {
	for c := range one {
		d := int64(one[c]) - int64(other[c])
		largest, squares = max(largest, d, -d), squares+d*d
	}
	return largest, squares
}

func (p pair) tally(band image.Rectangle) (part Series) {
	for y := band.Min.Y; y < band.Max.Y; y++ {
		for x := range band.Max.X {
			if largest, squared := p.difference(x, y); largest > 0 {
				part.add(Series{largest: int(largest), differing: 1, squares: float64(squared)})
			}
		}
	}
	return part
}
