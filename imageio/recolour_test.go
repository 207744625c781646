package imageio

import (
	"bytes"
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/imageio/internal/raster"
	"github.com/pixcl/pixcl/internal/engine/colourspace/spacetest"
)

func TestProfilesConvertAsLittleCMSDoes(t *testing.T) {
	img := paint(64, 64, func(x, y int) color.NRGBA { return color.NRGBA{byte(x / 8 * 36), byte(x % 8 * 36), byte(4 * y), 255} })
	adobe := Metadata{}.WithProfile(spacetest.AdobeRGB())
	for _, c := range []struct {
		from Metadata
		to   *OutputProfile
	}{{Metadata{}, DisplayP3()}, {adobe, SRGB()}, {Metadata{}, must(ParseOutputProfile(spacetest.AdobeRGB()))}} {
		got := decode(t, encode(t, img, c.from, EncodeOptions{Format: PNG, Profile: c.to}))
		w := newWorkshop(t).put("in.tif", encode(t, img, c.from, EncodeOptions{Format: TIFF})).put("to.icc", got.Metadata.Profile())
		wantPixels(t, got.Pixels, decode(t, w.make("tificc -c0 -o to.icc in.tif out.tif")).Pixels, 1)
		if largest, _ := difference(t, got.Pixels, img); largest < 30 {
			t.Errorf("converting moved no colour by more than %d", largest)
		}
	}
}

func TestConvertingKeepsAlphaAndTheSourceWhateverTheStrips(t *testing.T) {
	img, opts := veiled(1100, 250), EncodeOptions{Format: BMP, Profile: SRGB()} // more than is converted at a time
	meta := Metadata{}.WithProfile(spacetest.AdobeRGB())
	before, whole := slices.Clone(img.Pix), encode(t, img, meta, opts)
	var out bytes.Buffer
	w := must(NewWriter(t.Context(), &out, meta, opts))
	must(0, w.Begin(img.Rect.Size(), false))
	for _, span := range [][2]int{{0, 1}, {1, 8}, {8, 250}} {
		must(0, w.WriteRows(raster.Rows(img, span[0], span[1])))
	}
	if must(0, w.Close()); !bytes.Equal(out.Bytes(), whole) || !bytes.Equal(img.Pix, before) {
		t.Error("the strips gave other bytes, or were changed")
	}
	wantNotices(t, w.Notices())
	wantPixels(t, decode(t, whole).Pixels, meta.ToSRGB(img), 1)
}

func TestTheBackgroundIsSRGBUnderANewProfile(t *testing.T) {
	opts := EncodeOptions{Format: JPEG, Quality: 100, Background: spacetest.Green, Profile: must(ParseOutputProfile(spacetest.AdobeRGB()))}
	wantPixels(t, decode(t, encode(t, solid(color.NRGBA{}), Metadata{}, opts)).Pixels, solid(spacetest.AdobeGreen), 1)
}

func TestANewProfileReplacesPNGsColourChunks(t *testing.T) {
	file := withChunk(goPNG(solid(spacetest.Green)), "cICP", []byte{12, 13, 0, 1})
	out := convert(t, file, EncodeOptions{Format: PNG, Profile: SRGB()})
	if name := describeFile(t, out).ProfileName; name != "sRGB" || bytes.Contains(out, []byte("cICP")) {
		t.Errorf("the profile is %q, or cICP is left", name)
	}
}

func TestGreyIsStoredAsColourOnlyToHoldAWideProfile(t *testing.T) {
	ramp := paint(256, 2, func(x, _ int) color.NRGBA { return color.NRGBA{byte(x), byte(x), byte(x), 255} })
	adobe := Metadata{}.WithProfile(spacetest.AdobeRGB())
	for to, want := range map[*OutputProfile]string{SRGB(): "", DisplayP3(): "Display P3"} {
		if got := describeFile(t, encode(t, ramp, adobe, EncodeOptions{Format: PNG, Profile: to})); got.ProfileName != want || got.Grey != (want == "") {
			t.Errorf("grey is %v under the profile %q, want %q", got.Grey, got.ProfileName, want)
		}
	}
}

func TestUnusableProfiles(t *testing.T) {
	changed := func(at int, text string) []byte {
		data := spacetest.AdobeRGB()
		copy(data[at:], text)
		return data
	}
	empty := spacetest.Profile("XYZ ", map[string][]byte{})
	ramp := make([]byte, 256)
	for i := range ramp {
		ramp[i] = byte(i)
	}
	ramps := bytes.Repeat(ramp, 3)
	scanner := spacetest.Profile("XYZ ", map[string][]byte{
		"A2B0": spacetest.Tag("mft1", []byte{3, 3, 2, 0}, spacetest.Fixed(1, 0, 0, 0, 1, 0, 0, 0, 1), ramps, ramp[:24], ramps),
	})
	for cause, data := range map[string][]byte{
		"not an ICC": nil, "cut short": spacetest.AdobeRGB()[:200], `"CMYK"`: changed(16, "CMYK"), "a link": changed(12, "link"),
		"lacks usable": empty, "input only": scanner, "at most 4 MB": make([]byte, 5<<20),
	} {
		if _, err := ParseOutputProfile(data); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("the error is %v, want one with %q", err, cause)
		}
	}
	notices := must(Encode(t.Context(), new(bytes.Buffer), scene(4, 4), Metadata{}.WithProfile(empty), EncodeOptions{Format: PNG, Profile: SRGB()}))
	wantNotices(t, notices, "taken for sRGB")
}

func BenchmarkRecolour(b *testing.B) {
	for depth, img := range []*image.NRGBA{raster.Shallow: scene(2000, 1000), raster.Deep: spread(widened(scene(2000, 1000)))} {
		depth := raster.Depth(depth)
		b.Run(strconv.Itoa(depth.Bits()), func(b *testing.B) {
			_, r := Metadata{}.recolouredFor(EncodeOptions{Format: PNG, Profile: DisplayP3(), Depth: depth.Bits()})
			b.SetBytes(int64(len(img.Pix)))
			for b.Loop() {
				must(0, r.feed(b.Context(), img, depth, func(*image.NRGBA) error { return nil }))
			}
		})
	}
}
