package batch_test

import (
	"image"
	"os"
	"slices"
	"testing"

	"github.com/pixcl/pixcl/app/internal/apptest"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"

	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
)

func TestMain(m *testing.M) { apptest.MainWithOneLook(m) }

func TestBatch(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	r.AddFilter("sepia")
	r.Write("broken.jpg", "not a picture")
	r.Write("notes.txt", "not meant as one")
	if err := os.Mkdir(r.Path("out"), 0o700); err != nil {
		t.Fatal(err)
	}
	r.Tap("Batch", "Add a folder", "Open", "Add pictures", "photo.png", "Open")
	r.ExpectText("2 pictures")

	r.Tap("Choose…", "Open", "Start")
	r.ExpectText("would replace your originals")
	r.Tap("OK", "Choose…", "out", "Open", "Start")
	r.ExpectText("Finished: 1 saved, 1 failed")
	r.ExpectText(r.Path("broken.jpg"))
	r.ExpectResult("out/photo.png", imageio.PNG)
	r.Tap("Start")
	r.ExpectText("0 saved, 1 already there, 1 failed")

	r.Write("out/photo.png", "another photo")
	r.Tap("Skip files that are already there", "Start")
	r.ExpectText("already has photo.png")
	if r.Tap("Cancel"); r.Read("out/photo.png") != "another photo" {
		t.Error("a file was replaced unasked")
	}
	r.Tap("Start", "Replace")
	r.ExpectResult("out/photo.png", imageio.PNG)
}

func TestBatchShowsNotices(t *testing.T) {
	r := apptest.New(t, apptest.Phone)
	r.WriteAnimation("a.gif")
	r.Drop(r.URI("a.gif"), r.URI("photo.png"))
	r.Settle()
	startBatch(t, r)
	r.ExpectText(kit.Sentence(apptest.ReadPicture(t, r.Path("a.gif")).Notices[0]))
	r.Find("a.gif")
	r.ExpectNothingClipped("the notices")
}

func startBatch(t *testing.T, r *apptest.Rig) {
	if err := os.Mkdir(r.Path("out"), 0o700); err != nil {
		t.Fatal(err)
	}
	r.Tap("Choose…", "out", "Open", "Start")
}

func TestTheListShowsWhatEachPictureBecomes(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	_ = r.Doc.Replace([]filters.Filter{filters.Crop(300, 100, 300, 200), filters.Invert()})
	apptest.WritePicture(t, r.Path("tall.png"), image.NewNRGBA(image.Rect(0, 0, 1, 1)))
	apptest.WritePicture(t, r.Path("wide.png"), assets.Sample(1600, 400))
	r.Drop(r.URI("wide.png"), r.URI("tall.png"))
	r.Settle()
	r.Tap(theme.DeleteIcon(), "Full size", "Long edge 640 px")
	r.Enter(apptest.First[*kit.Field](r), "{name}_web")
	r.ExpectText("wide_web.png · 640 × 160")
	if !slices.ContainsFunc(r.Visible(), func(p apptest.Placed) bool {
		thumbnail, _ := p.CanvasObject.(*canvas.Image)
		return thumbnail != nil && thumbnail.Image != nil && thumbnail.Image.Bounds().Size() == image.Pt(160, 40)
	}) {
		t.Error("no thumbnail has the result's shape")
	}
	startBatch(t, r)
	r.ExpectText("Finished: 1 saved")
	if got := apptest.ReadPicture(t, r.Path("out/wide_web.png")).Size; got != image.Pt(640, 160) {
		t.Errorf("the result is %v", got)
	}
}

func TestEachPictureKeepsItsDepthUnlessOneIsChosen(t *testing.T) {
	r := apptest.Launch(t, apptest.Desktop, apptest.DeepHome(t), "", "dark.png")
	_ = r.Doc.Replace([]filters.Filter{filters.Exposure(5), filters.Blur(1)})
	r.Drop(r.URI("dark.png"), r.URI("photo.png"))
	r.Settle()
	startBatch(t, r)
	r.ExpectApplied("out/dark.png", "dark.png", 16, 16)
	r.ExpectApplied("out/photo.png", "photo.png", 8, 8)

	r.Tap("Skip files that are already there", "As edited", "16 bits", "Start", "Replace")
	r.ExpectApplied("out/photo.png", "photo.png", 16, 16)

	r.Doc.SetDeep(true)
	r.Tap("16 bits", "8 bits", "Start", "Replace")
	r.ExpectApplied("out/dark.png", "dark.png", 16, 8)
	r.ExpectApplied("out/photo.png", "photo.png", 16, 8)
}
