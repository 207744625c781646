package files_test

import (
	"os"
	"testing"

	"github.com/pixcl/pixcl/app/internal/apptest"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/imageio"
)

func TestBatch(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	r.AddFilter("sepia")
	r.Write("broken.jpg", "not a picture")
	r.Write("notes.txt", "not meant as one")
	if err := os.Mkdir(r.Path("out"), 0o700); err != nil {
		t.Fatal(err)
	}
	r.Tap("Batch", "Add a folder", "Open", "Add a file", "photo.png", "Open")
	r.ExpectText("2 pictures")

	r.Tap("Choose…", "Open", "Start")
	r.ExpectText("would replace your originals")
	r.Tap("OK", "Choose…", "out", "Open", "Start")
	r.ExpectText("Finished: 1 saved, 1 failed")
	r.ExpectText(r.Path("broken.jpg"))
	r.ExpectResult("out/photo.png", imageio.PNG)
	r.Tap("Start")
	r.ExpectText("0 saved, 1 already there, 1 failed")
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
