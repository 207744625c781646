package imageio

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/raster"
)

// eachStrip covers a picture with strips of random heights, whose bounds do not
// start at zero and whose rows have gaps between them.
func eachStrip(size image.Point, seed uint64, use func(strip *image.NRGBA, top int)) {
	random := rand.New(rand.NewPCG(seed, 0))
	for top := 0; top < size.Y; {
		height := min(1+random.IntN(1+size.Y>>random.IntN(6)), size.Y-top)
		bounds := image.Rect(-3, 5, size.X-3, 5+height)
		use(image.NewNRGBA(bounds.Inset(-1)).SubImage(bounds).(*image.NRGBA), top)
		top += height
	}
}

func open(t *testing.T, data []byte) *Source {
	return must(Open(t.Context(), bytes.NewReader(data), DecodeOptions{}))
}

// wantRows checks the rows against a picture, and what is said of them against Decode.
func wantRows(t *testing.T, data []byte, want *image.NRGBA, holds string) {
	t.Helper()
	whole := decode(t, data)
	wantPixels(t, whole.Pixels, want, 0)
	for seed := range uint64(4) {
		source := open(t, data)
		if got := source.Holds(); !strings.Contains(got, holds) || holds == "" && got != "" {
			t.Fatalf("it holds the picture because %q, want %q", got, holds)
		}
		rows := must(source.Rows())
		got := raster.New(rows.Size())
		eachStrip(rows.Size(), seed, func(strip *image.NRGBA, top int) {
			must(0, rows.ReadRows(strip))
			raster.Paste(got, strip, image.Pt(0, top))
		})
		if wantPixels(t, got, want, 0); !slices.Equal(rows.Notices(), whole.Notices) {
			t.Errorf("the notices are %q, want %q", rows.Notices(), whole.Notices)
		}
		if rows.Opaque() && !want.Opaque() || (rows.Whole() == nil) != (holds == "") {
			t.Errorf("Opaque is %v, and Whole is nil: %v", rows.Opaque(), rows.Whole() == nil)
		}
	}
}

func TestRowsOfEveryFormat(t *testing.T) {
	for _, format := range writable() {
		t.Run(string(format), func(t *testing.T) {
			holds, size := "", image.Pt(301, 397) // several of PNG's batches
			if format == WebP || format == GIF {
				holds, size = "decoded whole", image.Pt(45, 38)
			}
			for _, img := range []*image.NRGBA{scene(size.X, size.Y), veiled(size.X, size.Y)} {
				data := plain(t, img, format)
				wantRows(t, data, decode(t, data).Pixels, holds)
			}
		})
	}
	for name, data := range bitmaps() {
		t.Run(name, func(t *testing.T) {
			wantRows(t, data, decode(t, data).Pixels, map[bool]string{true: "compressed"}[strings.HasPrefix(name, "RLE")])
		})
	}
	t.Run("bottom up", func(t *testing.T) {
		img := scene(301, 397)
		wantRows(t, newWorkshop(t).put("in", toPPM(img)).run("ppmtobmp in"), img, "")
	})
	t.Run("interlaced", func(t *testing.T) {
		img := scene(301, 397)
		wantRows(t, newWorkshop(t).put("in", toPPM(img)).run("pnmtopng -interlace in"), img, "interlaced")
	})
	t.Run("inks", func(t *testing.T) {
		data := newWorkshop(t).put("in", toPPM(scene(45, 38))).run("pnmtotiffcmyk in")
		wantRows(t, data, decode(t, data).Pixels, "")
	})
}

func TestRowsOfEveryTIFFLayout(t *testing.T) {
	w := newWorkshop(t).put("in", plain(t, scene(77, 150), TIFF))
	for flags, holds := range map[string]string{
		"-c zip:2 -r 7": "", "-c lzw -r 1000": "", "-p separate -c packbits -r 40": "", "-t -w 16 -l 32": "", "-t -w 128 -l 16 -c zip": "",
		"-p separate -t -w 32 -l 16": "", "-c jpeg -r 160": "", "-c jpeg -t -w 48 -l 96": "", "-t -w 32 -l 256": "one row of tiles",
	} {
		t.Run(flags, func(t *testing.T) {
			data := w.make("tiffcp " + flags + " in out")
			want := decode(t, data).Pixels
			wantLikeness(t, want, scene(77, 150))
			wantRows(t, data, want, holds)
		})
	}
}

