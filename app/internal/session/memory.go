package session

import (
	"github.com/pixcl/pixcl/devices"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

// The limits here are in pixels of 4 bytes. A phone counts one of 16 bits twice.

// phoneLargePicture is the number of pixels past which a phone has room for the
// picture and its result, and for little else.
const phoneLargePicture = 32_000_000

// phoneMaxPixels admits the photos of 108 MP cameras, and not those of 200.
const phoneMaxPixels = 110_000_000

// maxPixels is the limit on a picture's size at a depth.
func (s *Session) maxPixels(depth int) int64 {
	if s.Phone {
		return phoneMaxPixels * 8 / int64(depth)
	}
	return imageio.DefaultMaxPixels
}

// maxCopy is the most pixels in a copy that the preview keeps to be quick.
func (s *Session) maxCopy(depth int) int {
	if s.Phone {
		return 4_000_000 * 8 / depth
	}
	return 32_000_000
}

// Decoding has the limit on a picture's size.
func (s *Session) Decoding() imageio.DecodeOptions {
	return imageio.DecodeOptions{MaxPixels: s.maxPixels(8)}
}

// PictureDevice returns the device for the open picture. Where memory is short,
// Automatic means the CPU, since a driver and its buffers would come on top.
func (s *Session) PictureDevice() pipeline.Device {
	short := s.Phone && s.Source != nil && s.Source.Size().X*s.Source.Size().Y*(s.Source.Depth/8) > phoneLargePicture
	if short && s.Settings.Device == devices.Auto {
		return nil
	}
	return s.Device
}
