package barrier

import (
	"image"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// keepDear keeps each picture that seen is made from, that later passes read too, and
// that costs more to compute again than to keep. It looks ahead only as far as it has
// come since it last kept one, or a long chain would keep every input, however cheap.
func (w *walker) keepDear(seen *op.Node, later []*op.Node) error {
	again := min(float64(w.ahead-1)+w.share, float64(w.since+1))
	readLater := map[*op.Node]bool{}
	var mark func(*op.Node)
	mark = func(n *op.Node) {
		if !readLater[n] && n.Format == op.Wide { // which no picture holds
			for _, in := range n.Inputs {
				mark(in)
			}
		}
		readLater[n] = true
	}
	for _, n := range w.wanted(later...) {
		mark(n)
	}
	choices := slices.DeleteFunc(upTo(nil, seen), func(n *op.Node) bool { return !readLater[n] || n.Format == op.Wide })
	for _, n := range choices {
		// A fork before a dear branch is kept in place of what it is made from. Otherwise
		// each branch would leave a picture behind.
		cost := work(n)
		if cost > 0 && len(w.kept) > 0 {
			cost = max(cost, work(choices[len(choices)-1]))
		}
		if cost*again > float64(w.price)*float64(op.Area(n.Bounds())) {
			w.since = 0
			if err := w.keep(n, append(later, seen)...); err != nil {
				return err
			}
		}
	}
	return nil
}

// work is the cost of making n from the pictures that exist.
func work(n *op.Node) (total float64) {
	for _, n := range upTo(nil, n) {
		if len(n.Inputs) > 0 {
			total += float64(float64(op.Area(n.Bounds())) * op.Work(n.Op))
		}
	}
	return total
}

// keep makes n a picture in memory. Others are in use, though nothing waits for them.
func (w *walker) keep(n *op.Node, others ...*op.Node) error {
	others = append(slices.Clip(others), n)
	w.releaseUnread(others...)
	if _, exists := n.Op.(op.Input); exists {
		return nil
	}
	plan, dst := op.NewPlan(n), w.room(n)
	err := w.pass(Pass{Plan: plan, Held: w.held()}, dst, w.progress.Take(w.ahead+2))
	*n = *op.Stored(n, dst)
	w.releaseUnread(others...)
	return err
}

func (w *walker) room(n *op.Node) *image.NRGBA {
	picture := w.borrow(n)
	w.kept = append(w.kept, picture)
	return picture
}

// releaseUnread lets go of the pictures that neither these nodes nor the waiting read.
func (w *walker) releaseUnread(nodes ...*op.Node) {
	read := map[*image.NRGBA]bool{}
	for _, n := range upTo(nil, w.wanted(nodes...)...) {
		if in, ok := n.Op.(op.Input); ok {
			read[in.Picture] = true
		}
	}
	w.kept = slices.DeleteFunc(w.kept, func(picture *image.NRGBA) bool {
		if !read[picture] {
			w.release(picture)
		}
		return !read[picture]
	})
}

func (w *walker) held() (bytes int64) {
	for _, picture := range w.kept {
		bytes += int64(picture.Stride) * int64(picture.Rect.Dy())
	}
	return bytes
}
