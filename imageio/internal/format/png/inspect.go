package png

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"image"
	"io"
	"math"
	"slices"

	"github.com/klauspost/compress/zlib"

	"github.com/pixcl/pixcl/imageio/internal/codec"
)

// maxInflated bounds what the profile and the texts together may unpack to, since a
// tiny file can reach it.
const maxInflated = 4 << 20

var (
	// pixelChunks make the pixels, or only help a decoder to.
	pixelChunks = []string{"IHDR", "PLTE", "tRNS", "IDAT", "iDOT"}
	// hintChunks say nothing that a new picture would miss.
	hintChunks = []string{"bKGD", "sBIT", "hIST", "sPLT", "tIME", "cLLI", "caNv", "vpAg", "orNT"}
	readChunks = slices.Concat(colourChunks, []string{"iCCP", "eXIf", "pHYs", "acTL"})
	textChunks = []string{"iTXt", "zTXt", "tEXt"}
)

// Inspect is a [codec.Inspector].
func Inspect(src *codec.Source, admit codec.Admit) (*codec.File, error) {
	head, err := src.Bytes(int64(len(Signature)), 8+13)
	if err != nil {
		return nil, err
	}
	if string(head[4:8]) != "IHDR" {
		return nil, codec.Damaged("it does not start with a header chunk")
	}
	width, height := int64(binary.BigEndian.Uint32(head[8:])), int64(binary.BigEndian.Uint32(head[12:]))
	if err := admit(width, height); err != nil {
		return nil, err
	}
	in := inspection{File: codec.File{Size: image.Pt(int(width), int(height))}, colour: map[string][]byte{}}
	colorType := head[17]
	in.Storage = codec.Storage{
		Depth: int(head[16]), Alpha: colorType == typeGreyAlpha || colorType == typeRGBA,
		Grey: colorType == typeGrey || colorType == typeGreyAlpha, Indexed: colorType == typePaletted,
	}
	var hints codec.Names
	var end int64
	var stored int    // frames
	var texts stretch // spares passing thousands of pixel chunks again
	err = walk(src, stretch{int64(len(Signature)), math.MaxInt64}, func(c chunk) {
		switch end = c.offset + c.length + 4; {
		case slices.Contains(readChunks, c.name):
			if body := src.Metadata(c.offset, c.length, &in.Notices); body != nil {
				in.read(c.name, body)
			}
		case slices.Contains(textChunks, c.name):
			texts = stretch{cmp.Or(texts.from, c.offset-8), end}
		case c.name == "tRNS":
			in.Alpha = true
		case c.name == "fcTL":
			stored++
		case c.name == "fdAT":
			in.Animated = in.Frames > 0
			in.Notices.Add(codec.NoticeAnimation)
		case c.name == "gdAT":
			in.Notices.Add(codec.NoticeGainMap)
		case slices.Contains(hintChunks, c.name):
			hints.Add(c.name)
		case !slices.Contains(pixelChunks, c.name):
			in.unknown.Add(c.name)
		}
	})
	if err != nil {
		return nil, err
	}
	if stored > max(in.Frames, 1) {
		in.Notices.Add("the file has %d frames but states %d, so the rest were left out, as in a browser", stored, in.Frames)
	}
	embedded := in.embeddedProfile() // first, so that no text takes its room
	if err := in.readTexts(src, texts); err != nil {
		return nil, err
	}
	in.settleColour(embedded)
	hints.Tell(in.Notices.Remark, "PNG chunks that are only hints")
	in.unknown.Tell(in.Notices.Omit, "unknown PNG chunks")
	src.NoteTrailer(end+framing, &in.Notices)
	return &in.File, nil
}

type inspection struct {
	codec.File
	// colour holds the first of each chunk that states the colour space.
	colour  map[string][]byte
	unknown codec.Names
	// hasEXIF and hasXMP do not count the copies that ImageMagick adds as hexadecimal.
	hasEXIF, hasXMP bool
	// inflated is what the profile and the texts have unpacked to so far.
	inflated int
}

func (in *inspection) read(name string, body []byte) {
	switch name {
	case "eXIf":
		if in.hasEXIF {
			in.Notices.Omit(codec.NoticeSeveral)
		}
		in.EXIF, in.hasEXIF = body, true
	case "acTL":
		if len(body) == 8 {
			count := func(b []byte) int { return int(min(binary.BigEndian.Uint32(b), math.MaxInt32)) }
			in.Frames, in.Plays = count(body), count(body[4:])
		}
		if in.Frames > 1 {
			in.Animated = true
			in.Notices.Add(codec.NoticeAnimation)
		}
	case "pHYs":
		if len(body) == 9 {
			x, y := binary.BigEndian.Uint32(body), binary.BigEndian.Uint32(body[4:])
			in.Resolution = codec.NewResolution(float64(x), float64(y), float64(min(body[8], 1))*codec.Metre)
		}
	default:
		if in.colour[name] == nil {
			in.colour[name] = body
		}
	}
}

// inflate stops once it has more than limit bytes.
func inflate(packed []byte, limit int) (data []byte, err error) {
	r, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(r, int64(limit)+1))
}

func deflate(data []byte) []byte {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = w.Write(data) // a buffer takes everything
	_ = w.Close()
	return packed.Bytes()
}
