package files

import (
	"context"
	"fmt"
	"io"
	"path/filepath"

	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/pixcl/pixcl/app/internal/export"
	"github.com/pixcl/pixcl/app/kit"
)

// saving is a file on its way to wherever the user says.
type saving struct {
	// name is the one to suggest.
	title, name string
	// write makes the file's bytes, in the background. Where files have no paths,
	// path is empty.
	write func(ctx context.Context, w io.Writer, path string, report kit.ProgressFunc) (notices []string, err error)
	// complete returns the path to write for the one that the user chose.
	complete func(path string) (string, error)
	// losses, if set, tells what else it would cost to write over the original.
	losses func(path string) []string
	// ended is told the name that the file got, or "" if the user gave up.
	ended func(name string, notices []string)
}

func (file saving) giveUp() { file.ended("", nil) }

func (f *Files) saveAs(file saving) {
	if f.PickDocument != nil {
		f.saveDocument(file)
	} else {
		f.askForPath(file)
	}
}

// saveOther saves a file that is not the picture's export. It gets the extension of name.
func (f *Files) saveOther(title, name string, write func(ctx context.Context, w io.Writer, path string) error) {
	f.saveAs(saving{
		title: title, name: name,
		write: func(ctx context.Context, w io.Writer, path string, _ kit.ProgressFunc) ([]string, error) {
			return nil, write(ctx, w, path)
		},
		complete: func(path string) (string, error) { return export.WithExtension(path, filepath.Ext(name)), nil },
		ended:    func(name string, notices []string) { f.announce(lang.L("Saved %s"), name, notices) },
	})
}

// announce says what became of a file, if it has a name. done has a %s for that.
func (f *Files) announce(done, name string, notices []string) {
	switch {
	case name == "":
	case len(notices) > 0:
		f.window.Tell(fmt.Sprintf(done, name), notices...)
	default:
		f.window.Toast(fmt.Sprintf(done, name))
	}
}

func (f *Files) offerElsewhere(file saving, retry func(), paragraphs ...string) {
	f.window.Message(lang.L("The file was not saved"), append(paragraphs, lang.L("Your work is still here."))...).
		OfferWayOut(lang.L("Cancel"), file.giveUp).
		Offer(lang.L("Save elsewhere"), widget.HighImportance, retry).Open()
}
