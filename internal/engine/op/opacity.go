package op

import "slices"

// KeepsOpaque reports whether an opaque source is sure to give an opaque output.
func (p *Plan) KeepsOpaque() bool { return p.Opaque(true) }

// Opaque reports whether the output is sure to be, given whether the source is.
func (p *Plan) Opaque(source bool) bool {
	opaque := make([]bool, len(p.Nodes))
	for i, n := range p.Nodes {
		if len(n.Inputs) == 0 && !source {
			continue
		}
		if e, ok := n.Op.(Expr); ok {
			opaque[i] = e.opaque(n.Inputs, func(in *Node) bool { return opaque[p.index[in]] })
			continue
		}
		opaque[i] = keepsOpaque(n) && (len(n.Inputs) == 0 || opaque[p.index[n.Inputs[0]]])
		switch n.Op.(type) {
		case Patch, Taps, Morph:
			opaque[i] = !slices.ContainsFunc(n.Inputs[:min(len(n.Inputs), 2)], func(in *Node) bool { return !opaque[p.index[in]] })
		}
	}
	return opaque[len(opaque)-1]
}

// keepsOpaque reports whether n is opaque where its first input is.
func keepsOpaque(n *Node) bool {
	switch o := n.Op.(type) {
	case Input:
		return o.Picture == nil
	case Colour:
		return !slices.ContainsFunc(o.Steps, func(s Step) bool {
			m, ok := s.(*Matrix)
			return ok && !m.KeepsAlpha()
		})
	case NLMeans, FromYUV, Repack:
		return true
	case Paint:
		return !o.Erase
	case Warp:
		return o.Background.A == 255 || o.staysWithin(n.Inputs[0].Size)
	case Mesh:
		return o.Background.A == 255 || !o.showsBackground(n.Inputs[0].Size)
	case Pad:
		return o.Background.A == 255
	case Barrier:
		return o.keepsOpaque()
	case Widen, Narrow, Pass, Box, Gradient, Stencil, Median, Extreme, Bilateral, Remap, Unsharp, Blend:
		return true
	}
	return false
}
