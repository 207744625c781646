package imageio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio/internal/metadata/profile"
	"github.com/pixcl/pixcl/imageio/internal/raster"
	"github.com/pixcl/pixcl/internal/engine/colourspace/spacetest"
	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/pipeline"
)

func paint64(width, height int, at func(x, y int) color.NRGBA64) *image.NRGBA64 {
	img := image.NewNRGBA64(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			img.SetNRGBA64(x, y, at(x, y))
		}
	}
	return img
}

// deepGrain is grey, grey with alpha, RGB or RGBA. Its first column has no alpha, but has colour.
func deepGrain(width, height, channels int) *image.NRGBA64 {
	return paint64(width, height, func(x, y int) color.NRGBA64 {
		n := uint64(x+1) * uint64(y+7) * 0x9e3779b97f4a7c15
		c := color.NRGBA64{uint16(n >> 48), uint16(n >> 32), uint16(n >> 16), uint16(x * 4099)}
		if channels <= 2 {
			c.G, c.B = c.R, c.R
		}
		if channels%2 == 1 {
			c.A = math.MaxUint16
		}
		return c
	})
}

// deepScene is smooth enough for lossy codecs, and spans only a few levels of 8 bits.
func deepScene(channels int) *image.NRGBA64 {
	return paint64(96, 64, func(x, y int) color.NRGBA64 {
		c := color.NRGBA64{uint16(40000 + 9*x), uint16(20000 + 11*y), uint16(9000 + 5*(x+y)), math.MaxUint16}
		if channels <= 2 {
			c.G, c.B = c.R, c.R
		}
		if channels%2 == 0 {
			c.A = uint16(30000 + 7*x)
		}
		return c
	})
}

func deepSamples(img *image.NRGBA64, channels int) (out []byte) {
	for pixel := range slices.Chunk(img.Pix, 8) {
		out = append(out, [][]byte{1: pixel[:2], slices.Concat(pixel[:2], pixel[6:]), pixel[:6], pixel}[channels]...)
	}
	return out
}

func deepPAM(img *image.NRGBA64, channels int) []byte {
	return fmt.Appendf(nil, "P7\nWIDTH %d\nHEIGHT %d\nDEPTH %d\nMAXVAL 65535\nTUPLTYPE %s\nENDHDR\n%s",
		img.Rect.Dx(), img.Rect.Dy(), channels, []string{1: "GRAYSCALE", "GRAYSCALE_ALPHA", "RGB", "RGB_ALPHA"}[channels], deepSamples(img, channels))
}

func deepTIFF(img *image.NRGBA64, channels int) []byte {
	tags := [][]int{{258, 16}, {262, (channels + 1) / 2}, {277, channels}}
	if channels%2 == 0 {
		tags = append(tags, []int{338, 2})
	}
	return rawTIFF(binary.BigEndian, img.Rect.Max, deepSamples(img, channels), tags...)
}

// byLibtiff returns the file as that library writes it again, without compression.
func byLibtiff(t *testing.T, data []byte) []byte {
	t.Helper()
	return newWorkshop(t).put("in", data).make("tiffcp -c none in out")
}

func encode64(tb testing.TB, img image.Image, meta Metadata, opts EncodeOptions) []byte {
	tb.Helper()
	var out bytes.Buffer
	opts.Depth = 16
	if _, err := Encode(tb.Context(), &out, img, meta, opts); err != nil {
		tb.Fatalf("writing %s: %v", opts.Format, err)
	}
	return out.Bytes()
}

func decode64(t *testing.T, data []byte) *Picture {
	t.Helper()
	picture := decodeWith(t, data, DecodeOptions{Depth: 16})
	if picture.Pixels64 == nil || picture.Pixels != nil {
		t.Fatalf("the picture is not deep; its notices are %q", picture.Notices)
	}
	return picture
}

func wantDeepPixels(t *testing.T, name string, got, want *image.NRGBA64, tolerance int) {
	t.Helper()
	if got.Rect != want.Rect {
		t.Fatalf("%s: the bounds are %v, want %v", name, got.Rect, want.Rect)
	}
	largest := 0
	for y := range got.Rect.Dy() {
		for i := range 4 * got.Rect.Dx() {
			d := int(binary.BigEndian.Uint16(got.Pix[y*got.Stride+2*i:])) - int(binary.BigEndian.Uint16(want.Pix[y*want.Stride+2*i:]))
			largest = max(largest, d, -d)
		}
	}
	if largest > tolerance {
		t.Errorf("%s: samples are up to %d off, want at most %d; the first pixel is %v, want %v", name, largest, tolerance, got.At(0, 0), want.At(0, 0))
	}
}

