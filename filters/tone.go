package filters

import "github.com/pixcl/pixcl/internal/op"

// Invert makes a negative.
func Invert() Filter { return invert.New() }

var invert = Definition{
	Name: "invert", Group: groupColour,
	Doc: "Negative: 255 minus each colour.",
	lower: func(_ Filter, in *op.Node) (*op.Node, error) {
		return in.Map(op.NewTable(func(_ int, v uint8) uint8 { return ^v })), nil
	},
}
