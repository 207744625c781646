package adjust

import (
	"fmt"

	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/filters"
)

// The tool's steps, as they are when they change nothing.
var (
	whiteBalance = neutral("white-balance")
	tones        = neutral("adjust")
	mixer        = neutral("hsl")
	curves       = neutral("curves")
	clarity      = neutral("clarity:amount=0")
	sharpen      = neutral("sharpen:amount=0")
	vignette     = neutral("vignette:amount=0")

	steps = []filters.Filter{whiteBalance, tones, mixer, curves, clarity, sharpen, vignette}
)

func neutral(text string) filters.Filter {
	f, err := filters.Parse(text)
	if err != nil {
		panic(fmt.Sprintf("adjust: the built-in %s is broken: %v", text, err))
	}
	return f
}

// current returns the filter that the chain has in the place of a neutral one.
func current(chain host.Chain, neutral filters.Filter) filters.Filter {
	if i := chain.Find(neutral.Name()); i >= 0 {
		return *chain[i].Filter
	}
	return neutral
}

// with returns the chain with f in the place of a neutral filter.
func with(chain host.Chain, neutral, f filters.Filter) host.Chain {
	if f.String() != neutral.String() {
		return chain.Put(f)
	}
	return chain.Neutralised(f)
}

// without returns the chain less the step in the place of a neutral filter.
func without(chain host.Chain, neutral filters.Filter) host.Chain {
	if i := chain.Find(neutral.Name()); i >= 0 {
		return chain.Without(i)
	}
	return chain
}

// before returns the steps that make a filter's input, whether or not the chain has it yet.
func before(chain host.Chain, f filters.Filter) host.Chain {
	chain = chain.Put(f)
	return chain[:chain.Find(f.Name())]
}

// step ties controls to one of the tool's steps.
type step struct {
	host    host.Host
	neutral filters.Filter
}

func (s step) Filter() filters.Filter { return current(s.host.Edit().Chain(), s.neutral) }
func (s step) Commit()                { s.host.Edit().Commit() }

func (s step) Change(f filters.Filter) {
	host.Change(s.host, with(s.host.Edit().Chain(), s.neutral, f))
}