func rounded(img *image.NRGBA64) *image.NRGBA {
	to8 := func(v uint16) byte { return byte(math.Round(float64(v) / 257)) }
	return paint(img.Rect.Dx(), img.Rect.Dy(), func(x, y int) color.NRGBA {
		c := img.NRGBA64At(x, y)
		return color.NRGBA{to8(c.R), to8(c.G), to8(c.B), to8(c.A)}
	})
}

func widened(img *image.NRGBA) *image.NRGBA64 {
	return paint64(img.Rect.Dx(), img.Rect.Dy(), func(x, y int) color.NRGBA64 {
		c := img.NRGBAAt(x, y)
		return color.NRGBA64{257 * uint16(c.R), 257 * uint16(c.G), 257 * uint16(c.B), 257 * uint16(c.A)}
	})
}

func TestOthersDeepFilesComeInWhole(t *testing.T) {
	for channels := 1; channels <= 4; channels++ {
		img := deepGrain(37, 21, channels)
		w := newWorkshop(t).put("in.pam", deepPAM(img, channels)).put("in.tif", deepTIFF(img, channels))
		files := map[string][]byte{"PAM": w.get("in.pam"), "PNG": w.run("pamtopng in.pam"), "interlaced": w.run("pamtopng -interlace in.pam")}
		for _, options := range []string{"-B -c none", "-L -c zip:2", "-B -c lzw:2 -t -w 16 -l 16", "-L -c zip -t -w 32 -l 32"} {
			files["TIFF "+options] = w.make("tiffcp " + options + " in.tif out.tif")
		}
		files["planar"] = w.make("tiffcrop -p separate -c zip:2 in.tif planes.tif")
		if channels%2 == 1 {
			files["plain PNM"] = w.run("pamtopnm -plain in.pam")
		}
		for name, data := range files {
			name = fmt.Sprint(name, " of ", channels)
			picture := decode64(t, data)
			wantDeepPixels(t, name, picture.Pixels64, img, 0)
			if slices.ContainsFunc(picture.Notices, func(n string) bool { return strings.Contains(n, "rounded") }) {
				t.Errorf("%s: the notices are %q", name, picture.Notices)
			}
			wantPixels(t, decode(t, data).Pixels, rounded(img), 0)
		}
	}
}

func TestDeepPNGHasItsTransparentColour(t *testing.T) {
	img := deepGrain(9, 5, 3)
	key := slices.Clone(img.Pix[8:14])
	copy(img.Pix[16:], key)
	img.Pix[21] ^= 1 // which 8 bits would not tell from the key
	data := withChunk(goPNG(img), "tRNS", key)
	img.Pix[14], img.Pix[15] = 0, 0
	wantDeepPixels(t, "keyed", decode64(t, data).Pixels64, img, 0)
}

func TestOtherDepthsAreScaledTo16Bits(t *testing.T) {
	want := paint64(3, 1, func(x, _ int) color.NRGBA64 {
		v := []uint16{0, 21823, 65535}[x]
		return color.NRGBA64{v, v, v, 65535}
	})
	wantDeepPixels(t, "maxval 1000", decode64(t, []byte("P5 3 1 1000 \x00\x00\x01\x4d\x03\xe8")).Pixels64, want, 0)

	// Its two bits of alpha are declared and left zero.
	tenBits := bitmap([]uint32{108, 3, 1, 32<<16 | 1, 3, 10: 1023 << 20, 1023 << 10, 1023, 3 << 30}, "", "\x00\x00\x00\x00\x55\x55\x55\x15\xff\xff\xff\x3f")
	wantDeepPixels(t, "BMP", decode64(t, tenBits).Pixels64, want, 22) // a third, for 0.333

	grey := func(samples []byte, bits, format int) *Picture {
		return decode64(t, rawTIFF(binary.BigEndian, image.Pt(3, 1), samples, []int{258, bits}, []int{262, 1}, []int{339, format}))
	}
	wantDeepPixels(t, "12 bits", grey([]byte{0x00, 0x05, 0x54, 0xff, 0xf0}, 12, 1).Pixels64, want, 6)
	floats := grey(must(binary.Append(nil, binary.BigEndian, []float32{0, 0.333, 1})), 32, 3)
	wantDeepPixels(t, "floats", floats.Pixels64, want, 0)
	wantNotices(t, floats.Notices, "32-bit samples were rounded to 16 bits")
	wantNotices(t, grey([]byte{0, 0, 0x35, 0x54, 0x3c, 0}, 16, 3).Notices, "floating-point")
}

