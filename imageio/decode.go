package imageio

import (
	"context"
	"image"
	"image/draw"
	_ "image/jpeg"
	_ "image/png"
	"io"
)

// Probe reads a picture's format and size without decoding it.
func Probe(r io.Reader) (Header, error) {
	c, name, err := image.DecodeConfig(r)
	return Header{Format(name), image.Pt(c.Width, c.Height)}, err
}

// Decode reads a picture, whose format it finds from the content.
func Decode(ctx context.Context, r io.Reader, opts DecodeOptions) (*Picture, error) {
	img, name, err := image.Decode(r)
	if err != nil {
		return nil, err
	}
	pix := image.NewNRGBA(img.Bounds())
	draw.Draw(pix, pix.Rect, img, image.Point{}, draw.Src)
	return &Picture{Header: Header{Format(name), pix.Rect.Size()}, Pixels: pix}, ctx.Err()
}
