package benchmark

import (
	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/internal/screens/benchmark/measure"
)

// Probe is the screen, with a way in for results that no real device gives.
type Probe struct{ *screen }

func (p *Probe) Screen() host.Screen {
	return host.Screen{ID: "benchmark", Title: "Benchmark", New: func(h host.Host) host.Part {
		p.screen = newScreen(h)
		return host.Part{Content: p.page.Container, Enter: p.enter}
	}}
}

func (p *Probe) Add(o *measure.Outcome) { p.add(o) }
func (p *Probe) Toggle()                { p.toggle() }
func (p *Probe) Outcomes() int          { return len(p.outcomes) }

var ColourOf = colourOf