func TestDeepInksAndLab(t *testing.T) {
	one := func(c color.NRGBA64) *image.NRGBA64 { return paint64(1, 1, func(int, int) color.NRGBA64 { return c }) }
	read := func(model int, samples ...uint16) *image.NRGBA64 {
		data := must(binary.Append(nil, binary.BigEndian, samples))
		return decode64(t, rawTIFF(binary.BigEndian, image.Pt(1, 1), data, []int{258, 16}, []int{262, model}, []int{277, len(samples)})).Pixels64
	}
	wantDeepPixels(t, "CMYK", read(5, 535, 5535, 15535, 13107), one(color.NRGBA64{52000, 48000, 40000, 65535}), 0)
	// An L of 40 is 0.112510 of white's light.
	wantDeepPixels(t, "Lab", read(8, 26214, 0, 0), one(color.NRGBA64{24218, 24218, 24218, 65535}), 2)

	icc := tableProfile("prtrCMYKLab ", 4, func(on func(int) int) [3]int {
		return [3]int{230 - 30*on(0) - 120*on(3), 128 + 30*on(1), 128 + 30*on(2)}
	})
	w := newWorkshop(t).put("inks.icc", icc).put("in", rawTIFF(binary.BigEndian, image.Pt(40, 30), deepGrain(40, 30, 4).Pix, []int{258, 16}, []int{262, 5}, []int{277, 4}))
	got := decode64(t, w.make("exiftool -q -icc_profile<=inks.icc in")).Pixels64
	wantDeepPixels(t, "through a profile", got, decode64(t, w.make("tificc -w16 -c0 -t0 -b -o*sRGB in out")).Pixels64, 16)
}

func TestDeepFilesGoOutWhole(t *testing.T) {
	for channels := 1; channels <= 4; channels++ {
		img := deepGrain(37, 21, channels)
		write := func(format Format) []byte {
			data := encode64(t, img, Metadata{}, EncodeOptions{Format: format})
			if file := inspectFile(t, data); file.Depth != 16 || file.Grey != (channels <= 2) || file.Alpha != (channels%2 == 0) {
				t.Errorf("%s of %d channels is stored as %+v", format, channels, file.Storage)
			}
			return data
		}
		wantDeepPixels(t, "PNG", decode64(t, newWorkshop(t).put("in", write(PNG)).run("pngtopam -alphapam in")).Pixels64, img, 0)
		wantDeepPixels(t, "TIFF", decode64(t, byLibtiff(t, write(TIFF))).Pixels64, img, 0)
		if !bytes.Equal(write(PAM), deepPAM(img, channels)) {
			t.Errorf("the PAM of %d channels has other bytes", channels)
		}
		if channels%2 == 1 && !bytes.Equal(write(PNM), newWorkshop(t).put("in", deepPAM(img, channels)).run("pamtopnm in")) {
			t.Errorf("the PNM of %d channels has other bytes", channels)
		}
	}
	half := paint64(1, 1, func(int, int) color.NRGBA64 { return color.NRGBA64{535, 5535, 15535, 13107} })
	if got := encode64(t, half, Metadata{}, EncodeOptions{Format: PPM}); !bytes.HasSuffix(got, must(binary.Append(nil, binary.BigEndian, []uint16{52535, 53535, 55535}))) {
		t.Errorf("over white the PPM is %q", got)
	}
}

