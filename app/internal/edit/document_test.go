package edit

import (
	"slices"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

func describe(chain Chain) string {
	var steps []string
	for _, s := range chain {
		steps = append(steps, map[bool]string{true: "-"}[s.Off]+s.Filter.String())
	}
	return strings.Join(steps, " ")
}

func add(t *testing.T, d *Document, f filters.Filter) int {
	t.Helper()
	id, err := d.Add(f)
	if err != nil {
		t.Fatal(err)
	}
	return id
}

func expect(t *testing.T, chain Chain, want string) {
	t.Helper()
	if got := describe(chain); got != want {
		t.Fatalf("the chain is %q, want %q", got, want)
	}
}

func TestEveryChangeIsUndoneAndRedone(t *testing.T) {
	var d Document
	var blur, sobel int
	changes := []struct {
		do   func()
		want string
	}{
		{func() {}, ""},
		{func() { blur = add(t, &d, filters.Blur(2)) }, "blur:sigma=2"},
		{func() { sobel = add(t, &d, filters.Sobel()) }, "blur:sigma=2 sobel"},
		{func() { d.Set(blur, filters.Blur(3)) }, "blur:sigma=3 sobel"},
		{func() { d.Move(sobel, -5) }, "sobel blur:sigma=3"},
		{func() { d.Switch(blur, false) }, "sobel -blur:sigma=3"},
		{func() { d.Remove(sobel) }, "-blur:sigma=3"},
		{func() { _ = d.Replace([]filters.Filter{filters.Invert()}) }, "invert"},
		{d.Clear, ""},
	}
	for _, c := range changes {
		c.do()
		expect(t, d.Chain(), c.want)
	}
	for _, c := range slices.Backward(changes[:len(changes)-1]) {
		d.Undo()
		expect(t, d.Chain(), c.want)
	}
	if d.CanUndo() {
		t.Error("there is more to undo than was done")
	}
	for _, c := range changes[1:] {
		d.Redo()
		expect(t, d.Chain(), c.want)
	}
	if d.CanRedo() {
		t.Error("there is more to redo than was undone")
	}
}

func TestAGestureIsOneChange(t *testing.T) {
	var d Document
	id := add(t, &d, filters.Blur(1))
	for _, gesture := range [][]float64{{2, 3, 4}, {5, 6}} {
		for _, sigma := range gesture {
			d.Adjust(id, filters.Blur(sigma))
		}
		d.EndGesture()
	}
	d.Undo()
	expect(t, d.Chain(), "blur:sigma=4")
	d.Undo()
	expect(t, d.Chain(), "blur:sigma=1")
}

func TestUndoInTheMiddleOfAGestureLosesNothing(t *testing.T) {
	var d Document
	id := add(t, &d, filters.Blur(1))
	d.Adjust(id, filters.Blur(2))
	d.Undo()
	d.Adjust(id, filters.Blur(3))
	if d.CanRedo() {
		t.Error("a new change should end redo")
	}
	d.Undo()
	expect(t, d.Chain(), "blur:sigma=1")
}

func TestWhatChangesNothingIsNotAChange(t *testing.T) {
	var d Document
	id := add(t, &d, filters.Blur(1))
	d.OnChange = func() { t.Errorf("told of a change to %q", describe(d.Chain())) }
	d.Set(id, filters.Blur(1))
	d.Set(id+1, filters.Blur(2))
	d.Move(id, 1)
	d.Switch(id, true)
	d.Remove(id + 1)
	d.Redo()
}

func TestLimits(t *testing.T) {
	var d Document
	for range pipeline.MaxFilters {
		add(t, &d, filters.Invert())
	}
	if _, err := d.Add(filters.Invert()); err == nil || len(d.Chain()) != pipeline.MaxFilters {
		t.Errorf("one filter too many gave %v and %d steps", err, len(d.Chain()))
	}
	for d.CanUndo() {
		d.Undo()
	}
	if len(d.Chain()) != pipeline.MaxFilters-maxUndo {
		t.Errorf("undoing everything left %d steps", len(d.Chain()))
	}
}

func TestChainsForComparingAndCropping(t *testing.T) {
	var d Document
	_ = d.Replace([]filters.Filter{filters.Rotate(90), filters.Invert(), filters.Crop(1, 0, 0, 0), filters.FlipVertical(), filters.Sobel()})
	expect(t, Framing(d.Chain()), "rotate:angle=90 crop:x=1 flip:direction=vertical")
	expect(t, Uncropped(d.Chain(), 2), "rotate:angle=90 invert sobel")
}
