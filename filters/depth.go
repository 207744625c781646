package filters

import (
	"image"

	"github.com/pixcl/pixcl/internal/engine/colourspace"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// Shallow names the filters that round a 16-bit picture to 8 bits: of this one, those
// nested in it, and those that it is composed of. It is for package pipeline.
func (f Filter) Shallow() []string { return f.shallow(0) }

func (f Filter) shallow(level int) (names []string) {
	for inner := range f.All() {
		switch d := inner.Definition(); {
		case inner.Err() != nil:
		case d.Compose != nil && level < maxComposed:
			for _, part := range inner.typicalParts() {
				names = append(names, part.shallow(level+1)...)
			}
		case !d.deep:
			names = append(names, d.Name)
		}
	}
	return names
}

// typicalParts returns what f is composed of for a photo. A fault there is for a run to report.
func (f Filter) typicalParts() []Filter {
	defer asError(new(error))
	size := image.Pt(4000, 3000)
	return f.def.Compose(f.InPixels(size).forUsersCode(size))
}

// atEightBits lowers a filter that has no other form. Where it does nothing, no bit is lost.
func atEightBits(in *op.Node, lower func(*op.Node) (*op.Node, error)) (*op.Node, error) {
	rounded := in.As(op.RGBA8)
	out, err := lower(rounded)
	if err != nil || out == rounded {
		return in, err
	}
	return out.As(in.Format), nil
}

// profileCurve returns that of the picture's profile, as finely as in needs it.
func (f Filter) profileCurve(in *op.Node) *colourspace.Curve {
	if in.Format == op.Deep {
		return f.space.Curve().Deep()
	}
	return f.space.Curve()
}
