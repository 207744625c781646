package edit

import (
	"cmp"
	"errors"
	"image"
	"strconv"
	"testing"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

func TestEveryFilterStartsUsableAndResets(t *testing.T) {
	if testing.Short() {
		t.Skip("it checks only values")
	}
	for _, d := range filters.Catalogue() {
		if _, needsFile := FileParam(d); needsFile {
			continue
		}
		for _, size := range []image.Point{{1, 1}, {6000, 4000}} {
			f := Starting(d, size)
			growth := 0
			if d.Name == "stroke" || d.Name == "drop-shadow" { // which make room for what they draw
				growth = 1
			}
			got, err := pipeline.New(f).Size(size)
			if err != nil && !errors.Is(err, pipeline.ErrSizeUnknown) || cmp.Compare(got.X*got.Y, size.X*size.Y) != growth {
				t.Errorf("%v on %v gives %v, %v", f, size, got, err)
			}
			if got, want := Reset(f).String(), d.New().String(); got != want {
				t.Errorf("%v resets to %s, want %s", f, got, want)
			}
		}
	}
}

func TestABlurStartsVisibleOnALargePicture(t *testing.T) {
	d := filters.Blur(1).Definition()
	if small, large := Starting(d, image.Pt(600, 400)).Float("sigma"), Starting(d, image.Pt(6000, 4000)).Float("sigma"); large < 5*small {
		t.Errorf("sigma goes only from %v to %v", small, large)
	}
}

func TestSlidersGiveShortNumbers(t *testing.T) {
	for _, d := range filters.Catalogue() {
		for _, p := range d.Params {
			if p.Kind != filters.Number {
				continue
			}
			step := SliderStep(p)
			for v := p.SliderMin; v <= p.SliderMax; v += step {
				if text := strconv.FormatFloat(Snap(v, step), 'f', -1, 64); len(text) > 6 || text == "-0" {
					t.Fatalf("%s %s has the position %s", d.Name, p.Name, text)
				}
			}
		}
	}
}
