package kit

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
)

// Thumbnail is a button with a name and a small picture of 3 by 2. Its Pressable
// is what goes into a container.
type Thumbnail struct {
	*Pressable
	image *canvas.Image
}

// NewThumbnail has no picture yet.
func NewThumbnail(name string, tapped func()) *Thumbnail {
	const margin = 4
	t, label := &Thumbnail{image: NewPicture(canvas.ImageFillContain)}, NewCaption(name).Coloured(ColourText).Centred().Clipped()
	t.image.CornerRadius = 5
	ground, height := Fill(ColourBackdrop, 5), float32(0)
	t.Pressable = NewPressable(Arranged(func(size fyne.Size) {
		width := size.Width - 2*margin
		height = width * 2 / 3
		Place(ground, margin, margin, width, height)
		Place(t.image, margin, margin, width, height)
		Place(label, 0, height+margin+2, size.Width, label.MinSize().Height)
	}, func() fyne.Size {
		return fyne.NewSize(0, height+label.MinSize().Height+2*margin)
	}, ground, t.image, label), tapped)
	return t
}

// SetPicture shows pixels in sRGB.
func (t *Thumbnail) SetPicture(picture image.Image) {
	t.image.Image = picture
	t.image.Refresh()
}
