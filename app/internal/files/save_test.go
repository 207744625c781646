package files_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"os"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/storage/repository"

	"github.com/pixcl/pixcl/app/internal/apptest"
	"github.com/pixcl/pixcl/app/internal/sysdialog"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/imageio"
)

func TestANameNeverCostsAnotherKindOfFile(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	r.Write("IMG.CR2", "a raw photo")
	photo := r.Read("photo.png")
	r.Tap("Export", "Export…")
	r.SaveAs("IMG.CR2")
	r.Files.SaveRecipe()
	r.SaveAs("photo.png")
	r.ExpectFiles("IMG.CR2", "IMG.CR2.jpg", "photo.png", "photo.png.json")
	if r.Read("IMG.CR2") != "a raw photo" || r.Read("photo.png") != photo {
		t.Error("a file has changed")
	}
}

func TestReplacingTheOriginalIsAskedAndNamesTheLoss(t *testing.T) {
	first := apptest.New(t, apptest.Phone)
	first.WriteAnimation("cat.gif")
	first.Files.OpenURI(first.URI("cat.gif"))
	first.Settle()
	first.Close()
	original := first.Read("cat.gif")

	r := apptest.Launch(t, apptest.Phone, first.Home, first.Dir, "") // which knows no path
	r.Settings.Strip = true
	r.Tap("Export", "Export…")
	save := r.Find("Save").Point(0.5, 0.5)
	r.SaveAs("cat.gif")
	if keep, replace := r.Find("Keep it").Point(0.5, 0.5), r.Find("Replace").Point(0.5, 0.5); math.Abs(float64(keep.X-save.X)) > 1 {
		t.Errorf("a double click on Save at %v finds Keep at %v and Replace at %v", save, keep, replace)
	}
	for _, part := range []string{"Replace your original?", kit.Sentence(apptest.ReadPicture(t, r.Path("cat.gif")).Notices[0]), "metadata is left out"} {
		r.ExpectText(part)
	}
	r.ExpectNothingClipped("the question")
	r.Tap("Keep it")
	r.ExpectNothingClipped("the name")
	if r.Read("cat.gif") != original {
		t.Fatal("the original has changed")
	}
	r.SaveAs("cat.gif")
	r.Tap("Replace")
	if r.Read("cat.gif") == original {
		t.Error("the original is still there")
	}
}

func TestAnotherNameIsAskedForInTheSameFolder(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	if err := os.Mkdir(r.Path("trip"), 0o700); err != nil {
		t.Fatal(err)
	}
	r.Write("trip/old.jpg", "an earlier export")
	r.Tap("Export", "Export…")
	r.SaveAs("trip/old.jpg")
	r.Tap("Keep it")
	r.SaveAs("new.jpg")
	apptest.ReadPicture(t, r.Path("trip/new.jpg"))
}

func TestATypedTildeIsTheHomeFolder(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	r.Files.Folder = t.TempDir()
	t.Setenv("USERPROFILE", r.Home)
	r.Tap("Export", "Export…")
	r.SaveAs("~/new.jpg")
	r.ExpectFiles("new.jpg", "photo.png")
}

func TestTheSystemsDialogIsTrustedOnlyForWhatItAsked(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	r.Write("old.jpg", "an earlier export")
	answer := func(name string, err error) {
		r.Files.Dialog = func(context.Context, sysdialog.Request) ([]string, error) {
			if err != nil {
				return nil, err
			}
			return []string{r.Path(name)}, nil
		}
		r.Tap("Export", "Export…")
	}
	for name, question := range map[string]string{"photo.png": "Replace your original?", "old": "old.jpg is already there"} {
		answer(name, nil)
		r.ExpectText(question)
		r.Files.Dialog = nil
		r.Tap("Keep it", "Cancel")
	}
	answer("old.jpg", nil)
	r.ExpectText("Exported old.jpg")
	answer("cancelled.jpg", context.Canceled)
	answer("", sysdialog.ErrUnavailable)
	r.Tap("Save")
	r.ExpectFiles("old.jpg", "photo-edited.jpg", "photo.png")
}

func TestAPictureThatArrivesDuringExport(t *testing.T) {
	r := apptest.New(t, apptest.Phone)
	apptest.WritePicture(t, r.Path("shared.png"), assets.Sample(90, 60))
	r.AddFilter("invert")
	r.Tap("Export", "JPEG", "PNG", "Export…")
	r.Files.OpenURI(r.URI("shared.png"))
	r.Settle()
	r.ExpectChain("invert")
	r.Tap("Save")
	if r.PictureName() != "shared.png" {
		t.Errorf("after the export the picture is %s", r.PictureName())
	}
	r.Files.OpenURI(r.URI("photo.png"))
	r.Settle()
	r.ExpectChain("invert")
	r.ExpectResult("photo-edited.png", imageio.PNG)

	r.Tap("Export")
	r.Files.OpenURI(r.URI("photo.png"))
	r.Files.OfferExport()
	if r.Window.Canvas().Overlays().Top() != nil {
		t.Errorf("with the picture gone, it still offers %q", r.Words())
	}
	r.Settle()
}

// provider holds one document, and like Android's writers reports no lack of room.
type provider struct {
	repository.Repository
	room      int
	held      []byte
	exists    bool
	writeOnly bool
}

type openedDocument struct {
	io.Reader
	*provider
}

func (p *provider) URI() fyne.URI {
	uri, _ := storage.ParseURI("provider://files/picked.jpg")
	return uri
}

func (p *provider) Write(data []byte) (int, error) {
	p.held = append(p.held, data[:min(len(data), p.room-len(p.held))]...)
	return len(data), nil
}

func (p *provider) Reader(fyne.URI) (fyne.URIReadCloser, error) {
	if p.writeOnly {
		return nil, errors.New("permission denied")
	}
	return openedDocument{bytes.NewReader(p.held), p}, nil
}

func (p *provider) Remove(fyne.URI) error {
	p.held, p.exists = nil, false
	return nil
}

func (*provider) Close() error   { return nil }
func (*provider) Destroy(string) {}

func TestSavingADocument(t *testing.T) {
	r, p := apptest.New(t, apptest.Phone), &provider{room: 1000}
	repository.Register("provider", p)
	r.Files.PickDocument = func(_ string, picked func(fyne.URIWriteCloser, error)) {
		p.exists = true
		picked(p, nil)
	}
	r.Tap("Export", "Export…")
	r.ExpectText("The file was not saved")
	if p.exists {
		t.Error("half a file is left")
	}
	p.room, p.writeOnly = 1<<20, true
	r.Tap("Save elsewhere")
	r.ExpectText("Exported picked.jpg")
	r.ExpectText("could not be read back")
	if _, err := imageio.Decode(t.Context(), bytes.NewReader(p.held), imageio.DecodeOptions{}); err != nil {
		t.Error(err)
	}
	if left, _ := os.ReadDir(r.Dir + "/scratch"); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}
