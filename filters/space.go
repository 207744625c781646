package filters

import (
	"cmp"
	"image"
	"image/color"
	"slices"
	"sync"

	"github.com/pixcl/pixcl/internal/engine/colourspace"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// inSpace returns the filter with its colours converted from sRGB into one space,
// and the pictures that hold colours into another. With nil they stay as they are.
func (f Filter) inSpace(colours, pictures *colourspace.Space) Filter {
	if colours == nil {
		return f
	}
	f.values = slices.Clone(f.values)
	for i, value := range f.values {
		f.values[i] = recoloured(value, colours.Colour)
		if held, ok := value.(*file); ok && f.def.Params[i].Colors {
			converted := *held
			converted.space, f.values[i] = pictures, &converted
		}
	}
	return f
}

// recoloured returns a held value with each of its colours changed.
func recoloured(value any, change func(color.NRGBA) color.NRGBA) any {
	switch v := value.(type) {
	case color.NRGBA:
		return change(v)
	case []ColorStop:
		v = slices.Clone(v)
		for i := range v {
			v[i].Color = change(v[i].Color)
		}
		return v
	}
	return value
}

// colours lists those of the filter's values.
func (f Filter) colours() (all []color.NRGBA) {
	for _, value := range f.values {
		recoloured(value, func(c color.NRGBA) color.NRGBA {
			all = append(all, c)
			return c
		})
	}
	return all
}

// convertedOnce returns a part of whole with any colour that Compose was handed,
// in seen, back in sRGB. The part converts it again, with those that are its own.
func (f Filter) convertedOnce(whole, seen Filter) Filter {
	given, handed := whole.colours(), seen.colours()
	f = f.withNested(func(inner Filter) Filter { return inner.convertedOnce(whole, seen) })
	for i, value := range f.values {
		f.values[i] = recoloured(value, func(own color.NRGBA) color.NRGBA {
			back := own
			for j, c := range handed {
				if own == (color.NRGBA{c.R, c.G, c.B, own.A}) {
					back = color.NRGBA{given[j].R, given[j].G, given[j].B, own.A}
				}
			}
			return back
		})
	}
	return f
}

// picture is what a file holds, and its latest conversion, which pictures of
// other sizes and every preview share.
type picture struct {
	pixels *image.NRGBA
	// deep is the same as op.Deep, if it came with more than 8 bits.
	deep *image.NRGBA
	// These differ for a file whose grey profile is applied only at 8 bits.
	space, deepSpace func() *colourspace.Space

	converted, deepConverted conversion
}

type conversion struct {
	mu     sync.Mutex
	pixels *image.NRGBA
	to     *colourspace.Space
}

func (c *conversion) get(to *colourspace.Space, convert func() *image.NRGBA) *image.NRGBA {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.pixels == nil || !to.Is(c.to) {
		c.pixels, c.to = convert(), to
	}
	return c.pixels
}

// in returns the pixels in a space, or for nil as they are.
func (p *picture) in(space *colourspace.Space) *image.NRGBA {
	if p.isIn(space) {
		return p.pixels
	}
	return p.converted.get(space, func() *image.NRGBA { return space.Picture(p.pixels, p.space()) })
}

// node is in for a graph, as op.RGBA8 or op.Deep.
func (p *picture) node(format op.Format, space *colourspace.Space) *op.Node {
	if format != op.Deep || p.deep == nil && p.isIn(space) {
		return op.Constant(p.in(space)).As(format)
	}
	return op.DeepConstant(p.deepIn(space))
}

// deepIn is in for op.Deep pixels, with the fractions that a conversion gives those of 8 bits.
func (p *picture) deepIn(space *colourspace.Space) *image.NRGBA {
	deep := func() *image.NRGBA {
		if p.deep != nil {
			return p.deep
		}
		deepened, _ := copyAs(op.Deep, p.pixels) // they have been checked
		return deepened
	}
	if space = cmp.Or(space, p.space()); space.Is(p.deepSpace()) { // so a mask selects alike at both depths
		return deep()
	}
	return p.deepConverted.get(space, func() *image.NRGBA {
		return (*image.NRGBA)(space.DeepPicture((*image.NRGBA64)(deep()), p.deepSpace()))
	})
}

func (p *picture) isIn(space *colourspace.Space) bool { return space == nil || space.Is(p.space()) }
