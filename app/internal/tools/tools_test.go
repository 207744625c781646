// Package tools_test uses the tools together, as a user does.
package tools_test

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"

	"github.com/pixcl/pixcl/app/internal/apptest"
	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/pipeline"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type user struct {
	*apptest.Rig
	t *testing.T
}

// open starts the app on a picture.
func open(t *testing.T, size fyne.Size, picture *image.NRGBA) user {
	home := t.TempDir()
	t.Setenv("HOME", home)
	apptest.WritePicture(t, home+"/photo.png", picture)
	return user{apptest.Launch(t, size, home, "", "photo.png"), t}
}

func plain(c color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, 300, 200))
	for i := range 300 * 200 {
		img.SetNRGBA(i%300, i/300, c)
	}
	return img
}

var black = color.NRGBA{A: 255}

func (u user) slider(label string) *kit.Slider {
	u.t.Helper()
	for _, p := range u.Visible() {
		if s, ok := p.CanvasObject.(*kit.Slider); ok && s.Label == label {
			return s
		}
	}
	u.t.Fatalf("%s is not among %q", label, u.Words())
	return nil
}

func (u user) set(label, value string) { u.TypeInto(u.slider(label), value) }

func (u user) expectSteps(want string) {
	u.t.Helper()
	var names []string
	for _, f := range u.Doc.Chain().Filters() {
		names = append(names, f.Name())
	}
	if strings.Join(names, " ") != want {
		u.t.Fatalf("the chain is %v, want %s", u.Doc.Chain().Filters(), want)
	}
}

// viaRecipe returns the edit as it is read from its recipe.
func (u user) viaRecipe() []filters.Filter {
	u.t.Helper()
	recipe, err := pipeline.MarshalRecipe(u.Doc.Chain().Filters(), "")
	if err != nil {
		u.t.Fatal(err)
	}
	chain, err := pipeline.ParseRecipe(recipe, "")
	if err != nil {
		u.t.Fatal(err)
	}
	return chain
}

func (u user) result() *image.NRGBA {
	u.t.Helper()
	img, err := pipeline.New(u.viaRecipe()...).Run(u.t.Context(), u.Source.Pixels)
	if err != nil {
		u.t.Fatal(err)
	}
	return img
}

