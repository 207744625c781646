package files_test

import (
	"errors"
	"sync"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/storage/repository"

	"github.com/pixcl/pixcl/app/internal/apptest"
)

// mutePick is what Fyne's picker gives on Android for a provider that answers no query.
type mutePick struct{ fyne.URIReadCloser }

type muteURI struct{ fyne.URI }

func (mutePick) URI() fyne.URI {
	uri, _ := storage.ParseURI("content://mute/a.jpg")
	return muteURI{uri}
}

func (muteURI) Name() string      { panic("JNI call on a null cursor") }
func (muteURI) Extension() string { panic("JNI call on a null cursor") }

func TestAPickedDocumentIsNotNamedByFyne(t *testing.T) {
	repository.Register("content", &provider{})
	r, name := apptest.New(t, apptest.Phone), ""
	r.Files.AfterPicking(func(file fyne.URIReadCloser) { name = file.URI().Name() + " " + file.URI().Extension() })(mutePick{}, nil)
	if r.Settle(); name != "a.jpg .jpg" {
		t.Errorf("its name and extension are %q", name)
	}
}

// slowProvider's URIs have a name once answer has been closed.
type slowProvider struct {
	provider
	asked, answer chan struct{}
}

type slowURI struct {
	fyne.URI
	name func() string
}

func (u slowURI) Name() string { return u.name() }
func (slowURI) Scheme() string { return "content" }
func (slowURI) String() string { return "content://slow/1" }

func (p *slowProvider) ParseURI(string) (fyne.URI, error) {
	return slowURI{name: sync.OnceValue(func() string {
		close(p.asked)
		<-p.answer
		return "late.jpg"
	})}, nil
}

func TestNoThreadOfTheUIWaitsForAPickedName(t *testing.T) {
	slow := &slowProvider{asked: make(chan struct{}), answer: make(chan struct{})}
	repository.Register("content", slow)
	r, name := apptest.New(t, apptest.Phone), ""
	r.Files.AfterPicking(func(file fyne.URIReadCloser) { name = file.URI().Name() })(mutePick{}, nil)
	select {
	case <-slow.asked:
	case <-r.Queue:
		t.Error("the file came to the UI thread with no name")
	}
	close(slow.answer)
	if r.Settle(); name != "late.jpg" {
		t.Errorf("its name is %q", name)
	}
}

func TestNoFolderIsPickedWhereThatWouldCrash(t *testing.T) {
	r := apptest.New(t, apptest.Phone)
	r.Files.NoFolders = errors.New("that needs Android 7")
	r.More("Batch")
	r.Tap("Add a folder")
	r.ExpectText("needs Android 7")
	if n := len(r.Window.Canvas().Overlays().List()); n != 1 {
		t.Errorf("%d sheets and pickers are open", n)
	}
}
