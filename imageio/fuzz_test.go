package imageio

import (
	"bytes"
	"encoding/binary"
	"image"
	"slices"
	"testing"

	"github.com/pixcl/pixcl/imageio/internal/metadata/ifd"
	"github.com/pixcl/pixcl/imageio/internal/metadata/profile"
	"github.com/pixcl/pixcl/internal/engine/colourspace"
	"github.com/pixcl/pixcl/pipeline"
)

func richEXIF() []byte {
	order := binary.LittleEndian
	return ifd.Marshal(order, []ifd.Field{
		ifd.Integers(order, 274, ifd.Short, 6), ifd.Integers(order, 282, ifd.Rational, 72, 1), ifd.Integers(order, 283, ifd.Rational, 300, 1),
		{Tag: 34853, Sub: []ifd.Field{ifd.Integers(order, 2, ifd.Rational, 48, 1)}},
		{Tag: 34665, Sub: []ifd.Field{
			ifd.Integers(order, 40961, ifd.Short, 0xffff), ifd.Integers(order, 40962, ifd.Short, 8),
			{Tag: 37500, Type: ifd.Undefined, Value: []byte("maker's note"), Pinned: 60},
			{Tag: 40965, Sub: []ifd.Field{{Tag: 1, Type: 2, Value: []byte("R03\x00")}}},
		}},
	})
}

// FuzzDecode covers every container. Every error must blame the file, which
// that of a recovered panic does not.
func FuzzDecode(f *testing.F) {
	meta := must(Decode(f.Context(), bytes.NewReader(richJPEG(f)), DecodeOptions{})).Metadata.After(pipeline.New())
	for _, format := range writable() {
		f.Add(encode(f, veiled(9, 7), meta, EncodeOptions{Format: format}))
		f.Add(encode(f, scene(9, 7), Metadata{}, EncodeOptions{Format: format, Quality: 100}))
	}
	for i, format := range []Format{PNG, TIFF, PAM, TIFF} {
		f.Add(encode64(f, deepGrain(5, 3, i+1), Metadata{}, EncodeOptions{Format: format}))
	}
	f.Add(deepTIFF(deepGrain(5, 3, 3), 3))
	for _, data := range bitmaps() {
		f.Add(data)
	}
	for data := range netpbmSpellings {
		f.Add([]byte(data))
	}
	f.Add(animatedGIF())
	f.Add(heifFile(64, 48))
	f.Add(goTIFF(image.NewGray16(image.Rect(0, 0, 3, 3))))
	f.Add(tinyTIFF([]byte{0, 7}, 259, 32773, 277, 1, 284, 2, 317, 2))
	f.Add(fourComponentJPEG([4]byte{1, 2, 3, 4}))
	f.Add(ultraHDR(withProfile(plain(f, scene(9, 7), JPEG), linearGreyProfile()), nil))
	for _, file := range laxFiles() {
		f.Add(file.data)
	}
	for _, format := range []string{"heic", "avif", "jxl"} {
		f.Add(must(trialFiles.ReadFile("trial/quarters." + format)))
	}
	f.Add(heifGrid(2, 64, 2))
	f.Add(huffmanFax(2, "\x78\x35\x30"))
	f.Add(huffmanFax(4, "\x2f\x44\xd4\xc0"))
	f.Add(tinyTIFF([]byte("\x00\x1b\xc0\x02\x26\xa6"), 256, 5, 257, 2, 258, 1, 259, 3, 277, 1, 292, 1))
	f.Add(tiledTIFF(20, 16, 8, zlibOf(string(make([]byte, 256)))))
	f.Add(tiledTIFF(9, 16, 7, string(plain(f, scene(16, 16), JPEG)), 262, 6, 277, 3))
	f.Add(tiledTIFF(1, 16, 5, "\x80\x00\x20\x50\x38\x24\x16\x0d"))
	// The system's libraries have fuzzers of their own.
	useImplementations(f, []implementation{builtIn()})
	f.Fuzz(func(t *testing.T, data []byte) {
		picture, err := Decode(t.Context(), bytes.NewReader(data), DecodeOptions{MaxPixels: 1 << 14})
		if err != nil {
			if len(faults(err)) != 1 {
				t.Fatalf("%v matches %v", err, faults(err))
			}
			return
		}
		if header, err := Probe(bytes.NewBuffer(data)); err != nil || header != picture.Header {
			t.Fatalf("Probe gives %v, %v, and Decode %v", header, err, picture.Header)
		}
		wantPixels(t, decode(t, encode(t, picture.Pixels, picture.Metadata, EncodeOptions{Format: TIFF})).Pixels, picture.Pixels, 0)
		if deep := decodeWith(t, data, DecodeOptions{Depth: 16}); deep.Pixels64 != nil {
			wantDeepPixels(t, "again", decode64(t, encode64(t, deep.Pixels64, deep.Metadata, EncodeOptions{Format: TIFF})).Pixels64, deep.Pixels64, 0)
		}
	})
}

func FuzzProfile(f *testing.F) {
	f.Add(displayP3())
	f.Add(linearGreyProfile())
	f.Add(profileOf("mntrGRAYXYZ ", "kTRC", []byte("para\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\x00")))
	f.Add(profileOf("mntrRGB XYZ ", "A2B0", stagedTag(3, 2, 1, straightCurve)))
	f.Add(profileOf("prtrCMYKLab ", "A2B0", stagedTag(4, 2, 2, straightCurve)))
	f.Add(profileOf("mntrRGB Lab ", "A2B0", slices.Concat([]byte("mft2\x00\x00\x00\x00\x03\x03\x02\x00"), make([]byte, 36), []byte{0, 2, 0, 2}, bytes.Repeat([]byte{0, 0, 255, 255}, 18))))
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := profile.Parse(data)
		if err != nil {
			return
		}
		colourspace.Of(string(p.Data)).Colour(red)
		if convert, _ := p.ToSRGB(); convert != nil {
			pixel := []byte{0, 128, 255, 77}
			if convert(pixel); pixel[3] != 77 && p.Space != profile.CMYK {
				t.Fatalf("alpha became %d", pixel[3])
			}
		}
	})
}
