package preview

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"slices"
	"testing"

	"github.com/pixcl/pixcl/imageio"
)

func words(values ...float64) (data []byte) {
	for _, v := range values {
		data = binary.BigEndian.AppendUint32(data, uint32(int32(v)))
	}
	return data
}

// displayP3 is an ICC profile with that space's primaries, adapted to D50, and a
// gamma of 2.2.
func displayP3() []byte {
	xyz := func(x, y, z float64) []byte { return append([]byte("XYZ "), words(0, x*65536, y*65536, z*65536)...) }
	gamma := append(append([]byte("curv"), words(0, 1)...), 2, 51, 0, 0)
	names := []string{"rXYZ", "gXYZ", "bXYZ", "wtpt", "rTRC", "gTRC", "bTRC"}
	tags := [][]byte{xyz(0.5151, 0.2412, -0.0011), xyz(0.2920, 0.6922, 0.0419), xyz(0.1571, 0.0666, 0.7841), xyz(0.9642, 1, 0.8249), gamma, gamma, gamma}

	profile := append(make([]byte, 128), words(float64(len(tags)))...)
	copy(profile[8:], "\x02\x40\x00\x00mntrRGB XYZ ")
	copy(profile[36:], "acsp")
	copy(profile[68:], tags[3][8:])
	offset := len(profile) + 12*len(tags)
	for i, tag := range tags {
		profile = append(append(profile, names[i]...), words(float64(offset), float64(len(tag)))...)
		offset += len(tag)
	}
	copy(profile, words(float64(offset)))
	return append(profile, slices.Concat(tags...)...)
}

func TestWideGamutColoursAreConvertedForTheScreen(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	img.SetNRGBA(0, 0, color.NRGBA{200, 100, 50, 255})
	var plain bytes.Buffer
	chunk := bytes.NewBufferString("iCCPP3\x00\x00")
	deflate := zlib.NewWriter(chunk)
	if _, err := deflate.Write(displayP3()); err != nil || deflate.Close() != nil || png.Encode(&plain, img) != nil {
		t.Fatal("the file cannot be made")
	}
	const afterHeader = 33
	file := slices.Concat(plain.Bytes()[:afterHeader], words(float64(chunk.Len()-4)), chunk.Bytes(),
		binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(chunk.Bytes())), plain.Bytes()[afterHeader:])
	picture, err := imageio.Decode(t.Context(), bytes.NewReader(file), imageio.DecodeOptions{})
	if err != nil {
		t.Fatal(err)
	}

	got := watch(t).settle(Request{Source: NewSource(picture.Pixels, picture.Metadata, 1), View: small}).Whole.Pixels.Pix
	// By the matrix from linear P3 to linear sRGB.
	for c, want := range []int{216, 92, 24} {
		if d := int(got[c]) - want; d < -1 || d > 1 {
			t.Errorf("the screen gets %v, in which channel %d should be about %d", got, c, want)
		}
	}
}