func TestDeepTIFFTakesTheByteOrderOfItsEXIF(t *testing.T) {
	img := deepGrain(37, 21, 3)
	w := newWorkshop(t).put("in", deepTIFF(img, 3))
	picture := decode64(t, w.make("tiffset -s 315 Ann in"))
	data := encode64(t, picture.Pixels64, picture.Metadata, EncodeOptions{Format: TIFF})
	if !bytes.HasPrefix(data, []byte("MM")) {
		t.Fatalf("the file starts with %q", data[:2])
	}
	wantDeepPixels(t, "big-endian", decode64(t, byLibtiff(t, data)).Pixels64, img, 0)
}

func TestDeepRowsStreamAtEitherDepth(t *testing.T) {
	// Grey rows wait for the colour that comes in the last.
	img := deepGrain(301, 500, 2)
	img.Pix[len(img.Pix)-3]++
	for _, format := range []Format{PNG, TIFF, PAM} {
		whole := encode64(t, img, Metadata{}, EncodeOptions{Format: format, Effort: 1})
		source := must(Open(t.Context(), bytes.NewReader(whole), DecodeOptions{Depth: 16}))
		if source.Depth() != 16 || !source.Deep() || source.Holds() != "" {
			t.Fatalf("%s has %d bits, is deep: %v, and is held: %q", format, source.Depth(), source.Deep(), source.Holds())
		}
		var out bytes.Buffer
		reader, writer := must(source.Rows()), must(NewWriter(t.Context(), &out, Metadata{}, EncodeOptions{Format: format, Effort: 1, Depth: 16}))
		must(0, writer.Begin(reader.Size(), false))
		for top := 0; top < 500; top += 125 {
			strip := image.NewNRGBA64(image.Rect(0, top, 310, top+125)).SubImage(image.Rect(2, top, 303, 500)).(*image.NRGBA64)
			must(0, reader.ReadRows64(strip))
			must(0, writer.WriteRows64(strip))
		}
		if must(0, writer.Close()); !reader.Deep() || !writer.Deep() || !bytes.Equal(out.Bytes(), whole) {
			t.Errorf("%s comes out otherwise in strips", format)
		}
		wantDeepPixels(t, string(format), decode64(t, whole).Pixels64, img, 0)

		shallow := image.NewNRGBA(img.Rect)
		must(0, must(must(Open(t.Context(), bytes.NewReader(whole), DecodeOptions{Depth: 16})).Rows()).ReadRows(shallow))
		wantPixels(t, shallow, rounded(img), 0)
	}
}

func TestEightBitsStayEightUnlessAsked(t *testing.T) {
	img := veiled(20, 9)
	data := plain(t, img, PNG)
	if picture := decodeWith(t, data, DecodeOptions{Depth: 16}); picture.Pixels64 != nil || !bytes.Equal(picture.Pixels.Pix, img.Pix) {
		t.Error("a file of 8 bits came otherwise")
	}
	deep := image.NewNRGBA64(img.Rect)
	must(0, must(must(Open(t.Context(), bytes.NewReader(data), DecodeOptions{})).Rows()).ReadRows64(deep))
	wantDeepPixels(t, "read", deep, widened(img), 0)
	wantDeepPixels(t, "written", decode64(t, encode64(t, img, Metadata{}, EncodeOptions{Format: PNG})).Pixels64, widened(img), 0)

	var out bytes.Buffer
	if must(Encode(t.Context(), &out, deepScene(4), Metadata{}, EncodeOptions{Format: PNG})); inspectFile(t, out.Bytes()).Depth != 8 {
		t.Error("a deep image made a deep file by itself")
	}
	wantRefusal(t, data, DecodeOptions{Depth: 12}, "8 or 16 bits")
	if err := (EncodeOptions{Format: PNG, Depth: 12}).Validate(); err == nil {
		t.Error("a depth of 12 was taken")
	}
}

func TestGray16IsWrittenWhole(t *testing.T) {
	img := image.NewGray16(image.Rect(3, 4, 6, 5))
	copy(img.Pix, []byte{1, 2, 3, 4, 5, 6})
	got := must(png.Decode(bytes.NewReader(encode64(t, img, Metadata{}, EncodeOptions{Format: PNG}))))
	if grey, ok := got.(*image.Gray16); !ok || !bytes.Equal(grey.Pix, img.Pix) {
		t.Errorf("got %v", got)
	}
}

