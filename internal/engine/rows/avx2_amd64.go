//go:build !noasm

package rows

import "golang.org/x/sys/cpu"

//go:generate go run -C gen . -out ../avx2_amd64.s

func best() *Kernels {
	if cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT {
		return vectorKernels("AVX2")
	}
	return Portable
}
