package files

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/pixcl/pixcl/app/internal/store"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

// recentSheet lists every photo that has an edit, and the last ones that were opened.
type recentSheet struct {
	files *Files
	sheet *kit.Sheet
	list  *kit.PictureList
	rows  []*kit.PictureRow
}

// OfferRecent opens that sheet.
func (f *Files) OfferRecent() {
	if !f.session.Restored {
		return
	}
	r, open := &recentSheet{files: f, list: f.window.NewPictureList()}, f.session.Photo
	room := fyne.NewSize(0, min(f.window.Canvas().Size().Height-180, 480))
	r.sheet = f.window.NewSheet(lang.L("Recent photos"), kit.Arranged(r.list.Resize, func() fyne.Size { return room }, r.list)).
		OfferWayOut(lang.L("Close"), nil)
	r.sheet.Closed = func() { r.list.Set(nil) }
	f.PictureSheet = r.sheet
	r.sheet.Open()
	f.window.Canvas().Focus(r.list)
	f.window.Background(func() func() {
		for _, photo := range f.session.Store.Recent() {
			r.rows = append(r.rows, r.rowFor(photo, f.session.Store.Same(photo, open)))
		}
		return func() { r.list.Set(r.rows) }
	})
}

func (r *recentSheet) rowFor(photo store.Edit, isOpen bool) *kit.PictureRow {
	f := r.files
	row := &kit.PictureRow{
		Name: cmp.Or(photo.Picture.Name, lang.L("Sample")), Detail: photo.Used.Local().Format("2006-01-02 15:04"),
		Render: func(ctx context.Context) (image.Image, string) { return f.thumbnail(ctx, photo) },
		Open: func() {
			if r.sheet.Close(); !isOpen || f.session.Source == nil {
				f.openRecent(photo)
			}
		},
	}
	if isOpen {
		row.Detail = lang.L("Open now")
	} else {
		row.Remove = func() { r.confirmRemoving(row, photo) }
	}
	return row
}

func (r *recentSheet) confirmRemoving(row *kit.PictureRow, photo store.Edit) {
	w := r.files.window
	w.Message(fmt.Sprintf(lang.L("Remove %s?"), row.Name), lang.L("Its edit and the app's copy of it are deleted. Your own file stays as it is.")).
		Offer(lang.L("Remove"), widget.DangerImportance, func() {
			if err := r.files.session.Store.Forget(photo); err != nil {
				w.Fail(lang.L("It was not removed"), err)
				return
			}
			r.rows = slices.DeleteFunc(r.rows, func(other *kit.PictureRow) bool { return other == row })
			r.list.Set(r.rows)
		}).OfferWayOut(lang.L("Keep it"), nil).Open()
}

// thumbnail shows a photo with its edit, and names the steps of that.
func (f *Files) thumbnail(ctx context.Context, photo store.Edit) (image.Image, string) {
	chain, _ := store.ChainOf(photo.Steps) // opening it reports any problem
	about := cmp.Or(kit.DescribeChain(chain.Filters()), lang.L("Not edited"))
	small, err := f.session.Store.Thumbnail(ctx, photo.Picture)
	if err != nil {
		return nil, about
	}
	var scaled []filters.Filter
	for _, filter := range chain.Filters() {
		scaled = append(scaled, filter.Scaled(float64(small.Rect.Dx())/float64(max(photo.Size.X, small.Rect.Dx()))))
	}
	if edited, err := pipeline.New(kit.Sized(scaled, small.Rect.Dx())...).Run(ctx, small); err == nil {
		return edited, about
	}
	return small, about
}

func (f *Files) openRecent(photo store.Edit) {
	f.Show("edit")
	f.load(func(ctx context.Context) opened {
		result := f.readKept(ctx, photo)
		result.photo, result.chosen = photo, true
		return result
	}, func(err error) {
		f.window.Message(fmt.Sprintf(lang.L("%s cannot be opened"), photo.Picture.Name), whyNotKept(err)).
			Offer(lang.L("Copy its edit"), widget.MediumImportance, func() { f.copyEdit(photo) }).
			Offer(lang.L("OK"), widget.HighImportance, nil).Open()
		if f.session.Source == nil {
			f.reopen()
		}
	})
}
