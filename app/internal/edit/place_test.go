package edit

import (
	"image"
	"image/color"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

func parsed(t *testing.T, texts ...string) (chain Chain) {
	t.Helper()
	for _, text := range texts {
		f, err := filters.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		chain = chain.Inserted(len(chain), f)
	}
	return chain
}

// spot runs a chain on black, and returns the middle of what is light and how many pixels are.
func spot(t *testing.T, chain Chain, size image.Point) (middle Point, area float64) {
	t.Helper()
	black := image.NewNRGBA(image.Rectangle{Max: size})
	for i := 3; i < len(black.Pix); i += 4 {
		black.Pix[i] = 255
	}
	img, err := pipeline.New(chain.Filters()...).Run(t.Context(), black)
	if err != nil {
		t.Fatal(err)
	}
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			light := float64(color.RGBAModel.Convert(img.At(x, y)).(color.RGBA).R) / 255
			middle, area = middle.Add(Point{float64(x) + 0.5, float64(y) + 0.5}.Times(light)), area+light
		}
	}
	return middle.Times(1 / area), area
}

func TestSpacesFollowAPointThroughGeometry(t *testing.T) {
	size := image.Pt(160, 120)
	chain := parsed(t, "local:mask=[radial-mask:3,x=70,y=45,feather=0],filters=[invert]", "flip", "rotate:90",
		"perspective:corners=15%/0%,85%/5%,100%/100%,0%/90%,width=100%,height=100%", "rotate:12,canvas=crop", "crop:x=10%,y=20%", "pad:7,color=black")
	spaces := chain.Spaces(size)
	for n := 1; n <= len(chain); n++ {
		want, _ := spot(t, chain[:n], size)
		if got := spaces[0].To(spaces[n], Point{70, 45}); got.Sub(want).Length() > 0.3 || spaces[n].Lost != 0 {
			t.Errorf("after %v the point is at %v, not %v", chain[n-1].Filter, want, got)
		}
	}
	if parsed(t, "polar").Spaces(size)[1].Lost != 1 {
		t.Error("a polar warp is taken to be followed")
	}
}

func TestMasksAndTextAfterGeometryKeepTheirPlace(t *testing.T) {
	size, geometry := image.Pt(160, 120), parsed(t, "flip", "rotate:90", "crop:x=5%,y=10%")
	for _, text := range []string{
		"local:mask=[radial-mask:8%,x=40%,y=45%,aspect=2,angle=30,feather=2%],filters=[invert]",
		"local:mask=[rect-mask:x=50,y=40,width=30,height=10],filters=[invert]",
		"local:mask=[brush-mask:strokes=40/40,60/70,radius=4,feather=1],filters=[invert]",
		"local:mask=[linear-mask:angle=20,feather=0 | radial-mask:20%,feather=0,combine=intersect],filters=[invert]",
		"text:o,size=20%,anchor=center,x=-10%,y=5%",
	} {
		before := parsed(t, text)
		want, wantArea := spot(t, slices.Concat(before, geometry), size)
		got, area := spot(t, slices.Concat(geometry, before).Following(before, size), size)
		slack := 0.3
		if strings.HasPrefix(text, "text") { // it stays upright, and a letter is off its line's middle
			slack = 4
		}
		if got.Sub(want).Length() > slack || area < wantArea*0.97 || area > wantArea*1.03 {
			t.Errorf("%s covers %.0f pixels at %v, want %.0f at %v", text, area, got, wantArea, want)
		}
	}
}

func TestFittedScalesWithThePicture(t *testing.T) {
	from := image.Pt(3000, 2000)
	for _, c := range []struct {
		chain    []string
		to, want image.Point
	}{
		{[]string{"crop:x=1200,y=300,width=1500,height=1000"}, image.Pt(1600, 1200), image.Pt(800, 600)},
		{[]string{"rotate:90", "crop:width=1000,height=1500", "blur:3"}, image.Pt(600, 400), image.Pt(200, 300)},
		{[]string{"crop:x=60%,y=10%,width=33.3333%,height=50%,aspect=1:1,anchor=top-left"}, image.Pt(400, 800), image.Pt(200, 200)},
		{[]string{"crop:aspect=1:1"}, image.Pt(400, 800), image.Pt(400, 400)},
		{[]string{"resize:width=300", "crop:width=150"}, image.Pt(600, 400), image.Pt(150, 200)},
		{[]string{"local:mask=[radial-mask],filters=[blur:10%]"}, image.Pt(4000, 3000), image.Pt(4000, 3000)},
	} {
		if got, err := pipeline.New(parsed(t, c.chain...).Fitted(from, c.to).Filters()...).Size(c.to); got != c.want || err != nil {
			t.Errorf("%v on %v gives %v, %v; want %v", c.chain, c.to, got, err, c.want)
		}
	}
	mask := parsed(t, "local:mask=[radial-mask:100,x=2250,y=500,feather=0 | brush-mask:strokes=2250/500,radius=50,feather=0],filters=[invert]", "blur:0.5")
	fitted := mask.Fitted(from, image.Point{})
	if at, area := spot(t, fitted, image.Pt(120, 80)); at.Sub(Point{90, 20}).Length() > 0.2 || area < 48 || area > 53 || fitted[1] != mask[1] {
		t.Errorf("the mask covers %v pixels at %v, and is followed by %v", area, at, fitted[1].Filter)
	}
}

