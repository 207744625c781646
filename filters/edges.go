package filters

import "github.com/pixcl/pixcl/internal/op"

// Sobel shows edges as the magnitude of the gradient of luma.
func Sobel() Filter { return sobel.New() }

var sobel = Definition{
	Name: "sobel", Group: groupNeighbourhood,
	Doc:   "Edges, as the grey magnitude of the Sobel gradient.",
	lower: func(_ Filter, in *op.Node) (*op.Node, error) { return in.Then(op.Gradient{}), nil },
}
