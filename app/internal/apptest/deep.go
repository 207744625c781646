package apptest

import (
	"bytes"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"github.com/pixcl/pixcl/batch"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

// DeepHome is NewHome with dark.png too: a ramp of 16 bits that has only four levels at 8.
func DeepHome(t testing.TB) string {
	home, ramp := NewHome(t), image.NewNRGBA64(image.Rect(0, 0, 256, 48))
	for y := range ramp.Rect.Dy() {
		for x := range ramp.Rect.Dx() {
			ramp.SetNRGBA64(x, y, color.NRGBA64{uint16(3 * x), uint16(3 * x), uint16(2*x + y), 0xffff})
		}
	}
	if _, err := imageio.WriteFile(t.Context(), filepath.Join(home, "dark.png"), ramp, imageio.Metadata{}, imageio.EncodeOptions{Depth: 16}); err != nil {
		t.Fatal(err)
	}
	return home
}

// ExpectApplied checks that a file in Home has samples of some bits, and is byte for byte what
// package batch, the engine of pixcl apply, makes of input with the present chain at a depth.
func (r *Rig) ExpectApplied(name, input string, depth, bits int) {
	r.t.Helper()
	file, err := os.Open(r.Path(input))
	if err != nil {
		r.t.Fatal(err)
	}
	defer file.Close() //nolint:errcheck // only read
	got := []byte(r.Read(name))
	written, err := imageio.Open(r.t.Context(), bytes.NewReader(got), imageio.DecodeOptions{})
	if err != nil {
		r.t.Fatal(err)
	}
	var want bytes.Buffer
	o := batch.Options{Pipeline: pipeline.New(r.Doc.Chain().Filters()...).WithDepth(depth), Encode: imageio.EncodeOptions{Format: written.Format, Optimize: true}}
	if bits == 8 && written.Format.MaxDepth() > 8 {
		o.Encode.Depth = 8
	}
	if _, err := batch.Convert(r.t.Context(), &want, file, o); err != nil || written.Depth() != bits || !bytes.Equal(got, want.Bytes()) {
		r.t.Errorf("%s has %d bits in %d bytes, and not %d in those %d; %v", name, written.Depth(), len(got), bits, want.Len(), err)
	}
}
