package edit

import (
	"testing"

	"github.com/pixcl/pixcl/filters"
)

func TestASliderWithNoRangeOfItsOwnHasTheParameters(t *testing.T) {
	d := filters.Definition{Name: "unregistered", Params: []filters.Param{{Name: "amount", Kind: filters.Number, Min: -1, Max: 2, Default: 0.4}}}
	if s := ScaleOf(d.New(), d.Params[0]); s.Min != -1 || s.Max != 2 || s.At != 0.4 {
		t.Errorf("the scale is %+v", s)
	}
}
