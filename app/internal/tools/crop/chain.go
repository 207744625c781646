package crop

import (
	"image"
	"slices"

	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/filters"
)

// reading is the framing that a chain has.
type reading struct {
	framing
	chain  host.Chain
	source image.Point
	// own are the places of its steps. Geometry that it cannot stand for stays as it is.
	own []int
}

// read takes the last run of geometry that one framing can stand for.
func read(chain host.Chain, source image.Point) reading {
	r := reading{framing: unframed(), chain: chain, source: source}
	spaces, interrupted := chain.Spaces(source), false
	for i, s := range chain {
		if !reframes(s) || s.Filter.Err() != nil {
			continue
		}
		if both, fits := r.then(*s.Filter, spaces[i]); fits && !interrupted {
			r.framing, r.own = both, append(r.own, i)
		} else if alone, fits := unframed().then(*s.Filter, spaces[i]); fits {
			r.framing, r.own, interrupted = alone, []int{i}, false
		} else {
			interrupted = true
		}
	}
	return r
}

func reframes(s host.Step) bool { return s.Runs() && s.Look == "" && s.Filter.Definition().Reframes }

// place is where the framing's steps go: before any tones and looks that they follow.
func (r reading) place() int {
	at := r.chain.End(host.StageGeometry)
	if r.own != nil {
		at = r.own[0]
	}
	for at > 0 && (r.chain[at-1].Stage() == host.StageTones || r.chain[at-1].Stage() == host.StageLooks) {
		at--
	}
	return at
}

// under returns the chain that the frame is drawn on. It lacks the crop, and what is placed after that.
func (r reading) under() (under host.Chain) {
	at := r.place()
	for i, s := range r.chain {
		placed := reframes(s) || s.Stage() == host.StageMasks || s.Stage() == host.StageText
		if i < at || !placed || slices.Contains(r.own, i) && s.Filter.Name() != "crop" {
			under = append(under, s)
		}
	}
	return under
}

// size is that of the uncropped picture.
func (r reading) size() image.Point { return sizeAfter(r.under(), r.source) }

func sizeAfter(chain host.Chain, source image.Point) image.Point {
	return chain.Spaces(source)[len(chain)].Size
}

// with returns the chain with another framing.
func (r reading) with(f framing) host.Chain {
	at := r.place()
	next, spare := slices.Clone(r.chain[:at]), host.Chain{}
	for _, i := range r.own {
		spare = append(spare, r.chain[i])
	}
	add := func(filter filters.Filter) {
		i := slices.IndexFunc(spare, func(s host.Step) bool { return s.Filter.Name() == filter.Name() })
		if i < 0 {
			next = next.Inserted(len(next), filter)
			return
		}
		next, spare = append(next, spare.Changed(i, filter)[i]), spare.Without(i)
	}
	for _, filter := range f.uncropped() {
		add(filter)
	}
	if f.crops() {
		add(f.cropFor(sizeAfter(next, r.source)))
	}
	for i, s := range r.chain {
		if i >= at && !slices.Contains(r.own, i) {
			next = append(next, s)
		}
	}
	return next.Following(r.chain, r.source)
}
