//go:build !(amd64 || arm64) || noasm

package rows

func best() *Kernels { return Portable }
