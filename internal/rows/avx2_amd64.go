//go:build !noasm

package rows

func best() *Kernels { return Portable }
