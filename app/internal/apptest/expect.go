package apptest

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"

	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

func (r *Rig) ExpectText(part string) {
	r.t.Helper()
	if !strings.Contains(strings.Join(r.Words(), "\n"), part) {
		r.t.Fatalf("%q is not among %q", part, r.Words())
	}
}

func (r *Rig) ExpectChain(want string) {
	r.t.Helper()
	var got []string
	for _, f := range r.Doc.Chain().Filters() {
		got = append(got, f.String())
	}
	if strings.Join(got, " ") != want {
		r.t.Fatalf("the chain is %q, want %q", got, want)
	}
}

// ExpectResult checks that a file in home is photo.png after the present chain.
func (r *Rig) ExpectResult(name string, format imageio.Format) {
	r.t.Helper()
	want, err := pipeline.New(r.Doc.Chain().Filters()...).Run(r.t.Context(), photo())
	if got := ReadPicture(r.t, r.Path(name)); err != nil || got.Format != format || !bytes.Equal(got.Pixels.Pix, want.Pix) {
		r.t.Errorf("%s is a %s with other pixels, or %v", name, got.Format, err)
	}
}

func (r *Rig) ExpectFiles(want ...string) {
	r.t.Helper()
	var names []string
	entries, _ := os.ReadDir(r.Home)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if !slices.Equal(names, want) {
		r.t.Errorf("the folder has %q, want %q", names, want)
	}
}

// ExpectNothingClipped also checks, on a phone, that targets suit a finger.
func (r *Rig) ExpectNothingClipped(where string) {
	r.t.Helper()
	window := r.Window.Canvas().Size()
	for _, p := range r.Visible() {
		size, name := p.Size(), fmt.Sprintf("%s at %v: %T %q", where, window, p.CanvasObject, WordsOf(p.CanvasObject))
		switch p.CanvasObject.(type) {
		case *kit.Button, *kit.Select, *widget.Button, *widget.Select, *widget.Slider, *kit.Slider, *kit.Pressable, *kit.Field:
			if r.Phone && min(size.Width, size.Height) < 43 {
				r.t.Errorf("%s is only %v", name, size)
			}
			if least := p.MinSize(); size.Height < least.Height-1 {
				r.t.Errorf("%s is %v but needs %v", name, size, least)
			}
		case *canvas.Text, *kit.Text:
		default:
			continue
		}
		sideways := p.scroll != nil && p.scroll.CanvasObject.(*container.Scroll).Direction != container.ScrollVerticalOnly
		if end := p.Point(1, 1); !sideways && (p.At.X < -1 || end.X > window.Width+1) || p.scroll == nil && (p.At.Y < -1 || end.Y > window.Height+1) {
			r.t.Errorf("%s runs from %v to %v", name, p.At, end)
		}
	}
}
