package jxl

import (
	"image"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/raster"
)

// maxExtraChannels bounds the memory of a pixel.
const maxExtraChannels = 13

// header is what the codestream says of the whole picture (annex D).
type header struct {
	// size is that before the orientation. preview is zero if there is none.
	size, preview image.Point
	orientation   raster.Orientation
	codec.Playback
	timecodes bool
	depth     int
	floating  bool
	// channels has the kind of each beside the colours.
	channels []int64
	// xyb is set if the colours are stored in JPEG XL's own space, which is lossy.
	xyb     bool
	colours colours
	profile []byte
}

// The kinds of extra channel.
const channelAlpha, channelSpot, channelBlack, channelFilterArray = 0, 2, 4, 5

func (b *bitReader) header(admit codec.Admit) *header {
	h := &header{orientation: 1, depth: 8, xyb: true, colours: sRGB}
	b.require(b.number(16) == 0x0aff, "signature")
	width, height := b.size(b.side)
	if b.err == nil {
		if err := admit(width, height); err != nil {
			b.fail(err)
		}
	}
	h.size = image.Pt(int(width), int(height))
	embedded := false
	if !b.flag() {
		embedded = b.metadata(h)
	}
	if !b.flag() { // the picture's own transforms
		if h.xyb && !b.flag() {
			b.skipFloats(16)
		}
		kernels := b.number(3)
		b.skipFloats(kernels&1*15 + kernels>>1&1*55 + kernels>>2*210)
	}
	if embedded {
		h.profile = b.profile()
	}
	b.align()
	return h
}

func (b *bitReader) side(eights bool) int64 {
	if eights {
		return 8 + 8*b.number(5)
	}
	return b.choice(u32{{1, 9}, {1, 13}, {1, 18}, {1, 30}})
}

func (b *bitReader) previewSide(eights bool) int64 {
	if eights {
		return 8 * b.choice(u32{{16}, {32}, {1, 5}, {33, 9}})
	}
	return b.choice(u32{{1, 6}, {65, 8}, {321, 10}, {1345, 12}})
}

func (b *bitReader) size(side func(eights bool) int64) (width, height int64) {
	eights := b.flag()
	height = side(eights)
	ratio := [][2]int64{{}, {1, 1}, {6, 5}, {4, 3}, {3, 2}, {16, 9}, {5, 4}, {2, 1}}[b.number(3)]
	if ratio[0] == 0 {
		return side(eights), height
	}
	return height * ratio[0] / ratio[1], height
}

// metadata reports whether a profile follows.
func (b *bitReader) metadata(h *header) (embedded bool) {
	extras := b.flag()
	if extras {
		h.orientation += raster.Orientation(b.number(3))
		if b.flag() { // a size to show it at
			b.size(b.side)
		}
		if b.flag() {
			width, height := b.size(b.previewSide)
			h.preview = image.Pt(int(width), int(height))
		}
		if h.Animated = b.flag(); h.Animated {
			b.choice(u32{{100}, {1000}, {1, 10}, {1, 30}}) // the ticks to a second, as a fraction
			b.choice(u32{{1}, {1001}, {1, 8}, {1, 10}})
			h.Plays, h.timecodes = int(min(b.choice(u32{{0}, {0, 3}, {0, 16}, {0, 32}}), 1<<31-1)), b.flag()
		}
	}
	h.depth, h.floating = b.depth()
	b.flag() // whether 16 bits will do for decoding
	count := b.choice(u32{{0}, {1}, {2, 4}, {1, 12}})
	if count > maxExtraChannels {
		b.fail(codec.Unsupported("it has %d channels beside its colours, and the limit is %d", count, maxExtraChannels))
	}
	for ; count > 0 && b.err == nil; count-- {
		h.channels = append(h.channels, b.channel())
	}
	h.xyb = b.flag()
	h.colours, embedded = b.colours()
	if extras && !b.flag() {
		b.skip(3*16 + 1) // tone mapping
	}
	b.skipExtensions()
	return embedded
}

func (b *bitReader) depth() (bits int, floating bool) {
	if floating = b.flag(); floating {
		defer b.skip(4) // the exponent's bits
		return int(b.choice(u32{{32}, {16}, {24}, {1, 6}})), true
	}
	return int(b.choice(u32{{8}, {10}, {12}, {1, 6}})), false
}

func (b *bitReader) channel() (kind int64) {
	if b.flag() {
		return channelAlpha
	}
	kind = b.enum()
	b.depth()
	b.choice(u32{{0}, {3}, {4}, {1, 3}}) // how far it is reduced
	switch b.skipName(); kind {
	case channelAlpha:
		b.flag() // premultiplied
	case channelSpot:
		b.skipFloats(4)
	case channelFilterArray:
		b.choice(u32{{1}, {0, 2}, {3, 4}, {19, 8}})
	}
	return kind
}
