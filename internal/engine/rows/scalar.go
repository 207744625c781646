//go:build !(amd64 || arm64) || noasm

package rows

func vectorTiers() []*Kernels { return nil }
