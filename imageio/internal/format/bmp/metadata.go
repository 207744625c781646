package bmp

import "github.com/pixcl/pixcl/imageio/internal/codec"

// readMetadata takes what the header, of any version, says beside the pixels.
func readMetadata(src *codec.Source, file *codec.File) error {
	const v4Header = 108
	size, err := src.Bytes(fileHeader, 4)
	if err != nil || order.Uint32(size) < infoHeader {
		return err
	}
	info, err := src.Bytes(fileHeader, int64(min(order.Uint32(size), v5Header)))
	if err != nil {
		return err
	}
	file.Resolution = codec.NewResolution(float64(order.Uint32(info[24:])), float64(order.Uint32(info[28:])), codec.Metre)
	noteTrailer(src, info, file)
	if len(info) < v4Header {
		return nil
	}
	switch space, calibration := string(info[56:60]), info[60:v4Header]; {
	case space == "DEBM" && len(info) == v5Header: // PROFILE_EMBEDDED
		file.ICC = src.Metadata(fileHeader+int64(order.Uint32(info[112:])), int64(order.Uint32(info[116:])), &file.Notices)
	case space == "KNIL", space == "\x00\x00\x00\x00" && !codec.IsPadding(calibration):
		file.Notices.Add("the BMP's calibration or linked profile was left out; the colours are taken for sRGB")
	}
	return nil
}

// noteTrailer goes by the furthest end that the headers give, since any may be 0.
func noteTrailer(src *codec.Source, info []byte, file *codec.File) {
	head, err := src.Bytes(0, fileHeader)
	if err != nil {
		return
	}
	number := func(b []byte) int64 { return int64(order.Uint32(b)) }
	pixels := number(info[20:])
	if kind := number(info[16:]); kind == plainRows || kind == bitFields {
		pixels = (int64(file.Size.X)*int64(order.Uint16(info[14:])) + 31) / 32 * 4 * int64(file.Size.Y)
	}
	end := max(number(head[2:]), number(head[10:])+pixels)
	if len(info) == v5Header {
		end = max(end, fileHeader+number(info[112:])+number(info[116:]))
	}
	if pixels > 0 {
		src.NoteTrailer(end, &file.Notices)
	}
}