func TestNewStepsGoToTheirStage(t *testing.T) {
	chain := parsed(t, "local:mask=[radial-mask]", "crop", "median", "adjust", "local:filters=[sepia]", "invert", "text", "pad")
	for stage, want := range map[Stage]int{Masks: 1, Geometry: 3, Tones: 4, Looks: 6, Lettering: 7, Border: 8} {
		if got := chain.End(stage); got != want {
			t.Errorf("stage %d ends at %d, want %d", stage, got, want)
		}
	}
	for name, want := range map[string]int{"rotate": 4, "resize": 8, "grain": 8} {
		if got := chain.With(*parsed(t, name)[0].Filter); got.Find(name) != want {
			t.Errorf("%s is not at %d of %v", name, want, got.Filters())
		}
	}
	// All filters has added a vignette last.
	late := parsed(t, "crop", "local:filters=[sepia]", "text", "pad", "vignette")
	if adjusted := late.Put(filters.Adjust()); adjusted.Find("adjust") != 1 || late.End(Looks) != 2 || late.End(Lettering) != 3 {
		t.Errorf("a look goes to %d and text to %d, and Adjust gives %v", late.End(Looks), late.End(Lettering), adjusted.Filters())
	}
}

func TestUnknownStepsAreKeptButNotRun(t *testing.T) {
	for name, values := range map[string]map[string]string{
		"sparkle": {"amount": " 3 "},
		"local":   {"mask": "radial-mask", "filters": "sparkle:3 | blur:2", "opacity": "1"},
	} {
		step, err := StepOf(name, values)
		var d Document
		d.Restore([]Step{step}, false)
		d.Set(d.Chain()[0].ID, filters.Blur(1))
		kept := d.Chain().Fitted(image.Pt(4, 4), image.Pt(8, 8))
		if err == nil || !strings.Contains(err.Error(), "sparkle") || kept.Filters() != nil || kept[0].Filter.Name() != name || !maps.Equal(ValuesOf(kept[0]), values) {
			t.Errorf("%s: error %v, runs %v, keeps %v", name, err, kept.Filters(), ValuesOf(kept[0]))
		}
	}
}

func TestEditsOfOneGestureAreUndoneTogether(t *testing.T) {
	var d Document
	for _, text := range []string{"blur:1", "invert"} {
		if err := d.Edit(slices.Concat(d.Chain(), parsed(t, text))); err != nil {
			t.Fatal(err)
		}
	}
	d.EndGesture()
	if c := d.Chain(); c[0].ID == 0 || c[0].ID == c[1].ID {
		t.Errorf("IDs are %d and %d", c[0].ID, c[1].ID)
	}
	if d.Undo(); len(d.Chain()) != 0 || d.CanUndo() {
		t.Errorf("one undo leaves %v", d.Chain().Filters())
	}
}

func TestPutGivesOneOrderWhicheverCameFirst(t *testing.T) {
	var chain Chain
	for _, s := range parsed(t, "vignette", "pad", "curves", "adjust", "crop", "white-balance", "curves") {
		chain = chain.Put(*s.Filter)
	}
	var names []string
	for _, s := range chain {
		names = append(names, s.Filter.Name())
	}
	if got := strings.Join(names, " "); got != "crop white-balance adjust curves vignette pad" {
		t.Errorf("the order is %s", got)
	}
}

func TestASliderThroughNeutralMovesAndLosesNoStep(t *testing.T) {
	neutral, past := filters.Adjust(), filters.Adjust().With("exposure", -1)
	for _, texts := range [][]string{{"adjust:1", "invert"}, {"adjust:1", "adjust:contrast=0.5"}, {"vignette", "adjust:1"}, {"invert", "adjust:1"}} {
		chain := parsed(t, texts...)
		got, want := chain.Neutralised(neutral).Put(past).Filters(), chain.Put(past).Filters()
		if !slices.EqualFunc(got, want, func(a, b filters.Filter) bool { return a.String() == b.String() }) {
			t.Errorf("%v becomes %v", texts, got)
		}
	}
	if left := parsed(t, "invert", "adjust:1", "vignette").Neutralised(neutral); len(left) != 2 {
		t.Errorf("a neutral step is left in %v", left.Filters())
	}
}

func TestAMaskThatIsMovedPastGeometryKeepsItsPlace(t *testing.T) {
	d := Document{Source: image.Pt(160, 120)}
	d.Restore(parsed(t, "local:mask=[radial-mask:8,x=100,y=45,feather=0],filters=[invert]", "flip", "crop:x=10%,y=20%"), false)
	want, _ := spot(t, d.Chain(), d.Source)
	d.Move(d.Chain()[0].ID, 2)
	if got, _ := spot(t, d.Chain(), d.Source); got.Sub(want).Length() > 0.3 || d.Chain()[2].Stage() != Masks {
		t.Errorf("the mask moves from %v to %v", want, got)
	}
}
