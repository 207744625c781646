package session

import (
	"image"

	"github.com/pixcl/pixcl/app/internal/preview"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

// WantedDepth is 16 if the picture or the edit has that, or if an export would. So the
// preview, the export and a saved recipe agree.
func (s *Session) WantedDepth() int {
	exportsDeep := s.Settings.Depth == 16 && s.Settings.Exporter == "" && s.Settings.Format.MaxDepth() > 8
	if exportsDeep || s.Doc.Deep() || s.PictureIsDeep() {
		return 16
	}
	return 8
}

// PictureIsDeep reports whether the open picture has 16 bits of its own.
func (s *Session) PictureIsDeep() bool {
	return s.Source != nil && preview.DepthOf(s.Source.Pixels) == 16
}

// TooLargeForDepth reports whether the open picture stays at 8 bits, whatever is wanted.
func (s *Session) TooLargeForDepth() bool {
	return s.Source != nil && int64(s.Source.Size().X)*int64(s.Source.Size().Y) > s.maxPixels(16)
}

// followDepth gives the picture another Source if its depth is to change, and reports that.
func (s *Session) followDepth() bool {
	depth := s.WantedDepth()
	if s.TooLargeForDepth() {
		depth = 8
	}
	if s.Source == nil || s.Source.Depth == depth {
		return false
	}
	s.setSource(s.Source.Pixels, s.Source.Metadata, depth)
	return true
}

func (s *Session) setSource(pixels image.Image, meta imageio.Metadata, depth int) {
	s.Source = preview.NewSource(pixels, meta, s.maxCopy(depth))
	s.Source.Depth, s.Source.Limit = depth, pipeline.MaxPixels(s.maxPixels(depth))
	s.picture.source.Store(s.Source)
}
