package raster

import (
	"context"
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/pixcl/pixcl/imageio/internal/scanline"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// Orientation is the EXIF value, 1 to 8, that says how stored pixels are turned.
type Orientation int

// Mirrored exchanges left and right.
const Mirrored Orientation = 2

// KeepsRows reports whether each stored row is the same row of the upright picture.
func (o Orientation) KeepsRows() bool { return o <= Mirrored }

// Transposes reports whether stored rows are upright columns.
func (o Orientation) Transposes() bool { return o >= 5 }

// reverses says which of the stored picture's axes run backwards in the upright one.
func (o Orientation) reverses() (x, y bool) {
	return o == 2 || o == 3 || o == 7 || o == 8, o == 3 || o == 4 || o == 6 || o == 7
}

// Size returns the size of a picture once it is upright.
func (o Orientation) Size(stored image.Point) image.Point {
	if o.Transposes() {
		return image.Pt(stored.Y, stored.X)
	}
	return stored
}

// Leading returns how much of a margin at the stored picture's right and bottom lies
// at the upright one's left and top.
func (o Orientation) Leading(margin image.Point) (leading image.Point) {
	x, y := o.reverses()
	if x {
		leading.X = margin.X
	}
	if y {
		leading.Y = margin.Y
	}
	return o.Size(leading)
}

// Apply returns img upright, and takes it over. Only transposing needs a second picture.
func (o Orientation) Apply(ctx context.Context, img *image.NRGBA, d Depth) (*image.NRGBA, error) {
	if o <= 1 {
		return img, nil
	}
	if o.Transposes() {
		defer pixels.Release(img.Pix)
		upright := d.New(o.Size(d.Size(img)))
		return upright, o.Scatter(ctx, upright, img, 0, d)
	}
	mirror, flip := o.reverses()
	height := img.Rect.Dy()
	return img, EachBand(ctx, (height+1)/2, func(top, bottom int) {
		spare := make([]byte, 4*img.Rect.Dx())
		for y := top; y < bottom; y++ {
			upper, lower := Row(img, y), Row(img, height-1-y)
			if flip {
				copy(spare, upper)
				copy(upper, lower)
				copy(lower, spare)
			}
			if mirror {
				if d.Mirror(upper); y != height-1-y {
					d.Mirror(lower)
				}
			}
		}
	})
}

// Scatter puts the stored rows from top on in their places in the upright picture.
func (o Orientation) Scatter(ctx context.Context, upright, strip *image.NRGBA, top int, d Depth) error {
	size := d.Size(strip)
	mirror, flip := o.reverses()
	from := scanline.Grid{Pix: strip.Pix, Step: strip.Stride}
	if flip {
		from.First, from.Step = strip.Stride*(size.Y-1), -strip.Stride
		top = o.Size(d.Size(upright)).Y - top - size.Y
	}
	if !o.Transposes() {
		return pixels.Bands(ctx, image.Rectangle{Max: size}, func(band image.Rectangle) error {
			for y := band.Min.Y; y < band.Max.Y; y++ {
				row := Row(upright, top+y)
				if copy(row, strip.Pix[from.First+y*from.Step:]); mirror {
					d.Mirror(row)
				}
			}
			return nil
		})
	}
	to := scanline.Grid{Pix: upright.Pix, First: d.Bytes(4 * top), Step: upright.Stride}
	if mirror {
		to.First, to.Step = to.First+upright.Stride*(size.X-1), -upright.Stride
	}
	transpose := [...]func(dst, src scanline.Grid, width, height int){Shallow: scanline.Transpose, Deep: scanline.TransposeDeep}[d]
	return EachBand(ctx, size.X, func(left, right int) {
		transpose(to.From(0, left), from.From(left<<d, 0), size.Y, right-left)
	})
}

// Mirror reverses a row's pixels.
func (d Depth) Mirror(row []byte) {
	order, turn := binary.LittleEndian, 32<<d // which exchanges two shallow pixels, and leaves a deep one
	for ; len(row) >= 16; row = row[8 : len(row)-8] {
		left, right := order.Uint64(row), order.Uint64(row[len(row)-8:])
		order.PutUint64(row, bits.RotateLeft64(right, turn))
		order.PutUint64(row[len(row)-8:], bits.RotateLeft64(left, turn))
	}
	if len(row) >= 8 && d == Shallow {
		left, right := (*[4]byte)(row), (*[4]byte)(row[len(row)-4:])
		*left, *right = *right, *left
	}
}
