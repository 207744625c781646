//go:build !noasm

package rows

// Every arm64 processor that Go supports has NEON.
func best() *Kernels { return vectorKernels("NEON") }
