package conformance

import (
	"slices"
	"testing"

	"github.com/pixcl/pixcl/filters"
)

// seeHiddenColour has the filters whose released pixels read straight colour.
var seeHiddenColour = list("color-matrix median dilate sobel laplacian emboss convolve")

func TestNothingVisibleComesFromHiddenColour(t *testing.T) {
	plain, repainted := fixedPicture(83, 59, false), fixedPicture(83, 59, false)
	for i := 0; i < len(plain.Pix); i += 4 {
		if x, y := i/4%83, i/4/83; (x/9+y/7)%3 == 0 || plain.Pix[i+3] == 0 {
			copy(plain.Pix[i:], []uint8{0, 0, 0, 0})
			copy(repainted.Pix[i:], []uint8{255, uint8(31 * x), uint8(57 * y), 0})
		}
	}
	eachFilter(t, func(t *testing.T, d filters.Definition, _ spec) {
		var shows []string
		for _, text := range casesOf(d.Name) {
			f := parse(t, d.Name+":"+text)
			got, want := planeOf(apply(t, repainted, f)).pixels, planeOf(apply(t, plain, f)).pixels
			if !slices.EqualFunc(got, want, func(a, b [4]float64) bool { return a == b || a[3] == 0 && b[3] == 0 }) {
				shows = append(shows, text)
			}
		}
		if want := slices.Contains(seeHiddenColour, d.Name); want != (shows != nil) {
			t.Errorf("hidden colour shows with %q; that it does should be %t", shows, want)
		}
	})
}
