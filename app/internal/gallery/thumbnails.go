package gallery

import (
	"context"
	"image"

	"fyne.io/fyne/v2"

	"github.com/pixcl/pixcl/app/internal/preview"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/filters"
)

// thumbnailSize is in pixels. It is the size that the filters' examples suit.
var thumbnailSize = image.Pt(240, 160)

// Thumbnail is a button that can paint its own picture.
type Thumbnail struct {
	*kit.Thumbnail
	// Render makes the picture, in the background.
	Render func(context.Context, *preview.Miniature) (*image.RGBA, error)
}

// Grid lays thumbnails out in rows.
func Grid(leastWidth float32, thumbnails []*Thumbnail) *fyne.Container {
	grid := kit.Grid(leastWidth)
	for _, t := range thumbnails {
		grid.Objects = append(grid.Objects, t.Pressable)
	}
	return grid
}

// Paint fills in pictures of what would follow the chain, until the
// returned function is called. One that cannot be made stays as it was.
func Paint(w *kit.Window, source *preview.Source, chain []filters.Filter, thumbnails []*Thumbnail) (stop func()) {
	ctx, stop := context.WithCancel(w.Context())
	w.Background(func() func() {
		miniature, err := source.Miniature(ctx, chain, thumbnailSize)
		if err != nil {
			return nil
		}
		pictures := make([]*image.RGBA, len(thumbnails))
		for i, t := range thumbnails {
			pictures[i], _ = t.Render(ctx, miniature)
		}
		return func() {
			for i, t := range thumbnails {
				if ctx.Err() == nil && pictures[i] != nil {
					t.SetPicture(pictures[i])
				}
			}
		}
	})
	return stop
}
