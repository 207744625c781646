package batch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"image"
	"image/color"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/base/parallel"
	"github.com/pixcl/pixcl/internal/engine/colourspace/spacetest"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/pipeline"
)

func fileOf(t *testing.T, img image.Image, format imageio.Format) []byte {
	t.Helper()
	var file bytes.Buffer
	if _, err := imageio.Encode(t.Context(), &file, img, imageio.Metadata{}, imageio.EncodeOptions{Format: format}); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func pixelsOf(t *testing.T, file []byte) *image.NRGBA {
	t.Helper()
	picture, err := imageio.Decode(t.Context(), bytes.NewReader(file), imageio.DecodeOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return picture.Pixels
}

func converted(t *testing.T, file []byte, o Options) []byte {
	t.Helper()
	var out bytes.Buffer
	if _, err := Convert(t.Context(), &out, bytes.NewReader(file), o); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func chainOf(t *testing.T, text string) *pipeline.Pipeline {
	t.Helper()
	var chain []filters.Filter
	for step := range strings.FieldsSeq(text) {
		f, err := filters.Parse(step)
		if err != nil {
			t.Fatal(err)
		}
		chain = append(chain, f)
	}
	return pipeline.New(chain...)
}

func TestConvertWritesTheBytesOfAWholeRun(t *testing.T) {
	if testing.Short() {
		t.Skip("the picture must be several strips tall")
	}
	photo := assets.Sample(1500, 1500)
	for format, chain := range map[imageio.Format]string{
		imageio.JPEG: "blur:2 vignette", imageio.PNG: "sharpen equalize", imageio.TIFF: "flip:vertical", imageio.BMP: "rotate:angle=1,canvas=crop",
	} {
		file, p := fileOf(t, photo, format), chainOf(t, chain)
		whole, err := p.Run(t.Context(), pixelsOf(t, file))
		if err != nil || !bytes.Equal(converted(t, file, Options{Pipeline: p}), fileOf(t, whole, format)) {
			t.Errorf("%s through %s gives other bytes, or %v", format, chain, err)
		}
	}
}

func TestLinearLightTakesEachFilesOwnCurve(t *testing.T) {
	stripes := spacetest.Flat(16, color.NRGBA{A: 255})
	for i := 0; i < len(stripes.Pix); i += 8 {
		copy(stripes.Pix[i:], "\xff\xff\xff")
	}
	o := Options{Pipeline: chainOf(t, "resize:4,kernel=box,light=linear"), Encode: imageio.EncodeOptions{Format: imageio.PNG}}
	for want, file := range map[uint8][]byte{188: fileOf(t, stripes, imageio.PNG), 186: spacetest.PNG(stripes, spacetest.AdobeRGB())} {
		if got := pixelsOf(t, converted(t, file, o)).Pix[0]; got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}

func TestShrinkingOnLoadKeepsTheSizeAndTheFraming(t *testing.T) {
	file := fileOf(t, assets.Sample(1603, 1001), imageio.JPEG)
	for chain, shrinks := range map[string]bool{
		"resize:width=99":                                      true,
		"resize:width=100,height=100,mode=fill":                true,
		"resize:width=50,height=240,mode=fill":                 true,
		"resize:width=70,height=20,mode=stretch":               true,
		"crop:x=801,y=203,width=500 resize:width=61":           true,
		"grayscale rotate:90 resize:height=200 blur":           true,
		"crop:height=170 resize:width=15,mode=fill":            true,
		"flip:both resize:width=99":                            true,
		"rotate:angle=7,canvas=crop resize:width=80":           true,
		"resize:width=50,height=300,mode=fill":                 false,
		"crop:width=300,height=300 resize:width=100":           false,
		"invert resize:width=100 gamma:1.2":                    true,
		"threshold resize:width=100":                           false,
		"gamma:0.3 resize:width=100":                           false,
		"resize:width=100,kernel=nearest":                      false,
		"resize:80,height=20,mode=fill,focus=9/300":            true,
		"resize:40,height=60,mode=fill,anchor=right":           true,
		"resize:80,height=90,mode=pad":                         true,
		"resize:scale=5%":                                      true,
		"pad:40,left=99,color=red resize:80":                   false,
		"crop:aspect=1:1,anchor=right resize:60":               true,
		"stroke:4 resize:80":                                   false,
		"drop-shadow:2 resize:80":                              false,
		"pad:40,edge=mirror resize:80":                         false,
		"perspective:9/9,999/0,999/699,0/599 resize:60":        false,
		"affine:8,0,0,0,8,0 resize:width=50":                   false,
		"rotate:10,kernel=bicubic,canvas=crop resize:width=50": true,
		"resize:width=100,light=linear":                        false,
		"sobel resize:width=100":                               false,
		"resize:width=4000,enlarge=false crop:width=9":         false,
	} {
		if mean := shrinkingChanges(t, file, chain); mean > 1 || (mean > 0) != shrinks {
			t.Errorf("%s: the pixels differ by %.2f on average", chain, mean)
		}
	}
}

func TestShrinkingOnLoadKeepsATurnedPhotosFraming(t *testing.T) {
	file := fileOf(t, assets.Sample(801, 645), imageio.JPEG)
	for orientation := byte(2); orientation <= 8; orientation++ {
		exif := "\xff\xe1\x00\x22Exif\x00\x00II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00"
		turned := slices.Concat(file[:2], []byte(exif), []byte{orientation, 7: 0}, file[2:])
		if mean := shrinkingChanges(t, turned, "resize:width=40"); mean > 1 || mean == 0 {
			t.Errorf("orientation %d: the pixels differ by %.2f on average", orientation, mean)
		}
	}
}

// shrinkingChanges returns the mean difference that shrinking on load makes to a sample.
func shrinkingChanges(t *testing.T, file []byte, chain string) (mean float64) {
	t.Helper()
	o := Options{Pipeline: chainOf(t, chain), Encode: imageio.EncodeOptions{Format: imageio.BMP}}
	want := pixelsOf(t, converted(t, file, o))
	o.ShrinkOnLoad = true
	got := pixelsOf(t, converted(t, file, o))
	if got.Rect != want.Rect {
		t.Fatalf("%s: the size is %v, want %v", chain, got.Rect, want.Rect)
	}
	for i, v := range got.Pix {
		mean += math.Abs(float64(v)-float64(want.Pix[i])) / float64(len(got.Pix))
	}
	return mean
}

func TestDamageBelowACropIsStillAnError(t *testing.T) {
	for _, format := range []imageio.Format{imageio.JPEG, imageio.PNG, imageio.TIFF, imageio.BMP} {
		file := fileOf(t, assets.Sample(200, 400), format)
		_, err := Convert(t.Context(), io.Discard, bytes.NewReader(file[:len(file)*3/4]), Options{Pipeline: chainOf(t, "crop:height=10")})
		if !errors.Is(err, imageio.ErrCorrupt) {
			t.Errorf("%s: got %v", format, err)
		}
	}
}

func TestAStalledUploadTakesNoneOfTheBudget(t *testing.T) {
	for _, format := range []imageio.Format{imageio.JPEG, imageio.PNG, imageio.TIFF, imageio.BMP} {
		// It must be longer than what is read ahead with the header.
		file := fileOf(t, assets.Sample(900, 600), format)
		synctest.Test(t, func(t *testing.T) {
			o, ended := Options{Budget: NewBudget(1)}, make(chan error, 2)
			convert := func(r io.Reader) {
				_, err := Convert(t.Context(), io.Discard, r, o)
				ended <- err
			}
			rest, stalled := io.Pipe()
			go convert(io.MultiReader(bytes.NewReader(file[:len(file)-100]), rest))
			synctest.Wait()
			go convert(bytes.NewReader(file))
			if synctest.Wait(); len(ended) != 1 {
				t.Errorf("%s: %d have ended, want the second alone", format, len(ended))
			}
			_ = stalled.CloseWithError(io.ErrNoProgress)
			if first, second := <-ended, <-ended; first != nil || !errors.Is(second, io.ErrNoProgress) {
				t.Errorf("%s: got %v and %v", format, first, second)
			}
		})
	}
}

func TestCallersShareABudget(t *testing.T) {
	file := fileOf(t, assets.Sample(40, 40), imageio.BMP)
	synctest.Test(t, func(t *testing.T) {
		o, ended := Options{Budget: NewBudget(1)}, make(chan error, 2)
		convert := func(w io.Writer) {
			_, err := Convert(t.Context(), w, bytes.NewReader(file), o)
			ended <- err
		}
		slow, toSlow := io.Pipe()
		go convert(toSlow)
		synctest.Wait()
		go convert(io.Discard)
		if synctest.Wait(); len(ended) > 0 {
			t.Error("the second caller did not wait")
		}
		_ = slow.Close()
		if first, second := <-ended, <-ended; (first == nil) == (second == nil) {
			t.Errorf("got %v and %v; only the closed pipe should fail", first, second)
		}
	})
}

type coreCounter struct {
	op.Device
	cores chan int
}

func (d coreCounter) Run(ctx context.Context, job op.Job) error {
	d.cores <- 0
	d.cores <- parallel.Cores(ctx)
	return d.Device.Run(ctx, job)
}

func TestFilesThatAreAtWorkShareTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	for memory, want := range map[int64]int{DefaultMemory: 2, 1: 8} {
		synctest.Test(t, func(t *testing.T) {
			to, device := new(store), coreCounter{cpubackend.New(cpubackend.Options{}), make(chan int)}
			jobs := plan(t, to, copies(t, 4)...)
			go func() {
				_, _ = Run(t.Context(), jobs, to, Options{Pipeline: invert, Device: device, Budget: NewBudget(memory)})
				close(device.cores)
			}()
			synctest.Wait()
			got := 0
			for cores := range device.cores {
				got = cmp.Or(got, cores)
			}
			if got != want {
				t.Errorf("with %d bytes, the first file had %d cores, want %d", memory, got, want)
			}
		})
	}
}

func TestConvertReportsATrimmedSize(t *testing.T) {
	photo := assets.Sample(200, 160)
	for chain, want := range map[string]image.Point{
		"rotate:5 rotate:-5 trim:threshold=127":           {200, 160},
		"resize:50 rotate:5 rotate:-5 trim:threshold=127": {50, 40},
	} {
		o := Options{Pipeline: chainOf(t, chain), ShrinkOnLoad: true, Verify: true, Encode: imageio.EncodeOptions{Format: imageio.PNG}}
		var out bytes.Buffer
		got, err := Convert(t.Context(), &out, bytes.NewReader(fileOf(t, photo, imageio.JPEG)), o)
		if err != nil {
			t.Fatal(err)
		}
		if off := got.Size.Sub(want); got.Size != pixelsOf(t, out.Bytes()).Rect.Size() || max(off.X, -off.X, off.Y, -off.Y) > 1 {
			t.Errorf("%s is said to give %v, want %v", chain, got.Size, want)
		}
	}
}