// lit returns the box around what is not dark.
func lit(img *image.NRGBA) (box image.Rectangle) {
	for i := range len(img.Pix) / 4 {
		if x, y := i%img.Rect.Dx(), i/img.Rect.Dx(); img.Pix[4*i+1] > 60 {
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return box
}

func TestAWholeEditOnAPhoneIsReadBackFromItsRecipe(t *testing.T) {
	u := open(t, apptest.Phone, plain(color.NRGBA{120, 100, 80, 255}))
	u.Tap("Text")
	u.set("Width", "5")
	u.Tap("Add text")
	test.Type(u.Window.Canvas().Focused(), "Hi")
	u.Tap("Looks", "Noir")
	u.set("Strength", "40")
	u.Tap("Adjust")
	u.set("Shadows", "30")
	u.Tap("Mixer")
	u.set("Red · Hue", "50")
	u.Tap("Crop", "Turn right")
	u.set("Angle", "-3.5")
	u.Tap("Ratio", "1:1")
	u.Tap("Local", "Brush")
	u.DragOnPicture(40, 40, 120, 90)
	u.set("Exposure", "1")
	u.expectSteps("local rotate rotate crop adjust hsl local text pad")

	chain, want := u.viaRecipe(), u.result()
	if err := u.Doc.Replace(chain); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		taps   []any
		slider string
		want   float64
	}{
		{[]any{"Local"}, "Exposure", 1}, {[]any{"Looks"}, "Strength", 40}, {[]any{"Adjust", "Light"}, "Shadows", 30},
		{[]any{"Mixer"}, "Red · Hue", 50}, {[]any{"Crop", "Straighten"}, "Angle", -3.5}, {[]any{"Text"}, "Opacity", 100}, {[]any{"Border"}, "Width", 5},
	} {
		u.Tap(c.taps...)
		if u.ExpectNothingClipped(c.slider); u.slider(c.slider).Value() != c.want {
			t.Errorf("%s is at %v, want %v", c.slider, u.slider(c.slider).Value(), c.want)
		}
	}
	if got := u.result(); !slices.Equal(got.Pix, want.Pix) || got.Rect.Dx() != got.Rect.Dy() || chain[7].Text("text") != "Hi" {
		t.Errorf("looking at the tools leaves %v, of %v", u.Doc.Chain().Filters(), got.Rect)
	}
}

func TestAFaceStaysHiddenAndTextInPlaceWhenTheCropChanges(t *testing.T) {
	picture, face := plain(black), image.Rect(200, 60, 204, 64)
	for i := range 16 {
		picture.SetNRGBA(face.Min.X+i%4, face.Min.Y+i/4, color.NRGBA{255, 255, 255, 255})
	}
	u := open(t, apptest.Desktop, picture)
	u.Tap("Crop", "Mirror")
	u.Tap("Local", "Hide a face")
	u.DragOnPicture(150, 100, 98, 62)
	u.Tap("Crop", "Turn left")
	u.set("Angle", "8")
	u.set("Vertical", "40")
	if u.Tap("4:5"); !lit(u.result()).Empty() {
		t.Errorf("the face shows at %v after %v", lit(u.result()), u.Doc.Chain().Filters())
	}
	if u.Tap("Local", theme.DeleteIcon()); lit(u.result()).Empty() {
		t.Error("the face was not in the crop")
	}

	u.Tap("Crop", "Reset", "Text", "Add text")
	u.DragOnPicture(150, 100, 190, 62)
	before := lit(u.result())
	u.Tap("Crop")
	u.DragOnPicture(0, 0, 100, 30)
	if after := lit(u.result()).Add(image.Pt(100, 30)); !before.In(after.Inset(-1)) || !after.In(before.Inset(-1)) || before.Min.Y > 60 {
		t.Errorf("the text was at %v of the photo, and is at %v", before, after)
	}
	u.Doc.Undo()
	u.expectSteps("text")
	u.Doc.Redo()
	if u.Doc.Switch(u.Doc.Chain()[0].ID, false); !before.In(lit(u.result()).Inset(-1)) || !lit(u.result()).In(before.Inset(-1)) {
		t.Errorf("with the crop switched off the text is at %v, not %v", lit(u.result()), before)
	}
}

func TestAdjustPicksGreyAndLeavesNoNeutralStep(t *testing.T) {
	u := open(t, apptest.Desktop, plain(color.NRGBA{90, 70, 50, 255}))
	u.Tap("Adjust")
	u.set("Warmth", "20")
	u.Tap("Pick white balance")
	u.Editor.Viewer.UseKey(&fyne.KeyEvent{Name: fyne.KeySpace})
	u.Settle()
	u.expectSteps("white-balance")
	if c := u.result().NRGBAAt(5, 5); max(c.R, c.G, c.B)-min(c.R, c.G, c.B) > 1 {
		t.Errorf("what was picked is %v", c)
	}
	if u.Tap("Auto"); u.slider("Exposure").Value() <= 0 {
		t.Errorf("Auto gives a dark picture %v", u.Doc.Chain().Filters())
	}
	u.Window.Canvas().Focus(apptest.First[*kit.CurveGraph](u.Rig))
	u.Press(fyne.KeySpace, fyne.KeyUp)
	u.set("Vignette", "30")
	u.expectSteps("white-balance adjust curves vignette")
	test.DoubleTap(u.slider("Vignette"))
	u.expectSteps("white-balance adjust curves")
	u.Tap("Reset")
	u.expectSteps("")
}

func TestOwnLooksAreKeptAndDeleted(t *testing.T) {
	u := open(t, apptest.Desktop, plain(color.NRGBA{90, 70, 50, 255}))
	u.Tap("Adjust")
	u.set("Contrast", "40")
	u.Tap("Looks", "Matte")
	want := u.result()
	u.Tap("Crop", "1:1", "Looks", "Save…")
	u.SaveAs("Noir")
	u.ExpectText("That name is taken")
	u.Tap("OK", "Save…")
	u.SaveAs("Mine / 1")
	saved := u.result()
	if u.Tap("Mine / 1"); !slices.Equal(u.result().Pix, saved.Pix) {
		t.Errorf("on the photo that it was made from, the look gives %v", u.Doc.Chain().Filters())
	}

	u.Close()
	u = user{apptest.Launch(t, apptest.Desktop, u.Home, u.Dir, "photo.png"), t}
	u.Doc.Clear()
	u.Tap("Looks", "Mine / 1")
	if u.expectSteps("local"); !slices.Equal(u.result().Pix, want.Pix) {
		t.Errorf("the look is %v", u.Doc.Chain().Filters())
	}
	if u.Tap(theme.DeleteIcon(), "Delete"); slices.Contains(u.Words(), "Mine / 1") {
		t.Error("the look is still offered")
	}
	u.expectSteps("local")
}

func TestTheKeysReachTheHandles(t *testing.T) {
	u := open(t, apptest.Desktop, plain(black))
	u.Tap("Crop")
	u.Window.Canvas().Focus(u.Editor.Viewer)
	u.Press(fyne.KeyLeft, fyne.KeySpace, fyne.KeyDown)
	if kept := (host.Space{Size: image.Pt(300, 200)}).Kept(u.viaRecipe()[0]); kept != image.Rect(0, 4, 296, 200) {
		t.Errorf("the crop keeps %v", kept)
	}
	u.Tap("Reset", "Local", "Brush")
	u.Window.Canvas().Focus(u.Editor.Viewer)
	u.Press(fyne.KeyRight, fyne.KeySpace)
	if mask := u.viaRecipe()[0].Text("mask"); !strings.Contains(mask, "52.6667%/50%") {
		t.Errorf("a dab gives %s", mask)
	}
}

func TestEveryToolCopesWithOddChainsAndPictures(t *testing.T) {
	apptest.SkipIfShort(t)
	u := open(t, apptest.Desktop, image.NewNRGBA(image.Rect(0, 0, 1, 3)))
	var odd []filters.Filter
	for _, text := range []string{"polar", "trim", "text:x=9,anchor=right", "local:mask=[luma-mask | rect-mask]", "crop:x=50", "rotate:100,canvas=keep", "pad:top=2"} {
		f, err := filters.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		odd = append(odd, f)
	}
	for _, chain := range [][]filters.Filter{nil, odd} {
		if err := u.Doc.Replace(chain); err != nil {
			t.Fatal(err)
		}
		before := u.Doc.Chain()
		if u.Tap("Adjust", "Crop", "Local", "Text", "Looks"); !u.Doc.Chain().Equal(before) {
			t.Errorf("opening the tools turns %v into %v", chain, u.Doc.Chain().Filters())
		}
		u.Tap("Crop", "Turn left", "1:1", "Local", "+ New", "Hide a face", "Text", "Add text", "Crop", "Flip")
		if _, err := pipeline.MarshalRecipe(u.Doc.Chain().Filters(), ""); err != nil || len(u.Doc.Chain()) < len(chain)+3 {
			t.Errorf("the tools turn %v into %v, with %v", chain, u.Doc.Chain().Filters(), err)
		}
	}
	u.SetPicture(nil)
	u.Tap("Adjust", "Auto", "Crop", "Mirror", "Local", "Text", "Looks", "Noir") // the rig fails on a panic
}

func TestAStrokeTooManyIsRefusedAndLosesNone(t *testing.T) {
	u := open(t, apptest.Desktop, plain(black))
	full := filters.Local(filters.BrushMask(0)).With("mask", slices.Repeat([]filters.Filter{filters.BrushMask(0.01, [][2]float64{{0.1, 0.1}})}, 255))
	if err := u.Doc.Replace([]filters.Filter{full}); err != nil {
		t.Fatal(err)
	}
	u.Tap("Local")
	u.DragOnPicture(100, 100, 150, 100)
	u.ExpectText("over the limit")
	u.ExpectChain(full.String())
}

func TestTypingAndADragAreUndoneApart(t *testing.T) {
	u := open(t, apptest.Phone, plain(black))
	u.Tap("Text", "Add text")
	test.Type(u.Window.Canvas().Focused(), "Hi")
	u.DragOnPicture(150, 100, 190, 62)
	for _, want := range []string{"Hi", "Your text"} {
		if u.Doc.Undo(); u.Doc.Chain()[0].Filter.Text("text") != want || u.Doc.Chain()[0].Filter.Text("x") != "0" {
			t.Fatalf("undo gives %v, want %q in the middle", u.Doc.Chain().Filters(), want)
		}
	}
}

func TestAMaskTurnsRedAtRestButNotAsItsSliderPassesNeutral(t *testing.T) {
	u := open(t, apptest.Desktop, plain(black))
	u.Tap("Local", "Radial")
	u.set("Contrast", "50")
	isRed := func() bool { return len(u.Editor.Viewer.Overlay.Under(u.Doc.Chain())) > 1 }
	slider := u.slider("Contrast")
	slider.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(slider.Size().Width/2, 30)}, Dragged: fyne.NewDelta(-20, 0)})
	if slider.Value() != 0 || isRed() {
		t.Errorf("at %v the mask flashes", slider.Value())
	}
	if slider.DragEnd(); !isRed() {
		t.Error("a mask with no effect does not show")
	}
}

