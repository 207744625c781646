package batch

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pixcl/pixcl/imageio"
)

func deepNoise(size image.Point, seed int) *image.NRGBA64 {
	img := image.NewNRGBA64(image.Rectangle{Max: size})
	for i := range img.Pix {
		img.Pix[i] = byte(uint32(i+seed) * uint32(i) * 2654435761 >> 24)
	}
	return img
}

func deepFile(t *testing.T, format imageio.Format, pictures ...*image.NRGBA64) []byte {
	t.Helper()
	var file bytes.Buffer
	w, err := imageio.NewSequenceWriter(t.Context(), &file, imageio.Sequence{Count: len(pictures), Animated: format == imageio.PNG}, imageio.EncodeOptions{Format: format, Depth: 16, Effort: 1})
	for _, img := range pictures {
		if err == nil {
			err = w.Add(img, imageio.Metadata{}, 0)
		}
	}
	if err == nil {
		err = w.Close()
	}
	if err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// deepPicturesOf has nil for each picture of 8 bits.
func deepPicturesOf(t *testing.T, file []byte) (pictures []*image.NRGBA64) {
	t.Helper()
	source, err := imageio.Open(t.Context(), bytes.NewReader(file), imageio.DecodeOptions{Depth: 16})
	if err != nil {
		t.Fatal(err)
	}
	for img, err := range eachFrame(source) {
		if err != nil {
			t.Fatal(err)
		}
		deep, _ := img.(*image.NRGBA64)
		pictures = append(pictures, deep)
	}
	return pictures
}

func TestDeepFilesGiveWhatRun64Does(t *testing.T) {
	pictures := []*image.NRGBA64{deepNoise(small, 1), deepNoise(small, 2)}
	for _, format := range []imageio.Format{imageio.PNG, imageio.TIFF} {
		for _, text := range []string{"blur:1", "rotate:90"} {
			chain, file := chainOf(t, text), deepFile(t, format, pictures...)
			for _, o := range []Options{{Pipeline: chain.WithDepth(16)}, {Pipeline: chain, Decode: imageio.DecodeOptions{Depth: 16}}} {
				o.AllFrames = true
				got := deepPicturesOf(t, converted(t, file, o))
				for i, img := range pictures {
					if want, err := chain.WithDepth(16).Run64(t.Context(), img); err != nil || got[i] == nil || !bytes.Equal(got[i].Pix, want.Pix) {
						t.Errorf("%s, %s: picture %d is not Run64's: %v", format, text, i, err)
					}
				}
			}
		}
	}
}

func TestAShallowOutputIsRoundedOnce(t *testing.T) {
	img, chain := deepNoise(small, 1), chainOf(t, "exposure:2").WithDepth(16)
	want, err := chain.Run(t.Context(), img)
	got := converted(t, deepFile(t, imageio.PNG, img), Options{Pipeline: chain, Encode: imageio.EncodeOptions{Format: imageio.BMP}})
	if err != nil || !bytes.Equal(pixelsOf(t, got).Pix, want.Pix) {
		t.Errorf("the pixels are not Run's: %v", err)
	}
}

func TestReplacedPagesKeepTheirOwnDepths(t *testing.T) {
	img := deepNoise(small, 1)
	var mixed bytes.Buffer
	w, _ := imageio.NewSequenceRewriter(t.Context(), &mixed, imageio.Sequence{Count: 2}, imageio.EncodeOptions{Format: imageio.TIFF})
	for _, depth := range []int{8, 16} {
		page, err := imageio.Decode(t.Context(), bytes.NewReader(deepFile(t, imageio.TIFF, img)), imageio.DecodeOptions{Depth: depth})
		if err != nil || w.Add(page.Image(), page.Metadata, 0) != nil {
			t.Fatal("no page")
		}
	}
	path := filepath.Join(t.TempDir(), "pages.tif")
	if w.Close() != nil || os.WriteFile(path, mixed.Bytes(), 0o600) != nil {
		t.Fatal("no file")
	}
	for range 2 {
		if summary, err := Run(t.Context(), []Job{{Input: File(path), Output: path, Format: imageio.TIFF}}, Folder(""), Options{Pipeline: invert}); err != nil || summary.Done != 1 {
			t.Fatalf("%+v, %v", summary, err)
		}
	}
	file, _ := os.ReadFile(path)
	if got := deepPicturesOf(t, file); len(got) != 2 || got[0] != nil || got[1] == nil || !slices.Equal(got[1].Pix, img.Pix) {
		t.Error("the pages are not of 8 bits and of the same 16")
	}
}

func TestTheBudgetCountsDepth(t *testing.T) {
	size := image.Pt(1500, 1000)
	file := deepFile(t, imageio.PAM, image.NewNRGBA64(image.Rectangle{Max: size}))
	need := func(depth int) int64 {
		c, err := begin(t.Context(), bytes.NewReader(file), Options{Pipeline: chainOf(t, "rotate:180").WithDepth(depth), Budget: NewBudget(1)})
		if err != nil {
			t.Fatal(err)
		}
		need, _ := c.prepare()
		return need
	}
	if shallow, deep := need(8), need(16); deep < shallow+4*area(size) {
		t.Errorf("a picture that is held needs %d bytes at 8 bits, and %d at 16", shallow, deep)
	}
}
