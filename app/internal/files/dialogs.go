package files

import (
	"cmp"
	"context"
	"errors"
	"os"

	"fyne.io/fyne/v2/driver"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/storage"

	"github.com/pixcl/pixcl/app/internal/sysdialog"
	"github.com/pixcl/pixcl/app/kit"
)

func (f *Files) startFolder() string {
	home, _ := os.UserHomeDir()
	return cmp.Or(f.Folder, home)
}

// askSystem shows the desktop's own dialog, and calls answered with no paths if the
// user cancels. Where there is no such dialog, it calls instead.
func (f *Files) askSystem(request sysdialog.Request, answered func(paths []string), instead func()) {
	if f.Dialog == nil {
		instead()
		return
	}
	request.Folder = f.startFolder()
	if native, ok := f.window.Window.(driver.NativeWindow); ok {
		native.RunNative(func(window any) {
			x11, _ := window.(driver.X11WindowContext)
			request.X11Window = x11.WindowHandle
		})
	}
	f.window.Await(request.Title, func(ctx context.Context, report kit.ProgressFunc) func() {
		report(0, lang.L("Choose in the system's dialog"))
		paths, err := f.Dialog(ctx, request)
		if err != nil && !errors.Is(err, context.Canceled) {
			return instead
		}
		return func() { answered(paths) }
	})
}

// dialogFilters admits every file too, since it is the content that decides.
func dialogFilters(filter storage.FileFilter) []sysdialog.Filter {
	if named, ok := filter.(*storage.ExtensionFileFilter); ok {
		return []sysdialog.Filter{{Title: lang.L("Supported files"), Extensions: named.Extensions}, {Title: lang.L("All files")}}
	}
	return nil
}
