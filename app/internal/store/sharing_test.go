package store

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestOnlyAttachmentsThatNothingNeedsArePruned(t *testing.T) {
	first, paths := newStore(t), map[string]string{}
	first.Join()
	for _, name := range []string{"saved", "set aside", "recipe", "look", "undone"} {
		var err error
		if paths[name], err = first.Attach("film.cube", strings.NewReader(name)); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(when string, gone ...string) {
		t.Helper()
		for name, path := range paths {
			if _, err := os.Stat(path); (err != nil) != slices.Contains(gone, name) {
				t.Errorf("%s, %s: %v", when, name, err)
			}
		}
	}
	writeState(t, first, `{"version":3,"table":"`+paths["set aside"]+`"}`)
	if _, _, err := first.Load(); err == nil {
		t.Fatal("the state was not set aside")
	}
	if err := first.KeepAttachments([]byte(`{"file":"` + paths["recipe"] + `"}`)); err != nil {
		t.Fatal(err)
	}
	earlier := newEdit(Copy{Hash: "earlier"})
	earlier.Steps = []Step{{Name: "lut", Values: map[string]string{"file": paths["saved"]}, Off: true}}
	first.Save(defaultSettings, earlier)
	first.Save(defaultSettings, newEdit(Copy{}))
	check(t, first.SetValue("look/mine", paths["look"]))
	first.Flush()

	second, third, fourth := New(first.dir, nil), New(first.dir, nil), New(first.dir, nil)
	second.Join()
	first.Close()
	third.Join()
	expect("with another window open")
	second.Close()
	third.Close()
	fourth.Join()
	defer fourth.Close()
	expect("alone", "undone")
}

func TestTheFirstReleasesAttachmentsStayForItsRecipes(t *testing.T) {
	s := newStore(t)
	path, err := s.Attach("film.cube", strings.NewReader("named only by a recipe"))
	check(t, err)
	writeState(t, s, `{"version":1,"steps":[]}`)
	for range 2 {
		s = New(s.dir, s.failed)
		s.Join()
		_, _, err = s.Load()
		check(t, err)
		s.Close()
	}
	_, err = os.Stat(path)
	check(t, err)
}

func TestAnotherWindowsReopeningIsNoDeath(t *testing.T) {
	first := newStore(t)
	first.Join()
	defer first.Close()
	first.Reopening()
	second := New(first.dir, nil)
	second.Join()
	defer second.Close()
	if first.Deaths() != 1 || second.Deaths() != 0 {
		t.Errorf("the windows count %d and %d", first.Deaths(), second.Deaths())
	}
}
