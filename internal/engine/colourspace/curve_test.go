package colourspace

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/pixcl/pixcl/internal/engine/colourspace/spacetest"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// oddProfiles adds curves that cannot be undone as they stand.
func oddProfiles() map[string][]byte {
	all := profiles()
	for name, points := range map[string][]float64{"clipped": {0, 0, 0.5, 1, 1}, "falling": {0, 0.6, 0.4, 1}, "negative": {1, 0}, "flat": {0.5, 0.5}} {
		all[name] = spacetest.Additive(spacetest.AdobeLights, tag("curv", words(len(points)), samples(len(points), 2, func(i int) float64 { return points[i] })))
	}
	return all
}

func TestEveryLevelComesBackFromItsLight(t *testing.T) {
	for name, profile := range oddProfiles() {
		curve := Of(string(profile)).Curve()
		wide := curve.Wide()
		if wide.Light[0] != 0 || wide.Light[255] != op.WideOne {
			t.Errorf("%s goes from %d to %d", name, wide.Light[0], wide.Light[255])
		}
		for level, light := range wide.Light {
			if back := 255 * curve.Value(curve.Light(level)); int(wide.Level[light]) != level || math.Abs(back-float64(level)) > 1e-3 {
				t.Fatalf("%s: %d comes back as %d, and unrounded as %v", name, level, wide.Level[light], back)
			}
		}
	}
}

func TestCurvesAreTheSameOnEveryProcessor(t *testing.T) {
	all, hash := oddProfiles(), sha256.New()
	for _, name := range slices.Sorted(maps.Keys(all)) {
		curve := Of(string(all[name])).Curve()
		hash.Write(fmt.Append(nil, curve.lights, curve.Value(0.3), curve.Wide().Light))
	}
	if got, want := fmt.Sprintf("%.8x", hash.Sum(nil)), "faf6b3bf06033a24"; got != want {
		t.Errorf("the curves have the hash %s, pinned as %s", got, want)
	}
}
