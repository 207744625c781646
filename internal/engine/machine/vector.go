//go:build (amd64 || arm64) && !noasm

package machine

import "github.com/pixcl/pixcl/internal/engine/rows"

//go:generate go run -C ../rows/gen ./machine -dir ../../machine

var hasVector = rows.Best != rows.Portable

// handlers has the address of each code's assembly, which ends by jumping to the next step's.
var handlers [codes]uintptr

// runVector runs the steps for the pixels up to last+lanes, the final block of which
// may overlap the one before.
//
//go:noescape
func runVector(steps *step, last int)
