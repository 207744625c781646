package imageio

import (
	"cmp"
	"fmt"
	"image"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/format/jpeg"
	"github.com/pixcl/pixcl/imageio/internal/raster"
)

// Holds says why a [Writer] must gather the whole picture, as in "webp is written
// whole". It is empty if the rows stream.
func (o EncodeOptions) Holds() string {
	switch {
	case o.MaxBytes > 0:
		return "it is encoded until it fits"
	case o.reduces():
		return "its palette is chosen from all of it"
	case o.fitsCodes():
		return "a JPEG's codes are fitted to all of it, which takes about four times the file's size"
	}
	return o.wholeReason()
}

func (o EncodeOptions) fitsCodes() bool {
	return (o.Format == JPEG || o.Format == PDF) && (o.Optimize || o.Progressive)
}

// wholeReason is empty unless the codec takes whole pictures.
func (o EncodeOptions) wholeReason() (reason string) {
	_ = o.withCodec(func(i implementation) error { // without a codec, nothing is held
		if i.rowEncoders[o.Format] == nil {
			reason = fmt.Sprintf("%s is written whole", o.Format)
		}
		return nil
	})
	return reason
}

// Memory estimates the bytes that a [Writer] will hold for a picture of that size.
func (o EncodeOptions) Memory(size image.Point) int64 {
	if size.X < 1 || size.Y < 1 {
		return 0
	}
	if o.MaxBytes > 0 {
		return o.fittingMemory(size)
	}
	if o.reduces() {
		o.Colors, o.Depth = 0, 0
		return o.Memory(size) + reducingMemory(size)
	}
	if o.fitsCodes() {
		o.Optimize, o.Progressive = false, false
		return o.Memory(size) + jpeg.DraftMemory(size, cmp.Or(o.Quality, DefaultQuality), o.FullChroma)
	}
	depth := o.depth()
	picture := depth.Memory(size)
	if estimate := containers[o.Format].estimate; estimate != nil {
		return picture + estimate(&codec.Job{Size: size, Depth: depth, Quality: o.Quality, FullChroma: o.FullChroma, Lossless: o.Lossless, Effort: o.Effort})
	}
	if o.wholeReason() != "" {
		if o.Format == WebP && (o.Quality == 100 || o.Lossless) {
			return picture + losslessWebPWork*picture/4
		}
		return picture + containers[o.Format].encodeWork*picture/4 + containers[o.Format].tables
	}
	// An encoder of rows has a band for each core and one more, or for each megabyte if that is fewer.
	const bandRows = 16
	bands := min(int64(raster.Workers()), picture>>20) + 1
	total := sundries + bands*(containers[o.Format].bandWork+depth.Memory(image.Pt(size.X, min(size.Y, bandRows)))) + waitingMemory(o.asks(), size, depth)
	if o.Format == TIFF { // its strips wait for their directory
		total += min(picture, codec.BacklogMemory)
	}
	return total
}
