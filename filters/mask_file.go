package filters

import (
	"bytes"
	"encoding/binary"
	"image"
	"sync"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/reframe"
)

// FileMask selects the white of a picture in a file, which it reads at once.
func FileMask(path string) Filter { return fileMask.New(path) }

// ImageMask is [FileMask] for a picture in memory. A recipe cannot hold it.
func ImageMask(mask image.Image) Filter { return fileMask.New(mask) }

var fileMask = newMask(Definition{
	Name: "file-mask", Keywords: []string{"matte", "cut out", "stencil"},
	Doc: "Select by a second picture, stretched to this one: white is selected, and black is not.",
	Params: []Param{
		{Name: "file", Kind: File, Default: "", Doc: "The mask.", read: readMaskFile},
		choice("channel", "What selects: its luma times its alpha, or its alpha alone.", "luma", "alpha"),
		number("feather", 0, 0, 1000, "Width of the soft edge: a blur with a quarter of this as its sigma.").slider(0, 200).in(UnitPixels),
	},
}, func(f Filter, in graph.Picture) (selection, error) {
	content, size, feather := f.held("file").(*file).content.(*maskFile), in.Size(), f.Float("feather")
	given := content.node(in.Node().Format, nil)
	node, err := reframe.Resize(given, size, "linear")
	if err == nil {
		node, err = Blur(feather / 4).Lower(node)
	}
	if err != nil {
		return selection{}, err
	}
	_, _, _, level := graph.Of(node).RGBA()
	if f.Text("channel") == "luma" {
		level = levelProduct(in, level, graph.Of(node).Luma())
	}
	// The resize reaches a pixel of either picture, and the blur fades within four sigmas.
	stretched := func(r image.Rectangle) image.Rectangle {
		if r.Empty() {
			return r
		}
		at := func(v, from, to int) float64 { return float64(v) * float64(to) / float64(from) }
		if node != given {
			r, feather = r.Inset(-1), f.Float("feather")+2
		}
		return covering(at(r.Min.X, given.Size.X, size.X)-feather, at(r.Min.Y, given.Size.Y, size.Y)-feather,
			at(r.Max.X, given.Size.X, size.X)+feather, at(r.Max.Y, given.Size.Y, size.Y)+feather, size)
	}
	lit, unlit := content.extents[maskChannel{f.Text("channel"), given.Format}]()
	return selection{weight: weightsFor(in).ofLevel(level), lit: stretched(lit), unlit: stretched(unlit), gaps: true}, nil
})

// maskFile is a picture, and for each channel where it is not black and not white.
type maskFile struct {
	*picture
	extents map[maskChannel]func() (lit, unlit image.Rectangle)
}

type maskChannel struct {
	name   string
	format op.Format
}

func readMaskFile(f *file) (any, error) {
	p, err := f.picture()
	if err != nil {
		return nil, err
	}
	mask := &maskFile{p, map[maskChannel]func() (lit, unlit image.Rectangle){}}
	for _, format := range []op.Format{op.RGBA8, op.Deep} {
		img, n, alpha, colour := p.pixels, 4, uint64(0xff<<24), uint64(1<<24-1)
		if format == op.Deep && p.deep != nil {
			img, n, alpha, colour = p.deepIn(nil), 8, 0xffff<<48, 1<<48-1
		}
		mask.extents[maskChannel{"luma", format}] = sync.OnceValues(func() (lit, unlit image.Rectangle) {
			return extentOf(img, n, func(c uint64) bool { return c&alpha != 0 && c&colour != 0 }),
				extentOf(img, n, func(c uint64) bool { return c != alpha|colour })
		})
		mask.extents[maskChannel{"alpha", format}] = sync.OnceValues(func() (lit, unlit image.Rectangle) {
			return extentOf(img, n, func(c uint64) bool { return c&alpha != 0 }),
				extentOf(img, n, func(c uint64) bool { return c&alpha != alpha })
		})
	}
	return mask, nil
}

// extentOf returns the bounds of the pixels that pass. Each has n bytes, which are 4 or 8.
func extentOf(img *image.NRGBA, n int, passes func(rgba uint64) bool) (extent image.Rectangle) {
	first := func(row []uint8) uint64 {
		if n == 4 {
			return uint64(binary.LittleEndian.Uint32(row))
		}
		return binary.LittleEndian.Uint64(row)
	}
	for y := range img.Rect.Dy() {
		row := img.Pix[y*img.Stride:][:n*img.Rect.Dx()]
		if bytes.Equal(row[n:], row[:len(row)-n]) && !passes(first(row)) {
			continue // most of a mask is flat
		}
		from, to := 0, len(row)
		for to > 0 && !passes(first(row[to-n:])) {
			to -= n
		}
		for from < to && !passes(first(row[from:])) {
			from += n
		}
		extent = extent.Union(image.Rect(from/n, y, to/n, y+1))
	}
	return extent
}
