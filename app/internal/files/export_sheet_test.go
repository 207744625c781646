package files_test

import (
	"context"
	"fmt"
	"image"
	"io"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/pixcl/pixcl/app/internal/apptest"
	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/internal/shell"
	"github.com/pixcl/pixcl/app/internal/sysdialog"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/engine/colourspace/spacetest"
)

func TestAnExportFollowsItsChoicesAndIsAsLargeAsShown(t *testing.T) {
	home := apptest.NewHome(t)
	meta := imageio.Metadata{}.WithProfile(spacetest.AdobeRGB()).WithArtist("Zoë").WithLocation(imageio.Location{Latitude: 1, Longitude: 2})
	_, err := imageio.WriteFile(t.Context(), home+"/camera.jpg", assets.Sample(900, 600), meta, imageio.EncodeOptions{})
	check(t, err)
	r := apptest.Launch(t, apptest.Phone, home, "", "camera.jpg")
	r.Tap("Export", "Full size", "Long edge 640 px", "Keep all", "Leave out the location", "Convert the colours to sRGB", "No limit", "Other…")
	limit := apptest.First[*kit.Field](r)
	for _, step := range [][2]string{{"ten", "Type a whole number"}, {"1", "It does not fit in 1 kB"}} {
		limit.SetText(step[0])
		r.Settle()
		r.Press(fyne.KeyReturn)
		r.ExpectText(step[1])
	}
	limit.SetText("20")
	r.Settle()
	r.ExpectNothingClipped("the export")
	shown := r.Words()
	r.Tap("Export…", "Save")

	size, got := len(r.Read("camera-edited.jpg")), apptest.ReadPicture(t, r.Path("camera-edited.jpg"))
	if size > 20_000 || size < 18_000 || !slices.Contains(shown, kit.DescribeBytes(int64(size))) || got.Size != image.Pt(640, 427) {
		t.Errorf("%v in %d bytes, after %q", got.Size, size, shown)
	}
	_, located := got.Metadata.Location()
	if converted := got.Metadata.ToSRGB(got.Pixels); located || got.Metadata.Artist() != "Zoë" || !slices.Equal(converted.Pix, got.Pixels.Pix) {
		t.Errorf("it has a location (%v), lacks its artist, or is not sRGB", located)
	}
}

func TestAProgramsExporter(t *testing.T) {
	broken := false
	r := apptest.Start(t, apptest.Setup{File: "photo.png", Program: shell.Program{Exporters: []host.Exporter{{
		Title: "Its size", Extension: ".txt",
		Write: func(_ context.Context, w io.Writer, result *image.NRGBA, _ imageio.Metadata) error {
			_, err := fmt.Fprint(w, result.Rect.Size())
			if clear(result.Pix); broken {
				panic("out of ink")
			}
			return err
		},
	}}}})
	r.Settle()
	r.Tap("Export", "JPEG", "Its size")
	r.ExpectText("9 bytes")
	r.Tap("Export…", "Save")
	if got := r.Read("photo-edited.txt"); got != "(600,400)" || !slices.Equal(r.Picture().Pixels().Pix, assets.Sample(600, 400).Pix) {
		t.Errorf("it wrote %q, or changed the open picture", got)
	}

	check(t, r.Doc.Replace([]filters.Filter{filters.Invert()}))
	r.Tap("Export", "Export…", "Save")
	broken = true
	r.Tap("Replace")
	r.ExpectText("out of ink")
	r.Tap("Cancel", "Export")
	r.ExpectText("out of ink")
	r.Tap("Cancel")
	r.ExpectChain("invert")
	if r.ExpectFiles("photo-edited.txt", "photo.png"); r.Read("photo-edited.txt") != "(600,400)" || r.Exporting() {
		t.Error("the old file has changed, or the export never ended")
	}
}

func TestEveryChoiceIsMadeInTheSystemsDialog(t *testing.T) {
	r := apptest.New(t, apptest.Desktop)
	const odd = "a #1 100%?.png"
	apptest.WritePicture(t, r.Path(odd), assets.Sample(30, 20))
	r.Write("film.cube", "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n")
	r.Write("edit.json", `{"version":1,"filters":[{"name":"invert"}]}`)
	answer := func(kind sysdialog.Kind, names ...string) {
		r.Files.Dialog = func(_ context.Context, request sysdialog.Request) (paths []string, err error) {
			if request.Kind != kind || request.Folder != r.Home {
				t.Errorf("it asked %+v", request)
			}
			for _, name := range names {
				paths = append(paths, r.Path(name))
			}
			return paths, nil
		}
	}
	answer(sysdialog.Open, odd)
	r.Tap("Open")
	answer(sysdialog.Open, "edit.json")
	r.More("Load a recipe…")
	answer(sysdialog.Open, "film.cube")
	r.AddFilter("lut")
	if r.PictureName() != odd || len(r.Doc.Chain().Filters()) != 2 {
		t.Errorf("%s has %v", r.PictureName(), r.Doc.Chain().Filters())
	}
	answer(sysdialog.OpenSeveral, odd, "photo.png")
	r.Tap("Batch", "Add pictures")
	answer(sysdialog.Folder, "")
	r.Tap("Choose…")
	r.Enter(apptest.First[*kit.Field](r), "trip-{n}")
	r.Tap("Start")
	r.ExpectFiles(odd, "edit.json", "film.cube", "photo.png", "trip-001.png", "trip-002.png")
}
