package preview

import (
	"errors"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/engine/colourspace/spacetest"
)

// darkRamp has five levels at 8 bits.
func darkRamp() *image.NRGBA64 {
	ramp := image.NewNRGBA64(image.Rect(0, 0, 960, 64))
	for i := range area(ramp.Rect.Size()) {
		v := uint16(i % 960)
		ramp.SetNRGBA64(i%960, i/960, color.NRGBA64{v, v, v, 0xffff})
	}
	return ramp
}

// expectSmooth checks that a ramp rises, and skips no level.
func expectSmooth(t *testing.T, what string, tile *Tile) {
	t.Helper()
	row, steepest := tile.Pixels.Pix[:4*tile.Pixels.Rect.Dx()], 0
	for i := 4; i < len(row); i += 4 {
		steepest = max(steepest, int(row[i])-int(row[i-4]))
	}
	if steepest != 1 {
		t.Errorf("%s rises by %d levels at once, from %d to %d", what, steepest, row[0], row[len(row)-4])
	}
}

func TestADarkDeepPictureIsPushedWithoutBands(t *testing.T) {
	size, fitted := darkRamp().Rect.Size(), View{Port: image.Pt(240, 100), Density: 1}
	zoomed := fitted.ZoomedTo(1, Vec{120, 50}, size)
	p, head := newPainter(NewSource(darkRamp(), imageio.Metadata{}, 1<<20)), chainOf(t, "blur:1")
	defer p.close()
	for _, push := range []string{"exposure:5", "exposure:5.1"} { // the second runs on the kept head
		p.setChain(slices.Concat(head, chainOf(t, push)))
		draft, err := p.draft(t.Context(), size, zoomed, 0)
		settled := Frame{Size: size}
		if err := errors.Join(err, p.settleWhole(t.Context(), &settled, zoomed, nil), p.settleDetail(t.Context(), &settled, zoomed, nil)); err != nil {
			t.Fatal(err)
		}
		for what, frame := range map[string]Frame{"the draft": draft, "the true result": settled} {
			expectSmooth(t, what, frame.Whole)
			expectSmooth(t, what+" at 100%", frame.Detail)
			if lit := slices.DeleteFunc(slices.Clone(frame.Histogram.Luma[:]), func(n int) bool { return n == 0 }); len(lit) < 50 {
				t.Errorf("the histogram of %s has %d levels", what, len(lit))
			}
		}
	}
	if len(p.heads) == 0 {
		t.Error("no head was kept")
	}
}

func TestALinearProfileIsAppliedBeforeRounding(t *testing.T) {
	linear := spacetest.Additive(spacetest.AdobeLights, spacetest.Tag("curv", spacetest.Words(0)))
	source := NewSource(darkRamp(), imageio.Metadata{}.WithProfile(linear), 1<<20)
	frame := watch(t).settle(Request{Source: source, View: View{Port: image.Pt(480, 100), Density: 1}})
	if expectSmooth(t, "it", frame.Whole); frame.Whole.Pixels.RGBAAt(479, 0).G != 32 { // sRGB's level for 1.46% of white
		t.Errorf("it ends at %v", frame.Whole.Pixels.RGBAAt(479, 0))
	}
}
