package app

import (
	"errors"
	"os"
	"testing"

	"fyne.io/fyne/v2/test"

	"github.com/pixcl/pixcl/app/internal/android"
)

func TestSharedPicturesOpenAtTheStartAndLater(t *testing.T) {
	r := &rig{t: t, home: newHome(t), queue: make(chan func(), 10000)}
	shares := make(chan android.Share, 1)
	send := func(name string) {
		file, err := os.Open(r.path("photo.png"))
		shares <- android.Share{Name: name, File: file, Err: err}
	}
	await := func(done func() bool) {
		for !done() {
			(<-r.queue)()
		}
		r.settle()
	}
	send("first.png")
	r.shell = newShell(test.NewTempApp(t), platform{name: defaultName, dir: t.TempDir(), phone: true, shares: shares, post: func(f func()) { r.queue <- f }})
	r.start(nil)
	t.Cleanup(r.close)
	r.window.Resize(phoneSize)
	await(func() bool { return r.source != nil })
	if name := r.pictureName(); name != "first.png" {
		t.Errorf("the first picture to open was %s", name)
	}

	send("second.png")
	await(func() bool { return r.pictureName() == "second.png" })

	shares <- android.Share{Name: "third.png", Err: errors.New("permission denied")}
	await(func() bool { return r.window.Canvas().Overlays().Top() != nil })
	r.expectText("third.png cannot be opened")
	if name := r.pictureName(); name != "second.png" {
		t.Errorf("after a failure the picture is %s", name)
	}
}
