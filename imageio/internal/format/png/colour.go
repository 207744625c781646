package png

import (
	"bytes"
	"encoding/binary"
	"math"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/metadata/profile"
	"github.com/pixcl/pixcl/imageio/internal/raster"
)

// colourChunks state the colour space without a profile, and go from PNG to PNG.
var colourChunks = []string{"cICP", "mDCV", "sRGB", "gAMA", "cHRM"}

// settleColour gives the file the profile of its highest-ranking chunk that can be
// used, and notice of those that this overrides.
func (in *inspection) settleColour(embedded []byte) {
	in.ColourChunks = map[string][]byte{}
	if embedded == nil {
		embedded = in.ICC // from a text
	}
	legacy := in.legacyProfile()
	named, decides := in.namedProfile()
	if bytes.Equal(embedded, legacy) || bytes.Equal(embedded, named) {
		embedded = nil // written beside those chunks, for viewers that know only profiles
	}
	var overridden codec.Names
	override := func(present bool, name string) {
		if present {
			overridden.Add(name)
		}
	}
	switch sRGB := in.colour["sRGB"] != nil; {
	case decides:
		in.ICC = named
		override(embedded != nil, "iCCP")
		override(sRGB && named != nil, "sRGB")
	case embedded != nil:
		in.ICC = embedded
		override(sRGB, "sRGB")
	case sRGB:
		in.keep("sRGB")
	default:
		if in.ICC = named; legacy != nil {
			in.ICC, legacy = legacy, nil
			in.keep("gAMA", "cHRM")
		}
	}
	// Writers add a gAMA and a cHRM that mean sRGB to any file, so they say nothing.
	override(legacy != nil && in.colour["gAMA"] != nil, "gAMA")
	override(legacy != nil && in.colour["cHRM"] != nil, "cHRM")
	override(in.colour["mDCV"] != nil && in.ColourChunks["mDCV"] == nil, "mDCV")
	if in.ICC == nil && legacy == nil {
		in.keep("sRGB", "gAMA", "cHRM")
	}
	overridden.Tell(in.Notices.Remark, "PNG colour chunks that another outranks")
}

func (in *inspection) keep(names ...string) {
	for _, name := range names {
		if in.colour[name] != nil {
			in.ColourChunks[name] = in.colour[name]
		}
	}
}

// damaged gives notice of a chunk, and forgets it.
func (in *inspection) damaged(name string) {
	if in.colour[name] != nil {
		in.Notices.Add(codec.NoticeUnread, name+" chunk")
		delete(in.colour, name)
	}
}

// namedProfile reads cICP, which decides unless its codes are unknown or unspecified.
func (in *inspection) namedProfile() (data []byte, decides bool) {
	codes := in.colour["cICP"]
	if len(codes) != 4 {
		in.damaged("cICP")
		return nil, false
	}
	if codes[3] == 0 {
		in.ToFullRange, codes[3] = toFullRange(in.Depth), 1
		in.Notices.Remark("narrow-range levels were stretched to the full range")
	}
	in.keep("cICP", "mDCV")
	data, notice := profile.FromCICP(int(codes[0]), int(codes[1]))
	if notice != "" {
		in.Notices.Remark("%s", notice)
	}
	return data, profile.StatesSpace(int(codes[0]), int(codes[1]))
}

func toFullRange(bits int) func(raster.Depth) func(row []byte) {
	return func(depth raster.Depth) func(row []byte) {
		full := float64(depth.Max())
		black, white := 16.0, 235.0
		if bits == 16 { // these are shifted left, but samples may have been scaled to 8 bits
			black, white = black*256/(0xffff/full), white*256/(0xffff/full)
		}
		table := make([]uint32, depth.Max()+1)
		for i := range table {
			table[i] = uint32(math.Round(full * min(max((float64(i)-black)/(white-black), 0), 1)))
		}
		return func(row []byte) {
			for step := depth.Bytes(4); len(row) >= step; row = row[step:] {
				for c := range 3 {
					depth.Set(row, c, table[depth.Get(row, c)])
				}
			}
		}
	}
}

// embeddedProfile reads iCCP.
func (in *inspection) embeddedProfile() []byte {
	_, packed, found := bytes.Cut(in.colour["iCCP"], []byte{0, 0}) // the name's end, and the method
	if !found {
		in.damaged("iCCP")
		return nil
	}
	data, err := inflate(packed, maxInflated)
	if len(data) > maxInflated {
		in.Notices.Add(codec.NoticeTooLarge, "colour profile", maxInflated>>20)
		return nil
	}
	if in.inflated += len(data); err == nil {
		_, err = profile.Parse(data)
	}
	if err != nil {
		in.Notices.Add(codec.NoticeUnread, "colour profile")
		return nil
	}
	return data
}

// legacyProfile reads gAMA and cHRM. It is nil if they mean sRGB.
func (in *inspection) legacyProfile() []byte {
	numbers := func(name string, count int) (values []float64) {
		if len(in.colour[name]) != 4*count {
			in.damaged(name)
			return nil
		}
		for i := range count {
			values = append(values, float64(binary.BigEndian.Uint32(in.colour[name][4*i:]))/100000)
		}
		return values
	}
	var gamma float64
	if values := numbers("gAMA", 1); values != nil && values[0] > 0 {
		gamma = values[0]
	} else {
		in.damaged("gAMA")
	}
	data, err := profile.FromChromaticities(numbers("cHRM", 8), gamma)
	if err != nil {
		in.damaged("cHRM")
		data, _ = profile.FromChromaticities(nil, gamma)
	}
	return data
}

func appendColour(out []byte, meta codec.Metadata) []byte {
	for _, name := range colourChunks {
		if body := meta.ColourChunks[name]; body != nil {
			out = appendChunk(out, name, body)
		}
	}
	if meta.ICC != nil {
		out = appendChunk(out, "iCCP", []byte("ICC profile\x00\x00"), deflate(meta.ICC))
	}
	return out
}
