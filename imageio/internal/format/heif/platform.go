package heif

import (
	"context"
	"slices"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/native"
	"github.com/pixcl/pixcl/imageio/internal/platform"
	"github.com/pixcl/pixcl/imageio/internal/raster"
)

// PlatformDecoder returns a decoder that uses Android's. Some versions of that
// apply imir and some do not, so it is shown no turn at all.
func PlatformDecoder(g *platform.Graphics) codec.Decoder {
	return func(ctx context.Context, src *codec.Source, _ *codec.File, shrink int) (frame codec.Frame, err error) {
		size, err := src.Size()
		if err != nil {
			return frame, err
		}
		data, err := src.Bytes(0, size)
		if err != nil {
			return frame, err
		}
		c, err := catalogueWithin(data)
		if err != nil {
			return frame, err
		}
		c.hideTurns()
		decoded, err := native.Await(ctx, func() (platform.Picture, error) { return g.Decompress(data, shrink) })
		if err != nil {
			return frame, err
		}
		if !decoded.HasAlpha && c.hasAlpha() {
			frame.Notices.Add("the transparency was left out, since this phone's decoder does not read it")
		}
		frame.Pixels, err = c.items[c.primary].orientation().Apply(ctx, decoded.Pixels, raster.Shallow)
		return frame, err
	}
}

// catalogueWithin returns a catalogue that refers to the file's own bytes.
func catalogueWithin(file fields) (*catalogue, error) {
	for name, body := range file.boxes() {
		if name == "meta" {
			return readCatalogue(body)
		}
	}
	return nil, codec.ErrCutShort
}

// hideTurns changes the bytes that c was read from. Index 0 stands for no property.
func (c *catalogue) hideTurns() {
	for _, it := range c.items {
		for _, p := range it.properties {
			if p.name == "irot" || p.name == "imir" {
				clear(p.index)
			}
		}
	}
}

// orientation does what the item's irot and imir do, in their order.
func (it *item) orientation() raster.Orientation {
	// The result is an exchange of left and right, or none, and then quarter turns anticlockwise.
	var mirrored, turns int64
	for _, p := range it.properties {
		switch p.name {
		case "irot":
			turns += p.body.number(1)
		case "imir":
			mirrored, turns = 1-mirrored, -turns
			if p.body.number(1)&1 == 0 { // top and bottom
				turns += 2
			}
		}
	}
	return [2][4]raster.Orientation{{1, 8, 3, 6}, {2, 5, 4, 7}}[mirrored][turns&3]
}

func (c *catalogue) hasAlpha() bool {
	for _, it := range c.items {
		if slices.Contains(it.references["auxl"], c.primary) && slices.ContainsFunc(it.properties, isAlpha) {
			return true
		}
	}
	return false
}
