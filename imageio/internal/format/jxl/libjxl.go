package jxl

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/pixcl/pixcl/imageio/internal/native"
	"github.com/pixcl/pixcl/imageio/internal/raster"
)

// From jxl/types.h, decode.h and encode.h.
const (
	typeFloat, typeByte, typeWord = 0, 2, 3
	bigEndian                     = 2

	success, encoderNeedsRoom            = 0, 2
	needsInput, needsOutput              = 2, 5
	eventColours, eventPicture           = 0x100, 0x1000
	settingEffort, settingKeepsInvisible = 0, 12
)

// pixelFormat is JxlPixelFormat.
type pixelFormat struct {
	channels, sample, order int32
	_                       uintptr
}

// basicInfo is JxlBasicInfo.
type basicInfo struct {
	_, width, height, depth                   int32
	_                                         [5]int32 // the exponent, and tone mapping
	keepsColourSpace                          int32
	_                                         [3]int32 // preview, animation and orientation
	colourChannels, extraChannels, alphaDepth int32
	_                                         [35]int32
}

// lib has only functions that are the same from 0.7 on. Those that give a colour
// profile changed in 0.9.
var lib struct {
	newDecoder, newEncoder             func(memory uintptr) uintptr
	freeDecoder, freeEncoder           func(uintptr)
	endDecoderInput, endEncoderInput   func(uintptr)
	setDecoderRunner, setEncoderRunner func(coder, runner uintptr, c *crew) int32
	subscribe, keepTurn, unpremultiply func(decoder uintptr, value int32) int32
	preferColours, setColours          func(coder uintptr, c *colours) int32
	setInput, setProfile               func(coder uintptr, data *byte, size uint) int32
	decode, useBoxes                   func(coder uintptr) int32

	setOutput   func(decoder uintptr, format *pixelFormat, callback uintptr, c *canvas) int32
	initInfo    func(*basicInfo)
	setInfo     func(encoder uintptr, info *basicInfo) int32
	addBox      func(encoder uintptr, name string, data *byte, size uint, compress int32) int32
	newSettings func(encoder, source uintptr) uintptr
	setOption   func(settings uintptr, option int32, value int64) int32
	setLossless func(settings uintptr, lossless int32) int32
	setDistance func(settings uintptr, distance float32) int32
	addFrame    func(settings uintptr, format *pixelFormat, samples *byte, size uint) int32
	encode      func(encoder uintptr, next *uintptr, room *uint) int32
}

// Load must succeed before Plan or Encode is called.
var Load = sync.OnceValue(func() error {
	library := native.Library{
		Name: "jxl", Minors: []int{12, 11, 10, 9, 8, 7},
		Debian: "libjxl0.7, or a later one such as libjxl0.11", Homebrew: "jpeg-xl",
	}
	return library.Bind(map[string]any{
		"JxlDecoderCreate":                   &lib.newDecoder,
		"JxlDecoderDestroy":                  &lib.freeDecoder,
		"JxlDecoderSetParallelRunner":        &lib.setDecoderRunner,
		"JxlDecoderSubscribeEvents":          &lib.subscribe,
		"JxlDecoderSetKeepOrientation":       &lib.keepTurn,
		"JxlDecoderSetUnpremultiplyAlpha":    &lib.unpremultiply,
		"JxlDecoderSetPreferredColorProfile": &lib.preferColours,
		"JxlDecoderSetInput":                 &lib.setInput,
		"JxlDecoderCloseInput":               &lib.endDecoderInput,
		"JxlDecoderSetImageOutCallback":      &lib.setOutput,
		"JxlDecoderProcessInput":             &lib.decode,
		"JxlEncoderCreate":                   &lib.newEncoder,
		"JxlEncoderDestroy":                  &lib.freeEncoder,
		"JxlEncoderSetParallelRunner":        &lib.setEncoderRunner,
		"JxlEncoderInitBasicInfo":            &lib.initInfo,
		"JxlEncoderSetBasicInfo":             &lib.setInfo,
		"JxlEncoderSetColorEncoding":         &lib.setColours,
		"JxlEncoderSetICCProfile":            &lib.setProfile,
		"JxlEncoderUseBoxes":                 &lib.useBoxes,
		"JxlEncoderAddBox":                   &lib.addBox,
		"JxlEncoderFrameSettingsCreate":      &lib.newSettings,
		"JxlEncoderFrameSettingsSetOption":   &lib.setOption,
		"JxlEncoderSetFrameLossless":         &lib.setLossless,
		"JxlEncoderSetFrameDistance":         &lib.setDistance,
		"JxlEncoderAddImageFrame":            &lib.addFrame,
		"JxlEncoderCloseInput":               &lib.endEncoderInput,
		"JxlEncoderProcessOutput":            &lib.encode,
	})
})

// crew gives libjxl the cores that a context has.
type crew struct{ ctx context.Context }

// newCrew does not stop at a cancel: libjxl 0.7 ends the process if some of its tasks fail.
func newCrew(ctx context.Context) *crew { return &crew{context.WithoutCancel(ctx)} }

// runner returns a JxlParallelRunner. A callback is never freed, so one serves every call.
var runner = sync.OnceValue(func() uintptr {
	return native.Callback(func(c *crew, work, prepare, task uintptr, start, end uint32) uintptr {
		if failure := native.Call(prepare, work, uintptr(raster.Workers())); int32(failure) != 0 {
			return failure
		}
		var workers atomic.Uintptr
		_ = raster.Each(c.ctx, int(end-start), func() func(int) error { // cannot fail
			worker := workers.Add(1) - 1
			return func(i int) error {
				native.Call(task, work, uintptr(start)+uintptr(i), worker)
				return nil
			}
		})
		return success
	})
})
