package filters

import (
	"encoding/json"
	"fmt"
	"image"
	"reflect"
	"slices"
	"testing"

	"github.com/pixcl/pixcl/internal/engine/op"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestAnAddedParameterIsLeftOutAtItsDefault(t *testing.T) {
	d := Definition{Name: "mine", Compose: nothing, Params: []Param{
		{Name: "new", Kind: Color, Default: "white", Added: true}, {Name: "old", Kind: Toggle, Default: true},
	}}
	for want, f := range map[string]Filter{
		`mine {"name":"mine","old":true}`:                             d.New("#fff"),
		`mine:new=#000000 {"name":"mine","new":"#000000","old":true}`: d.New("black"),
	} {
		if got := fmt.Sprintf("%v %s", f, must(json.Marshal(f))); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestARegisteredNameWinsOverALaterBuiltIn(t *testing.T) {
	before := Catalogue()
	t.Cleanup(func() { catalogue = before })
	catalogue = Catalogue()

	mine := Definition{Name: "vibrance", Doc: "Mine.", Compose: nothing}
	Register(mine)
	if got := must(Parse("vibrance")).Definition(); got.Doc != "Mine." || len(Catalogue()) != len(before) {
		t.Errorf("got %+v among %d filters", got, len(Catalogue()))
	}
	defer func() {
		if recover() == nil {
			t.Error("the name was registered twice")
		}
	}()
	Register(mine)
}

func TestTheFirstReleasesNamesAreBuiltIn(t *testing.T) {
	for _, name := range firstRelease {
		if !slices.ContainsFunc(builtIn, func(d Definition) bool { return d.Name == name }) {
			t.Errorf("%s is not", name)
		}
	}
	if len(firstRelease) != 37 {
		t.Errorf("%d names", len(firstRelease))
	}
}

func TestTheGeometryGroupStillReframes(t *testing.T) {
	register(t, Definition{Name: "square", Group: "Geometry", Compose: nothing})
	if !must(Lookup("square")).Reframes {
		t.Error("it does not")
	}
}

func TestComposeLearnsThePicturesSize(t *testing.T) {
	leftHalf := Definition{Name: "left-half", Compose: func(f Filter) []Filter {
		return []Filter{Crop(0, 0, f.InputSize().X/2, f.InputSize().Y)}
	}}.New()
	for _, scale := range []float64{1, 0.25} {
		if got := lowered(t, leftHalf.Scaled(scale), 100, 60).Size; got != image.Pt(50, 60) {
			t.Errorf("scaled by %v it gives %v", scale, got)
		}
	}
}

func TestAFilterOfYourOwnReachesItsPicture(t *testing.T) {
	given := image.NewGray(image.Rect(5, 5, 8, 7))
	given.Pix[0] = 99
	f := stamp.New().With("file", given)
	given.Pix[0] = 1
	top := lowered(t, f, 9, 9).Inputs[1].Op.(op.Input).Picture
	if top.Rect != image.Rect(0, 0, 3, 2) || top.Pix[0] != 99 {
		t.Errorf("got a picture of %v that starts with %d", top.Rect, top.Pix[0])
	}
	for _, f := range []Filter{stamp.New(), Blur(1)} {
		if _, err := f.Picture("file"); err == nil {
			t.Errorf("%v has a picture", f)
		}
	}
}

var stamp = Definition{
	Name:    "stamp",
	Params:  []Param{{Name: "file", Kind: File}},
	Compose: func(f Filter) []Filter { return []Filter{Blend(must(f.Picture("file")), 1)} },
}

func TestEveryFilterSurvivesJSONAndText(t *testing.T) {
	for _, d := range builtIn {
		f, err := ParseFS(d.Name+":"+map[string]string{"lut": "a.cube", "blend": "in/a.png", "arithmetic": "in/a.png", "file-mask": "in/a.png", "match-histogram": "in/a.png"}[d.Name]+d.Example, offered)
		if err != nil {
			t.Fatal(err)
		}
		data, text := must(json.Marshal(f)), must(f.MarshalText())
		for _, form := range [][]byte{data, must(json.Marshal(string(text)))} {
			back := Filter{}.WithFS(offered)
			if err := json.Unmarshal(form, &back); err != nil || back.String() != f.String() {
				t.Errorf("%s reads back as %v, %v", form, back, err)
			}
		}
	}
	const want = `[{"name":"blur","sigma":2},null]`
	var back []Filter
	if got := must(json.Marshal([]Filter{Blur(2), {}})); string(got) != want || json.Unmarshal(got, &back) != nil || !reflect.DeepEqual(back[1], Filter{}) {
		t.Errorf("got %s, and back %v", got, back)
	}
}

func TestWhatWouldNotComeBackIsNotMarshalled(t *testing.T) {
	for _, f := range []Filter{Blur(-1), Blend(image.NewGray(image.Rect(0, 0, 1, 1)), 1)} {
		_, textErr := f.MarshalText()
		if _, err := json.Marshal(f); err == nil || textErr == nil {
			t.Errorf("%v: %v, %v", f, err, textErr)
		}
	}
	if data, err := json.Marshal(BlendFile("caf\xe9.png", 1)); err == nil {
		t.Errorf("a name that is not UTF-8 became %s", data)
	}
	for _, data := range []string{`{}`, `[]`, `{"name":"blur","sigma":-1}`, `{"name":"blur","radius":1}`, `"blurr"`} {
		if f := Invert(); json.Unmarshal([]byte(data), &f) == nil || f.Name() != "invert" {
			t.Errorf("%s gave %v", data, f)
		}
	}
}
