package main

import (
	"bytes"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app"
	"github.com/pixcl/pixcl/app/apptest"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

func TestMain(m *testing.M) {
	filters.Register(cleanPage)
	apptest.Main(m)
}

var onDesk = corners{{X: 70, Y: 40}, {X: 240, Y: 55}, {X: 275, Y: 360}, {X: 30, Y: 340}}

func onPaper(at app.Point) bool {
	for k, from := range onDesk {
		if side, to := onDesk[(k+1)%4].Sub(from), at.Sub(from); side.X*to.Y < side.Y*to.X {
			return false
		}
	}
	return true
}

// open starts on yellowish paper that is shaded to the right, with a dot near its top left.
func open(t *testing.T, size fyne.Size) *apptest.App {
	photo := image.NewNRGBA(image.Rect(0, 0, 300, 400))
	for i := range 300 * 400 {
		at, level := app.Point{X: float64(i % 300), Y: float64(i / 300)}, uint8(230-i%300/6)
		if !onPaper(at) || at.Sub(app.Point{X: 95, Y: 80}).Length() < 4 {
			level = 40
		}
		photo.SetNRGBA(i%300, i/300, color.NRGBA{level, level, level - 20, 0xff})
	}
	return start(t, photo, size)
}

func start(t *testing.T, photo image.Image, size fyne.Size) *apptest.App {
	file := filepath.Join(t.TempDir(), "bill.png")
	if _, err := imageio.WriteFile(t.Context(), file, photo, imageio.Metadata{}, imageio.EncodeOptions{}); err != nil {
		t.Fatal(err)
	}
	return apptest.Start(t, options(file), size)
}

func expectCorners(t *testing.T, a *apptest.App, want corners, within float64) {
	t.Helper()
	got, _ := page(a.Host)
	for i := range got {
		if got[i].Sub(want[i]).Length() > within {
			t.Fatalf("the corners are %v, want %v", got, want)
		}
	}
}

func TestTheCornersAreFoundAndCanBeMoved(t *testing.T) {
	a := open(t, apptest.Desktop)
	expectCorners(t, a, onDesk, 5)
	found, _ := page(a.Host)
	moved := found
	moved[2] = app.Point{X: 300, Y: 380}
	a.Drag(found[2], app.Point{X: 320, Y: 380}) // past the photo's edge
	expectCorners(t, a, moved, 0.1)
	a.Tap(theme.ContentUndoIcon())
	expectCorners(t, a, found, 0)

	a.PressOnPicture(fyne.KeySpace, fyne.KeyUp)
	if c, _ := page(a.Host); c[3].Y >= found[3].Y || c[2] != found[2] {
		t.Errorf("the keys took %v to %v", found, c)
	}
	a.Drag(found[0], found[2])
	if _, err := pipeline.New(a.Host.Edit().Chain().Filters()...).Size(image.Pt(300, 400)); err != nil {
		t.Errorf("a drag has folded the page: %v", err)
	}
}

func TestAPhotoBecomesACleanA4Page(t *testing.T) {
	a := open(t, apptest.Phone)
	a.Tap("A4", "Next", "Black", "Turn")
	scan, err := pipeline.New(a.Host.Edit().Chain().Filters()...).Run(t.Context(), a.Host.Picture().Pixels())
	if err != nil {
		t.Fatal(err)
	}
	black, dot := 0, image.Rectangle{}
	for i := 0; i < len(scan.Pix); i += 4 {
		if x, y := i/4%scan.Rect.Dx(), i/scan.Stride; scan.Pix[i+2] != 0xff {
			black, dot = black+1, dot.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	if topRight := image.Rect(scan.Rect.Dx()*3/4, 0, scan.Rect.Dx(), scan.Rect.Dy()/4); black < 40 || dot.Dx() > 20 || !dot.In(topRight) {
		t.Errorf("%d pixels of %v are not white, within %v", black, scan.Rect, dot)
	}

	a.Tap("Save PDF", "Save")
	pdf, err := os.ReadFile(filepath.Join(a.Home, "bill.pdf"))
	box := regexp.MustCompile(`/MediaBox ?\[0 0 ([\d.]+) ([\d.]+)`).FindSubmatch(pdf)
	if err != nil || box == nil || !bytes.Contains(pdf, []byte("CCITTFax")) {
		t.Fatalf("there is no black and white page in %.400q, or %v", pdf, err)
	}
	for i, want := range []float64{842, 595} {
		if got, _ := strconv.ParseFloat(string(box[1+i]), 64); got < want-2 || got > want+2 {
			t.Errorf("a side has %v points, want %v", got, want)
		}
	}
}

func TestAPoolOfLightIsNotTakenForAPage(t *testing.T) {
	photo := image.NewGray(image.Rect(0, 0, 200, 200))
	for i := range photo.Pix {
		photo.Pix[i] = uint8(240 - app.Point{X: float64(i%200 - 100), Y: float64(i/200 - 100)}.Length())
	}
	expectCorners(t, start(t, photo, apptest.Phone), corners{{}, {X: 200}, {X: 200, Y: 200}, {Y: 200}}, 0)
}

func TestAShadowOrAPaleDeskHidesNoCorner(t *testing.T) {
	for _, desk := range []float64{90, 170} {
		photo := image.NewGray(image.Rect(0, 0, 300, 400))
		for i := range photo.Pix {
			at, level := app.Point{X: float64(i % 300), Y: float64(i / 300)}, 235.0
			if !onPaper(at) {
				level = desk
			}
			fromShadow := at.Sub(onDesk[2]).Length() - 110
			photo.Pix[i] = uint8(level * (0.5 + min(max(fromShadow/60, 0), 0.5)))
		}
		expectCorners(t, start(t, photo, apptest.Phone), onDesk, 5)
	}
}

func TestTheSampleHasAPageToFind(t *testing.T) {
	a := apptest.Start(t, options(""), apptest.Phone)
	if c, _ := page(a.Host); c[0].X < 50 || c[2].Sub(c[0]).Length() < 600 {
		t.Errorf("the corners are %v", c)
	}
}
