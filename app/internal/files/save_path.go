package files

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/pixcl/pixcl/app/internal/sysdialog"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/internal/base/atomicfile"
	"github.com/pixcl/pixcl/internal/base/display"
)

// On a desktop the user names a path, which is then written whole or not at all.

func (f *Files) askForPath(file saving) {
	f.askSystem(sysdialog.Request{Kind: sysdialog.Save, Title: file.title, Name: file.name}, func(paths []string) {
		if paths == nil {
			file.giveUp()
		} else {
			f.checkPath(file, paths[0], true)
		}
	}, func() { f.askInSheet(file, f.startFolder()) })
}

// askInSheet stands in for the system's dialog.
func (f *Files) askInSheet(file saving, folder string) {
	where, name := kit.NewText(folder), kit.NewField(nil)
	var sh *kit.Sheet
	choose := kit.NewButton(lang.L("Choose…"), nil, func() {
		f.PickFolder(lang.L("Save in"), func(picked fyne.ListableURI) {
			folder = filepath.Clean(picked.Path())
			where.Set(folder)
			sh.Body.Relayout()
			sh.Refresh()
		})
	})
	save := kit.PrimaryButton(lang.L("Save"), nil, func() {
		sh.Close()
		f.checkPath(file, typedPath(folder, name.Text), false)
	})
	sh = f.window.NewSheet(file.title, kit.Labelled(lang.L("Folder"), kit.Between(nil, where, choose)), kit.Labelled(lang.L("Name"), name)).OfferWayOut(lang.L("Cancel"), file.giveUp)
	sh.Buttons.Add(save)
	name.OnChanged = func(text string) { kit.SetEnabled(save, strings.TrimSpace(text) != "") }
	name.SetText(file.name)
	sh.Open()
	f.window.Canvas().Focus(name)
	name.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// typedPath also takes a whole path, or one that starts from the home folder.
func typedPath(folder, typed string) string {
	typed = strings.TrimSpace(typed)
	if filepath.IsAbs(typed) {
		return typed
	}
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(typed, "~/") {
		return filepath.Join(home, typed[2:])
	}
	return filepath.Join(folder, typed)
}

// checkPath asks before a file is replaced, unless the system's dialog has done
// so. That dialog does not know the original from any other file.
func (f *Files) checkPath(file saving, chosen string, confirmed bool) {
	picture := f.session.Photo.Picture
	f.window.Await(file.title, func(ctx context.Context, _ kit.ProgressFunc) func() {
		if info, err := os.Stat(chosen); err == nil && info.IsDir() {
			return func() { f.notWritten(file, display.InFile(chosen, errors.New(lang.L("that is a folder")))) }
		}
		path, err := file.complete(chosen)
		if err != nil {
			return func() { f.notWritten(file, display.InFile(chosen, err)) }
		}
		_, missing := os.Stat(path)
		original, name := picture.IsOf(path), filepath.Base(path)
		if ctx.Err() != nil {
			return file.giveUp
		}
		return func() {
			switch {
			case original:
				var losses []string
				if file.losses != nil {
					losses = file.losses(path)
				}
				f.confirmReplacing(file, path, lang.L("Replace your original?"), slices.Concat(
					[]string{fmt.Sprintf(lang.L("%s is the picture that you opened. If you replace it, the unedited picture is lost, with all that the new file lacks."), name)}, losses)...)
			case missing == nil && (!confirmed || path != chosen):
				f.confirmReplacing(file, path, lang.L("Replace this file?"), fmt.Sprintf(lang.L("%s is already there. What it holds would be lost."), name))
			default:
				f.writePath(file, path)
			}
		}
	})
}

// confirmReplacing puts Keep where Save was, so that a double click replaces nothing.
func (f *Files) confirmReplacing(file saving, path, question string, paragraphs ...string) {
	f.Folder = filepath.Dir(path) // where another name would go
	f.window.Message(question, paragraphs...).
		Offer(lang.L("Replace"), widget.DangerImportance, func() { f.writePath(file, path) }).
		OfferWayOut(lang.L("Keep it"), func() { f.askForPath(file) }).Open()
}

func (f *Files) writePath(file saving, path string) {
	f.window.Await(file.title, func(ctx context.Context, report kit.ProgressFunc) func() {
		var notices []string
		err := atomicfile.Write(ctx, path, func(w io.Writer) (err error) {
			notices, err = file.write(ctx, w, path, report)
			return err
		})
		return func() {
			switch {
			case errors.Is(err, context.Canceled):
				file.giveUp()
			case err != nil:
				f.notWritten(file, err)
			default:
				f.Folder = filepath.Dir(path)
				file.ended(filepath.Base(path), notices)
			}
		}
	})
}

func (f *Files) notWritten(file saving, cause error) {
	f.offerElsewhere(file, func() { f.askForPath(file) }, kit.Plain(cause), lang.L("No file was changed."))
}
