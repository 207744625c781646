package imageio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/format/bmp"
	"github.com/pixcl/pixcl/imageio/internal/format/gif"
	"github.com/pixcl/pixcl/imageio/internal/format/heif"
	"github.com/pixcl/pixcl/imageio/internal/format/jpeg"
	"github.com/pixcl/pixcl/imageio/internal/format/jxl"
	"github.com/pixcl/pixcl/imageio/internal/format/png"
	"github.com/pixcl/pixcl/imageio/internal/format/tiff"
	"github.com/pixcl/pixcl/imageio/internal/format/webp"
)

// container is what holds of a format whichever codec is used.
type container struct {
	matches func(start []byte) bool
	inspect codec.Inspector
	// maxSide is the longest side that is written.
	maxSide int
	// quality, unless it is zero, takes the place of DefaultQuality.
	quality int
	// depth, unless it is zero, is the most bits of a sample that are written.
	depth int
	// bare is set if the output holds no profile.
	bare bool
	// declaresAlpha is set if the output says ahead of its pixels whether they have any.
	declaresAlpha bool
	// grey and palette are set if the encoder has a use for knowing that a picture is of that kind.
	grey, palette bool
	// What a codec of whole pictures needs beside the picture, in bytes a pixel.
	decodeWork, encodeWork int64
	// tables is what an encoder of whole pictures needs whatever their size.
	tables int64
	// estimate takes the place of encodeWork and tables where the settings matter.
	estimate func(settings *codec.Job) int64
	// bandWork is what an encoder of rows needs for each band that is under way.
	bandWork int64
}

// losslessWebPWork takes the place of encodeWork.
const losslessWebPWork = 32

var containers = map[Format]container{
	JPEG: {matches: startsWith("\xff\xd8\xff"), inspect: jpeg.Inspect, maxSide: 65500, grey: true, bandWork: 1 << 20},
	PNG:  {matches: startsWith(png.Signature), inspect: png.Inspect, maxSide: math.MaxInt32, depth: 16, declaresAlpha: true, grey: true, palette: true, bandWork: 8 << 20},
	WebP: {matches: isWebP, inspect: webp.Inspect, maxSide: 16383, decodeWork: 4, encodeWork: 8},
	GIF:  {matches: startsWith("GIF87a", "GIF89a"), inspect: gif.Inspect, maxSide: 65535, bare: true, encodeWork: 3, tables: 9 << 20},
	TIFF: {matches: startsWith("II*\x00", "MM\x00*", "II+\x00", "MM\x00+"), inspect: tiff.Inspect, maxSide: math.MaxInt32, depth: 16, declaresAlpha: true, grey: true, palette: true, bandWork: 2 << 20},
	BMP:  {matches: bmp.Matches, inspect: bmp.Inspect, maxSide: bmp.MaxSide, bare: true, declaresAlpha: true, bandWork: 128 << 10},
	HEIC: {matches: heif.IsHEIC, inspect: heif.Inspect, maxSide: heif.MaxSide, depth: 12, quality: 50, decodeWork: 8, estimate: heif.Memory},
	AVIF: {matches: heif.IsAVIF, inspect: heif.Inspect, maxSide: heif.MaxSide, depth: 12, quality: 60, decodeWork: 8, estimate: heif.Memory},
	JXL:  {matches: startsWith(jxl.Signature, jxl.BoxesSignature), inspect: jxl.Inspect, maxSide: jxl.MaxSide, depth: 16, estimate: jxl.Memory},
	PNM:  pnmContainer,
	PAM:  pamContainer,
	PBM:  pbmContainer,
	PGM:  fixedNetpbm,
	PPM:  fixedNetpbm,
	PDF:  {maxSide: 65500, grey: true, palette: true, bandWork: 8 << 20},
}

func startsWith(signatures ...string) func([]byte) bool {
	return func(start []byte) bool {
		return slices.ContainsFunc(signatures, func(s string) bool { return bytes.HasPrefix(start, []byte(s)) })
	}
}

func isWebP(start []byte) bool {
	return len(start) >= 12 && string(start[:4]) == "RIFF" && string(start[8:12]) == "WEBP"
}

// isVideo knows Matroska and WebM, AVI, and the usual brands of MP4 and QuickTime.
func isVideo(start []byte) bool {
	return startsWith("\x1a\x45\xdf\xa3")(start) || startsWith("AVI ")(start[8:]) || startsWith("ftypiso", "ftypmp4", "ftypqt", "ftypM4V")(start[4:])
}

// sniff finds the format from the content.
func sniff(src *codec.Source) (Format, error) {
	start := make([]byte, 128)
	n, err := src.ReadAt(start, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return "", err
	}
	if n == 0 {
		return "", fmt.Errorf("the file is empty: %w", ErrNotImage)
	}
	for _, format := range Formats() {
		if containers[format].matches(start[:n]) {
			return format, nil
		}
	}
	if bytes.HasPrefix(start[:n], []byte("%PDF-")) {
		return "", fmt.Errorf("%w: PDF is written but not read; poppler's pdftoppm makes pictures of its pages", ErrNotImage)
	}
	if bytes.HasPrefix(start[:n], []byte("YUV4MPEG2")) {
		return "", fmt.Errorf("%w: it is a Y4M video, which pixcl apply takes alone, to filter it or with --frames N for a picture", ErrNotImage)
	}
	if isVideo(start) {
		return "", fmt.Errorf("%w: it is a video, which pixcl apply takes only as Y4M, from ffmpeg", ErrNotImage)
	}
	return "", ErrNotImage
}