func TestDeepPicturesAreTurnedUpright(t *testing.T) {
	img := deepGrain(13, 70, 4)
	for orientation := range 8 {
		exif := fmt.Appendf(nil, "MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00%c\x00\x00\x00\x00\x00\x00", orientation+1)
		// A picture of 8 bits is turned for each half of the samples.
		var want *image.NRGBA64
		for half := range 2 {
			part := image.NewNRGBA(img.Rect)
			for i := range part.Pix {
				part.Pix[i] = img.Pix[2*i+half]
			}
			if part = decode(t, withChunk(goPNG(part), "eXIf", exif)).Pixels; want == nil {
				want = image.NewNRGBA64(part.Rect)
			}
			for i, sample := range part.Pix {
				want.Pix[2*i+half] = sample
			}
		}
		name := fmt.Sprint("orientation ", orientation+1)
		wantDeepPixels(t, name, decode64(t, withChunk(goPNG(img), "eXIf", exif)).Pixels64, want, 0)
		whole := must(raster.Orientation(orientation+1).Apply(t.Context(), spread(deepGrain(13, 70, 4)), raster.Deep))
		wantDeepPixels(t, name+", whole", unspread(whole), want, 0)
	}
}

func TestThePixelsThatADeepPictureLacksAreRefused(t *testing.T) {
	picture := decode64(t, goPNG(deepScene(3)))
	if _, err := Encode(t.Context(), io.Discard, picture.Pixels, picture.Metadata, EncodeOptions{Format: PNG}); !errors.Is(err, errNoPixels) {
		t.Errorf("the error is %v", err)
	}
}

func linearGreyTIFF(t *testing.T, img *image.NRGBA64) []byte {
	return newWorkshop(t).put("in", deepTIFF(img, 1)).put("grey.icc", linearGreyProfile()).make("exiftool -q -icc_profile<=grey.icc in")
}

// greysInSRGB returns what a grey picture looks like.
func greysInSRGB(t *testing.T, p *Picture) *image.NRGBA64 {
	return decode64(t, encode64(t, p.Pixels64, p.Metadata, EncodeOptions{Format: PGM})).Pixels64
}

func TestDeepGreyKeepsItsSamplesAndItsProfile(t *testing.T) {
	img, icc := deepGrain(20, 9, 1), linearGreyProfile()
	picture := decode64(t, linearGreyTIFF(t, img))
	wantDeepPixels(t, "read", picture.Pixels64, img, 0)
	for _, format := range []Format{PNG, TIFF} {
		again := encode64(t, picture.Pixels64, picture.Metadata, EncodeOptions{Format: format})
		if file := inspectFile(t, again); !file.Grey || !bytes.Equal(file.ICC, icc) {
			t.Errorf("%s is not grey, or has another profile", format)
		}
		wantDeepPixels(t, string(format), decode64(t, again).Pixels64, img, 0)
	}
	want := paint64(20, 9, func(x, y int) color.NRGBA64 {
		light := float64(img.NRGBA64At(x, y).R) / 65535
		v := uint16(65535*detmath.LinearToSRGB(light) + 0.5)
		return color.NRGBA64{v, v, v, 65535}
	})
	wantDeepPixels(t, "in sRGB", greysInSRGB(t, picture), want, 8)
}

func TestDeepGreyOfANamedSpaceKeepsItsCurve(t *testing.T) {
	img, linear := deepGrain(20, 9, 1), Metadata{}.WithProfile(must(profile.FromChromaticities(nil, 1)))
	linear.origin.storage.Grey = true
	data := encode64(t, img, linear, EncodeOptions{Format: TIFF})
	if !inspectFile(t, data).Grey {
		t.Error("the file is not grey")
	}
	wantDeepPixels(t, "in sRGB", greysInSRGB(t, decode64(t, data)), greysInSRGB(t, &Picture{Pixels64: img, Metadata: linear}), 0)
}

// libjxl stores a linear grey profile as a name, with D50 for its white.
func TestLossyJXLUnderAGreyProfileOpens(t *testing.T) {
	needCodec(t, "libjxl")
	grey := decode64(t, linearGreyTIFF(t, deepScene(1)))
	again := decode64(t, encode64(t, grey.Pixels64, grey.Metadata, EncodeOptions{Format: JXL, Quality: 99, Effort: 3}))
	wantDeepPixels(t, "in sRGB", greysInSRGB(t, again), greysInSRGB(t, grey), 300)
}

