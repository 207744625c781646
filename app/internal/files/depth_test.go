package files_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/app/internal/apptest"
	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
)

// A kernel of the user's own has 8 bits.
var eightBits = filters.Register(filters.Definition{Name: "eight-bits", Kernel: func(filters.Filter, image.Point) filters.Kernel {
	return filters.Kernel{Row: func(dst []uint8, rows [][]uint8, _, _ int) { copy(dst, rows[0]) }}
}})

func launchDeep(t *testing.T, file string) *apptest.Rig {
	r := apptest.Launch(t, apptest.Desktop, apptest.DeepHome(t), "", file)
	check(t, r.Doc.Replace([]filters.Filter{filters.Exposure(5), filters.Blur(1)}))
	r.Settle()
	return r
}

func exportAs(r *apptest.Rig, name string) {
	r.Tap("Export…")
	r.SaveAs(name)
}

func saysDeep(r *apptest.Rig) bool {
	return slices.ContainsFunc(r.Words(), func(words string) bool { return strings.HasSuffix(words, "MP · 16 bits") })
}

func TestADeepPhotoIsShownAndExportedWhole(t *testing.T) {
	r := launchDeep(t, "dark.png")
	r.Tap("Export")
	r.ExpectText("MP · 8 bits")
	exportAs(r, "out.jpg")
	r.ExpectText("The 16-bit samples were rounded")
	r.ExpectApplied("out.jpg", "dark.png", 16, 8)

	r.Tap("OK", "Export", "JPEG", "PNG")
	r.ExpectText("MP · 16 bits")
	exportAs(r, "out.png")
	r.ExpectApplied("out.png", "dark.png", 16, 16)
	r.Tap("Export")
	exportAs(r, "out.tiff")
	r.ExpectApplied("out.tiff", "dark.png", 16, 16)
	if shown := r.Editor.Viewer.After.Whole.Pixels; !saysDeep(r) || !slices.Equal(shown.Pix, apptest.ReadPicture(t, r.Path("out.png")).Pixels.Pix) {
		t.Errorf("the preview is not the export, or its depth is not among %q", r.Words())
	}

	r.Tap("Export", "As edited", "8 bits")
	exportAs(r, "small.png")
	r.ExpectApplied("small.png", "dark.png", 16, 8)
}

func TestAPhotoOfEightBitsIsExportedWithSixteen(t *testing.T) {
	r := launchDeep(t, "photo.png")
	r.Tap("Export", "JPEG", "PNG")
	exportAs(r, "plain.png")
	r.ExpectApplied("plain.png", "photo.png", 8, 8)
	r.Tap("Export", "As edited", "16 bits")
	exportAs(r, "deep.png")
	r.ExpectApplied("deep.png", "photo.png", 16, 16)
	if !saysDeep(r) {
		t.Error("the preview does not follow the export's depth")
	}
	r.Tap("Export", "PNG", "JPEG")
	exportAs(r, "plain.jpg")
	r.ExpectApplied("plain.jpg", "photo.png", 8, 8)
}

func TestReplacingADeepOriginalTellsOfEveryLostBit(t *testing.T) {
	const fewer, step = "The new file has 8 bits", "These steps run at 8 bits: Eight bits."
	r := launchDeep(t, "dark.png")
	original := r.Read("dark.png")
	ask := func(choices ...any) string {
		r.Tap(append([]any{"Export"}, choices...)...)
		exportAs(r, "dark.png")
		r.ExpectText("Replace your original?")
		defer r.Tap("Keep it", "Cancel")
		return strings.Join(r.Words(), "\n")
	}
	if said := ask("JPEG", "PNG"); strings.Contains(said, "bit") {
		t.Errorf("no bit is lost, but it says %q", said)
	}
	_, err := r.Doc.Add(eightBits.New())
	check(t, err)
	r.Tap("Export")
	r.ExpectText(step)
	r.Tap("Cancel")
	if first, second := ask(), ask("As edited", "8 bits"); !strings.Contains(first, step) || !strings.Contains(second, fewer) || r.Read("dark.png") != original {
		t.Errorf("it says %q and %q, or the file has changed", first, second)
	}
}

func TestTheDepthGoesWithTheEdit(t *testing.T) {
	r := launchDeep(t, "dark.png")
	r.More("Save the recipe…")
	r.SaveAs("deep.json")
	r.Close()
	r = apptest.Launch(t, apptest.Desktop, r.Home, r.Dir, "")
	expect := func(deep bool, after string) {
		t.Helper()
		if r.Settle(); saysDeep(r) != deep {
			t.Fatalf("after %s it shows %q", after, r.Words())
		}
	}
	expect(true, "a restart on the copy of a deep photo")

	r.Files.OpenURI(r.URI("photo.png"))
	expect(false, "opening another")
	r.Files.OpenRecipe(r.URI("deep.json"))
	expect(true, "a deep recipe")
	r.Doc.Undo()
	expect(false, "undo")
	r.Doc.Redo()
	r.Close()
	r = apptest.Launch(t, apptest.Desktop, r.Home, r.Dir, "")
	expect(true, "a restart")
	r.Tap("Export", "JPEG", "PNG")
	exportAs(r, "out.png")
	r.ExpectApplied("out.png", "photo.png", 16, 16)

	r.More("Copy the edit")
	r.More("Edit at 16 bits")
	expect(false, "unticking it")
	r.More("Save the recipe…")
	r.SaveAs("plain.json")
	if !strings.Contains(r.Read("deep.json"), `"depth": 16`) || strings.Contains(r.Read("plain.json"), "depth") {
		t.Errorf("the recipes are %s and %s", r.Read("deep.json"), r.Read("plain.json"))
	}
	r.More("Paste the edit")
	expect(true, "pasting")
	r.More("Back to the original")
	expect(false, "starting again")
}

func TestExtensionsSeeADeepPhotoAsAnyOther(t *testing.T) {
	r := launchDeep(t, "dark.png")
	h := r.Host()
	rounded, err := imageio.ReadFile(t.Context(), r.Path("dark.png"), h.Files().Decoding())
	check(t, err)
	chain, original := host.Edited(h)
	if _, deep := original.(*image.NRGBA64); !deep || chain.Depth() != 16 || !slices.Equal(h.Picture().Pixels().Pix, rounded.Pixels.Pix) {
		t.Errorf("they get a %T and a depth of %d, or other pixels", original, chain.Depth())
	}
}

func TestAPhoneHasRoomForHalfAsManyDeepPixels(t *testing.T) {
	const noRoom = "room for 55 MP at 16 bits, so the picture stays at 8"
	r := apptest.Launch(t, apptest.Phone, apptest.DeepHome(t), "", "dark.png")
	r.Tap("Export", "JPEG", "PNG")
	r.ExpectText("MP · 16 bits")
	r.ExpectNothingClipped("a deep export")
	r.Tap("Cancel")

	// Its rows are all one, and it is never shown.
	r.SetExporting(true)
	r.SetPicture(&imageio.Picture{Pixels: &image.NRGBA{Pix: make([]uint8, 4*8000), Rect: image.Rect(0, 0, 8000, 7000)}})
	r.More("Edit at 16 bits")
	if r.ExpectText(noRoom); r.Source.Depth != 8 {
		t.Errorf("it is edited at %d bits", r.Source.Depth)
	}
}
