// Package y4m reads and writes YUV4MPEG2, the uncompressed video that ffmpeg and
// encoders pass through pipes: a line of tags, and then a line and planes for each frame.
package y4m

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/pixcl/pixcl/frame"
)

// Signature starts a stream.
const Signature = "YUV4MPEG2"

// Header is a stream's tags, such as "W640" and "XCOLORRANGE=FULL", in their order.
// Those that pixcl has no use for pass through it.
type Header []string

// The starts of the tags that are understood.
const (
	widthTag     = "W"
	heightTag    = "H"
	interlaceTag = "I"
	aspectTag    = "A"
	chromaTag    = "C"
	oldChromaTag = "XYSCSS="
	rangeTag     = "XCOLORRANGE="
)

// Each siting of 4:2:0 is read and written as if centred, so chroma does not move.
var layouts = map[string]frame.Layout{
	"": frame.I420, "420": frame.I420, "420jpeg": frame.I420, "420mpeg2": frame.I420, "420paldv": frame.I420,
	"422": frame.I422, "444": frame.I444, "mono": frame.Gray,
}

// ForPicture returns the header of a stream that is made of a still picture.
func ForPicture(size image.Point) Header {
	return Header{widthTag, heightTag, "F25:1", "Ip", "A1:1", "C420jpeg", rangeTag + "LIMITED"}.WithSize(size)
}

func (h Header) value(tag string) (value string) {
	for _, text := range h {
		if rest, ok := strings.CutPrefix(text, tag); ok {
			value = rest
		}
	}
	return value
}

func (h Header) with(tag, value string) Header {
	h, found := slices.Clone(h), false
	for i, text := range h {
		if strings.HasPrefix(text, tag) {
			h[i], found = tag+value, true
		}
	}
	if !found {
		h = append(h, tag+value)
	}
	return h
}

func (h Header) chroma() string {
	if chroma := h.value(chromaTag); chroma != "" {
		return strings.ToLower(chroma)
	}
	return strings.ToLower(h.value(oldChromaTag))
}

func (h Header) check() error {
	for _, tag := range []string{widthTag, heightTag} {
		if n, err := strconv.ParseInt(h.value(tag), 10, 32); err != nil || n <= 0 {
			return fmt.Errorf("the Y4M header needs a size such as W640 H480, and has %.20q", tag+h.value(tag))
		}
	}
	if _, known := layouts[h.chroma()]; !known {
		return fmt.Errorf("the video's samples are %.20q, and only 8-bit 420, 422, 444 and mono are read; have ffmpeg write -pix_fmt yuv420p or yuv444p", h.chroma())
	}
	return nil
}

// Size is that of every frame.
func (h Header) Size() image.Point {
	width, _ := strconv.Atoi(h.value(widthTag))
	height, _ := strconv.Atoi(h.value(heightTag))
	return image.Pt(width, height)
}

// WithSize returns the header for frames of another size.
func (h Header) WithSize(size image.Point) Header {
	return h.with(widthTag, strconv.Itoa(size.X)).with(heightTag, strconv.Itoa(size.Y))
}

// Format has the matrix that players take a video of this size to have, since Y4M names none.
func (h Header) Format() frame.Format {
	f := frame.Format{Layout: layouts[h.chroma()], Range: frame.Limited}
	if size := h.Size(); size.X >= 1280 || size.Y > 576 {
		f.Matrix = frame.BT709
	}
	// ffmpeg takes grey to be full unless it is told otherwise.
	if levels := strings.ToUpper(h.value(rangeTag)); levels == "FULL" || levels == "" && f.Layout == frame.Gray {
		f.Range = frame.Full
	}
	return f
}

// WithChroma returns the header for "420" or "444".
func (h Header) WithChroma(chroma string) Header {
	if layouts[chroma] == layouts[h.chroma()] {
		return h
	}
	if h.Format().Range == frame.Full {
		h = h.with(rangeTag, "FULL")
	}
	if chroma == "420" {
		chroma = "420jpeg"
	}
	return slices.DeleteFunc(h.with(chromaTag, chroma), func(text string) bool { return strings.HasPrefix(text, oldChromaTag) })
}

// OnItsSide returns the header for pixels that have been turned by a right angle.
func (h Header) OnItsSide() Header {
	if width, height, ok := strings.Cut(h.value(aspectTag), ":"); ok {
		return h.with(aspectTag, height+":"+width)
	}
	return h
}

// Interlaced reports whether any frame may be two fields.
func (h Header) Interlaced() bool {
	return slices.Contains([]string{"t", "b", "m"}, h.value(interlaceTag))
}