func TestAFiltersPictureServesBothDepths(t *testing.T) {
	img := deepGrain(20, 9, 1)
	t.Cleanup(func() { filters.SetImageDecoder(nil) })
	for name, data := range map[string][]byte{"plain.png": goPNG(img), "grey.tif": linearGreyTIFF(t, img)} {
		path := filepath.Join(t.TempDir(), name)
		must(0, os.WriteFile(path, data, 0o600))
		load := func(depth int, text string) *pipeline.Pipeline {
			filters.SetImageDecoder(ImageDecoder(t.Context(), DecodeOptions{Depth: depth}))
			return pipeline.New(must(filters.Parse(text)))
		}
		base, blend := scene(20, 9), "blend:"+path
		for _, text := range []string{blend, "local:mask=file-mask:" + path + ",filters=invert"} {
			run := func(depth int) *image.NRGBA {
				return must(load(depth, text).Run(t.Context(), base, pipeline.Profile(nil)))
			}
			wantPixels(t, run(16), run(8), 0)
			// Rounding linear light to 8 bits is worth up to 7 levels of sRGB.
			wantPixels(t, must(load(16, text).WithDepth(16).Run(t.Context(), base, pipeline.Profile(nil))), run(8), 7)
		}
		own := pipeline.Profile(decode64(t, data).Metadata.Profile())
		wantDeepPixels(t, name, must(load(16, blend).WithDepth(16).Run64(t.Context(), base, own)), img, 0)
	}
}

func TestShallowOutputIsRoundedAfterItsConversion(t *testing.T) {
	img, meta := deepGrain(40, 30, 3), Metadata{}.WithProfile(spacetest.AdobeRGB())
	deep := decode64(t, encode64(t, img, meta, EncodeOptions{Format: PNG, Profile: SRGB()})).Pixels64
	for _, opts := range []EncodeOptions{{Format: WebP, Lossless: true, GoCodecs: true, Profile: SRGB()}, {Format: BMP}} {
		wantPixels(t, decode(t, encode64(t, img, meta, opts)).Pixels, rounded(deep), 0)
	}
	// At 8 bits the conversion is a method of its own.
	exact := widened(scene(40, 30))
	shallow := decode(t, encode(t, scene(40, 30), meta, EncodeOptions{Format: PNG, Profile: SRGB()})).Pixels
	wantPixels(t, rounded(decode64(t, encode64(t, exact, meta, EncodeOptions{Format: PNG, Profile: SRGB()})).Pixels64), shallow, 1)
}

func TestRewritingKeepsTheDepthOrTellsOfTheLoss(t *testing.T) {
	picture := decode64(t, goPNG(deepScene(3)))
	for opts, losses := range map[EncodeOptions][]string{{}: nil, {Format: TIFF}: nil, {Depth: 8}: {"16-bit"}, {Format: JPEG}: {"16-bit"}, {Colors: 9}: {"16-bit"}} {
		var out bytes.Buffer
		writer := must(NewRewriter(t.Context(), &out, picture.Metadata, opts))
		must(0, writer.writeImage(picture.Pixels64))
		if wantNotices(t, writer.Losses(), losses...); losses == nil {
			wantDeepPixels(t, "rewritten", decode64(t, out.Bytes()).Pixels64, picture.Pixels64, 0)
		}
	}
}

func TestDeepFramesAndPages(t *testing.T) {
	frames := []*image.NRGBA64{deepGrain(20, 9, 4), deepGrain(20, 9, 4), deepGrain(20, 9, 4), deepGrain(20, 9, 1)}
	frames[1].Pix[3*frames[1].Stride+8*5+1]++ // in the first half of a pixel
	frames[2].Pix[4*frames[2].Stride+8*7+7]++ // and in the second
	for _, format := range []Format{PNG, TIFF} {
		var out bytes.Buffer
		writer := must(NewSequenceWriter(t.Context(), &out, Sequence{Count: len(frames), Animated: true}, EncodeOptions{Format: format, Depth: 16}))
		for _, frame := range frames {
			must(0, writer.Add(frame, Metadata{}, 0))
		}
		must(0, writer.Close())
		number := 0
		for part, err := range must(Open(t.Context(), bytes.NewReader(out.Bytes()), DecodeOptions{Depth: 16})).All() {
			wantDeepPixels(t, fmt.Sprint(format, number), must(must(part, err).Picture()).Pixels64, frames[number], 0)
			number++
		}
		if number != len(frames) {
			t.Errorf("%s has %d pictures", format, number)
		}
		wantDeepPixels(t, "the second", decodeWith(t, out.Bytes(), DecodeOptions{Depth: 16, Frame: 2}).Pixels64, frames[1], 0)
	}
}

