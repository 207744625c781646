package imageio

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/metadata/profile"
)

// libraries write the formats that Go's codec does not.
var libraries = map[Format]string{HEIC: "libheif", AVIF: "libheif", JXL: "libjxl"}

func eachLibraryFormat(t *testing.T, test func(t *testing.T, format Format)) {
	t.Helper()
	for format, library := range libraries {
		t.Run(string(format), func(t *testing.T) {
			needCodec(t, library)
			test(t, format)
		})
	}
}

// asPNG converts a file with the program of its format's makers.
func asPNG(t *testing.T, data []byte, format Format) []byte {
	t.Helper()
	tool := map[Format]string{HEIC: "heif-convert", AVIF: "avifdec", JXL: "djxl"}[format]
	return newWorkshop(t).put("in."+string(format), data).make(fmt.Sprintf("%s in.%s out.png", tool, format))
}

func byItsOwnTool(t *testing.T, data []byte, format Format) *image.NRGBA {
	t.Helper()
	return decode(t, asPNG(t, data, format)).Pixels
}

// grain has colours that no transform keeps by chance, also under transparent pixels.
func grain(width, height int) *image.NRGBA {
	return paint(width, height, func(x, y int) color.NRGBA {
		n := uint32(x+1) * uint32(y+7) * 2654435761
		return color.NRGBA{byte(n >> 24), byte(n >> 16), byte(n >> 8), byte(x * 51)}
	})
}

func greyed(img *image.NRGBA) *image.NRGBA {
	for pixel := range slices.Chunk(img.Pix, 4) {
		pixel[0], pixel[1] = pixel[2], pixel[2]
	}
	return img
}

