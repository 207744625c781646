//go:build !noasm

package rows

import "golang.org/x/sys/cpu"

//go:generate go run -C gen . -out ../avx2_amd64.s

// GODEBUG=cpu.avx512bw=off or cpu.avx2=off hides a feature, and so forces the tier below.
func vectorTiers() []*Kernels {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasPOPCNT {
		return nil
	}
	avx2 := vectorKernels("AVX2")
	if !cpu.X86.HasAVX512BW || !cpu.X86.HasAVX512DQ {
		return []*Kernels{avx2}
	}
	return []*Kernels{avx2, withAVX512(avx2)}
}
