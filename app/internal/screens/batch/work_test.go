package batch

import (
	"bytes"
	"image"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/batch"
	"github.com/pixcl/pixcl/imageio"
)

func TestAPictureThatIsTooLargeForItsDepthIsRoundedWithANotice(t *testing.T) {
	p, sides := plan{to: batch.Folder(t.TempDir())}, map[string]int{"fits.png": 10, "large.png": 11}
	for name, side := range sides {
		var file bytes.Buffer
		if _, err := imageio.Encode(t.Context(), &file, image.NewNRGBA64(image.Rect(0, 0, side, side)), imageio.Metadata{}, imageio.EncodeOptions{Format: imageio.PNG, Depth: 16}); err != nil {
			t.Fatal(err)
		}
		open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(file.Bytes())), nil }
		p.jobs = append(p.jobs, batch.Job{Input: batch.Input{Path: name, Name: name, Open: open}, Output: name, Format: imageio.PNG})
	}
	said, w := map[string]string{}, work{depth: 16, maxDeep: 100, decoding: imageio.DecodeOptions{Depth: 16, MaxPixels: 200}}
	w.run(t.Context(), p, batch.Options{Report: func(r batch.Result) { said[r.Input] = strings.Join(r.Notices, " ") }})
	for name, bits := range map[string]byte{"fits.png": 16, "large.png": 8} {
		const bitsInPNG = 24
		file, err := os.ReadFile(filepath.Join(string(p.to.(batch.Folder)), name))
		if err != nil || file[bitsInPNG] != bits || strings.Contains(said[name], "stays at 8") != (bits == 8) {
			t.Errorf("%s does not have %d bits, or has the notice %q; %v", name, bits, said[name], err)
		}
	}
}
