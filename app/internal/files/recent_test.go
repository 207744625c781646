package files_test

import (
	"image"
	"os"
	"path/filepath"
	"testing"
	"time"

	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/apptest"
	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/filters"
)

func openOther(t *testing.T, r *apptest.Rig) {
	apptest.WritePicture(t, r.Path("other.png"), assets.Sample(90, 120))
	r.Files.OpenURI(r.URI("other.png"))
	r.Settle()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestEachPhotoKeepsItsEditAcrossARestart(t *testing.T) {
	r := apptest.New(t, apptest.Phone)
	check(t, r.Doc.Replace([]filters.Filter{filters.Invert()}))
	openOther(t, r)
	check(t, r.Doc.Replace([]filters.Filter{filters.Sobel()}))
	r.Close()

	r = apptest.Launch(t, apptest.Phone, r.Home, r.Dir, "")
	r.ExpectChain("sobel")
	check(t, os.RemoveAll(filepath.Join(r.Dir, "pictures"))) // as if they had made room
	r.More("Recent photos…")
	r.ExpectText("Invert")
	r.ExpectNothingClipped("the recent photos")
	r.Tap("photo.png")
	r.ExpectChain("invert")

	r.Write("other.png", "it has changed")
	r.More("Recent photos…")
	r.Tap("other.png")
	r.ExpectText("cannot find its file")
	r.Tap("Copy its edit")
	r.More("Paste the edit")
	r.ExpectChain("sobel")

	r.More("Recent photos…")
	r.Tap(theme.DeleteIcon(), "Remove")
	if left := r.Store.Recent(); len(left) != 1 || left[0].Picture.Name != "photo.png" {
		t.Errorf("%v is left", left)
	}
}

func TestAPastedEditFitsThePhotoAndCanBeUndone(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	check(t, r.Doc.Replace([]filters.Filter{filters.Crop(300, 100, 300, 200)}))
	r.More("Copy the edit")
	openOther(t, r)
	r.More("Paste the edit")
	if size, err := r.Source.ResultSize(t.Context(), r.Doc.Chain().Filters()); size != image.Pt(45, 60) {
		t.Errorf("the result is %v, %v", size, err)
	}
	r.Doc.Undo()
	r.ExpectChain("")
}

func TestAChangeWaitsForThePhotoThatIsOpening(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	check(t, r.Doc.Replace([]filters.Filter{filters.Sepia(1)}))
	r.Files.CopyEdit()
	check(t, r.Doc.Replace([]filters.Filter{filters.Invert()}))
	r.Write("edit.json", `{"version":1,"filters":[{"name":"sobel"}]}`)
	apptest.WritePicture(t, r.Path("other.png"), assets.Sample(90, 120))
	for want, change := range map[string]func(){"sepia:amount=1": r.Files.PasteEdit, "sobel": func() { r.Drop(r.URI("edit.json")) }} {
		r.Files.OpenURI(r.URI("other.png"))
		opened := takeUntilIdle(r)
		change()
		for _, step := range append(takeUntilIdle(r), opened...) {
			step()
		}
		r.Settle()
		r.ExpectChain(want)
		r.Files.OpenURI(r.URI("photo.png"))
		r.Settle()
		r.ExpectChain("invert")
	}
}

// takeUntilIdle returns what the work in the background leaves for the UI thread, so
// that a test can choose which work was the slower.
func takeUntilIdle(r *apptest.Rig) (steps []func()) {
	for r.Window.Busy() || len(r.Queue) > 0 {
		select {
		case step := <-r.Queue:
			steps = append(steps, step)
		case <-time.After(time.Millisecond):
		}
	}
	return steps
}

func TestAPhotoOpenedDuringTheStartKeepsItsEdit(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	check(t, r.Doc.Replace([]filters.Filter{filters.Invert()}))
	openOther(t, r)
	check(t, r.Doc.Replace([]filters.Filter{filters.Sobel()}))
	r.Close()

	r = apptest.Start(t, apptest.Setup{Home: r.Home, Dir: r.Dir})
	restored := takeUntilIdle(r)
	r.Files.OpenURI(r.URI("photo.png"))
	for _, step := range append(takeUntilIdle(r), restored...) {
		step()
	}
	r.Settle()
	r.ExpectChain("invert")
}

func TestADuplicateGetsItsOwnEditAndAMoveDoesNot(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	open := func(name, want string) {
		t.Helper()
		r.Files.OpenURI(r.URI(name))
		r.Settle()
		r.ExpectChain(want)
	}
	check(t, r.Doc.Replace([]filters.Filter{filters.Invert()}))
	r.Write("copy.png", r.Read("photo.png"))
	open("copy.png", "invert")
	check(t, r.Doc.Replace([]filters.Filter{filters.Sepia(1)}))
	open("photo.png", "invert")
	check(t, os.Rename(r.Path("copy.png"), r.Path("brown.png")))
	open("brown.png", "sepia:amount=1")
	if edits := r.Store.Recent(); len(edits) != 2 {
		t.Errorf("there are %d edits", len(edits))
	}
}

func TestTwoWindowsOnOnePhoto(t *testing.T) {
	first := apptest.New(t, apptest.Desktop)
	first.Store.Flush()
	second := apptest.Launch(t, apptest.Desktop, first.Home, first.Dir, "")
	check(t, first.Doc.Replace([]filters.Filter{filters.Invert()}))
	first.Close()
	check(t, second.Doc.Replace([]filters.Filter{filters.Sobel()}))
	second.Store.Flush()
	second.Settle()
	second.ExpectText("This photo has two edits")
	second.Tap("OK")
	second.More("Recent photos…")
	second.Tap("photo.png") // the last, which is the older
	second.ExpectChain("invert")
}

func TestTheFirstReleasesStateOpensWhole(t *testing.T) {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS("../../../tests/compat/testdata/0.1.0")))
	t.Chdir(dir) // for the files that its steps name
	r := apptest.Launch(t, apptest.Desktop, "", dir, "")
	openOther(t, r)
	r.More("Recent photos…")
	r.Tap("holiday.png")
	if r.PictureName() != "holiday.png" || len(r.Doc.Chain()) != 37 || r.Settings.Quality != 55 || r.Window.Canvas().Overlays().Top() != nil {
		t.Errorf("%s has %d steps, with %+v, behind %q", r.PictureName(), len(r.Doc.Chain()), r.Settings, r.Words())
	}
}