func TestHandlesAreOnTheirTextAfterATrim(t *testing.T) {
	picture := plain(color.NRGBA{R: 255, A: 255})
	draw.Draw(picture, image.Rect(100, 10, 220, 190), image.NewUniform(black), image.Point{}, draw.Src)
	u := open(t, apptest.Desktop, picture)
	if err := u.Doc.Replace([]filters.Filter{filters.Trim(), filters.Pad(20, black)}); err != nil {
		t.Fatal(err)
	}
	u.Tap("Text", "Add text")
	before := lit(u.result())
	u.DragOnPicture(80, 110, 90, 160)
	if after := lit(u.result()); after != before.Add(image.Pt(10, 50)) {
		t.Errorf("a drag by (10,50) takes the text from %v to %v", before, after)
	}
}

func TestAMaskIsRedAndInPlaceUnderABlackAndWhiteLook(t *testing.T) {
	u := open(t, apptest.Desktop, plain(black))
	u.Tap("Looks", "Silver", "Crop", "Turn left", "1:1", "Local", "Brush")
	u.DragOnPicture(40, 50, 80, 50)
	shown := u.Editor.Viewer.After.Whole.Pixels
	red := func(x, y int) bool { c := color.NRGBAModel.Convert(shown.At(x, y)).(color.NRGBA); return c.R > c.G+60 }
	if !red(40, 50) || !red(80, 50) || red(60, 75) || red(105, 50) {
		t.Errorf("the stroke is %v, and beside it is %v", shown.At(60, 50), shown.At(60, 75))
	}
}

