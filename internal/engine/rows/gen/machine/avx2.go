package main

import (
	"fmt"
	"strings"
)

// ahead is how far on in a row the memory is fetched, in bytes.
const ahead = 2048

// The accumulator is Y0 to Y7. SI is the step, and R8 the first one. BX is
// the block's first pixel, and R9 the last block's.
func avx2() processor {
	// each repeats lines for every register A of the accumulator, whose offset in a slot
	// is @. In a row of pairs it is ^, and then ~.
	each := func(lines ...string) {
		for i := range lanes / 8 {
			r := strings.NewReplacer("@", fmt.Sprint(32*i), "^", fmt.Sprint(64*i), "~", fmt.Sprint(64*i+32), "{A}", fmt.Sprint("Y", i), "{a}", fmt.Sprint("X", i))
			for _, l := range lines {
				line("%s", r.Replace(l))
			}
		}
	}
	slots := func(registers ...string) {
		for i, r := range registers {
			line("MOVQ %d(SI), %s", slotsField+8*i, r)
		}
	}
	row := func(pixelBytes int) {
		line("MOVQ %d(SI), R12", atField)
		line("LEAQ (R12)(BX*%d), R12", pixelBytes)
	}
	fetch := func(offsets ...int) {
		for _, offset := range offsets {
			line("PREFETCHT0 %d(R12)", ahead+offset)
		}
	}
	constant := func(register string, quads ...uint64) { // in both halves
		line("MOVQ $%#x, AX", quads[0])
		line("VMOVQ AX, X15")
		line("MOVQ $%#x, AX", quads[1])
		line("VPINSRQ $1, AX, X15, X15")
		line("VINSERTI128 $1, X15, Y15, %s", register)
	}
	withSlot := func(lines ...string) func() { return func() { slots("AX"); each(lines...) } }
	binary := func(mnemonic string) func() { return withSlot(mnemonic + " @(AX), {A}, {A}") }
	withK := func(lines ...string) func() {
		return func() { line("VPBROADCASTD %d(SI), Y8", kField); each(lines...) }
	}
	pairs := func(pick string) func() {
		return func() {
			row(8)
			each("VMOVDQU ^(R12), {A}", "VSHUFPS "+pick+", ~(R12), {A}, {A}", "VPERMQ $0xd8, {A}, {A}")
		}
	}
	// skip takes what the lines leave of the mask in Y9, whose copy they start with in Y8.
	skip := func(lines ...string) {
		line("VMOVDQU Y9, Y8")
		each(lines...)
		line("VPTEST Y9, Y8")
		line("JCS 3(PC)")
		line("IMUL3L $%d, %d(SI), AX", stepBytes, kField)
		line("ADDQ AX, SI")
	}
	// pattern is constant for a handler, in which Y15 must stay zero.
	pattern := func(register string, quads ...uint64) { constant(register, quads...); line("VPXOR Y15, Y15, Y15") }
	begin := func() { line("MOVQ R8, SI"); line("JMP (SI)") }
	return processor{
		file: "avx2_amd64.s",
		enter: func() {
			line("MOVQ steps+0(FP), R8")
			line("MOVQ last+8(FP), R9")
			line("XORL BX, BX")
			constant("Y13", 0x8080800480808000, 0x8080800c80808008) // takes each pixel's first byte
			constant("Y14", 0x0d0905010c080400, 0x0f0b07030e0a0602) // interleaves four channels
			constant("Y12", 0xff000000ff000000, 0xff000000ff000000)
			line("VPXOR Y15, Y15, Y15")
			begin()
		},
		next: func() { line("ADDQ $%d, SI", stepBytes); line("JMP (SI)") },
		handlers: map[string]func(){
			"end": func() {
				line("CMPQ BX, R9")
				line("JLT 3(PC)")
				line("VZEROUPPER")
				line("RET")
				line("ADDQ $%d, BX", lanes)
				line("CMPQ BX, R9")
				line("CMOVQGT R9, BX")
				begin()
			},
			"load": withSlot("VMOVDQU @(AX), {A}"), "store": withSlot("VMOVDQU {A}, @(AX)"),
			"storeLoad": func() { slots("AX", "CX"); each("VMOVDQU {A}, @(AX)", "VMOVDQU @(CX), {A}") },
			"skipUnlessOpaque": func() {
				row(4)
				fetch(192) // in place of alpha's readByte
				line("VMOVDQU Y12, Y9")
				skip("VPAND @(R12), Y8, Y8")
			},
			"skipUnlessDeepOpaque": func() {
				row(8)
				fetch(384, 448)
				pattern("Y9", 0xffff<<48, 0xffff<<48)
				skip("VPAND ^(R12), Y8, Y8", "VPAND ~(R12), Y8, Y8")
			},
			"readByte": func() {
				row(4)
				line("MOVL %d(SI), CX", kField) // each channel fetches one line of a later block
				line("SHLL $6, CX")
				line("PREFETCHT0 %d(R12)(CX*1)", ahead)
				line("VPBROADCASTD %d(SI), Y8", kField)
				line("VPADDD Y13, Y8, Y8")
				each("VMOVDQU @(R12), {A}", "VPSHUFB Y8, {A}, {A}")
			},
			"readWord": func() { row(4); each("VMOVDQU @(R12), {A}") },
			"readEven": pairs("$0x88"), "readOdd": pairs("$0xdd"),
			// Halves are loaded from four pixels apart, so that no shuffle crosses them.
			"readShort": func() {
				row(8)
				line("MOVL %d(SI), CX", kField)
				line("SHLL $7, CX")
				line("PREFETCHT0 %d(R12)(CX*1)", ahead)
				line("PREFETCHT0 %d(R12)(CX*1)", ahead+64)
				pattern("Y9", 0x8080080980800001, 0x8080808080808080)
				line("VPBROADCASTB %d(SI), Y8", kField)
				line("VPADDB Y8, Y8, Y8")
				line("VPADDB Y8, Y9, Y9")
				line("VPSHUFD $0x4e, Y9, Y10")
				each("VMOVDQU ^(R12), {a}", "VINSERTI128 $1, ~(R12), {A}, {A}", "VMOVDQU ^+16(R12), X8", "VINSERTI128 $1, ~+16(R12), Y8, Y8",
					"VPSHUFB Y9, {A}, {A}", "VPSHUFB Y10, Y8, Y8", "VPOR Y8, {A}, {A}")
			},
			"writeShorts": func() {
				row(8)
				fetch(0, 64, 128, 192, 256, 320, 384, 448)
				pattern("Y11", 0x0a0b020308090001, 0x0e0f06070c0d0405) // interleaves two channels, high bytes first
				slots("AX", "CX", "R10", "R11")
				each("VMOVDQU @(AX), Y8", "VPACKUSDW @(CX), Y8, Y8", "VMOVDQU @(R10), Y9", "VPACKUSDW @(R11), Y9, Y9",
					"VPSHUFB Y11, Y8, Y8", "VPSHUFB Y11, Y9, Y9", "VPUNPCKLDQ Y9, Y8, Y10", "VPUNPCKHDQ Y9, Y8, Y8",
					"VMOVDQU X10, ^(R12)", "VMOVDQU X8, ^+16(R12)", "VEXTRACTI128 $1, Y10, ~(R12)", "VEXTRACTI128 $1, Y8, ~+16(R12)")
			},
			"writeWord": func() { row(4); each("VMOVDQU {A}, @(R12)") },
			"writeBytes": func() {
				row(4)
				slots("AX", "CX", "R10", "R11")
				fetch(0, 64, 128, 192)
				each("VMOVDQU @(AX), Y8", "VPACKSSDW @(CX), Y8, Y8", "VMOVDQU @(R10), Y9", "VPACKSSDW @(R11), Y9, Y9",
					"VPACKUSWB Y9, Y8, Y8", "VPSHUFB Y14, Y8, Y8", "VMOVDQU Y8, @(R12)")
			},
			"writePairs": func() {
				row(8)
				slots("AX")
				each("VPERMQ $0xd8, {A}, Y8", "VPERMQ $0xd8, @(AX), Y9", "VPUNPCKLDQ Y9, Y8, Y10", "VPUNPCKHDQ Y9, Y8, Y8",
					"VMOVDQU Y10, ^(R12)", "VMOVDQU Y8, ~(R12)")
			},
			"add": binary("VPADDD"), "sub": binary("VPSUBD"), "mul": binary("VPMULLD"), "mulShort": binary("VPMADDWD"),
			"minimum": binary("VPMINSD"), "maximum": binary("VPMAXSD"), "and": binary("VPAND"), "or": binary("VPOR"), "xor": binary("VPXOR"),
			"subFrom": withSlot("VMOVDQU @(AX), Y8", "VPSUBD {A}, Y8, {A}"),
			"mulHigh": withSlot("VMOVSHDUP @(AX), Y8", "VPSHUFD $0xf5, {A}, Y9", "VPMULDQ Y8, Y9, Y9", "VPMULDQ @(AX), {A}, {A}",
				"VPSHUFD $0xf5, {A}, {A}", "VPBLENDD $0xaa, Y9, {A}, {A}"),
			"div": withSlot("VEXTRACTI128 $1, {A}, X9", "VCVTDQ2PD {a}, {A}", "VCVTDQ2PD X9, Y9", "VCVTDQ2PD @(AX), Y8", "VCVTDQ2PD @+16(AX), Y10",
				"VDIVPD Y8, {A}, {A}", "VDIVPD Y10, Y9, Y9", "VCVTTPD2DQY {A}, {a}", "VCVTTPD2DQY Y9, X9", "VINSERTI128 $1, X9, {A}, {A}"),
			"divShort": withSlot("VCVTDQ2PS {A}, {A}", "VCVTDQ2PS @(AX), Y8", "VDIVPS Y8, {A}, {A}", "VCVTTPS2DQ {A}, {A}"),
			"divSmall": withSlot("VCVTDQ2PS {A}, Y9", "VCVTDQ2PS @(AX), Y8", "VDIVPS Y8, Y9, Y8", "VCVTPS2DQ Y8, Y8",
				"VPMULLD @(AX), Y8, Y9", "VPSUBD Y9, {A}, {A}", "VPSRAD $31, {A}, {A}", "VPADDD Y8, {A}, {A}"),
			"less":    withSlot("VMOVDQU @(AX), Y8", "VPCMPGTD {A}, Y8, {A}", "VPSRLD $31, {A}, {A}"),
			"greater": withSlot("VPCMPGTD @(AX), {A}, {A}", "VPSRLD $31, {A}, {A}"),
			"shl":     withK("VPSLLVD Y8, {A}, {A}"), "shr": withK("VPSRAVD Y8, {A}, {A}"), "shrUnsigned": withK("VPSRLVD Y8, {A}, {A}"),
			"addTimes": func() {
				line("VPBROADCASTD %d(SI), Y8", kField)
				line("VPBLENDW $0xaa, Y15, Y8, Y8")
				withSlot("VPMADDWD @(AX), Y8, Y9", "VPADDD Y9, {A}, {A}")()
			},
			"addProduct": func() {
				slots("AX", "CX")
				each("VMOVDQU @(AX), Y8", "VPMADDWD @(CX), Y8, Y8", "VPADDD Y8, {A}, {A}")
			},
			"addShr": func() { slots("AX"); withK("VPADDD @(AX), {A}, {A}", "VPSRAVD Y8, {A}, {A}")() },
			"xorShr": withK("VPSRLVD Y8, {A}, Y9", "VPXOR Y9, {A}, {A}"),
			"choose": func() {
				slots("AX", "CX")
				each("VPCMPEQD Y15, {A}, {A}", "VPANDN @(AX), {A}, Y8", "VPAND @(CX), {A}, {A}", "VPOR Y8, {A}, {A}")
			},
			"abs": func() { each("VPABSD {A}, {A}") },
			// The float root, rounded to the nearest, is the answer or one more.
			"sqrt": func() {
				each("VCVTDQ2PS {A}, Y8", "VSQRTPS Y8, Y8", "VCVTPS2DQ Y8, Y8", "VPMULLD Y8, Y8, Y9", "VPSUBD Y9, {A}, {A}", "VPSRAD $31, {A}, {A}", "VPADDD Y8, {A}, {A}")
			},
			// Single loads are about as fast as a gather, and much faster where microcode guards it.
			"lookup": func() {
				line("MOVQ %d(SI), R12", atField)
				slots("AX")
				withK("VPMINUD Y8, {A}, {A}", "VMOVDQU {A}, @(AX)")()
				lines := []string{"MOVL @(AX), CX", "VPBROADCASTD (R12)(CX*4), {A}"}
				for i := 1; i < 8; i++ {
					lines = append(lines, fmt.Sprintf("MOVL @+%d(AX), CX", 4*i), "VPBROADCASTD (R12)(CX*4), Y8", fmt.Sprintf("VPBLENDD $%d, Y8, {A}, {A}", 1<<i))
				}
				each(lines...)
			},
			"lookupFew": func() { line("MOVQ %d(SI), R12", atField); each("VPERMD (R12), {A}, {A}") },
		},
	}
}
