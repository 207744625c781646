package jxl

import (
	"cmp"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/metadata/profile"
	"github.com/pixcl/pixcl/internal/engine/colourspace"
)

// colours is a colour space by name, as in the header and in JxlColorEncoding.
type colours struct {
	space, white int32
	whiteXY      [2]float64
	primaries    int32
	primariesXY  [6]float64
	transfer     int32
	gamma        float64
	intent       int32
}

const (
	spaceRGB, spaceGrey, spaceXYB = 0, 1, 2

	// Whites and primaries share these.
	usual, custom = 1, 2

	transferVideo, transferUnknown, transferLinear, transferSRGB = 1, 2, 8, 13
	transferPQ, transferCinema, transferHLG, transferGamma       = 16, 17, 18, 65535
)

var sRGB = colours{white: usual, primaries: usual, transfer: transferSRGB, intent: 1}

var (
	whites    = map[int32][2]float64{usual: {0.3127, 0.3290}, 10: {1.0 / 3, 1.0 / 3}, 11: {0.314, 0.351}}
	primaries = map[int32][6]float64{
		usual: {0.64, 0.33, 0.30, 0.60, 0.15, 0.06}, 9: {0.708, 0.292, 0.170, 0.797, 0.131, 0.046}, 11: {0.68, 0.32, 0.265, 0.69, 0.15, 0.06},
	}
)

// colours reads annex E.2. With an embedded profile, only the kind of space is named.
func (b *bitReader) colours() (c colours, embedded bool) {
	if c = sRGB; b.flag() {
		return c, false
	}
	if embedded, c.space = b.flag(), int32(b.enum()); embedded {
		return c, true
	}
	points := func(xy []float64) int32 {
		name := int32(b.enum())
		for i := 0; name == custom && i < len(xy); i++ {
			xy[i] = float64(signed(b.choice(u32{{0, 19}, {1 << 19, 19}, {1 << 20, 20}, {1 << 21, 21}}))) / 1e6
		}
		return name
	}
	if c.space != spaceXYB {
		if c.white = points(c.whiteXY[:]); c.space != spaceGrey {
			c.primaries = points(c.primariesXY[:])
		}
		if b.flag() {
			c.transfer, c.gamma = transferGamma, float64(b.number(24))/1e7
		} else {
			c.transfer = int32(b.enum())
		}
	}
	c.intent = int32(b.enum())
	return c, false
}

// profile returns nil for sRGB. Grey is given an RGB profile with its curve.
func (c colours) profile(notices *codec.Notices) []byte {
	code, hasCode := map[int32]int{usual: 1, 9: 9, 11: 12}[c.primaries]
	if hasCode && c.white == usual && c.transfer != transferGamma {
		data, notice := profile.FromCICP(code, int(c.transfer))
		if notice != "" {
			notices.Add("%s", notice)
		}
		return data
	}
	white, lights := cmp.Or(whites[c.white], c.whiteXY), cmp.Or(primaries[c.primaries], c.primariesXY)
	exponent, known := map[int32]float64{transferSRGB: 0, transferVideo: 0, transferLinear: 1, transferCinema: 1 / 2.6, transferGamma: c.gamma}[c.transfer]
	data, err := profile.FromChromaticities(append(white[:], lights[:]...), exponent)
	if err != nil || !known {
		notices.Add("the colour space is not known, so the colours may be off")
	}
	return data
}

// A rendering says how the colours come out of the decoder.
type rendering struct {
	// profile is that of the final pixels.
	profile []byte
	// request is what libjxl is to turn XYB into.
	request colours
	// space, unless it is nil, is the profile's, into which linear sRGB is to be taken.
	// Only later versions of libjxl can do that themselves.
	space *colourspace.Space
}

func (h *header) rendering(notices *codec.Notices) rendering {
	r := rendering{profile: h.profile, request: h.colours}
	if r.request.space != spaceGrey {
		r.request.space = spaceRGB
	} else if h.xyb { // libjxl gives grey under no other white, and a grey is neutral under any
		r.request.white = usual
	}
	switch {
	case h.profile == nil:
		// Eight bits of linear light would show bands.
		if t := r.request.transfer; h.xyb && (t == transferLinear || t == transferVideo || t == transferUnknown) {
			r.request.transfer = transferSRGB
		}
		r.profile = r.request.profile(notices)
	case !h.xyb:
	case r.request.space == spaceGrey:
		r.profile = nil
		notices.Add("grey was converted to sRGB through its profile, which was left out")
	default:
		if space := colourspace.Of(string(h.profile)); !space.Is(colourspace.SRGB()) {
			if space.FromLinearSRGB(false) != nil {
				r.space, r.request.transfer = space, transferLinear
			} else {
				r.profile = nil
				notices.Add("the colours cannot be put into their profile's space, and were converted to sRGB")
			}
		}
	}
	return r
}
