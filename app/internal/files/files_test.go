package files_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/apptest"
	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
)

func TestMain(m *testing.M) { apptest.MainWithOneLook(m) }

func TestExport(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	r.AddFilter("vignette")
	r.Tap("Export", "JPEG", "PNG", "Export…", "Save")
	r.ExpectText("Exported photo-edited.png")
	r.ExpectResult("photo-edited.png", imageio.PNG)

	r.Tap("Export", "Export…")
	r.SaveAs("typed.BMP")
	r.ExpectResult("typed.BMP", imageio.BMP)

	r.Tap("Export", "Export…")
	r.SaveAs("no/such/folder.png")
	r.ExpectText("The file was not saved")
	r.Tap("Save elsewhere")
	r.SaveAs("second-try.png")
	r.ExpectResult("second-try.png", imageio.PNG)
}

func TestACancelledExportLeavesNoFile(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	started, resume := make(chan bool, 1), make(chan bool)
	slow := filters.Definition{Name: "slow", Kernel: func(filters.Filter, image.Point) filters.Kernel {
		return filters.Kernel{Row: func([]uint8, [][]uint8, int, int) {
			select {
			case started <- true:
			default:
			}
			<-resume
		}}
	}}
	_, _ = r.Doc.Add(slow.New())
	r.Files.ExportTo(r.Path("new.jpg"))
	<-started
	r.Press(fyne.KeyEscape)
	close(resume)
	r.Settle()
	if top := r.Window.Canvas().Overlays().Top(); top != nil {
		t.Errorf("a dialog is open, with %q", r.Words())
	}
	r.ExpectFiles("photo.png")
}

func TestARecipeIsSavedAndLoaded(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	r.AddFilter("sobel")
	r.Tap(theme.MoreVerticalIcon())
	r.Tap("Save the recipe…", "Save")
	r.Doc.Clear()
	r.Tap(theme.MoreVerticalIcon())
	r.Tap("Load a recipe…", "recipe.json", "Open")
	r.ExpectChain("sobel")

	r.Write("bad.json", `{"version":1,"filters":[{"name":"blurr"}]}`)
	r.Drop(r.URI("bad.json"))
	r.Settle()
	r.ExpectText(`did you mean "blur"`)
	r.ExpectChain("sobel")
	r.Tap("Load it anyway")
	r.ExpectText("Not in this program")
	r.More("Save the recipe…")
	r.SaveAs("kept.json")
	if saved, err := os.ReadFile(r.Path("kept.json")); !strings.Contains(string(saved), `"blurr"`) {
		t.Errorf("the unknown step is not in %s, %v", saved, err)
	}
}

func TestOpeningLosesNoEdit(t *testing.T) {
	r := apptest.New(t, apptest.Phone) // which lets go of one picture before it reads the next
	r.AddFilter("invert")
	r.Write("broken.jpg", "not a picture")
	for _, name := range []string{"broken.jpg", "missing.jpg"} {
		r.Drop(r.URI(name))
		r.Settle()
		r.ExpectText(name + " cannot be opened")
		r.Tap("OK")
	}
	r.Tap("Open", "photo.png", "Open")
	r.ExpectChain("invert")

	apptest.WritePicture(t, r.Path("other é.png"), assets.Sample(90, 60))
	r.Drop(r.URI("other é.png"))
	r.Settle()
	if size := r.Source.Size(); size != image.Pt(90, 60) {
		t.Errorf("the picture is %v", size)
	}
	r.ExpectChain("")
	r.Tap("Open", "photo.png", "Open")
	r.ExpectChain("invert")
}

func TestARestartBringsEverythingBack(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	r.AddFilter("sobel")
	r.Tap(theme.MoreVerticalIcon())
	r.Tap("Theme…", "Light", "Done", "Devices", "CPU")
	r.Close()
	if err := os.Remove(r.Path("photo.png")); err != nil {
		t.Fatal(err)
	}

	again := apptest.Launch(t, apptest.Desktop, r.Home, r.Dir, "")
	again.ExpectText("photo.png")
	again.ExpectChain("sobel")
	if again.Settings.Theme != "light" || again.Settings.Device != "cpu" || !bytes.Equal(again.Picture().Pixels().Pix, r.Picture().Pixels().Pix) {
		t.Errorf("another picture, or the settings %+v", again.Settings)
	}
}

func TestABadArgumentLeavesTheLastEdit(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	r.AddFilter("sobel")
	r.Close()
	again := apptest.Launch(t, apptest.Desktop, r.Home, r.Dir, "missing.png")
	again.ExpectText("missing.png cannot be opened")
	again.Tap("OK")
	again.ExpectText("photo.png")
	again.ExpectChain("sobel")
}

func TestChoosingAnEditedTableAgainReadsItAgain(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	table := func(colour string) { r.Write("film.cube", "LUT_3D_SIZE 2\n"+strings.Repeat(colour+"\n", 8)) }
	expectRed := func(want uint8) {
		t.Helper()
		if got := r.Editor.Viewer.After.Histogram; got.Red[want] == 0 {
			t.Errorf("no pixel has a red of %d", want)
		}
	}
	table("1 0 0")
	r.AddFilter("lut")
	r.Tap("film.cube", "Open")
	expectRed(255)
	table("0 0 1")
	r.Tap("Choose…", "film.cube", "Open")
	expectRed(0)
	r.Tap(theme.ContentUndoIcon())
	expectRed(255)
}

func TestAPhoneRefusesAHugePicture(t *testing.T) {
	r := apptest.New(t, apptest.Phone)
	huge := []byte(r.Read("photo.png"))
	binary.BigEndian.PutUint64(huge[16:], 16000<<32|12500)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	r.Write("huge.png", string(huge))
	r.Files.OpenURI(r.URI("huge.png"))
	r.Settle()
	r.ExpectText("the limit is 110")
	r.Tap("OK")
	r.More("Batch")
	r.Drop(r.URI("huge.png"))
	r.Settle()
	if err := os.Mkdir(r.Path("out"), 0o700); err != nil {
		t.Fatal(err)
	}
	r.Tap("Choose…", "out", "Open", "Start")
	r.ExpectText("the limit is 110")
}

func TestAPhoneRefusesAHugeEdit(t *testing.T) {
	r := apptest.New(t, apptest.Phone)
	// Only a picture within the chain is too large.
	_ = r.Doc.Replace([]filters.Filter{filters.Resize(15000, 10000), filters.Crop(0, 0, 60, 40)})
	r.Settle()
	r.ExpectText("This edit cannot be shown")
	r.Tap("Export")
	r.ExpectText("the limit is 110")
}

func TestNoticesShowAlthoughNoCopyWasKept(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	r.WriteAnimation("cat.gif")
	copies := filepath.Join(r.Dir, "pictures")
	if err := errors.Join(os.RemoveAll(copies), os.WriteFile(copies, nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	r.Files.OpenURI(r.URI("cat.gif"))
	r.Settle()
	r.ExpectText("will not be here next time")
	r.Tap("OK")
	r.ExpectText("first frame")
}
