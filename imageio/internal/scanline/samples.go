package scanline

import "encoding/binary"

// Full, as a pick, gives 255. The vector kernels look it up as zero, and then fill it.
const Full = 0x80

// A Swizzle rearranges the bytes of each pixel.
type Swizzle struct {
	from  int
	picks []byte
	// copies is set if every byte stays in its place.
	copies bool
	// pattern has the picks for a group of pixels, and then what is added to them.
	group   int
	pattern [2 * run]byte
}

// NewSwizzle reads pixels of from bytes, and writes the bytes that picks name. Both
// are at most eight.
func NewSwizzle(from int, picks ...byte) *Swizzle {
	s := &Swizzle{from: from, picks: picks, copies: from == len(picks), group: min(4, run/max(from, len(picks)))}
	for i := range s.group * len(picks) {
		if pick := picks[i%len(picks)]; pick == Full {
			s.pattern[i], s.pattern[run+i] = Full, 255
		} else {
			s.pattern[i] = byte(i/len(picks)*from) + pick
		}
		s.copies = s.copies && int(s.pattern[i]) == i
	}
	return s
}

// OfWords returns s for samples of two bytes in that order. It writes the high one first.
func (s *Swizzle) OfWords(order binary.ByteOrder) *Swizzle {
	var picks []byte
	for _, pick := range s.picks {
		switch {
		case pick == Full:
			picks = append(picks, Full, Full)
		case order == binary.BigEndian:
			picks = append(picks, 2*pick, 2*pick+1)
		default:
			picks = append(picks, 2*pick+1, 2*pick)
		}
	}
	return NewSwizzle(2*s.from, picks...)
}

// ToRGBA and FromRGBA are indexed by the channels at the other end: grey, grey with
// alpha, RGB and RGBA.
var (
	ToRGBA   = [...]*Swizzle{1: NewSwizzle(1, 0, 0, 0, Full), NewSwizzle(2, 0, 0, 0, 1), NewSwizzle(3, 0, 1, 2, Full), NewSwizzle(4, 0, 1, 2, 3)}
	FromRGBA = [...]*Swizzle{1: NewSwizzle(4, 0), NewSwizzle(4, 0, 3), NewSwizzle(4, 0, 1, 2), ToRGBA[4]}
)

// Apply fills dst, which is a whole number of pixels.
func (s *Swizzle) Apply(dst, src []byte) {
	from, to := s.from, len(s.picks)
	src = src[:len(dst)/to*from]
	if s.copies {
		copy(dst, src)
		return
	}
	if vector != nil && min(len(dst), len(src)) >= run {
		dstStep, srcStep := s.group*to, s.group*from
		n := min((len(dst)-run)/dstStep, (len(src)-run)/srcStep) + 1
		vector.swizzle(dst, src, &s.pattern, dstStep, srcStep, n)
		dst, src = dst[dstStep*n:], src[srcStep*n:]
	}
	for c, pick := range s.picks {
		if pick == Full {
			for i := c; i < len(dst); i += to {
				dst[i] = 255
			}
			continue
		}
		for i, j := c, int(pick); i < len(dst); i, j = i+to, j+from {
			dst[i] = src[j]
		}
	}
}

// Narrow fills dst with 16-bit samples, each rounded to the nearest of 8 bits.
func Narrow(dst, src []byte, order binary.ByteOrder) {
	src, bigEndian := src[:2*len(dst)], order == binary.BigEndian
	if vector != nil && len(dst) >= run {
		vector.narrow(dst, src, bigEndian)
		return
	}
	for i := range dst {
		high, low := src[2*i+1], src[2*i]
		if bigEndian {
			high, low = low, high
		}
		dst[i] = byte((uint(high)<<8 + uint(low) + 128) / 257)
	}
}

// LookUp fills dst with the palette's pixels for indices of 1, 2, 4 or 8 bits.
func LookUp(dst, src []byte, depth int, palette *[256][4]byte) {
	if depth == 8 {
		for x, index := range src[:len(dst)/4] {
			*(*[4]byte)(dst[4*x:]) = palette[index]
		}
		return
	}
	for x := range len(dst) / 4 {
		bit := x * depth
		*(*[4]byte)(dst[4*x:]) = palette[src[bit>>3]<<(bit&7)>>((8-depth)&7)]
	}
}
