//go:build windows || (darwin && !ios)

package sysdialog

import (
	"context"
	"errors"
	"strings"

	"github.com/sqweek/dialog"

	"github.com/pixcl/pixcl/internal/base/detach"
)

// Show returns at least one path, or context.Canceled.
func Show(ctx context.Context, r Request) ([]string, error) {
	path, err := detach.Call(ctx, r.dialog())
	switch {
	case err == nil:
		return []string{path}, nil
	case ctx.Err() != nil || errors.Is(err, dialog.ErrCancelled):
		return nil, context.Canceled
	}
	return nil, errors.Join(ErrUnavailable, err)
}

func (r Request) dialog() func() (string, error) {
	file := dialog.File().Title(r.Title).SetStartDir(r.Folder)
	switch r.Kind {
	case Save:
		return file.SetStartFile(r.Name).Save
	case Folder:
		return dialog.Directory().Title(r.Title).SetStartDir(r.Folder).Browse
	}
	for _, filter := range r.Filters {
		var extensions []string
		for _, extension := range filter.Extensions {
			extensions = append(extensions, strings.TrimPrefix(extension, "."))
		}
		file.Filter(filter.Title, extensions...)
	}
	return file.Load
}
