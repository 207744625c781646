//go:build !amd64 || noasm

package rows

func best() *Kernels { return Portable }
