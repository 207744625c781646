package pixels

import (
	"image"
	"math/bits"
	"sync"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// New is image.NewNRGBA, but a large picture asks for huge pages, which saves
// most of the page faults of filling it and the TLB misses of reading it.
func New(bounds image.Rectangle) *image.NRGBA {
	img := image.NewNRGBA(bounds)
	advised(img.Pix)
	return img
}

// NewBytes is New for any layout.
func NewBytes(n int) []byte { return advised(make([]byte, n)) }

func advised(memory []byte) []byte {
	if len(memory) >= 3<<20 {
		preferHugePages(memory)
	}
	return memory
}

// spare has a pool of *image.NRGBA for each power of two in size, so that a
// thumbnail does not take a photo's memory.
var spare [bits.UintSize + 1]sync.Pool

// Borrow returns a picture with undefined pixels, to be handed to Return.
func Borrow(bounds image.Rectangle) *image.NRGBA {
	size := 4 * bounds.Dx() * bounds.Dy()
	img, _ := spare[bits.Len(uint(size))].Get().(*image.NRGBA)
	if img == nil || cap(img.Pix) < size {
		return New(bounds)
	}
	img.Pix, img.Stride, img.Rect = img.Pix[:size], 4*bounds.Dx(), bounds
	return img
}

// NewFor and BorrowFor are New and Borrow for any format.
func NewFor(f op.Format, bounds image.Rectangle) *image.NRGBA {
	return rebound(New(f.Room(bounds)), bounds)
}

func BorrowFor(f op.Format, bounds image.Rectangle) *image.NRGBA {
	return rebound(Borrow(f.Room(bounds)), bounds)
}

func rebound(img *image.NRGBA, bounds image.Rectangle) *image.NRGBA {
	img.Rect = bounds
	return img
}

// Return offers a picture that nothing uses any more to Borrow.
func Return(img *image.NRGBA) { spare[bits.Len(uint(cap(img.Pix)))].Put(img) }