func inspectFile(t *testing.T, data []byte) *inspected {
	t.Helper()
	source, err := Open(t.Context(), bytes.NewReader(data), DecodeOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return source.file
}

func TestLibraryFormatsAreReadByTheirOwnTools(t *testing.T) {
	eachLibraryFormat(t, func(t *testing.T, format Format) {
		for _, img := range []*image.NRGBA{scene(71, 65), veiled(66, 49), paint(1, 1, func(int, int) color.NRGBA { return red })} {
			data := encode(t, img, Metadata{}, EncodeOptions{Format: format, Effort: 2})
			wantLikeness(t, decode(t, data).Pixels, img)
			wantLikeness(t, byItsOwnTool(t, data, format), img)
			if file := inspectFile(t, data); file.Alpha == img.Opaque() || file.Depth != 8 || file.Size != img.Rect.Size() {
				t.Errorf("%v is stored as %v, %+v", img.Rect, file.Size, file.Storage)
			}
		}
	})
}

func TestLibraryFormatsAreLossless(t *testing.T) {
	eachLibraryFormat(t, func(t *testing.T, format Format) {
		for grey, img := range map[bool]*image.NRGBA{false: grain(19, 7), true: greyed(grain(7, 19))} {
			data := encode(t, img, Metadata{}, EncodeOptions{Format: format, Lossless: true, Quality: 10, Effort: 2})
			wantPixels(t, byItsOwnTool(t, data, format), img, 0)
			if inspectFile(t, data).Grey != grey {
				t.Errorf("grey is not %v", grey)
			}
			again, losses := rewrite(t, data, EncodeOptions{Format: format, Effort: 1})
			wantNotices(t, losses)
			wantPixels(t, decode(t, again).Pixels, img, 0)
		}
	})
}

func TestLibraryFormatsFollowTheirSettings(t *testing.T) {
	img := grain(48, 48)
	for pixel := range slices.Chunk(img.Pix, 4) {
		pixel[3] = 255
	}
	eachLibraryFormat(t, func(t *testing.T, format Format) {
		with := func(opts EncodeOptions) []byte {
			opts.Format = format
			return encode(t, img, Metadata{}, opts)
		}
		usual := with(EncodeOptions{Effort: 1})
		if low, high := with(EncodeOptions{Effort: 1, Quality: 20}), with(EncodeOptions{Effort: 1, Quality: 97}); len(low) >= len(usual) || len(usual) >= len(high) {
			t.Errorf("qualities give %d, %d and %d bytes", len(low), len(usual), len(high))
		}
		if bytes.Equal(with(EncodeOptions{Effort: 5}), usual) {
			t.Error("the effort changes nothing")
		}
		if format != JXL && (inspectFile(t, usual).Fidelity.FullChroma || !inspectFile(t, with(EncodeOptions{Effort: 1, FullChroma: true})).Fidelity.FullChroma) {
			t.Error("the chroma is not as asked")
		}
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
		if !bytes.Equal(with(EncodeOptions{Effort: 1}), usual) {
			t.Error("one core gives other bytes")
		}
	})
}

func TestLibraryFormatsKeepMetadata(t *testing.T) {
	camera, _ := cameraFile(t)
	picture := decode(t, withPhotoshop(withProfile(camera, profile.AdobeRGB()), resource(1028, someIPTC)))
	eachLibraryFormat(t, func(t *testing.T, format Format) {
		var data []byte
		for _, lossless := range []bool{true, false} {
			data = encode(t, picture.Pixels, picture.Metadata, EncodeOptions{Format: format, Lossless: lossless, Quality: 90, Effort: 2})
			again := decode(t, data)
			wantNotices(t, again.Notices)
			if wantLikeness(t, again.Pixels, picture.Pixels); !bytes.HasPrefix(again.Metadata.iptc, picture.Metadata.iptc) {
				t.Error("the IPTC is not kept")
			}
			// libjxl may give a lossy file the name of its colour space instead.
			if (lossless || format != JXL) && !bytes.Equal(again.Metadata.Profile(), profile.AdobeRGB()) {
				t.Error("the profile is not kept")
			}
			wantLikeness(t, again.Metadata.ToSRGB(again.Pixels), picture.Metadata.ToSRGB(picture.Pixels))
		}
		wantTags(t, tags(t, data), map[string]string{
			"IFD0:Orientation": "1", "IFD0:Artist": "Zoë", "GPS:GPSLatitude": "48.5", "XMP-dc:Title": `<Café>&"co"`, "ExifTool:Error": "",
		})
		if stripped := encode(t, picture.Pixels, picture.Metadata, EncodeOptions{Format: format, Strip: true, Effort: 1}); bytes.Contains(stripped, []byte("Acme")) {
			t.Error("stripping leaves the camera's name")
		}
	})
}

func TestACancelledLibraryWritesNothing(t *testing.T) {
	eachLibraryFormat(t, func(t *testing.T, format Format) {
		opts := EncodeOptions{Format: format, Effort: 1}
		ctx := cancelledAfter(t, 1<<30)
		must(Encode(ctx, io.Discard, scene(16, 16), Metadata{}, opts))
		// The last to ask is the call that waits for the library.
		var out bytes.Buffer
		if _, err := Encode(cancelledAfter(t, 1<<30-ctx.left.Load()-2), &out, scene(16, 16), Metadata{}, opts); !errors.Is(err, context.Canceled) || out.Len() > 0 {
			t.Errorf("error is %v after %d bytes", err, out.Len())
		}
	})
}

func TestWhatCannotBeWrittenIsRefusedEarly(t *testing.T) {
	for cause, opts := range map[string]EncodeOptions{
		"cannot be lossless": {Format: JPEG, Lossless: true}, "effort 10": {Format: PNG, Effort: 10}, "effort -1": {Format: AVIF, Effort: -1},
	} {
		if err := opts.Validate(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("error is %v, want one with %q", err, cause)
		}
	}
	list := slices.Clone(implementations)
	for i := range list[:len(list)-1] {
		list[i].load = func() error { return errors.New("install " + list[i].name) }
	}
	useImplementations(t, list)
	for format, library := range libraries {
		if err := (EncodeOptions{Format: format}).Validate(); !errors.Is(err, ErrUnsupported) || !strings.Contains(err.Error(), "install "+library) {
			t.Errorf("%s: error is %v", format, err)
		}
	}
	if header, err := Probe(bytes.NewReader(must(trialFiles.ReadFile("trial/quarters.jxl")))); err != nil || header.Size != image.Pt(trialSide, trialSide) {
		t.Errorf("without libjxl, Probe gives %v, %v", header, err)
	}
}

func TestAnAVIFsFramesAreCounted(t *testing.T) {
	needCodec(t, "libheif")
	data := newWorkshop(t).put("in.png", goPNG(scene(8, 8))).make("avifenc -s 10 in.png in.png in.png out.avif")
	if file := inspectFile(t, data); file.Frames != 3 || file.Playback != (codec.Playback{Animated: true}) {
		t.Errorf("there are %d frames, %+v", file.Frames, file.Playback)
	}
	wantFailure(t, failureOfAll(t, data, DecodeOptions{}), ErrUnsupported, "only the first can be read")
}
