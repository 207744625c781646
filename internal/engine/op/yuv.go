package op

import (
	"fmt"
	"image"
)

// YUV says how a frame keeps its pixels as luma and chroma. The luma is a picture of Samples,
// and the chroma goes with it in a job.
type YUV struct {
	// Block is the pixels that share their chroma: 1x1, 2x1 or 2x2, and zero for luma alone.
	Block image.Point
	// Paired, for a Block two wide, has Cb and Cr in turn in one plane.
	Paired bool
	// CrFirst has Cr before Cb, in the pairs or among the planes.
	CrFirst        bool
	BT709, Limited bool
}

// Chroma has a frame's YUV.Planes.
type Chroma [2]ChromaPlane

// A ChromaPlane is rows of bytes, which are Step apart. Pairs are two bytes with a Step of 1.
type ChromaPlane struct {
	Pix          []uint8
	Stride, Step int
}

// From returns the plane's memory from byte x of row y on.
func (p *ChromaPlane) From(x, y int) []uint8 { return p.Pix[y*p.Stride+x*p.Step:] }

// Planes returns the number of planes of chroma.
func (c YUV) Planes() int {
	switch {
	case c.Block.X == 0:
		return 0
	case c.Paired:
		return 1
	}
	return 2
}

// ChromaBytes returns how many there are for each pixel.
func (c YUV) ChromaBytes() float64 {
	if c.Planes() == 0 {
		return 0
	}
	return 2 / float64(c.Block.X*c.Block.Y)
}

// Covering returns the bytes of a plane of chroma that the pixels r share.
func (c YUV) Covering(r image.Rectangle) image.Rectangle {
	r.Min.X, r.Min.Y = r.Min.X&-c.Block.X, r.Min.Y&-c.Block.Y
	return c.Starting(r)
}

// Starting returns the bytes of a plane of chroma whose blocks have their first pixel in r.
func (c YUV) Starting(r image.Rectangle) image.Rectangle {
	place := func(p image.Point) image.Point {
		return image.Pt((p.X+c.Block.X-1)/c.Block.X*(3-c.Planes()), (p.Y+c.Block.Y-1)/c.Block.Y)
	}
	return image.Rectangle{Min: place(r.Min), Max: place(r.Max)}
}

func (c YUV) String() string {
	if c.Planes() == 0 {
		return "grey"
	}
	return fmt.Sprintf("YUV 4:%d:%d", 4/c.Block.X, 4/c.Block.X*(2-c.Block.Y))
}

// model returns the weights of red and blue in luma, and the levels of luma and chroma.
func (c YUV) model() (red, blue, black, lumas, chromas int64) {
	red, blue, lumas, chromas = 2990, 1140, 255, 255
	if c.BT709 {
		red, blue = 2126, 722
	}
	if c.Limited {
		black, lumas, chromas = 16, 219, 224
	}
	return red, blue, black, lumas, chromas
}

// modelOne is the sum of the weights in luma.
const modelOne = 10_000

// fixed returns n/d, which is not negative, with so many bits of fraction.
func fixed(n, d int64, bits int) int64 { return (n<<bits + d/2) / d }

// FromYUV makes opaque pixels of luma and the job's SrcChroma, each from its own block's chroma.
// With term(v, w) = ((v - 128)·w + 64) >> 7 and l = term(y, Luma) + Bias, they are
//
//	red   = (l + term(cr, RedCr)) >> 6
//	green = (l + term(cb, GreenCb) + term(cr, GreenCr)) >> 6
//	blue  = (l + term(cb, BlueCb)) >> 6
//
// held to 0..255. No chroma counts as 128. The terms suit multipliers of 16 bits.
type FromYUV struct {
	samePlace
	YUV
}

// FromWeights are those of a FromYUV.
type FromWeights struct{ Luma, Bias, RedCr, GreenCb, GreenCr, BlueCb int16 }

// Weights returns those of the matrix and range.
func (o FromYUV) Weights() FromWeights {
	const bits = 13
	red, blue, black, lumas, chromas := o.model()
	green := modelOne - red - blue
	chroma := func(own, share int64) int16 {
		return int16(fixed(2*(modelOne-own)*255*share, modelOne*chromas*green, bits))
	}
	return FromWeights{
		Luma: int16(fixed(255, lumas, bits)), Bias: int16(fixed((128-black)*255, lumas, 6) + 32),
		RedCr: chroma(red, green), GreenCb: -chroma(blue, blue), GreenCr: -chroma(red, red), BlueCb: chroma(blue, green),
	}
}

func (o FromYUV) String() string { return "from " + o.YUV.String() }

func (FromYUV) shape(in image.Point) (image.Point, Format, Format) { return in, Samples, RGBA8 }

// ToYUV makes luma, and beside it the job's DstChroma where it is Starting. It ignores alpha, and
// is a plan's last node. Luma is (Weights·p + Bias) >> SampleBits for a pixel p, and chroma is
// (Weights·s + 4·Bias) >> (SampleBits + 2), up to 255, for the sum s of a block's four corners.
type ToYUV struct{ YUV }

// SampleBits is the fraction in SampleWeights.
const SampleBits = 15

// SampleWeights give luma, Cb or Cr. That of alpha is 0.
type SampleWeights struct {
	Weights [4]int16
	Bias    int32
}

// Weights returns those of luma, and of chroma in the frame's order. Green takes what rounding
// leaves, so that greys have no chroma.
func (o ToYUV) Weights() (luma SampleWeights, chroma [2]SampleWeights) {
	red, blue, black, lumas, chromas := o.model()
	of := func(r, b, sum, level int64) SampleWeights {
		return SampleWeights{[4]int16{int16(r), int16(sum - r - b), int16(b)}, int32((2*level + 1) << (SampleBits - 1))}
	}
	part := func(weight, whole, levels int64) int64 { return fixed(weight*levels, whole*255, SampleBits) }
	half := part(1, 2, chromas)
	cb, cr := of(-part(red, 2*(modelOne-blue), chromas), half, 0, 128), of(half, -part(blue, 2*(modelOne-red), chromas), 0, 128)
	if o.CrFirst {
		cb, cr = cr, cb
	}
	return of(part(red, modelOne, lumas), part(blue, modelOne, lumas), part(1, 1, lumas), black), [2]SampleWeights{cb, cr}
}

func (o ToYUV) String() string { return "to " + o.YUV.String() }

func (o ToYUV) Needs(out image.Rectangle, _ int) image.Rectangle {
	if o.Planes() > 0 {
		out.Max = out.Max.Add(image.Pt(out.Max.X%o.Block.X, out.Max.Y%o.Block.Y))
	}
	return out
}

func (ToYUV) shape(in image.Point) (image.Point, Format, Format) { return in, RGBA8, Samples }