func TestRowsInEveryOrientation(t *testing.T) {
	for orientation := 1; orientation <= 8; orientation++ {
		t.Run(fmt.Sprint(orientation), func(t *testing.T) {
			exif, holds := orientationBlock(byte(orientation)), map[bool]string{true: "EXIF orientation"}[orientation > 2]
			img := veiled(141, 67)
			wantRows(t, withChunk(goPNG(stored(img, orientation)), "eXIf", exif), img, holds)
			interlaced := newWorkshop(t).put("in", toPPM(stored(scene(141, 67), orientation))).run("pnmtopng -interlace in")
			wantRows(t, withChunk(interlaced, "eXIf", exif), scene(141, 67), "interlaced")

			bare := plain(t, scene(141, 67), JPEG)
			data := withSegment(bare, 0xe1, "Exif\x00\x00", exif)
			upright := decode(t, data).Pixels
			wantPixels(t, stored(upright, orientation), decode(t, bare).Pixels, 0)
			wantRows(t, data, upright, holds)
		})
	}
}

func TestATurnedPictureIsHeldOnce(t *testing.T) {
	if testing.Short() {
		t.Skip("large")
	}
	flat := raster.New(image.Pt(2100, 2000)) // several strips
	for i := range flat.Pix {
		flat.Pix[i] = byte(i / 5000)
	}
	bare := plain(t, flat, PNG)
	for _, orientation := range []int{3, 6, 8} {
		data := withChunk(bare, "eXIf", orientationBlock(byte(orientation)))
		var upright *image.NRGBA
		allocated := int64(allocatedBy(func() { upright = decode(t, data).Pixels }))
		if estimate := open(t, data).Memory(); allocated > estimate || estimate > 3*int64(len(flat.Pix))/2 {
			t.Errorf("%d bytes take %d, and the estimate is %d", len(flat.Pix), allocated, estimate)
		}
		if !bytes.Equal(must(raster.Orientation(orientation).Apply(t.Context(), decode(t, bare).Pixels, raster.Shallow)).Pix, upright.Pix) {
			t.Errorf("in orientation %d, the strips are misplaced", orientation)
		}
	}
}

func TestAGreyProfileStreamsOnlyWithGreySamples(t *testing.T) {
	grey, chunk := image.NewGray(image.Rect(0, 0, 3, 2)), append([]byte("p\x00\x00"), deflated(string(linearGreyProfile()))...)
	copy(grey.Pix, "pixels")
	data := withChunk(goPNG(grey), "iCCP", chunk)
	want := decode(t, data).Pixels
	if bytes.Equal(want.Pix, toNRGBA(grey).Pix) {
		t.Fatal("the profile was not applied")
	}
	wantRows(t, data, want, "")
	wantRows(t, withChunk(goPNG(toNRGBA(grey)), "iCCP", chunk), want, "grey profile")
}

func TestShrinkTellsTheExactDivisor(t *testing.T) {
	for limit, divisor := range map[int]int{-1: 1, 1: 1, 3: 2, 7: 4, 100: 8} {
		for format, want := range map[Format]int{JPEG: divisor, PNG: 1, GIF: 1} {
			source := must(Open(t.Context(), bytes.NewReader(plain(t, scene(101, 67), format)), DecodeOptions{Fit: image.Pt(9, 9)}))
			got, _ := source.Shrink(limit)
			if size := must(source.Rows()).Size(); got != want || size != codec.Divided(source.Size, want) {
				t.Errorf("%s by at most %d: the divisor is %d, and the size %v", format, limit, got, size)
			}
		}
	}
}

func TestDamageIsAnErrorByTheLastRow(t *testing.T) {
	for _, format := range []Format{JPEG, PNG} {
		data := plain(t, scene(64, 200), format)
		rows := must(open(t, data[:len(data)*3/4]).Rows())
		var err error
		eachStrip(rows.Size(), 1, func(strip *image.NRGBA, _ int) { err = rows.ReadRows(strip) })
		if !errors.Is(err, ErrCorrupt) {
			t.Errorf("%s: the last error is %v", format, err)
		}
	}
}

