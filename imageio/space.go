package imageio

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/pixcl/pixcl/imageio/internal/metadata/exif"
	"github.com/pixcl/pixcl/imageio/internal/metadata/profile"
	"github.com/pixcl/pixcl/imageio/internal/metadata/xmp"
	"github.com/pixcl/pixcl/internal/engine/colourspace"
)

// Profile returns the ICC profile of the pixels, for pipeline.Profile. It is nil
// for plain sRGB.
func (m Metadata) Profile() []byte {
	if m.profile == nil {
		return nil
	}
	return slices.Clone(m.profile.Data)
}

// WithProfile says that the pixels are in the space of an RGB profile, or for nil in
// plain sRGB. It converts nothing; [EncodeOptions.Profile] does that.
func (m Metadata) WithProfile(icc []byte) Metadata {
	if len(icc) == 0 {
		return m.tagged(nil, true)
	}
	p, err := parseRGB(icc)
	if err != nil {
		return m.refused(err)
	}
	return m.tagged(p, colourspace.Of(string(p.Data)) == colourspace.SRGB())
}

func parseRGB(icc []byte) (*profile.Profile, error) {
	switch p, err := profile.Parse(slices.Clone(icc)); {
	case err != nil:
		return nil, fmt.Errorf("the profile cannot be read: %w", err)
	case !p.DescribesDevice():
		return nil, errors.New("the profile is a link, an effect or a list of colours, and describes no colour space")
	case p.Space != profile.RGB:
		return nil, fmt.Errorf("the profile is for %q, not for RGB", strings.TrimSpace(string(p.Space)))
	default:
		return p, nil
	}
}

// tagged returns m with a profile, or with none, and with nothing that says otherwise.
func (m Metadata) tagged(p *profile.Profile, sRGB bool) Metadata {
	m.profile, m.colourChunks = p, nil
	m.changeEXIF(func(b *exif.Block) { b.StateColorSpace(sRGB) })
	m.changeXMP(func(packet *xmp.Packet) {
		if p == nil {
			packet.ForgetColorSpace()
		} else {
			packet.Correct("photoshop:ICCProfile", p.Name())
			packet.Correct("photoshop:ColorMode", "3") // RGB
		}
	})
	m.forget("exif:ColorSpace", "exif:Gamma", "exifEX:Gamma", "exif:InteroperabilityIndex", "exifEX:InteroperabilityIndex",
		"tiff:WhitePoint", "tiff:PrimaryChromaticities", "tiff:TransferFunction", "exif:WhitePoint", "exif:PrimaryChromaticities",
		"icc:description", "icc:copyright", "icc:manufacturer", "icc:model")
	m.dropTexts(func(keyword string) bool { return keyword == "photoshop:ICCProfile" })
	return m
}

// Image returns Pixels or Pixels64 together with any profile, so that a filter that is
// given them, such as filters.Blend, knows their colours.
func (p *Picture) Image() image.Image {
	switch icc := p.Metadata.Profile(); {
	case p.Pixels64 != nil && icc != nil:
		return colourspace.Tagged64{NRGBA64: p.Pixels64, Profile: icc}
	case p.Pixels64 != nil:
		return p.Pixels64
	case icc != nil:
		return colourspace.Tagged{NRGBA: p.Pixels, Profile: icc}
	}
	return p.Pixels
}
