// Package jxl reads the container and the headers of JPEG XL files (ISO/IEC 18181).
// The system's libjxl decodes and encodes their pixels.
package jxl

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"

	"github.com/dsnet/compress/brotli"

	"github.com/pixcl/pixcl/imageio/internal/codec"
)

// A file is a bare codestream, or boxes that hold one.
const (
	Signature      = "\xff\x0a"
	BoxesSignature = "\x00\x00\x00\x0cJXL \r\n\x87\n"
)

const (
	losslessQuality = 100
	maxBoxes        = 1 << 18
	// toTheEnd is the length of a part that states none.
	toTheEnd = 1 << 60
)

// layout is a file whose headers have been read.
type layout struct {
	*header
	contents
	rendering
	file *codec.File
}

// Inspect is a [codec.Inspector].
func Inspect(src *codec.Source, admit codec.Admit) (*codec.File, error) {
	l, err := readLayout(src, admit)
	return l.file, err
}

func readLayout(src *codec.Source, admit codec.Admit) (layout, error) {
	file := &codec.File{IgnoreOrientation: true} // only the codestream's counts
	walk := &boxes{src: src, file: file}
	b := &bitReader{src: src, nextPart: walk.nextPart}
	if start, _ := src.Bytes(0, int64(len(Signature))); string(start) == Signature {
		b.part, walk.offset = extent{0, toTheEnd}, toTheEnd
	}
	l := layout{header: b.header(admit), file: file}
	if l.contents = b.frames(l.header, admit); b.err != nil {
		return layout{}, b.err
	}
	walk.finish(b.offset())
	l.rendering = l.header.rendering(&file.Notices)
	l.describe()
	return l, nil
}

func (l layout) describe() {
	file := l.file
	file.Size, file.Frames, file.ICC = l.orientation.Size(l.size), l.shown, l.rendering.profile
	file.Storage = codec.Storage{Depth: l.depth, Alpha: slices.Contains(l.channels, channelAlpha), Grey: l.colours.space == spaceGrey, Floating: l.floating}
	if !l.xyb {
		file.Fidelity.Quality = losslessQuality
	}
	if l.shown > 1 {
		file.Playback = l.Playback
		file.Notices.Add(codec.NoticeAnimation)
	} else if l.layers > 1 {
		file.Notices.Add("the layers were merged")
	}
	if len(l.channels) > 1 || len(l.channels) == 1 && !file.Alpha {
		file.Notices.Add("channels other than colour and alpha, such as a depth map, were left out")
	}
}

// boxes walks through a container, and takes the metadata on its way.
type boxes struct {
	src     *codec.Source
	file    *codec.File
	offset  int64
	count   int
	unknown codec.Names
}

// nextPart goes on to the next box that holds a part of the codestream.
func (w *boxes) nextPart() (extent, error) {
	for ; w.count < maxBoxes; w.count++ {
		name, body, err := w.peek()
		if err != nil {
			return extent{}, err
		}
		switch w.offset = body.offset + body.length; {
		case name == "jxlc":
			return body, nil
		case name == "jxlp" && body.length > 4:
			return extent{body.offset + 4, body.length - 4}, nil // after its number
		}
		w.take(name, body)
	}
	return extent{}, codec.Unsupported("it has more than the limit of %d boxes", maxBoxes)
}

func (w *boxes) peek() (name string, body extent, err error) {
	head := make([]byte, 16)
	n, _ := w.src.ReadAt(head, w.offset)
	length, size := uint64(binary.BigEndian.Uint32(head)), uint64(8)
	switch length {
	case 0:
		length = toTheEnd
	case 1:
		length, size = min(binary.BigEndian.Uint64(head[8:]), toTheEnd), 16
	}
	if uint64(n) < size {
		return "", body, codec.ErrCutShort
	}
	if length < size {
		return "", body, codec.Damaged("a box is shorter than its header")
	}
	return string(head[4:8]), extent{w.offset + int64(size), int64(length - size)}, nil
}

// finish reads what follows the codestream, which ends at that offset.
func (w *boxes) finish(end int64) {
	if w.offset >= toTheEnd {
		w.offset = end
	} else {
		for ; w.count < maxBoxes; w.count++ {
			name, body, err := w.peek()
			if err != nil || codec.IsPadding([]byte(name)) {
				break
			}
			w.offset = body.offset + body.length
			w.take(name, body)
		}
	}
	w.src.NoteTrailer(w.offset, &w.file.Notices)
	w.unknown.Tell(w.file.Notices.Add, "unknown boxes")
}

func (w *boxes) take(name string, body extent) {
	notices, compressed := &w.file.Notices, name == "brob" && body.length >= 4
	if compressed {
		inner, _ := w.src.Bytes(body.offset, 4)
		name, body = string(inner), extent{body.offset + 4, body.length - 4}
	}
	switch {
	case name == "Exif" && w.file.EXIF == nil:
		w.file.EXIF = []byte{}
		if block := w.content(body, compressed, "EXIF"); len(block) >= 4 {
			// It starts with the distance to the TIFF header.
			w.file.EXIF = block[min(4+int64(binary.BigEndian.Uint32(block)), int64(len(block))):]
		}
	case name == "xml " && w.file.XMP == nil:
		w.file.XMP = append([]byte{}, w.content(body, compressed, "XMP")...)
	case name == "Exif" || name == "xml ":
		notices.Omit(codec.NoticeSeveral)
	case name == "jumb":
		notices.Omit("JUMBF metadata, such as content credentials, was left out")
	case name == "jbrd":
		notices.Add("the data for restoring the original JPEG was left out")
	case name == "jhgm":
		notices.Add(codec.NoticeGainMap)
	case !slices.Contains([]string{"JXL ", "ftyp", "jxll", "jxli", "jxlp", "free", "skip"}, name):
		w.unknown.Add(name)
	}
}

func (w *boxes) content(body extent, compressed bool, kind string) []byte {
	if body.offset+body.length >= toTheEnd {
		size, _ := w.src.Size() // the source remembers a failure
		body.length = max(size-body.offset, 0)
	}
	data := w.src.Metadata(body.offset, body.length, &w.file.Notices)
	if compressed && data != nil {
		unpacked, err := brotli.NewReader(bytes.NewReader(data), nil)
		if err == nil {
			data, err = io.ReadAll(io.LimitReader(unpacked, codec.MaxDescription+1))
		}
		if err != nil {
			w.file.Notices.Omit(codec.NoticeUnread, kind)
			return nil
		}
	}
	if len(data) > codec.MaxDescription {
		w.file.Notices.Omit(codec.NoticeTooLarge, kind, codec.MaxDescription>>20)
		return nil
	}
	return data
}
