package app

import (
	"context"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"github.com/pixcl/pixcl/app/internal/preview"
	"github.com/pixcl/pixcl/filters"
)

// thumbnailSize is in pixels. It is the size that the filters' examples suit.
var thumbnailSize = image.Pt(240, 160)

// thumbnail is a button with a small picture and a name.
type thumbnail struct {
	*pressable
	image *canvas.Image
	label *text
	// render makes the picture, in the background.
	render func(context.Context, *preview.Miniature) (*image.RGBA, error)
}

func newThumbnail(name string, tapped func()) *thumbnail {
	t := &thumbnail{image: newPicture(canvas.ImageFillContain), label: newCaption(name).coloured(colourText).centred().clipped()}
	t.image.CornerRadius = 5
	const margin = 4
	ground, height := newFill(colourBackdrop, 5), float32(0)
	content := container.New(arrangement{
		arrange: func(size fyne.Size) {
			width := size.Width - 2*margin
			height = width * float32(thumbnailSize.Y) / float32(thumbnailSize.X)
			place(ground, margin, margin, width, height)
			place(t.image, margin, margin, width, height)
			place(t.label, 0, height+margin+2, size.Width, t.label.MinSize().Height)
		},
		least: func() fyne.Size { return fyne.NewSize(0, height+t.label.MinSize().Height+2*margin) },
	}, ground, t.image, t.label)
	t.pressable = newPressable(content, tapped)
	return t
}

func newThumbnailGrid(leastWidth float32, thumbnails []*thumbnail) *fyne.Container {
	grid := container.New(&flow{leastWidth: leastWidth})
	for _, t := range thumbnails {
		grid.Objects = append(grid.Objects, t.pressable)
	}
	return grid
}

// paintThumbnails fills in pictures of what would follow the chain, until the
// returned function is called. One that cannot be made stays as it was.
func (s *shell) paintThumbnails(chain []filters.Filter, thumbnails []*thumbnail) (stop func()) {
	ctx, stop := context.WithCancel(s.ctx)
	source := s.source
	s.background(func() func() {
		miniature, err := source.Miniature(ctx, chain, thumbnailSize)
		if err != nil {
			return nil
		}
		pictures := make([]*image.RGBA, len(thumbnails))
		for i, t := range thumbnails {
			pictures[i], _ = t.render(ctx, miniature)
		}
		return func() {
			for i, t := range thumbnails {
				if ctx.Err() == nil && pictures[i] != nil {
					t.image.Image = pictures[i]
					t.image.Refresh()
				}
			}
		}
	})
	return stop
}
