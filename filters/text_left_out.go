//go:build notext

package filters

import (
	"errors"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// The shaper, the built-in font and the codecs that the font library imports are
// a third of the C library, which by default does without them.
var errNoText = errors.New("this build leaves text out; make one without the tag notext, as make libpixcl TEXT=1 does")

func checkText(Filter) error { return errNoText }

func readFont(*file) (any, error) { return nil, errNoText }

func lowerText(Filter, *op.Node) (*op.Node, error) { return nil, errNoText }
