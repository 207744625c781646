package edit

import (
	"image"
	"slices"

	"github.com/pixcl/pixcl/filters"
)

const (
	maxUndo = 200
	// wholeChain is the ID of no step.
	wholeChain = -1
)

// Document is a chain with undo and redo. The zero value is an empty one. It
// belongs to one goroutine.
type Document struct {
	// OnChange, if set, is called after every change to the chain.
	OnChange func()
	// Source is the picture's size. Once it is set, masks and text keep their place in the
	// photo when one step of geometry is added, changed, switched, moved or removed.
	Source image.Point

	state
	undo, redo []state
	// adjusting is the step whose control is being dragged, wholeChain, or 0.
	adjusting int
	lastID    int
}

// state is what Undo brings back.
type state struct {
	chain Chain
	deep  bool
}

// Deep reports whether the edit asks for 16 bits, even of a picture that has 8.
func (d *Document) Deep() bool { return d.deep }

// SetDeep changes that.
func (d *Document) SetDeep(deep bool) { d.commitAt(d.chain, deep) }

// Chain returns the present chain.
func (d *Document) Chain() Chain { return d.chain }

// Restore starts from saved steps, with no history.
func (d *Document) Restore(steps []Step, deep bool) {
	d.state, d.undo, d.redo = state{slices.Clone(steps), deep}, nil, nil
	for i := range d.chain {
		d.lastID++
		d.chain[i].ID = d.lastID
	}
	d.changed()
}

// Add puts a filter where [Chain.With] does, and returns its step's ID.
func (d *Document) Add(f filters.Filter) (id int, err error) {
	err = d.Load(d.followed(d.chain.With(f)), d.deep)
	return d.lastID, err
}

// Replace swaps the whole chain for the given filters.
func (d *Document) Replace(chain []filters.Filter) error { return d.Load(stepsOf(chain), d.deep) }

// Load swaps the whole edit for another, whose new steps have the ID 0, as one change.
func (d *Document) Load(next Chain, deep bool) error {
	err := CheckLength(next)
	if err == nil {
		d.commitAt(d.numbered(next), deep)
	}
	return err
}

// Clear removes every step.
func (d *Document) Clear() { d.commitAt(nil, false) }

// Adjust changes a step's filter as part of a gesture. All of a gesture, up to
// EndGesture, is undone at once.
func (d *Document) Adjust(id int, f filters.Filter) {
	if i := d.chain.Index(id); i >= 0 && d.chain[i].Unknown == nil {
		d.continueGesture(id, d.followed(d.chain.Changed(i, f)))
	}
}

// Edit swaps the chain for another as part of a gesture. New steps have the ID 0.
func (d *Document) Edit(next Chain) error {
	err := CheckLength(next)
	if err == nil {
		d.continueGesture(wholeChain, d.numbered(next))
	}
	return err
}

func (d *Document) continueGesture(on int, next Chain) {
	if next.Equal(d.chain) {
		return
	}
	if d.adjusting != on {
		d.remember()
	}
	d.chain, d.adjusting = next, on
	d.changed()
}

// EndGesture makes the next Adjust or Edit a change of its own.
func (d *Document) EndGesture() { d.adjusting = 0 }

// Set changes a step's filter.
func (d *Document) Set(id int, f filters.Filter) {
	d.EndGesture()
	d.Adjust(id, f)
	d.EndGesture()
}

// Reload changes a step's filter for one that has just read a file. Its values may
// be the same as before, and its pixels not.
func (d *Document) Reload(id int, f filters.Filter) {
	if i := d.chain.Index(id); i >= 0 {
		next := slices.Clone(d.chain)
		next[i].Filter = &f
		d.commit(next)
	}
}

// Switch turns a step on or off.
func (d *Document) Switch(id int, on bool) {
	if i := d.chain.Index(id); i >= 0 {
		next := slices.Clone(d.chain)
		next[i].Off = !on
		d.commit(d.followed(next))
	}
}

// Move shifts a step by some places, and stops at the chain's ends.
func (d *Document) Move(id, by int) {
	if i := d.chain.Index(id); i >= 0 {
		rest := slices.Concat(d.chain[:i], d.chain[i+1:])
		d.commit(d.followed(slices.Insert(rest, min(max(i+by, 0), len(rest)), d.chain[i])))
	}
}

// Remove deletes a step.
func (d *Document) Remove(id int) {
	d.commit(d.followed(d.chain.keep(func(s Step) bool { return s.ID != id })))
}

func (d *Document) followed(next Chain) Chain {
	if d.Source == (image.Point{}) {
		return next
	}
	return next.Following(d.chain, d.Source)
}

// Measure notes the sizes that steps such as a trim were seen to give, for [Chain.Spaces].
// It is no change to the edit, and reports whether any was news.
func (d *Document) Measure(sizes map[*filters.Filter]image.Point) (news bool) {
	next := slices.Clone(d.chain)
	for i, s := range next {
		if size, found := sizes[s.Filter]; found && size != s.measured {
			next[i].measured, news = size, true
		}
	}
	d.chain = next
	return news
}

// CanUndo reports whether Undo would change anything.
func (d *Document) CanUndo() bool { return len(d.undo) > 0 }

// CanRedo reports whether Redo would change anything.
func (d *Document) CanRedo() bool { return len(d.redo) > 0 }

// Undo takes back the last change.
func (d *Document) Undo() { d.travel(&d.undo, &d.redo) }

// Redo takes back the last Undo.
func (d *Document) Redo() { d.travel(&d.redo, &d.undo) }

func (d *Document) travel(from, to *[]state) {
	last := len(*from) - 1
	if last < 0 {
		return
	}
	*to = append(*to, d.state)
	d.state, *from = (*from)[last], (*from)[:last]
	d.EndGesture()
	d.changed()
}

func (d *Document) numbered(chain Chain) Chain {
	chain = slices.Clone(chain)
	for i := range chain {
		if chain[i].ID == 0 {
			d.lastID++
			chain[i].ID = d.lastID
		}
	}
	return chain
}

func (d *Document) commit(next Chain) { d.commitAt(next, d.deep) }

func (d *Document) commitAt(next Chain, deep bool) {
	if next.Equal(d.chain) && deep == d.deep {
		return
	}
	d.remember()
	d.state = state{next, deep}
	d.EndGesture()
	d.changed()
}

func (d *Document) remember() {
	if len(d.undo) == maxUndo {
		d.undo = slices.Delete(d.undo, 0, 1)
	}
	d.undo, d.redo = append(d.undo, d.state), nil
}

func (d *Document) changed() {
	if d.OnChange != nil {
		d.OnChange()
	}
}
