package android

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const album = "Pictures/pixcl"

func TestAnAlbumIsNamedAfterItsApp(t *testing.T) {
	for app, want := range map[string]string{"pixcl": album, "B/W: Café": "Pictures/B W Café", "../.x": "Pictures/x", "..": "Pictures"} {
		if got := Album(app); got != want {
			t.Errorf("%q has the album %q, want %q", app, got, want)
		}
	}
}

func TestAPictureIsAddedToTheGalleryAndSent(t *testing.T) {
	c, storage := connect(t), t.TempDir()
	tellStandIn(resolverClass, "setStorage", storage)
	address := must(c.AddToGallery(album, oddName, "image/jpeg", strings.NewReader("new")))
	must(c.AddToGallery(album, "a.png", "image/png", strings.NewReader("new")))
	for name, cause := range map[string]string{"full.png": "no space left", "refused.png": "did not take it"} {
		_, err := c.AddToGallery(album, name, "image/png", strings.NewReader("new"))
		wantError(t, err, cause)
	}
	wantFiles(t, filepath.Join(storage, album), "a.png", oddName)
	if got := contents(must(os.Open(filepath.Join(storage, album, oddName)))); got != "new" {
		t.Errorf("it holds %q", got)
	}

	must(0, c.Send(address, "image/jpeg"))
	want := "started a chooser to android.intent.action.SEND image/jpeg " + address + ", lending " + address + ", "
	if log := tellStandIn(activityClass, "lastLog", ""); log != want {
		t.Errorf("the activity's log is %q", log)
	}
	wantError(t, c.Send(addressOf(storage, "revoked.jpg"), "image/jpeg"), "Permission Denial")
}

func TestWhatOlderVersionsLack(t *testing.T) {
	defer tellStandIn(versionClass, "set", "36")
	tellStandIn(resolverClass, "setStorage", t.TempDir())
	for level, want := range map[string]struct{ folders, gallery bool }{"23": {}, "24": {folders: true}, "28": {folders: true}, "29": {true, true}} {
		tellStandIn(versionClass, "set", level)
		c := connect(t)
		_, err := c.AddToGallery(album, "a.png", "image/png", strings.NewReader("new"))
		if c.CanPickFolders() != want.folders || errors.Is(err, errors.ErrUnsupported) == want.gallery {
			t.Errorf("at level %s: folders %t, and the gallery gives %v", level, c.CanPickFolders(), err)
		}
	}
}
