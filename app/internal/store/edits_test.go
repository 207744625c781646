package store

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func editOf(t *testing.T, s *Store, hash string) Edit {
	t.Helper()
	edit, err := s.EditOf(Copy{Name: hash + ".jpg", Hash: hash}, "")
	check(t, err)
	return edit
}

func keep(s *Store, edit Edit, filter string) {
	edit.Steps = []Step{{Name: filter}}
	s.Save(defaultSettings, edit)
	s.Flush()
}

func expectEdits(t *testing.T, s *Store, want string) {
	t.Helper()
	var got []string
	for _, edit := range s.Recent() {
		for _, step := range edit.Steps {
			got = append(got, edit.Picture.Hash+":"+step.Name)
		}
	}
	if slices.Sort(got); strings.Join(got, " ") != want {
		t.Errorf("the edits are %q, want %q", got, want)
	}
}

func TestTwoWindowsOnOnePhotoKeepBothEdits(t *testing.T) {
	first, forks := newStore(t), 0
	second := New(first.dir, first.failed)
	second.Forked = func(Copy) { forks++ }
	keep(first, editOf(t, first, "a"), "blur")
	mine, theirs := editOf(t, first, "a"), editOf(t, second, "a")

	keep(first, mine, "invert")
	keep(second, theirs, "blur") // as on closing, or on changing a setting
	expectEdits(t, first, "a:invert")

	keep(second, theirs, "sepia")
	keep(second, theirs, "sobel")
	keep(first, mine, "grain")
	if expectEdits(t, first, "a:grain a:sobel"); forks != 1 {
		t.Errorf("it told of %d forks", forks)
	}
}

func TestAWindowNeverForksItsOwnEdit(t *testing.T) {
	s := newStore(t)
	edit := editOf(t, s, "a")
	keep(s, edit, "caf\xe9")
	keep(s, edit, "blur")
	expectEdits(t, s, "a:blur")
}

func TestAWindowUndoesNoSettingOfAnother(t *testing.T) {
	first := newStore(t)
	second := New(first.dir, first.failed)
	dark, small, want := defaultSettings, defaultSettings, defaultSettings
	dark.Theme, small.LongSide, want.Theme, want.LongSide = "dark", 640, "dark", 640
	for range 2 {
		first.Save(dark, editOf(t, first, "a"))
		first.Flush()
		second.Save(small, editOf(t, second, "b"))
		second.Flush()
	}
	if got, last, err := New(first.dir, nil).Load(); err != nil || got != want || last.Picture.Hash != "b" {
		t.Errorf("got %+v and %+v, %v", got, last.Picture, err)
	}
}

func TestTwoProcessesLoseNothingOfEachOthers(t *testing.T) {
	const rounds = 10
	if dir, name, isWindow := strings.Cut(os.Getenv("PIXCL_TEST_WINDOW"), "|"); isWindow {
		s := New(dir, func(err error) { t.Error(err) })
		s.Join()
		shared := newEdit(Copy{Hash: "shared"})
		for i := range rounds {
			keep(s, editOf(t, s, fmt.Sprint(name, i)), "blur")
			keep(s, shared, fmt.Sprint(name, i))
			check(t, s.SetValue(fmt.Sprint(name, i), "kept"))
		}
		s.Close()
		return
	}
	s := newStore(t)
	var windows []*exec.Cmd
	var want []string
	for _, name := range []string{"a", "b"} {
		window := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		window.Env = append(os.Environ(), "PIXCL_TEST_WINDOW="+s.dir+"|"+name)
		check(t, window.Start())
		windows = append(windows, window)
		for i := range rounds {
			want = append(want, fmt.Sprint(name, i, ":blur"))
		}
	}
	for _, window := range windows {
		check(t, window.Wait())
	}
	expectEdits(t, s, strings.Join(want, " ")+" shared:a9 shared:b9")
	if keys := s.Keys(""); len(keys) != 2*rounds {
		t.Errorf("the keys are %q", keys)
	}
}

func TestOldCopiesMakeRoomAndNoEditDoes(t *testing.T) {
	s := newStore(t)
	has := func(c Copy) bool { return s.sizeOf(c).X > 0 }
	var copies []Copy
	for i := range mostCopies + 2 {
		picture, kept, err := s.Import(t.Context(), "a.png", bytes.NewReader(pictureFile(t, 10+i)))
		check(t, err)
		s.KeepThumbnail(t.Context(), kept, picture)
		if edit := newEdit(kept); i == 0 {
			keep(s, edit, "blur")
		} else {
			s.Save(defaultSettings, edit)
			s.Flush()
		}
		check(t, os.Chtimes(s.picturePath(kept), time.Time{}, time.Unix(int64(i+1), 0)))
		copies = append(copies, kept)
	}
	_, edited := s.Thumbnail(t.Context(), copies[0])
	_, lookedAt := s.Thumbnail(t.Context(), copies[1])
	if has(copies[0]) || has(copies[1]) || !has(copies[2]) || edited != nil || lookedAt == nil || len(s.Recent()) != mostCopies+1 {
		t.Errorf("%d edits are left; the thumbnails give %v and %v", len(s.Recent()), edited, lookedAt)
	}
	expectEdits(t, s, copies[0].Hash+":blur")

	latest := s.Recent()[0]
	if check(t, s.Forget(latest)); has(latest.Picture) || len(s.Recent()) != mostCopies {
		t.Error("a forgotten photo is still there")
	}
}

func TestAnEditThatCannotBeReadIsNotWrittenOver(t *testing.T) {
	for text, cause := range map[string]string{`{"version":3,"steps":7}`: "newer version", `{"vers`: "a-1.json"} {
		s := newStore(t)
		keep(s, editOf(t, s, "a"), "blur")
		check(t, os.WriteFile(s.editPath("a-1.json"), []byte(text), 0o600))
		edit, err := s.EditOf(Copy{Hash: "a"}, "")
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", text, err)
		}
		keep(s, edit, "sobel")
		expectEdits(t, s, "a:sobel")
		if kept, _ := os.ReadFile(s.editPath("a-1.json")); string(kept) != text {
			t.Errorf("%s became %s", text, kept)
		}
	}
}

func TestNoEditIsLostWhileSavingFails(t *testing.T) {
	const released = `{"version":1,"picture":{"hash":"old"},"steps":[{"name":"blur"}]}`
	s := New(t.TempDir(), func(error) {})
	writeState(t, s, released)
	blocked := filepath.Join(s.dir, editsFolder)
	check(t, os.WriteFile(blocked, nil, 0o600))
	if _, last, err := s.Load(); err != nil || len(last.Steps) != 1 {
		t.Fatalf("got %+v, %v", last, err)
	}
	keep(s, editOf(t, s, "a"), "sobel")
	keep(s, editOf(t, s, "b"), "sepia")
	if state, _ := os.ReadFile(s.statePath()); string(state) != released || len(editOf(t, s, "a").Steps) != 1 {
		t.Errorf("the state is %s", state)
	}
	check(t, os.Remove(blocked))
	s.Close()
	expectEdits(t, s, "a:sobel b:sepia old:blur")
}
