package heif

import (
	"context"
	"fmt"
	"image"
	"math"
	"runtime"
	"strings"
	"sync"
	"unsafe"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/native"
	"github.com/pixcl/pixcl/imageio/internal/raster"
)

// From libheif/heif.h.
const (
	compressionHEVC    = 1
	compressionAV1     = 4
	colorspaceRGB      = 1
	chromaRGBA         = 11
	chromaDeepRGBA     = 13 // big-endian
	channelInterleaved = 10

	errorUnsupportedFile    = 3
	errorUnsupportedFeature = 4
	errorMemory             = 6
	suberrorSecurityLimit   = 1000
)

// status is struct heif_error.
type status struct {
	Code, Subcode int32
	Message       *byte
}

// text and err must be called while the object that gave the status is alive.
func (s status) text() string {
	length := 0
	for s.Message != nil && *(*byte)(unsafe.Add(unsafe.Pointer(s.Message), length)) != 0 {
		length++
	}
	return strings.TrimSpace(string(unsafe.Slice(s.Message, length)))
}

func (s status) err() error {
	if s.Code == 0 {
		return nil
	}
	describe := codec.Damaged
	switch {
	case s.Code == errorUnsupportedFile || s.Code == errorUnsupportedFeature || s.Subcode == suberrorSecurityLimit:
		describe = codec.Unsupported
	case s.Code == errorMemory:
		describe = fmt.Errorf
	}
	return describe("libheif cannot decode it: %s", s.text())
}

var lib struct {
	init          func(params uintptr) status
	haveDecoder   func(compression int32) int32
	newContext    func() uintptr
	read          func(context uintptr, data *byte, size uint, options uintptr) status
	primary       func(context uintptr, handle *uintptr) status
	premultiplied func(handle uintptr) int32
	decode        func(handle uintptr, image *uintptr, colorspace, chroma int32, options uintptr) status
	plane         func(image uintptr, channel int32, stride *int32) *byte

	width, height, bitsPerPixel, bits        func(image uintptr, channel int32) int32
	freeContext, releaseHandle, releaseImage func(uintptr)
}

var library = native.Library{Name: "heif", Version: 1, Debian: "libheif1", Homebrew: "libheif"}

var load = sync.OnceValue(func() error {
	err := library.Bind(map[string]any{
		"heif_have_decoder_for_format":               &lib.haveDecoder,
		"heif_context_alloc":                         &lib.newContext,
		"heif_context_read_from_memory_without_copy": &lib.read,
		"heif_context_get_primary_image_handle":      &lib.primary,
		"heif_image_handle_is_premultiplied_alpha":   &lib.premultiplied,
		"heif_decode_image":                          &lib.decode,
		"heif_image_get_plane_readonly":              &lib.plane,
		"heif_image_get_width":                       &lib.width,
		"heif_image_get_height":                      &lib.height,
		"heif_image_get_bits_per_pixel":              &lib.bitsPerPixel,
		"heif_image_get_bits_per_pixel_range":        &lib.bits,
		"heif_context_free":                          &lib.freeContext,
		"heif_image_handle_release":                  &lib.releaseHandle,
		"heif_image_release":                         &lib.releaseImage,
	})
	// Versions before 1.13 have no plug-ins to load, and lack the function.
	if err == nil && library.Bind(map[string]any{"heif_init": &lib.init}) == nil {
		lib.init(0) // a plug-in that fails to load shows as a missing decoder
	}
	return err
})

// LoadHEIC must succeed before Decode is called for a HEIC.
func LoadHEIC() error { return loadDecoder(compressionHEVC, "libheif-plugin-libde265") }

// LoadAVIF must succeed before Decode is called for an AVIF.
func LoadAVIF() error { return loadDecoder(compressionAV1, "libheif-plugin-dav1d") }

func loadDecoder(compression int32, plugin string) error {
	if err := load(); err != nil {
		return err
	}
	if lib.haveDecoder(compression) == 0 {
		return fmt.Errorf("libheif lacks the decoder: install the package %s", plugin)
	}
	return nil
}

// Decode is a [codec.Decoder].
func Decode(ctx context.Context, src *codec.Source, file *codec.File, _ int) (codec.Frame, error) {
	size, err := src.Size()
	if err != nil {
		return codec.Frame{}, err
	}
	data, err := src.Bytes(0, size)
	if err != nil {
		return codec.Frame{}, err
	}
	depth, turn := file.Wanted(), raster.Orientation(1)
	if file.Depth > 8 {
		turn = takeTurn(data, depth)
	}
	pixels, err := native.Await(ctx, func() (*image.NRGBA, error) { return decode(ctx, data, depth) })
	if err == nil {
		pixels, err = turn.Apply(ctx, pixels, depth)
	}
	return codec.Frame{Pixels: pixels}, err
}

// takeTurn hides a deep file's turns from libheif and returns them, since some versions
// cannot mirror over 8 bits. For shallow pixels libheif still rotates, which places its chroma.
func takeTurn(data []byte, depth raster.Depth) raster.Orientation {
	c, err := catalogueWithin(data)
	if err != nil { // libheif will say why
		return 1
	}
	turn := c.items[c.primary].orientation()
	if mirrors := turn == 2 || turn == 4 || turn == 5 || turn == 7; turn == 1 || !mirrors && depth == raster.Shallow {
		return 1
	}
	c.hideTurns()
	return turn
}

func decode(ctx context.Context, data []byte, depth raster.Depth) (*image.NRGBA, error) {
	var pinner runtime.Pinner // the library keeps the pointer between calls
	pinner.Pin(&data[0])
	defer pinner.Unpin()
	file := lib.newContext()
	defer lib.freeContext(file)
	if err := lib.read(file, &data[0], uint(len(data)), 0).err(); err != nil {
		return nil, err
	}
	var handle, decoded uintptr
	if err := lib.primary(file, &handle).err(); err != nil {
		return nil, err
	}
	defer lib.releaseHandle(handle)
	chroma := [...]int32{raster.Shallow: chromaRGBA, raster.Deep: chromaDeepRGBA}[depth]
	if err := lib.decode(handle, &decoded, colorspaceRGB, chroma, 0).err(); err != nil {
		return nil, err
	}
	defer lib.releaseImage(decoded)
	var stride int32
	plane := lib.plane(decoded, channelInterleaved, &stride)
	size := image.Pt(int(lib.width(decoded, channelInterleaved)), int(lib.height(decoded, channelInterleaved)))
	bits := int(lib.bits(decoded, channelInterleaved))
	if plane == nil || size.X < 1 || size.Y < 1 || int(lib.bitsPerPixel(decoded, channelInterleaved)) != 4*depth.Bits() || bits < 1 || bits > depth.Bits() {
		return nil, codec.Unsupported("libheif did not return %d-bit RGBA", depth.Bits())
	}
	premultiplied, widen := lib.premultiplied(handle) != 0, raster.Rescaling(bits, depth.Bits())
	return raster.Expand(ctx, depth.Spread(size), unsafe.Slice(plane, int(stride)*size.Y), int(stride), func(dst, src []byte) {
		copy(dst, src)
		widen(dst)
		for step := depth.Bytes(4); premultiplied && len(dst) >= step; dst = dst[step:] {
			alpha := uint16(depth.Get(dst, 3))
			pixel := [4]uint16{3: uint16(raster.Rescale(uint32(alpha), depth.Max(), math.MaxUint16))}
			for c := range 3 {
				pixel[c] = raster.Unpremultiply(uint16(depth.Get(dst, c)), alpha)
			}
			depth.SetPixel(dst, pixel)
		}
	})
}
