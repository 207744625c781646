package kit

import (
	"context"
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// PictureRow is a row of a PictureList.
type PictureRow struct {
	Name, Detail string
	// Open is called at a tap, and Remove by a button. Either may be nil.
	Open, Remove func()
	// Render returns a thumbnail in sRGB, or nil, and any words to follow Detail. It
	// runs in the background, once the row is in sight.
	Render func(context.Context) (thumbnail image.Image, about string)

	thumbnail image.Image
	about     string
	asked     bool
}

// PictureList scrolls any number of rows with thumbnails. It takes the room that it is given.
type PictureList struct {
	widget.List
	window *Window
	rows   []*PictureRow
	// wanted waits for thumbnails, and kept has them. In both the latest is last.
	wanted, kept []*PictureRow
	// stop is set while a thumbnail is being made.
	stop context.CancelFunc
}

// keptThumbnails is several screens of them.
const keptThumbnails = 200

// NewPictureList returns an empty list.
func (w *Window) NewPictureList() *PictureList {
	l := &PictureList{window: w}
	l.HideSeparators = true
	l.Length = func() int { return len(l.rows) }
	l.CreateItem = func() fyne.CanvasObject { return newPictureRowView() }
	l.UpdateItem = func(i int, view fyne.CanvasObject) {
		if i < len(l.rows) {
			view.(*pictureRowView).show(l.rows[i])
			l.want(l.rows[i])
		}
	}
	l.OnSelected = func(i int) {
		l.UnselectAll()
		Guard(l.rows[i].Open)
	}
	l.ExtendBaseWidget(l)
	return l
}

// Set shows other rows. Those that it has shown before keep their thumbnails.
func (l *PictureList) Set(rows []*PictureRow) {
	if l.stop != nil && len(rows) == 0 {
		l.stop()
	}
	l.dropWanted(len(l.wanted))
	l.rows = rows
	l.Refresh()
}

func (l *PictureList) TypedKey(key *fyne.KeyEvent) {
	switch {
	case IsBack(key):
		PassKey(l, key)
	case isEnter(key):
		l.List.TypedKey(&fyne.KeyEvent{Name: fyne.KeySpace})
	default:
		l.List.TypedKey(key)
	}
}

func (l *PictureList) want(row *PictureRow) {
	const inSight = 40
	if !row.asked {
		row.asked, l.wanted = true, append(l.wanted, row)
		l.dropWanted(max(len(l.wanted)-inSight, 0))
		l.renderNext()
	}
}

func (l *PictureList) dropWanted(oldest int) {
	for _, row := range l.wanted[:oldest] {
		row.asked = false
	}
	l.wanted = l.wanted[oldest:]
}

// renderNext makes one thumbnail at a time, since each may decode a large picture.
func (l *PictureList) renderNext() {
	if l.stop != nil || len(l.wanted) == 0 {
		return
	}
	row := l.wanted[0]
	ctx, stop := context.WithCancel(l.window.ctx)
	l.wanted, l.stop = l.wanted[1:], stop
	l.window.Background(func() func() {
		var thumbnail image.Image
		var about string
		Guard(func() { thumbnail, about = row.Render(ctx) })
		return func() {
			row.thumbnail, row.about, row.asked = thumbnail, about, ctx.Err() == nil
			stop()
			if l.stop, l.kept = nil, append(l.kept, row); len(l.kept) > keptThumbnails {
				l.kept[0].thumbnail, l.kept[0].asked, l.kept = nil, false, l.kept[1:]
			}
			if i := slices.Index(l.rows, row); i >= 0 {
				l.RefreshItem(i)
			}
			l.renderNext()
		}
	})
}

type pictureRowView struct {
	widget.BaseWidget
	image        *canvas.Image
	name, detail *Text
	remove       *Button
}

func newPictureRowView() *pictureRowView {
	v := &pictureRowView{image: NewPicture(canvas.ImageFillContain), name: NewText("").Clipped(), detail: NewCaption("").Clipped()}
	v.image.SetMinSize(fyne.NewSize(78, 52))
	v.remove = QuietButton("", theme.DeleteIcon(), nil)
	v.ExtendBaseWidget(v)
	return v
}

func (v *pictureRowView) CreateRenderer() fyne.WidgetRenderer {
	picture := container.NewStack(Fill(ColourBackdrop, 4), v.image)
	return widget.NewSimpleRenderer(Inset(2, 4, Between(picture, Column(2, v.name, v.detail), v.remove)))
}

func (v *pictureRowView) show(row *PictureRow) {
	detail := row.Detail
	if row.about != "" {
		detail += " · " + row.about
	}
	v.name.Set(row.Name)
	v.detail.Set(detail)
	v.remove.OnTapped = row.Remove
	SetVisible(v.remove, row.Remove != nil)
	if v.image.Image != row.thumbnail {
		v.image.Image = row.thumbnail
		v.image.Refresh()
	}
}
