package apptest

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/gif"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"

	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/imageio"
)

var photo = sync.OnceValue(func() *image.NRGBA { return assets.Sample(600, 400) })

// photoFile is made once, since the race detector makes compressing slow.
var photoFile = sync.OnceValues(func() ([]byte, error) {
	var file bytes.Buffer
	_, err := imageio.Encode(context.Background(), &file, photo(), imageio.Metadata{}, imageio.EncodeOptions{Format: imageio.PNG})
	return file.Bytes(), err
})

// NewHome makes the user's folder, with a picture named photo.png in it.
func NewHome(t testing.TB) string {
	home := t.TempDir()
	t.Setenv("HOME", home)
	data, err := photoFile()
	if err == nil {
		err = os.WriteFile(filepath.Join(home, "photo.png"), data, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	return home
}

func WritePicture(t testing.TB, path string, img *image.NRGBA) {
	t.Helper()
	if _, err := imageio.WriteFile(t.Context(), path, img, imageio.Metadata{}, imageio.EncodeOptions{}); err != nil {
		t.Fatal(err)
	}
}

func ReadPicture(t testing.TB, path string) *imageio.Picture {
	t.Helper()
	picture, err := imageio.ReadFile(t.Context(), path, imageio.DecodeOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// Path is that of a file in Home.
func (r *Rig) Path(name string) string { return filepath.Join(r.Home, name) }

// URI is that of a file in Home.
func (r *Rig) URI(name string) fyne.URI { return storage.NewFileURI(r.Path(name)) }

func (r *Rig) Write(name, content string) {
	r.t.Helper()
	if err := os.WriteFile(r.Path(name), []byte(content), 0o600); err != nil {
		r.t.Fatal(err)
	}
}

func (r *Rig) Read(name string) string {
	r.t.Helper()
	data, err := os.ReadFile(r.Path(name))
	if err != nil {
		r.t.Fatal(err)
	}
	return string(data)
}

func (r *Rig) WriteAnimation(name string) {
	frame := image.NewPaletted(image.Rect(0, 0, 40, 30), color.Palette{color.White, color.Black})
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, &gif.GIF{Image: []*image.Paletted{frame, frame}, Delay: []int{1, 1}}); err != nil {
		r.t.Fatal(err)
	}
	r.Write(name, file.String())
}
