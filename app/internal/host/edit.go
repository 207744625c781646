package host

import (
	"cmp"
	"image"
	"slices"

	"fyne.io/fyne/v2/lang"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/filters"
)

type (
	// Chain is the steps of the edit, in running order. Its methods return a new one.
	Chain = edit.Chain
	// Step is a filter in a Chain. To change it, give it a new Filter pointer.
	Step = edit.Step
	// Space is the picture as it is at one place in a Chain.
	Space = edit.Space
	// Stage is where in a Chain a tool's steps belong.
	Stage = edit.Stage
)

// Where in a Chain a tool's steps belong, in running order; see Step.Stage and Chain.End.
const (
	StageMasks    = edit.Masks
	StageGeometry = edit.Geometry
	StageTones    = edit.Tones
	StageLooks    = edit.Looks
	StageText     = edit.Lettering
	StageBorder   = edit.Border
)

// Edit is what the user has done to the picture.
type Edit interface {
	// Chain returns a copy, which may be changed and then given to Change.
	Chain() Chain
	// Change shows another chain at once. Steps with an ID of 0 are new.
	Change(Chain) error
	// Commit ends a gesture. All its changes are undone as one.
	Commit()
}

// Change is Edit.Change that refuses a new filter with an error, tells the user why, and
// reports success.
func Change(h Host, next Chain) bool {
	var err error
	for _, s := range next {
		if !slices.ContainsFunc(h.Edit().Chain(), func(old Step) bool { return old.Filter == s.Filter }) {
			err = cmp.Or(err, s.Filter.Err())
		}
	}
	if err == nil {
		err = h.Edit().Change(next)
	}
	if err != nil && h.Window().Canvas().Overlays().Top() == nil { // once, though a drag goes on
		h.Window().Fail(lang.L("That change cannot be made"), err)
	}
	return err == nil
}

// SourceSize returns the size of the open picture, or with none that of one pixel.
func SourceSize(h Host) image.Point {
	if _, original := Edited(h); original != nil {
		return original.Bounds().Size()
	}
	return image.Pt(1, 1)
}

// Bind ties controls to the step that has start's name. Until the first change
// adds that step, they show start.
func Bind(h Host, start filters.Filter) kit.Binding { return named{h, start} }

type named struct {
	host  Host
	start filters.Filter
}

func (n named) Filter() filters.Filter {
	chain := n.host.Edit().Chain()
	if i := chain.Find(n.start.Name()); i >= 0 {
		return *chain[i].Filter
	}
	return n.start
}

func (n named) Change(f filters.Filter) { Change(n.host, n.host.Edit().Chain().Put(f)) }

func (n named) Commit() { n.host.Edit().Commit() }