func TestDeepPictureUnderALimitOnBytes(t *testing.T) {
	img := deepGrain(40, 30, 3)
	wantDeepPixels(t, "fitted", decode64(t, encode64(t, img, Metadata{}, EncodeOptions{Format: PNG, MaxBytes: 9000})).Pixels64, img, 0)
	_, err := Encode(t.Context(), io.Discard, img, Metadata{}, EncodeOptions{Format: PNG, Depth: 16, MaxBytes: 4000})
	if err == nil || !strings.Contains(err.Error(), "--depth 8") || !strings.Contains(err.Error(), "at a width of 2") {
		t.Errorf("the error is %v", err)
	}
}

func TestDeepModernFormats(t *testing.T) {
	eachLibraryFormat(t, func(t *testing.T, format Format) {
		step := 1 << (16 - format.MaxDepth())
		for channels := 1; channels <= 4; channels++ {
			name, img := fmt.Sprint(channels, " channels"), deepScene(channels)
			data := encode64(t, img, Metadata{}, EncodeOptions{Format: format, Lossless: true, Effort: 1})
			if file := inspectFile(t, data); file.Depth != format.MaxDepth() || file.Grey != (channels <= 2) || file.Alpha != (channels%2 == 0) {
				t.Errorf("%s are stored as %+v", name, file.Storage)
			}
			wantDeepPixels(t, name, decode64(t, data).Pixels64, img, step/2)
			if channels == 3 {
				data = encode64(t, img, Metadata{}, EncodeOptions{Format: format, Quality: 99, FullChroma: true, Effort: 3})
				ours := decode64(t, data).Pixels64
				wantDeepPixels(t, "lossy", ours, img, 300)
				wantDeepPixels(t, "by its own tool", decode64(t, asPNG(t, data, format)).Pixels64, ours, 2*step)
			}
		}
	})
}

func TestTenBitsComeInAndGoOut(t *testing.T) {
	needCodec(t, "libheif")
	for channels := 3; channels <= 4; channels++ {
		img := deepScene(channels)
		w := newWorkshop(t).put("in.png", goPNG(img))
		for format, command := range map[Format]string{AVIF: "avifenc -d 10 -s 10 --min 0 --max 0 in.png out.avif", HEIC: "heif-enc -b 10 -q 100 -p preset=ultrafast in.png -o out.heic"} {
			data := w.make(command)
			picture := decode64(t, data)
			wantDeepPixels(t, command, picture.Pixels64, decode64(t, asPNG(t, data, format)).Pixels64, 65) // a step
			again := encode64(t, picture.Pixels64, picture.Metadata, EncodeOptions{Format: format, Lossless: true, Effort: 1})
			// An old libheif writes an AVIF with 12, which holds the same to within half a step.
			bits := inspectFile(t, again).Depth
			if wantDeepPixels(t, "again", decode64(t, again).Pixels64, picture.Pixels64, map[int]int{12: 8}[bits]); bits != 10 && format != AVIF {
				t.Errorf("%s came back with %d bits", format, bits)
			}
		}
	}
}

func TestDeepAVIFIsTurnedAsAShallowOneIs(t *testing.T) {
	needCodec(t, "libheif")
	w := newWorkshop(t).put("in.png", goPNG(widened(scene(40, 24))))
	for _, turn := range []string{"--irot 1", "--imir 1", "--irot 3 --imir 0"} {
		want := decode(t, w.make("avifenc -s 10 -d 8 --min 0 --max 0 "+turn+" in.png out.avif")).Pixels
		data := w.make("avifenc -s 10 -d 10 --min 0 --max 0 " + turn + " in.png out.avif")
		wantPixels(t, rounded(decode64(t, data).Pixels64), want, 2)
		wantPixels(t, decode(t, data).Pixels, want, 2)
	}
}
