package op

import "image"

// Repack turns one pixel of four bytes into another.
type Repack uint8

const (
	// SwapRedBlue leads to BGRA, and back.
	SwapRedBlue Repack = iota
	// Premultiply makes each colour (c·a + 127) / 255.
	Premultiply
	// Unpremultiply makes each colour (255·c + a/2) / a, up to 255, or 0 where a is.
	Unpremultiply
)

func (r Repack) String() string {
	return [...]string{"swap red and blue", "premultiply", "unpremultiply"}[r]
}

func (Repack) Needs(out image.Rectangle, _ int) image.Rectangle { return out }

func (Repack) shape(in image.Point) (image.Point, Format, Format) { return in, RGBA8, RGBA8 }

// An end is a primitive before or after a plan.
type end struct {
	op    Op
	after bool
}

// From returns the plan for a source that o, a FromYUV, a Repack or nil, turns into p's.
// Like To, it gives the same plan each time, so that devices know it again.
func (p *Plan) From(o Op) *Plan {
	return p.withEnd(end{o, false}, func() *Plan {
		return p.Rewrite(func(old *Node, _ []*Node) *Node {
			if !isSource(old) {
				return nil
			}
			source := Source(old.Size)
			_, source.Format, _ = o.shape(old.Size)
			return source.Then(o)
		})
	})
}

// To returns the plan that ends in o, a ToYUV, a Repack or nil. A ToYUV is given the output over black.
func (p *Plan) To(o Op) *Plan {
	return p.withEnd(end{o, true}, func() *Plan {
		out := p.Output()
		if _, dropsAlpha := o.(ToYUV); dropsAlpha && !p.Opaque(p.Source().Format == Samples) {
			out = out.Then(Premultiply)
		}
		return order(out.Then(o))
	})
}

func (p *Plan) withEnd(e end, build func() *Plan) *Plan {
	if e.op == nil {
		return p
	}
	plan, ok := p.ends.Load(e)
	if !ok {
		plan, _ = p.ends.LoadOrStore(e, build())
	}
	return plan.(*Plan)
}
