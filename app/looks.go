package app

import (
	"context"
	"image"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/app/internal/preview"
	"github.com/pixcl/pixcl/pipeline"
)

// lookPicker offers the built-in looks, tried on this picture.
type lookPicker struct {
	editor     *editor
	view       scroller
	looks      []pipeline.Look
	thumbnails []*thumbnail
	about      *text

	// source and under are what the thumbnails show.
	source *preview.Source
	under  edit.Chain
	stop   func()
}

func newLookPicker(e *editor) *lookPicker {
	l := &lookPicker{editor: e, about: newCaption(""), stop: func() {}}
	l.looks = append([]pipeline.Look{{Doc: "Try a look. You can then change each of its steps under Filters."}}, pipeline.Looks()...)
	for _, look := range l.looks {
		name := edit.Title(look.Name)
		if name == "" {
			name = "None"
		}
		t := newThumbnail(name, func() {
			if err := e.shell.doc.SetLook(look.Name, look.Filters); err != nil {
				e.shell.fail("The look cannot be added", err)
			}
		})
		t.render = func(ctx context.Context, m *preview.Miniature) (*image.RGBA, error) {
			return m.ToScale(ctx, look.Filters...)
		}
		l.thumbnails = append(l.thumbnails, t)
	}
	l.view = newScroller(inset(gap/2, gap, newColumn(gap, newThumbnailGrid(86, l.thumbnails), inset(0, 4, l.about))))
	return l
}

func (l *lookPicker) update() {
	s := l.editor.shell
	if l.source != s.source {
		l.stop()
		l.source = nil // or the last picture would stay in memory
	}
	if !l.view.Visible() {
		return
	}
	for i, look := range l.looks {
		chosen := look.Name == s.doc.Chain().Look()
		l.thumbnails[i].setSelected(chosen)
		if chosen && look.Doc != l.about.String() {
			l.about.set(look.Doc)
			l.view.relayout()
		}
	}
	under := s.doc.Chain().WithoutLook()
	if s.source != nil && (s.source != l.source || !under.Equal(l.under)) {
		l.stop()
		l.source, l.under, l.stop = s.source, under, s.paintThumbnails(under.Filters(), l.thumbnails)
	}
}
