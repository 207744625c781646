package store

import (
	"bytes"
	"errors"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
)

func newStore(t *testing.T) *Store {
	return New(filepath.Join(t.TempDir(), "app"), func(err error) { t.Error(err) })
}

func pictureFile(t *testing.T, width int) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, assets.Sample(width, 20)); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func writeState(t *testing.T, s *Store, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(s.dir, 0o700), os.WriteFile(s.statePath(), []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func TestEveryFilterAndSettingSurvives(t *testing.T) {
	var chain edit.Chain
	for i, d := range filters.Catalogue() {
		if f := edit.Example(d); f.Err() == nil {
			chain = append(chain, edit.Step{Filter: &f, Off: i%3 == 0, Look: []string{"", "warm"}[i%2]})
		}
	}
	s := newStore(t)
	want := Settings{Theme: "dark", Device: "opencl:1", Exporter: "Scan", LongSide: 800}
	want.SetEncoding(imageio.EncodeOptions{Format: imageio.WebP, Quality: 55, Strip: true, StripGPS: true, MaxBytes: 9000, Profile: imageio.SRGB()})
	photo := newEdit(Copy{"a.jpg", "ab"})
	s.Save(defaultSettings, photo)
	photo.Steps = StepsOf(chain)
	s.Save(want, photo)
	s.Flush()

	settings, got, err := New(s.dir, nil).Load()
	if err != nil || settings != want || got.Picture != photo.Picture {
		t.Fatalf("got %+v and %+v, %v", settings, got, err)
	}
	restored, problems := ChainOf(got.Steps)
	if len(problems) > 0 || len(restored) < 30 || !reflect.DeepEqual(StepsOf(restored), photo.Steps) {
		t.Errorf("the chain came back as %v, with %v", StepsOf(restored), problems)
	}
}

func TestTheFirstFormatStaysReadable(t *testing.T) {
	s := newStore(t)
	writeState(t, s, `{"version":1,"settings":{"theme":"light"},"steps":[
		{"name":"blur","values":{"sigma":"2.5"}},
		{"name":"someone-elses","values":{"amount":"3"}},
		{"name":"blend","values":{"file":"gone.png","opacity":"0.5"}}]}`)
	settings, state, err := s.Load()
	if err != nil || settings.Theme != "light" || settings.Device != "auto" {
		t.Fatalf("got %+v, %v", state, err)
	}
	chain, problems := ChainOf(state.Steps)
	if len(chain) != 3 || len(chain.Filters()) != 1 || len(problems) != 2 || chain[0].Filter.Float("sigma") != 2.5 {
		t.Fatalf("got %v, with %v", StepsOf(chain), problems)
	}
	if kept := StepsOf(chain)[1]; kept.Name != "someone-elses" || kept.Off || kept.Values["amount"] != "3" {
		t.Errorf("an unknown filter's step is written back as %v", kept)
	}
	if blend := chain[2]; !blend.Off || blend.Filter.Float("opacity") != 0.5 || blend.Filter.Text("file") != "gone.png" {
		t.Errorf("a step whose file is gone came back as %v", StepsOf(chain)[2])
	}
}

func TestUnreadableStateIsKept(t *testing.T) {
	for text, cause := range map[string]string{
		`{"version":3,"steps":"new"}`:              "newer version",
		`{"version":1,"ste`:                        "damaged",
		`{"version":1,"settings":{"quality":900}}`: "damaged",
	} {
		s := newStore(t)
		writeState(t, s, text)
		settings, state, err := s.Load()
		if err == nil || !strings.Contains(err.Error(), cause) || settings != defaultSettings || state.Steps != nil {
			t.Errorf("%s: got %+v, %v", text, state, err)
		}
		if kept, _ := os.ReadFile(filepath.Join(s.dir, "state.unreadable.json")); string(kept) != text {
			t.Errorf("%s was kept as %q", text, kept)
		}
	}
}

func TestImportKeepsEveryByteOfTheLastPictures(t *testing.T) {
	s := newStore(t)
	for width := 20; width < 23; width++ {
		file := append(pictureFile(t, width), make([]byte, 2*bufferSize)...)
		picture, kept, err := s.Import(t.Context(), "a.png", bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		again, err := s.Reopen(t.Context(), kept)
		if err != nil || !bytes.Equal(again.Pixels.Pix, picture.Pixels.Pix) {
			t.Fatalf("reopening gave other pixels, or %v", err)
		}
		if copied, _ := os.ReadFile(s.picturePath(kept)); !bytes.Equal(copied, file) {
			t.Fatalf("the copy has %d bytes of %d", len(copied), len(file))
		}
	}
	if _, _, err := s.Import(t.Context(), "notes.txt", strings.NewReader("not a picture")); !errors.Is(err, imageio.ErrNotImage) {
		t.Errorf("text gave %v", err)
	}
	if left, _ := os.ReadDir(filepath.Join(s.dir, "pictures")); len(left) != 3 {
		t.Errorf("%d files are left", len(left))
	}
}

func TestAnUnwritableStoreWarnsOnceAndStillOpensPictures(t *testing.T) {
	blocked := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(blocked, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	warnings := 0
	s := New(filepath.Join(blocked, "app"), func(error) { warnings++ })
	for range 3 {
		s.Save(defaultSettings, newEdit(Copy{}))
		s.Flush()
	}
	if warnings != 1 {
		t.Errorf("%d warnings", warnings)
	}
	if picture, _, err := s.Import(t.Context(), "a.png", bytes.NewReader(pictureFile(t, 20))); picture == nil || err == nil {
		t.Errorf("got the picture %v and the error %v; want both", picture != nil, err)
	}
}

func TestAttachKeepsTheNameAndStaysInside(t *testing.T) {
	s := newStore(t)
	path, err := s.Attach("../../film.cube", strings.NewReader("table"))
	content, _ := os.ReadFile(path)
	if err != nil || string(content) != "table" || filepath.Base(path) != "film.cube" || !strings.HasPrefix(path, s.dir) {
		t.Errorf("got %q with %q, %v", path, content, err)
	}
}
