package text

import (
	"context"
	"image"
	"image/color"
	"strings"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

// The styles, as they are offered.
const plain, outlined, boxed = 0, 1, 2

// lettering is a text step, and the picture that it is given.
type lettering struct {
	filter filters.Filter
	space  edit.Space
}

func newLettering(words string) filters.Filter {
	return filters.Text(words, 0).With("size", "10%").With("anchor", filters.Center).With("outline", "0.4%").With("wrap", "94%")
}

// share returns a length as a share of the shorter side.
func (l lettering) share(param string) float64 { return shareOf(l.filter, param, l.space.Shorter()) }

func shareOf(f filters.Filter, param string, side float64) float64 {
	if share, isShare := edit.ShareOf(f, param); isShare {
		return share
	}
	return f.Float(param) / side
}

func (l lettering) colour(param string) color.NRGBA {
	c, _ := l.filter.Value(param).(color.NRGBA)
	return c
}

func (l lettering) style() int {
	switch {
	case l.colour("background").A > 0:
		return boxed
	case l.share("outline") > 0:
		return outlined
	}
	return plain
}

// backing names the colour that the style sets behind the letters.
func (l lettering) backing() string {
	if l.style() == boxed {
		return "background"
	}
	return "outline-color"
}

func (l lettering) styled(style int) filters.Filter {
	f, backing := l.filter.With("outline", 0).With("padding", 0).With("background", color.NRGBA{}), l.colour(l.backing())
	switch size := l.share("size"); style {
	case outlined:
		return f.With("outline", edit.Percent(0.04*size)).With("outline-color", backing)
	case boxed:
		return f.With("padding", edit.Percent(0.25*size)).With("background", backing)
	}
	return f
}

// sized scales the outline and the box with the letters. The size is a share of the shorter side.
func (l lettering) sized(size float64) filters.Filter {
	f := l.filter.With("size", edit.Percent(size))
	for _, param := range []string{"outline", "padding"} {
		if length := l.share(param); length > 0 && l.share("size") > 0 {
			f = f.With(param, edit.Percent(length*size/l.share("size")))
		}
	}
	return f
}

// moved shifts it by some pixels.
func (l lettering) moved(by edit.Point) filters.Filter {
	by, anchor := l.space.Share(by), l.filter.Text("anchor")
	if strings.Contains(anchor, "right") {
		by.X = -by.X
	}
	if strings.Contains(anchor, "bottom") {
		by.Y = -by.Y
	}
	x, y := shareOf(l.filter, "x", float64(l.space.Size.X)), shareOf(l.filter, "y", float64(l.space.Size.Y))
	return l.filter.With("x", edit.Percent(x+by.X)).With("y", edit.Percent(y+by.Y))
}

// bounds returns the corners of what the picture shows of it, found by drawing its box small.
func (l lettering) bounds(ctx context.Context) (from, to edit.Point, found bool) {
	const side = 400
	scale := side / float64(max(l.space.Size.X, l.space.Size.Y))
	small := l.space.Pixel(edit.Point{X: scale, Y: scale})
	blank := image.NewNRGBA(image.Rect(0, 0, max(int(small.X+0.5), 1), max(int(small.Y+0.5), 1)))
	img, err := pipeline.New(l.filter.With("background", color.Black).With("opacity", 1).Scaled(scale)).Run(ctx, blank)
	if err != nil {
		return from, to, false
	}
	var box image.Rectangle
	for i := 3; i < len(img.Pix); i += 4 {
		if x, y := i%img.Stride/4, i/img.Stride; img.Pix[i] > 0 {
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	corner := func(p image.Point) edit.Point { return edit.Point{X: float64(p.X), Y: float64(p.Y)}.Times(1 / scale) }
	return corner(box.Min), corner(box.Max), !box.Empty()
}
