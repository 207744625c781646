package host

import (
	"fyne.io/fyne/v2/lang"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/filters"
)

type (
	// Chain is the steps of the edit, in running order. It is never changed in place.
	Chain = edit.Chain
	// Step is a filter in a Chain. To change it, give it a new Filter pointer.
	Step = edit.Step
	// Space is the picture as it is at one place in a Chain.
	Space = edit.Space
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
	Chain() Chain
	// Change shows another chain at once. Steps with an ID of 0 are new.
	Change(Chain) error
	// Commit ends a gesture. All its changes are undone as one.
	Commit()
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

func (n named) Change(f filters.Filter) {
	err := f.Err()
	if err == nil {
		err = n.host.Edit().Change(n.host.Edit().Chain().Put(f))
	}
	if err != nil {
		n.host.Window().Fail(lang.L("That change cannot be made"), err)
	}
}

func (n named) Commit() { n.host.Edit().Commit() }
