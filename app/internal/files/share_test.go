package files_test

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/storage/repository"
	"fyne.io/fyne/v2/test"

	"github.com/pixcl/pixcl/app/internal/android"
	"github.com/pixcl/pixcl/app/internal/apptest"
	"github.com/pixcl/pixcl/app/internal/files"
	"github.com/pixcl/pixcl/assets"
)

func TestSharedPicturesOpenAtTheStartAndLater(t *testing.T) {
	home, shares := apptest.NewHome(t), make(chan android.Share, 1)
	send := func(name string) {
		apptest.WritePicture(t, filepath.Join(home, name), assets.Sample(8*len(name), 40))
		shares <- android.Share{Address: storage.NewFileURI(filepath.Join(home, name)).String()}
	}
	send("first.png")
	r := apptest.Start(t, apptest.Setup{Size: apptest.Phone, Home: home, System: files.System{Shares: shares}})
	await := func(done func() bool) {
		r.Await(done)
		r.Settle()
	}
	await(func() bool { return r.Source != nil })
	if name := r.PictureName(); name != "first.png" {
		t.Errorf("the first picture to open was %s", name)
	}

	send("second.png")
	await(func() bool { return r.PictureName() == "second.png" })

	shares <- android.Share{Address: r.URI("third.png").String()}
	await(func() bool { return r.Window.Canvas().Overlays().Top() != nil })
	r.ExpectText("third.png cannot be opened")
	r.Tap("OK")

	shares <- android.Share{Err: errors.New("the other app sent no picture")}
	await(func() bool { return r.Window.Canvas().Overlays().Top() != nil })
	r.ExpectText("sent no picture")
	if name := r.PictureName(); name != "second.png" {
		t.Errorf("after a failure the picture is %s", name)
	}
}

func TestAShareClosesTheGalleryOfTheLastPicture(t *testing.T) {
	r := apptest.New(t, apptest.Phone)
	apptest.WritePicture(t, r.Path("shared.png"), assets.Sample(90, 60))
	test.TapCanvas(r.Window.Canvas(), r.Find("All filters").Point(0.5, 0.5)) // and wait for no thumbnail
	r.Find("Contrast")
	r.Files.OpenURI(r.URI("shared.png"))
	r.Settle()
	if r.Window.Canvas().Overlays().Top() != nil {
		t.Errorf("the new picture is behind %q", r.Words())
	}
}

// phoneSender has a gallery of one picture.
type phoneSender struct {
	galleryErr, sendErr error
	picture             []byte
	sent                []string
}

func (p *phoneSender) AddToGallery(_, name, mediaType string, content io.Reader) (address string, err error) {
	p.picture, err = io.ReadAll(content)
	return "gallery/" + mediaType + "/" + name, cmp.Or(p.galleryErr, err)
}

func (p *phoneSender) Send(address, mediaType string) error {
	p.sent = append(p.sent, address+" "+mediaType)
	return p.sendErr
}

func TestAnExportIsShared(t *testing.T) {
	r, phone, place := apptest.New(t, apptest.Phone), &phoneSender{}, &provider{room: 1 << 20}
	repository.Register("provider", place)
	r.Files.Sender = phone
	r.Files.PickDocument = func(_ string, picked func(fyne.URIWriteCloser, error)) {
		place.held = nil
		picked(place, nil)
	}
	wantSent := func(want ...string) {
		t.Helper()
		if !slices.Equal(phone.sent, want) {
			t.Errorf("it sent %q, want %q", phone.sent, want)
		}
		phone.sent = nil
	}
	r.Tap("Export")
	r.ExpectNothingClipped("the export")
	r.Tap("Share…")
	r.ExpectText("Exported to Pictures/pixcl")
	wantSent("gallery/image/jpeg/photo-edited.jpg image/jpeg")
	r.Tap("Export", "Export…")
	wantSent()
	if len(place.held) == 0 || !bytes.Equal(phone.picture, place.held) {
		t.Error("what is shared is not what is exported")
	}

	phone.galleryErr = errors.ErrUnsupported
	r.Tap("Export", "Share…")
	wantSent("provider://files/picked.jpg image/jpeg")

	phone.galleryErr, phone.sendErr = errors.New("the gallery is locked"), errors.New("no app takes it")
	r.Tap("Export", "Share…")
	r.ExpectText("gallery is locked")
	wantSent()
	r.Tap("Save elsewhere")
	r.ExpectText("saved, but cannot be shared")
}
