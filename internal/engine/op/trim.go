package op

import (
	"context"
	"image"
)

// Trim is the rectangle of its RGBA8 or Deep input that Find chooses, and then the rest of the
// chain, which cannot be built before that rectangle's size is known. So it is always
// the last node of its graph, and has its input's size for want of a better. No back
// end is given one: its caller runs the plans on either side.
type Trim struct {
	readsAll
	Name string
	// Find returns a part that is not empty, for a picture or for all of an animation's.
	// It is shown RGBA8.
	Find func(context.Context, Frames) (image.Rectangle, error)

	rest []func(*Node) (*Node, error)
}

func (Trim) shape(in image.Point) (image.Point, Format, Format) { return in, anyFormat, anyFormat }

func (t Trim) String() string  { return t.Name + ", on the host" }
func (t Trim) Reason() string  { return t.Name + " needs every pixel before the size is known" }
func (Trim) keepsOpaque() bool { return false }

// Extend returns what step builds on n. After a Trim that is put off, errors and all.
func (n *Node) Extend(step func(*Node) (*Node, error)) (*Node, error) {
	t, ok := n.Op.(Trim)
	if !ok {
		return step(n)
	}
	t.rest = append(t.rest[:len(t.rest):len(t.rest)], step)
	return n.Inputs[0].Then(t), nil
}

// RestOn returns the plan that ends in what follows, built on the rectangle n.
func (t Trim) RestOn(n *Node) (_ *Plan, err error) {
	for _, step := range t.rest {
		if n, err = n.Extend(step); err != nil {
			return nil, err
		}
	}
	return NewPlan(n), nil
}

// A Stage is a plan that a back end can run, and the Trim that follows it, if any.
type Stage struct {
	*Plan
	Trim *Trim
}

// Rest returns the plan that follows its Trim, whose source is a rectangle of the given size.
func (s Stage) Rest(size image.Point) (*Plan, error) {
	return s.Trim.RestOn(SourceOf(s.Output(), size))
}

// FirstStage returns the plan up to its Trim, or all of it.
func (p *Plan) FirstStage() Stage {
	if t, ok := p.Output().Op.(Trim); ok {
		return Stage{order(p.Output().Inputs[0]), &t}
	}
	return Stage{Plan: p}
}

// Untrimmed returns the stages that the plan has if no Trim finds anything to remove. With an
// error, it returns those that come before it.
func (p *Plan) Untrimmed() (stages []Stage, err error) {
	for {
		s := p.FirstStage()
		if stages = append(stages, s); s.Trim == nil {
			return stages, nil
		}
		if p, err = s.Rest(s.Output().Size); err != nil {
			return stages, err
		}
	}
}
