package imageio

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"golang.org/x/image/tiff"
)

// Each of these decodes a file with the format's reference library.

func libjpeg(t *testing.T, data []byte) *image.NRGBA {
	t.Helper()
	return fromNetpbm(newWorkshop(t).put("in", data).run("djpeg -pnm in"))
}

func libpng(t *testing.T, data []byte) *image.NRGBA {
	t.Helper()
	// pngtopam would drop the bits that sBIT calls insignificant; this hides the chunk.
	data = bytes.Replace(data, []byte("sBIT"), []byte("sBiT"), 1)
	return fromNetpbm(newWorkshop(t).put("in", data).run("pngtopam -alphapam in"))
}

func libwebp(t *testing.T, data []byte) *image.NRGBA {
	t.Helper()
	return fromNetpbm(newWorkshop(t).put("in", data).make("dwebp in -pam -o out"))
}

func libtiff(t *testing.T, data []byte) *image.NRGBA {
	t.Helper()
	return toNRGBA(must(tiff.Decode(bytes.NewReader(newWorkshop(t).put("in", data).make("tiff2rgba -c none in out")))))
}

func libheif(t *testing.T, data []byte) *image.NRGBA {
	t.Helper()
	return toNRGBA(must(png.Decode(bytes.NewReader(newWorkshop(t).put("in.heif", data).make("heif-convert in.heif out.png")))))
}

func netpbmBMP(t *testing.T, data []byte) *image.NRGBA {
	t.Helper()
	w := newWorkshop(t).put("in", data)
	return fromNetpbm(w.put("any", w.run("bmptopnm in")).run("pamdepth 255 any"))
}

// littleCMS returns the colours of a JPEG with a profile as sRGB.
func littleCMS(t *testing.T, data []byte) *image.NRGBA {
	t.Helper()
	return libjpeg(t, newWorkshop(t).put("in.jpg", data).make("jpgicc -q100 -c0 in.jpg out.jpg"))
}
