package store

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/imageio"
)

func TestADeepPictureIsRoundedOnlyWhereThereIsNoRoom(t *testing.T) {
	var file bytes.Buffer
	deep := image.NewNRGBA64(image.Rect(0, 0, 1000, 600))
	deep.Pix[1] = 1
	if _, err := imageio.Encode(t.Context(), &file, deep, imageio.Metadata{}, imageio.EncodeOptions{Format: imageio.PAM, Depth: 16}); err != nil {
		t.Fatal(err)
	}
	for room, notice := range map[int64]string{600_000: "", 500_000: "room for 0.5 MP at 16 bits"} {
		s := New(t.TempDir(), nil)
		s.MaxDeepPixels = room
		first, kept, err := s.Import(t.Context(), "deep.pam", bytes.NewReader(file.Bytes()))
		if err != nil {
			t.Fatal(err)
		}
		again, err := s.Reopen(t.Context(), kept)
		if copied, _ := os.ReadFile(s.picturePath(kept)); err != nil || !bytes.Equal(copied, file.Bytes()) {
			t.Fatal("the copy is not the file", err)
		}
		for _, got := range []*imageio.Picture{first, again} {
			whole := got.Pixels64 != nil && bytes.Equal(got.Pixels64.Pix, deep.Pix)
			if whole != (notice == "") || PixelsOf(got).Bounds() != deep.Rect || !strings.Contains(strings.Join(got.Notices, ""), notice) {
				t.Errorf("with room for %d it is a %T, with %q", room, PixelsOf(got), got.Notices)
			}
		}
	}

	noFolder := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(noFolder, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	s := New(noFolder, nil)
	s.MaxDeepPixels = 500_000
	if picture, _, err := s.Import(t.Context(), "deep.pam", &file); picture != nil || err == nil || !strings.Contains(err.Error(), "room for 0.5 MP") {
		t.Errorf("with no copy to read again: %v", err)
	}
}

func TestAWindowKeepsTheDepthThatAnotherChose(t *testing.T) {
	dir := t.TempDir()
	save := func(s *Store, edit Edit) {
		s.Save(defaultSettings, edit)
		s.Flush()
	}
	first, second := New(dir, nil), New(dir, nil)
	_, mine, _ := first.Load()
	_, theirs, _ := second.Load()
	theirs.Deep = true
	save(second, theirs)
	save(first, mine)
	_, kept, _ := New(dir, nil).Load()
	theirs.Deep = false
	save(second, theirs)
	if _, undone, err := New(dir, nil).Load(); err != nil || !kept.Deep || undone.Deep {
		t.Errorf("deep is %v and then %v, with %v", kept.Deep, undone.Deep, err)
	}
}
