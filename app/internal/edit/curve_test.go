package edit

import (
	"reflect"
	"testing"
)

func TestEditingACurve(t *testing.T) {
	line := Curve{{0, 0}, {255, 255}}
	bent, i := line.Added([2]float64{99.6, 300})
	for name, c := range map[string]struct{ got, want Curve }{
		"added":            {bent, Curve{{0, 0}, {100, 255}, {255, 255}}},
		"moved":            {bent.Moved(i, [2]float64{80, 90}), Curve{{0, 0}, {80, 90}, {255, 255}}},
		"past a neighbour": {bent.Moved(i, [2]float64{999, -9}), Curve{{0, 0}, {254, 0}, {255, 255}}},
		"removed":          {bent.Removed(i), line},
		"last two":         {line.Removed(0), line},
	} {
		if !reflect.DeepEqual(c.got, c.want) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
	if near, far := bent.Nearest([2]float64{104, 250}, 10), bent.Nearest([2]float64{50, 50}, 10); near != 1 || far != -1 {
		t.Errorf("the nearest points are %d and %d", near, far)
	}
}
