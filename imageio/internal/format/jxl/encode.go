package jxl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"unsafe"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/kind"
	"github.com/pixcl/pixcl/imageio/internal/native"
	"github.com/pixcl/pixcl/imageio/internal/raster"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

const (
	// MaxSide and maxPixels are those of level 5, which every decoder reads.
	MaxSide   = 1 << 18
	maxPixels = 1 << 28

	defaultEffort = 7
)

// Encode is a [codec.Encoder].
func Encode(ctx context.Context, w io.Writer, job *codec.Job) error {
	if job.Size.X > maxPixels/job.Size.Y {
		return fmt.Errorf("jxl holds at most %d megapixels, and the picture is %dx%d", maxPixels/1_000_000, job.Size.X, job.Size.Y)
	}
	settings := *job // the library may outlive a cancelled call
	settings.Pixels, settings.Lossless, settings.Opaque = nil, isLossless(job), job.Depth.Opaque(job.Pixels)
	if settings.Grey = (job.ICC == nil || job.GreyICC != nil) && kind.IsGrey(job.Pixels, job.Depth); settings.Grey {
		settings.ICC = job.GreyICC
	}
	channels := settings.StoredChannels()
	stride := job.Depth.Bytes(channels * job.Size.X)
	samples := make([]byte, stride*job.Size.Y)
	err := raster.EachBand(ctx, job.Size.Y, func(top, bottom int) {
		for y := top; y < bottom; y++ {
			job.Depth.FromRGBA(channels).Apply(samples[y*stride:][:stride], raster.Row(job.Pixels, y))
		}
	})
	if err != nil {
		return err
	}
	parts, err := native.Await(ctx, func() ([][]byte, error) { return compress(ctx, &settings, samples, int32(channels)) })
	if err != nil {
		return err
	}
	return codec.WriteAll(w, parts...)
}

// distance gives a quality the meaning that it has for cjxl: about JPEG's.
func distance(quality int) float32 {
	q := float64(quality)
	if quality >= 30 {
		return float32(0.1 + float64((100-q)*0.09))
	}
	return float32(25 - float64(q*(1.15-float64(q*(53.0/3000)))))
}

var errEncoding = errors.New("libjxl cannot encode the picture")

func compress(ctx context.Context, job *codec.Job, samples []byte, channels int32) (parts [][]byte, err error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	workers := newCrew(ctx)
	pinner.Pin(workers)
	encoder := lib.newEncoder(0)
	defer lib.freeEncoder(encoder)
	status := lib.setEncoderRunner(encoder, runner(), workers)
	if err := describe(encoder, job, channels); err != nil {
		return nil, err
	}
	settings := lib.newSettings(encoder, 0)
	status |= lib.setOption(settings, settingEffort, int64(cmp.Or(job.Effort, defaultEffort)))
	if job.Lossless {
		status |= lib.setLossless(settings, 1) | lib.setDistance(settings, 0) | lib.setOption(settings, settingKeepsInvisible, 1)
	} else {
		status |= lib.setDistance(settings, distance(job.Quality))
	}
	format := &pixelFormat{channels: channels, sample: typeByte}
	if job.Depth == raster.Deep {
		format.sample, format.order = typeWord, bigEndian
	}
	if status|lib.addFrame(settings, format, &samples[0], uint(len(samples))) != success {
		return nil, errEncoding
	}
	pixels.Release(samples) // the library has its copy
	lib.endEncoderInput(encoder)
	for status = encoderNeedsRoom; status == encoderNeedsRoom; {
		part := make([]byte, 256<<10)
		pinner.Pin(&part[0])
		next, room := uintptr(unsafe.Pointer(&part[0])), uint(len(part))
		status = lib.encode(encoder, &next, &room)
		parts = append(parts, part[:len(part)-int(room)])
	}
	if status != success {
		return nil, errEncoding
	}
	return parts, nil
}

// describe gives the encoder all but the pixels.
func describe(encoder uintptr, job *codec.Job, channels int32) error {
	info, space := new(basicInfo), sRGB
	lib.initInfo(info)
	info.width, info.height, info.depth = int32(job.Size.X), int32(job.Size.Y), int32(job.Depth.Bits())
	if channels < 3 {
		info.colourChannels, space.space = 1, spaceGrey
	}
	if channels > info.colourChannels {
		info.extraChannels, info.alphaDepth = 1, info.depth
	}
	if job.Lossless {
		info.keepsColourSpace = 1
	}
	status := lib.setInfo(encoder, info)
	if len(job.ICC) == 0 {
		status |= lib.setColours(encoder, &space)
	} else if lib.setProfile(encoder, &job.ICC[0], uint(len(job.ICC))) != success {
		return errors.New("libjxl cannot use the picture's colour profile")
	}
	add := func(name string, data []byte) {
		status |= lib.addBox(encoder, name, &data[0], uint(len(data)), 0)
	}
	if len(job.EXIF)+len(job.XMP) > 0 {
		status |= lib.useBoxes(encoder)
	}
	if len(job.EXIF) > 0 {
		add("Exif", slices.Concat(make([]byte, 4), job.EXIF)) // the distance to the TIFF header comes first
	}
	if len(job.XMP) > 0 {
		add("xml ", job.XMP)
	}
	if status != success {
		return errEncoding
	}
	return nil
}

// Memory is what Encode holds beside a picture with alpha, as measured with libjxl
// 0.7. From 0.10 on, large pictures take less.
func Memory(job *codec.Job) int64 {
	const tables = 8 << 20
	perPixel := int64(85)
	if job.Effort > defaultEffort {
		perPixel = 320
	} else if isLossless(job) {
		perPixel = 135
	}
	if job.Depth == raster.Deep {
		perPixel += 8
	}
	return tables + perPixel*int64(job.Size.X)*int64(job.Size.Y)
}

func isLossless(job *codec.Job) bool { return job.Lossless || job.Quality == losslessQuality }
