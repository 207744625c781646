// Package rows has the CPU's row kernels: the arithmetic of internal/engine/op on one
// row at a time, since assembly is not pre-empted.
//
// A kernel fills the whole of dst, which overlaps none of its inputs, and the
// inputs are at least as long as it needs. A Wide row holds each value minus
// 2¹⁵ as an int16, which suits signed multiplies and saturating packs; since
// weights sum to one, the offset passes through a weighted sum unchanged.
package rows

import (
	"image"
	"unsafe"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// Kernels is one implementation of the kernels that have vector code. Kernels
// that are plain functions of this package have only Go.
type Kernels struct {
	Name string

	// Opaque reports whether every alpha is 255.
	Opaque func(src []uint8) bool
	// XOR xors the colours with mask.
	XOR func(dst, src []uint8, mask uint8)
	// Stream is XOR into memory that will not be read soon, past the cache.
	Stream func(dst, src []uint8, mask uint8)
	// Threshold makes the colours 255 from level on, and 0 below.
	Threshold func(dst, src []uint8, level uint8)
	Table     func(dst, src []uint8, t *Table)
	Matrix    func(dst, src []uint8, m *op.Matrix)
	Cube      func(dst, src []uint8, c *Cube)
	Luma      func(dst, src []uint8)
	// Blend is op.Blend where its inputs overlap.
	Blend func(dst, base, overlay []uint8, b *Blend)

	SwapRedBlue, Premultiply, Unpremultiply func(dst, src []uint8)
	// FromYUV is op.FromYUV, from the first pixel of a block.
	FromYUV func(dst, luma, first, second []uint8, form ChromaForm, w *op.FromWeights)
	// GoYCbCr is color.YCbCrToRGB, with chroma for each pixel or for two.
	GoYCbCr func(dst, luma, cb, cr []uint8, halved bool)
	// ToSamples is op.ToYUV for one sample of each pixel.
	ToSamples func(dst, src []uint8, w *op.SampleWeights)
	// ToChroma is op.ToYUV for blocks two wide. With no second, first takes pairs.
	ToChroma func(first, second, above, below []uint8, w *[2]op.SampleWeights)

	Widen  func(dst, src []uint8)
	Narrow func(dst, src []uint8)
	// WidenLight is Widen under a curve, and reports whether src is opaque. It starts to
	// fetch ahead, which is as long as it needs src to be.
	WidenLight  func(dst, src []uint8, c *op.Curve, ahead []uint8) bool
	NarrowLight func(dst, src []uint8, c *op.Curve)
	// WidenDeep and NarrowDeep are those conversions of op for opaque pixels, and report whether
	// all were. NarrowDeep also takes those that are 0 in every channel.
	WidenDeep, NarrowDeep func(dst, src []uint8) bool
	DeepTable             func(dst, src []uint8, t *op.DeepTable)
	// SumOpaque is Widen and a weighted sum of opaque RGBA8 rows, of which there
	// is an even number. It starts to fetch the memory ahead bytes past the last fresh ones.
	SumOpaque func(dst []uint8, rows [][]uint8, weights []int16, fresh, ahead int)
	// Sum is the weighted sum of an even number of Wide rows. Here and below,
	// with narrow set the input is opaque and dst is RGBA8.
	Sum func(dst []uint8, rows [][]uint8, weights []int16, narrow bool)
	// Convolve slides an odd number of weights along a Wide row. padded has them
	// between two zeros.
	Convolve func(dst, src []uint8, padded []int16, narrow bool)
	// Resample sums, for pixel i, the taps Wide pixels of src from starts[i] -
	// origin. taps is a multiple of 4.
	Resample func(dst, src []uint8, starts []int32, origin int, weights []int16, taps int)

	// BoxDown completes the sums with the row entering, writes their averages, and
	// takes out the row leaving.
	BoxDown func(dst []uint8, sums []int32, entering, leaving []uint8, reciprocal uint32)
	// BoxDownOpaque is Widen and BoxDown, for opaque RGBA8 rows.
	BoxDownOpaque func(dst []uint8, sums []int32, entering, leaving []uint8, reciprocal uint32)
	// BoxAlong is a horizontal op.Box whose sums begin at start. src has radius
	// more pixels at each end.
	BoxAlong func(dst, src []uint8, radius int, start int32, reciprocal uint32, narrow bool)

	// SlideDown completes a Plane's sums with the row entering, writes them, and takes
	// out the row leaving.
	SlideDown func(dst []uint8, sums []int32, entering, leaving []uint8)
	// SlideAlong is a horizontal op.PlaneSum. src starts at the first window.
	SlideAlong func(dst, src []uint8, side int)
	// WeighRows and WeighAlong are Sum, of any number of rows, and Resample for an op.PlanePass.
	WeighRows  func(dst []uint8, rows [][]uint8, weights []int16)
	WeighAlong func(dst, src []uint8, starts []int32, origin int, weights []int16, taps int)

	// The next three blur opaque pixels as planes of red, green and blue, one
	// after the other, which leaves out alpha and needs fewer shuffles.

	// Split writes src's planes, each a third of dst, and reports whether src is
	// opaque.
	Split func(dst, src []uint8) bool
	// Fold is SumOpaque on planes, for an odd number of rows and symmetric
	// weights. half has those before the centre, then the centre's, then a zero.
	// The rows' length is a multiple of 4.
	Fold func(dst []uint8, rows [][]uint8, half []int16)
	// ConvolvePlanes is Convolve from Wide planes, each a third of src, to RGBA8.
	// With grey, src is one plane for all. It starts to fetch ahead, which is as long as dst.
	ConvolvePlanes func(dst, src []uint8, padded []int16, ahead []uint8, grey bool)

	// LumaPlane writes one luma a pixel.
	LumaPlane func(dst []int16, src []uint8)
	// Gradient reads luma rows with one more value at each end, and src's alpha.
	Gradient func(dst, src []uint8, above, level, below []int16)
	// Slopes reads the same rows, and gives what Ridges needs of each pixel.
	Slopes func(dst []int32, above, level, below []int16)
	// Ridges is op.Ridges, from rows of Slopes with one more value at each end.
	Ridges func(dst []uint8, above, level, below []int32, low, high int32)
	// Ink writes opaque white for each set bit, the lowest first, and for the others black with src's alpha.
	Ink func(dst, src, bits []uint8)
	// Stencil sums an even number of rows, and takes alpha from src.
	Stencil func(dst, src []uint8, rows [][]uint8, weights []int16, s *op.Stencil)
	// Likeness gives minus op.Bilateral's Range for each pair of pixels.
	Likeness func(dst []int16, a, b []uint8, near *[766]int32)
	// Bilateral averages an even number of taps, whose planes are so many words
	// apart. src has the centres.
	Bilateral func(dst, src []uint8, taps []Tap, memory []int16, plane int)
	// Morph is op.Morph with a row for each offset. With cleared set, transparent pixels
	// are black already. Meanwhile it fetches source and result, which are equally long.
	Morph func(dst []uint8, rows [][]uint8, maximum, cleared bool, source, result []uint8)
	// PatchColumns adds op.NLMeans' distance between the two rows entering to 16-bit
	// sums, and takes out that between the two leaving.
	PatchColumns func(columns, entering, enteringOther, leaving, leavingOther []uint8, shift int32)
	// PatchMeans adds a row of offsets to the Means in sums. Each has its columns, of
	// which a patch spans side, and reads SplitOpponents' planes one pixel further on.
	PatchMeans func(sums []uint8, columns [][]uint8, planes []uint8, side int, curves *[6]int32)
	// Median3 reads rows with one more pixel at each end. It starts to fetch ahead,
	// which is as long as dst.
	Median3 func(dst, above, level, below, ahead []uint8)
	// TransposeBytes makes byte k of each pixel in row c from byte c of that in row k,
	// for n pixels, at least 8. It reports whether the last row is all 255.
	TransposeBytes func(dst, src *[4][]uint8, n int) bool
	// MedianTurn replaces each pixel of its rows with the median of the square whose bottom
	// left corner it is. The rows above are those of earlier turns, and all 255 if the state
	// was. Meanwhile it fetches, from each row ahead, 4/3 as much as a row has. It only
	// pays as vector code.
	MedianTurn func(radius int, rows, state []uint8, ahead *[2 * TurnRows][]uint8, from int)
	// MedianColumns adds the row entering to the columns, writes the median of
	// every side of them to each fourth byte of dst, and takes out the row leaving.
	MedianColumns func(dst []uint8, columns []Tally, entering, leaving []uint8, side int)
	Extreme       func(dst, a, b, c []uint8, maximum bool)
	Unsharp       func(dst, sharp, soft []uint8, amount int16, threshold uint8)

	// Mirror reverses the order of pixels, past the cache if stream is set.
	Mirror, MirrorDeep func(dst, src []uint8, stream bool)
	// Transpose is Gather to each row of dst, from one pixel further into src for each.
	// The rows come in fours.
	Transpose, TransposeDeep func(dst [][]uint8, src []uint8, indices []int32, origin, step int)
	// Warp is op.Warp for the pixels at row plus each of columns. src holds all of
	// the input that they read, so what lies outside it is background.
	Warp func(dst []uint8, src *image.NRGBA, columns [][2]int32, row [2]int32, background [4]uint8)
	// Place sets each coordinate to base + (slope·Row >> op.MeshBits), from Low to
	// High, then adds Rounding and keeps the bits of Cut.
	Place func(dst, base, slope [][2]int32, p *Placing)
	// Bicubic is that interpolation of op.Mesh, to a Wide row. src is as for Warp, and
	// with no background its edges repeat.
	Bicubic func(dst []uint8, src *image.NRGBA, positions [][2]int32, background *[4]uint8)
	// Interpolate is op.Mesh, bicubic or bilinear, from Wide pixels to a Wide row.
	Interpolate func(dst []uint8, src WidePicture, positions [][2]int32, cubic bool)
}

// Portable is the Go twin of every vector kernel, and is always compiled.
var Portable = &Kernels{
	Name:   "portable Go",
	Opaque: opaque, XOR: xor, Stream: xor, Threshold: threshold, Table: table, Matrix: matrix, Cube: cube, Luma: luma, Blend: blend,
	SwapRedBlue: swapRedBlue, Premultiply: premultiply, Unpremultiply: unpremultiply,
	FromYUV: fromYUV, GoYCbCr: goYCbCr, ToSamples: toSamples, ToChroma: toChroma,
	Widen: widen, Narrow: narrow, WidenLight: widenLight, NarrowLight: narrowLight, SumOpaque: sumOpaque,
	WidenDeep: widenDeep, NarrowDeep: narrowDeep, DeepTable: deepTable,
	Sum: sum, Convolve: convolve, Resample: resample, BoxDown: boxDown, BoxDownOpaque: boxDownOpaque, BoxAlong: boxAlong,
	SlideDown: slideDown, SlideAlong: slideAlong, WeighRows: weighRows, WeighAlong: weighAlong,
	Split: split, Fold: fold, ConvolvePlanes: convolvePlanes,
	Slopes: slopes, Ridges: ridges, Ink: ink,
	LumaPlane: lumaPlane, Gradient: gradient, Stencil: stencil, Likeness: likenesses, Bilateral: bilateral,
	Morph: morph, PatchColumns: patchColumns, PatchMeans: patchMeans,
	Mirror: mirror[[4]uint8], Transpose: transpose[[4]uint8], MirrorDeep: mirror[[8]uint8], TransposeDeep: transpose[[8]uint8],
	Warp: warp, Place: place, Bicubic: bicubic, Interpolate: interpolate,
	Median3: median3, TransposeBytes: transposeBytes, MedianTurn: medianTurn, MedianColumns: medianColumns, Extreme: extreme, Unsharp: unsharp,
}

// Best is the fastest implementation that this processor can run.
var Best = best()

// wideBias is what a Wide row's values are stored less.
const wideBias = 1 << 15

// Words views a row as 16-bit values.
func Words(row []uint8) []int16 { return view[int16](row) }

// Sums views memory as 32-bit sums.
func Sums(row []uint8) []int32 { return view[int32](row) }

func pixels(row []uint8) [][4]uint8 { return view[[4]uint8](row) }

func widePixels(row []uint8) [][4]int16 { return view[[4]int16](row) }

func view[T any](row []uint8) []T {
	var element T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(row))), uintptr(len(row))/unsafe.Sizeof(element))
}

// abs, lesser and greater use no branch. The compiler keeps the one in min and
// max where the result is an index, and on pixels it is often mispredicted.
func abs(v int32) int32 { return v ^ v>>31 - v>>31 }

func lesser(a, b int32) int32 { return b + (a-b)&((a-b)>>31) }

func greater(a, b int32) int32 { return a - (a-b)&((a-b)>>31) }

func clamp8(v int32) uint8 { return uint8(min(max(v, 0), 255)) }