func TestALongCaptionStaysInThePicture(t *testing.T) {
	u := open(t, apptest.Desktop, plain(black))
	u.Tap("Text", "Add text")
	u.Window.Canvas().Focused().(interface{ SetText(string) }).SetText("Many happy returns of the day to all of you")
	if box := lit(u.result()); !box.In(image.Rect(5, 0, 295, 200)) || box.Dy() < 35 {
		t.Errorf("it covers %v", box)
	}
}

func TestGreyIsPickedInADeepPhotoThatIsStopsTooDark(t *testing.T) {
	u, dark := open(t, apptest.Desktop, plain(color.NRGBA{})), image.NewNRGBA64(image.Rect(0, 0, 60, 40))
	for _, c := range []color.NRGBA64{{2700, 2180, 1420, 0xffff}, {6030, 5270, 4500, 0xffff}} {
		draw.Draw(dark, dark.Rect, image.NewUniform(c), image.Point{}, draw.Src)
		if _, err := imageio.WriteFile(t.Context(), u.Path("dark.png"), dark, imageio.Metadata{}, imageio.EncodeOptions{Depth: 16}); err != nil {
			t.Fatal(err)
		}
		u.Files.OpenURI(u.URI("dark.png"))
		u.Settle()
		u.Tap("Adjust")
		u.set("Exposure", "5")
		u.Tap("Pick white balance")
		u.Editor.Viewer.UseKey(&fyne.KeyEvent{Name: fyne.KeySpace})
		u.Settle()
		u.expectSteps("white-balance adjust")
		if got := u.Editor.Viewer.After.Whole.Pixels.RGBAAt(5, 5); max(got.R, got.G, got.B)-min(got.R, got.G, got.B) > 1 {
			t.Errorf("%v was picked, and is shown as %v", c, got)
		}
	}
}
