package heif

import (
	"bytes"
	"runtime"
	"sync"
	"unsafe"

	"github.com/pixcl/pixcl/imageio/internal/native"
)

// colours is the start of struct heif_color_profile_nclx, which libheif allocates.
type colours struct {
	_                           uint8
	primaries, transfer, matrix int32
	fullRange                   uint8
}

// encodingOptions is the start of struct heif_encoding_options, which libheif allocates.
type encodingOptions struct {
	_               [3]uint8
	bothColourBoxes uint8
	colours         *colours
	noColourCodes   uint8
}

// writer is struct heif_writer.
type writer struct {
	version int32
	write   uintptr
}

var writing struct {
	findNamed    func(context uintptr, compression int32, name string, found *uintptr, most int32) int32
	findAny      func(context uintptr, compression int32, noName uintptr, found *uintptr, most int32) int32
	newEncoder   func(context, descriptor uintptr, encoder *uintptr) status
	setParameter func(encoder uintptr, name, value string) status
	newImage     func(width, height, colorspace, chroma int32, image *uintptr) status
	addPlane     func(image uintptr, channel, width, height, depth int32) status
	plane        func(image uintptr, channel int32, stride *int32) *byte
	setProfile   func(image uintptr, kind string, data *byte, size uint) status
	setColours   func(image uintptr, space *colours) status
	encode       func(context, image, encoder uintptr, options *encodingOptions, handle *uintptr) status
	write        func(context uintptr, w *writer, out *bytes.Buffer) status

	setQuality, setLossless func(encoder uintptr, value int32) status
	addEXIF, addXMP         func(context, handle uintptr, data *byte, size int32) status

	version        func() uint32
	newColours     func() *colours
	newOptions     func() *encodingOptions
	freeColours    func(*colours)
	freeOptions    func(*encodingOptions)
	releaseEncoder func(uintptr)
}

// loadWriting is apart from load, so that a library too old to write still reads.
var loadWriting = sync.OnceValue(func() error {
	if err := load(); err != nil {
		return err
	}
	// One symbol has two forms, since a string cannot be null.
	const find = "heif_context_get_encoder_descriptors"
	if err := library.Bind(map[string]any{find: &writing.findAny}); err != nil {
		return err
	}
	return library.Bind(map[string]any{
		find:                                &writing.findNamed,
		"heif_context_get_encoder":          &writing.newEncoder,
		"heif_encoder_set_parameter":        &writing.setParameter,
		"heif_encoder_set_lossy_quality":    &writing.setQuality,
		"heif_encoder_set_lossless":         &writing.setLossless,
		"heif_encoder_release":              &writing.releaseEncoder,
		"heif_image_create":                 &writing.newImage,
		"heif_image_add_plane":              &writing.addPlane,
		"heif_image_get_plane":              &writing.plane,
		"heif_image_set_raw_color_profile":  &writing.setProfile,
		"heif_image_set_nclx_color_profile": &writing.setColours,
		"heif_nclx_color_profile_alloc":     &writing.newColours,
		"heif_nclx_color_profile_free":      &writing.freeColours,
		"heif_encoding_options_alloc":       &writing.newOptions,
		"heif_encoding_options_free":        &writing.freeOptions,
		"heif_context_encode_image":         &writing.encode,
		"heif_context_add_exif_metadata":    &writing.addEXIF,
		"heif_context_add_XMP_metadata":     &writing.addXMP,
		"heif_get_version_number":           &writing.version,
		"heif_context_write":                &writing.write,
	})
})

// success has a message, since some versions take a null one for a failure.
var success = status{Message: unsafe.StringData("Success\x00")}

// appendOutput returns the callback of a writer. It is never freed, so one serves every call.
var appendOutput = sync.OnceValue(func() uintptr {
	if runtime.GOOS == "windows" && runtime.GOARCH == "amd64" {
		// There a structure of this size is returned through a first, hidden argument.
		return native.Callback(func(result *status, _ uintptr, data *byte, size uintptr, out *bytes.Buffer) *status {
			out.Write(unsafe.Slice(data, size))
			*result = success
			return result
		})
	}
	return native.Callback(func(_ uintptr, data *byte, size uintptr, out *bytes.Buffer) status {
		out.Write(unsafe.Slice(data, size))
		return success
	})
})