func TestStripsThatDoNotFitAreRefused(t *testing.T) {
	source := open(t, goPNG(scene(8, 6)))
	rows := must(source.Rows())
	if _, err := source.Rows(); err == nil {
		t.Error("the rows were given twice")
	}
	for _, strip := range []*image.NRGBA{scene(7, 1), scene(8, 7), {Rect: image.Rect(0, 0, 8, 2), Stride: 32}} {
		w := must(NewWriter(t.Context(), io.Discard, Metadata{}, EncodeOptions{Format: PNG}))
		if must(0, w.Begin(rows.Size(), false)); rows.ReadRows(strip) == nil || w.WriteRows(strip) == nil || w.Close() == nil {
			t.Errorf("a strip of %v with %d bytes was taken", strip.Rect, len(strip.Pix))
		}
	}
	for cause, misuse := range map[string]func(w *Writer) error{
		"before Begin": func(w *Writer) error { return w.WriteRows(scene(8, 6)) },
		"no pixels":    (*Writer).Close,
		"only 2 of": func(w *Writer) error {
			return errors.Join(w.Begin(image.Pt(8, 6), true), w.WriteRows(scene(8, 2)), w.Close())
		},
		"to be opaque": func(w *Writer) error { return errors.Join(w.Begin(image.Pt(8, 6), true), w.WriteRows(veiled(8, 6))) },
	} {
		if err := misuse(must(NewWriter(t.Context(), io.Discard, Metadata{}, EncodeOptions{Format: PNG}))); !strings.Contains(fmt.Sprint(err), cause) {
			t.Errorf("error is %v, want %q", err, cause)
		}
	}
}

func TestAFileOver4GBIsRefusedBeforeItsFirstByte(t *testing.T) {
	var out bytes.Buffer
	begin := func(format Format) error {
		return must(NewWriter(t.Context(), &out, Metadata{}, EncodeOptions{Format: format})).Begin(image.Pt(40000, 40000), true)
	}
	if err := begin(BMP); !strings.Contains(fmt.Sprint(err), "at most 4 GB") || out.Len() > 0 {
		t.Errorf("error is %v after %d bytes", err, out.Len())
	}
	if err := begin(TIFF); err != nil {
		t.Errorf("a TIFF may yet shrink, but the error is %v", err)
	}
}

func TestWrittenBytesDependOnNeitherStripsNorCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, format := range writable() {
		opts, size := EncodeOptions{Format: format}, image.Pt(45, 38)
		if streams := opts.Holds() == ""; streams != (format != WebP && format != GIF) {
			t.Errorf("%s holds the picture because %q", format, opts.Holds())
		} else if streams && !testing.Short() {
			size = image.Pt(600, 1900) // more bands than one core has under way
		}
		late := scene(size.X, size.Y)
		late.Pix[late.PixOffset(5, size.Y*2/3)+3] = 9
		for _, img := range []*image.NRGBA{scene(size.X, size.Y), late} {
			var want bytes.Buffer
			notices := must(Encode(t.Context(), &want, img, Metadata{}, opts))
			for _, cores := range []int{1, 5} {
				runtime.GOMAXPROCS(cores)
				var got bytes.Buffer
				w := must(NewWriter(t.Context(), &got, Metadata{}, opts))
				must(0, w.Begin(size, cores == 1 && img != late))
				eachStrip(size, uint64(cores), func(strip *image.NRGBA, top int) {
					raster.Paste(strip, raster.Rows(img, top, size.Y), image.Point{})
					must(0, w.WriteRows(strip))
					clear(strip.Pix)
				})
				if must(0, w.Close()); !bytes.Equal(got.Bytes(), want.Bytes()) || !slices.Equal(w.Notices(), notices) {
					t.Errorf("%s on %d cores differs, with the notices %q", format, cores, w.Notices())
				}
			}
		}
	}
}

func TestALargePhotoOfUnknownOpacityGetsAlphaAtOnce(t *testing.T) {
	const colourType, withAlpha = 25, 6
	for height, waits := range map[int]bool{2048: true, 2049: false} {
		var out bytes.Buffer
		w := must(NewWriter(t.Context(), &out, Metadata{}, EncodeOptions{Format: PNG}))
		must(0, errors.Join(w.Begin(image.Pt(4096, height), false), w.WriteRows(scene(4096, 1))))
		if waits != (out.Len() == 0) || !waits && out.Bytes()[colourType] != withAlpha {
			t.Errorf("with %d rows, it starts with %q", height, out.Bytes())
		}
	}
}

func TestStreamingTakesNoMoreThanIsEstimated(t *testing.T) {
	if testing.Short() {
		t.Skip("large")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	size, strip := image.Pt(1000, 6000), scene(1000, 50)
	for _, format := range []Format{PNG, TIFF, BMP} {
		file, opts := bytes.NewBuffer(make([]byte, 0, bytesOf(size))), EncodeOptions{Format: format}
		writing := allocatedBy(func() {
			w := must(NewWriter(t.Context(), file, Metadata{}, opts))
			must(0, w.Begin(size, true))
			for range size.Y / 50 {
				must(0, w.WriteRows(strip))
			}
			must(0, w.Close())
		})
		if estimate := opts.Memory(size) - waitingMemory(opts.asks(), size, opts.depth()); int64(writing) > estimate { // no row waits
			t.Errorf("writing %s takes %d bytes, and the estimate is %d", format, writing, estimate)
		}
		source := open(t, file.Bytes())
		reading := allocatedBy(func() {
			rows := must(source.Rows())
			for range size.Y / 50 {
				must(0, rows.ReadRows(strip))
			}
		})
		if int64(reading) > source.Memory() || source.Memory() > 1<<20 {
			t.Errorf("reading %s takes %d bytes, and the estimate is %d", format, reading, source.Memory())
		}
	}
}

func TestTheEstimateForASmallGIFCountsItsTables(t *testing.T) {
	img, opts := scene(100, 100), EncodeOptions{Format: GIF}
	allocated := allocatedBy(func() { must(Encode(t.Context(), io.Discard, img, Metadata{}, opts)) })
	if estimate := opts.Memory(img.Rect.Size()); int64(allocated) > estimate {
		t.Errorf("writing takes %d bytes, and the estimate is %d", allocated, estimate)
	}
}

func TestLossesIncludeThoseOfTheLastRow(t *testing.T) {
	rows := must(open(t, tinyTIFF([]byte{1, 2, 3, 4}, 262, 2, 338, 0)).Rows())
	w, pixel := must(NewRewriter(t.Context(), io.Discard, rows.Metadata, EncodeOptions{})), scene(1, 1)
	must(0, errors.Join(w.Begin(rows.Size(), rows.Opaque()), rows.ReadRows(pixel), w.WriteRows(pixel), w.Close()))
	wantNotices(t, w.Losses(), "extra channels")
}

// A bubble fails if any goroutine is left waiting at its end.
func TestWhatIsAbandonedLeavesNothingWaiting(t *testing.T) {
	img := scene(600, 1300)
	for _, format := range []Format{JPEG, PNG, TIFF, BMP} {
		data := plain(t, img, format)
		synctest.Test(t, func(t *testing.T) {
			ctx, part := context.WithoutCancel(t.Context()), raster.Rows(img, 0, 1200)
			must(0, must(must(Open(ctx, bytes.NewReader(data), DecodeOptions{})).Rows()).ReadRows(part))
			w := must(NewWriter(ctx, io.Discard, Metadata{}, EncodeOptions{Format: format}))
			must(0, errors.Join(w.Begin(img.Rect.Size(), true), w.WriteRows(part)))
		})
	}
}

func TestAStalledStreamEndsWithItsContext(t *testing.T) {
	data := goPNG(scene(64, 48))
	synctest.Test(t, func(t *testing.T) {
		stalled, sender := io.Pipe()
		defer sender.Close() //nolint:errcheck // never fails
		ctx, cancel := context.WithCancel(t.Context())
		var err error
		go func() { _, err = Decode(ctx, io.MultiReader(bytes.NewReader(data[:200]), stalled), DecodeOptions{}) }()
		synctest.Wait()
		cancel()
		if synctest.Wait(); !errors.Is(err, context.Canceled) {
			t.Errorf("error is %v", err)
		}
	})
}

func TestALargePNGNeedsOneOfItsChecksums(t *testing.T) {
	img := scene(400, 500)
	must(rand.NewChaCha8([32]byte{}).Read(img.Pix))
	data := goPNG(img) // in many chunks
	spoil := func(offsets ...int) []byte {
		spoilt := slices.Clone(data)
		for _, offset := range offsets {
			spoilt[offset] ^= 1
		}
		return spoilt
	}
	const afterLastCRC = 12
	lastCRC, middle := len(data)-afterLastCRC-1, len(data)/2
	middleCRC := middle + bytes.Index(data[middle:], []byte("IDAT")) - 5
	wantRows(t, spoil(middleCRC, lastCRC), img, "")
	wantFault(t, spoil(middleCRC-1000), ErrCorrupt, "checksums")
	wantFault(t, data[:middle], ErrCorrupt, "cut short")
}
