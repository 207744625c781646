package main

import (
	"fmt"
	"strings"
)

// encodings has each instruction with its registers zero, and their arrangements. Go's
// assembler lacks most of them.
var encodings = map[string]struct {
	bits         uint32
	arrangements string
}{
	"add": {0x4ea08400, "4s 4s 4s"}, "sub": {0x6ea08400, "4s 4s 4s"}, "mul": {0x4ea09c00, "4s 4s 4s"}, "mla": {0x4ea09400, "4s 4s 4s"}, "mls": {0x6ea09400, "4s 4s 4s"},
	"smin": {0x4ea06c00, "4s 4s 4s"}, "smax": {0x4ea06400, "4s 4s 4s"}, "umin": {0x6ea06c00, "4s 4s 4s"},
	"and": {0x4e201c00, "16b 16b 16b"}, "orr": {0x4ea01c00, "16b 16b 16b"}, "eor": {0x6e201c00, "16b 16b 16b"}, "bsl": {0x6e601c00, "16b 16b 16b"},
	"cmgt": {0x4ea03400, "4s 4s 4s"}, "cmtst": {0x4ea08c00, "4s 4s 4s"}, "sshl": {0x4ea04400, "4s 4s 4s"}, "ushl": {0x6ea04400, "4s 4s 4s"},
	"abs": {0x4ea0b800, "4s 4s"}, "neg": {0x6ea0b800, "4s 4s"},
	"uzp1": {0x4e801800, "4s 4s 4s"}, "uzp2": {0x4e805800, "4s 4s 4s"}, "zip1": {0x4e803800, "4s 4s 4s"}, "zip2": {0x4e807800, "4s 4s 4s"},
	"smull": {0x0ea0c000, "2d 2s 2s"}, "smull2": {0x4ea0c000, "2d 4s 4s"},
	"scvtf": {0x4e21d800, "4s 4s"}, "fcvtzs": {0x4ea1b800, "4s 4s"}, "fcvtns": {0x4e21a800, "4s 4s"},
	"fdiv": {0x6e20fc00, "4s 4s 4s"}, "fsqrt": {0x6ea1f800, "4s 4s"},
	"sxtl": {0x0f20a400, "2d 2s"}, "sxtl2": {0x4f20a400, "2d 4s"},
	"scvtf.d": {0x4e61d800, "2d 2d"}, "fcvtzs.d": {0x4ee1b800, "2d 2d"}, "fdiv.d": {0x6e60fc00, "2d 2d 2d"},
	"sqxtun": {0x2e612800, "4h 4s"}, "sqxtun2": {0x6e612800, "8h 4s"}, "uqxtn": {0x2e214800, "8b 8h"}, "uqxtn2": {0x6e214800, "16b 8h"},
}

// word emits an instruction, with the destination first as Arm writes it.
func word(name string, registers ...int) {
	e := encodings[name]
	var operands []string
	for i, arrangement := range strings.Fields(e.arrangements) {
		e.bits |= uint32(registers[i]) << [...]int{0, 5, 16}[i]
		operands = append(operands, fmt.Sprintf("v%d.%s", registers[i], arrangement))
	}
	line("WORD $0x%08x // %s %s", e.bits, strings.TrimSuffix(name, ".d"), strings.Join(operands, ", "))
}

// four does an instruction on four registers from each of those given, which suits
// in-order cores. A register from shared on is the same for all.
func four(name string, registers ...int) {
	for i := range 4 {
		var own []int
		for _, r := range registers {
			if r < shared {
				r += i
			}
			own = append(own, r)
		}
		word(name, own...)
	}
}

// V0 to V15 are the accumulator. Three groups of four follow, and then single registers.
const (
	groupB, groupC, groupD = 16, 20, 24
	shared                 = 28
	byteMask               = 31
)

func group(first int, arrangement string) string {
	return fmt.Sprintf("[V%d.%[5]s, V%[2]d.%[5]s, V%[3]d.%[5]s, V%[4]d.%[5]s]", first, first+1, first+2, first+3, arrangement)
}

func loadFour(address string, first int) { line("VLD1.P 64(%s), %s", address, group(first, "S4")) }

func storeFour(first int, address string) { line("VST1.P %s, 64(%s)", group(first, "S4"), address) }

// quarters calls f with the first register of each quarter of the accumulator.
func quarters(f func(a int)) {
	for a := 0; a < lanes/4; a += 4 {
		f(a)
	}
}

// R0 is the step, and R2 the first one. R3 is the block's first pixel, and
// R4 the last block's.
func neon() processor {
	slots := func(registers ...string) {
		for i, r := range registers {
			line("MOVD %d(R0), %s", slotsField+8*i, r)
		}
	}
	row := func(shift int) { line("MOVD %d(R0), R10", atField); line("ADD R3<<%d, R10", shift) }
	k := func() { line("MOVW %d(R0), R11", kField); line("VDUP R11, V%d.S4", shared) }
	withSlot := func(f func(a int)) func() {
		return func() { slots("R6"); quarters(func(a int) { loadFour("R6", groupB); f(a) }) }
	}
	binary := func(name string) func() { return withSlot(func(a int) { four(name, a, a, groupB) }) }
	shift := func(name string, right bool) func() {
		return func() {
			if k(); right {
				word("neg", shared, shared)
			}
			quarters(func(a int) { four(name, a, a, shared) })
		}
	}
	pairs := func(pick string) func() {
		return func() {
			row(3)
			for a := 0; a < lanes/4; a += 2 {
				loadFour("R10", groupB)
				word(pick, a, groupB, groupB+1)
				word(pick, a+1, groupB+2, groupB+3)
			}
		}
	}
	begin := func() { line("MOVD R2, R0"); line("MOVD (R0), R5"); line("JMP (R5)") }
	return processor{
		file: "neon_arm64.s",
		enter: func() {
			line("MOVD steps+0(FP), R2")
			line("MOVD last+8(FP), R4")
			line("MOVD $0, R3")
			line("MOVD $255, R11")
			line("VDUP R11, V%d.S4", byteMask)
			begin()
		},
		next: func() { line("MOVD.W %d(R0), R5", stepBytes); line("JMP (R5)") },
		handlers: map[string]func(){
			"end": func() {
				line("CMP R4, R3")
				line("BLT 2(PC)")
				line("RET")
				line("ADD $%d, R3", lanes)
				line("CMP R4, R3")
				line("CSEL GT, R4, R3, R3")
				begin()
			},
			"load":                 func() { slots("R6"); quarters(func(a int) { loadFour("R6", a) }) },
			"store":                func() { slots("R6"); quarters(func(a int) { storeFour(a, "R6") }) },
			"storeLoad":            func() { slots("R6", "R7"); quarters(func(a int) { storeFour(a, "R6"); loadFour("R7", a) }) },
			"skipUnlessOpaque":     func() { row(2); neonSkip(4, "AND R6>>32, R6", "LSR $24, R6", "CMP $255, R6") },
			"skipUnlessDeepOpaque": func() { row(3); neonSkip(8, "LSR $48, R6", "ADD $1, R6", "CMP $65536, R6") },
			"readShort":            func() { row(3); neonReadShort() },
			"writeShorts":          func() { row(3); slots("R6", "R7", "R8", "R9"); quarters(func(int) { neonWriteShorts() }) },
			"readByte": func() {
				row(2)
				line("MOVW %d(R0), R11", kField)
				line("NEG R11<<3, R11")
				line("VDUP R11, V%d.S4", shared)
				quarters(func(a int) { loadFour("R10", a) })
				quarters(func(a int) { four("ushl", a, a, shared); four("and", a, a, byteMask) })
			},
			"readWord": func() { row(2); quarters(func(a int) { loadFour("R10", a) }) },
			"readEven": pairs("uzp1"), "readOdd": pairs("uzp2"),
			"writeWord":  func() { row(2); quarters(func(a int) { storeFour(a, "R10") }) },
			"writeBytes": func() { row(2); slots("R6", "R7", "R8", "R9"); quarters(func(int) { neonWriteBytes() }) },
			"writePairs": func() {
				row(3)
				withSlot(func(a int) {
					for i := range 4 {
						word("zip1", groupC+2*i, a+i, groupB+i)
						word("zip2", groupC+2*i+1, a+i, groupB+i)
					}
					storeFour(groupC, "R10")
					storeFour(groupD, "R10")
				})()
			},
			"add": binary("add"), "sub": binary("sub"), "mul": binary("mul"), "mulShort": binary("mul"),
			"minimum": binary("smin"), "maximum": binary("smax"), "and": binary("and"), "or": binary("orr"), "xor": binary("eor"),
			"subFrom": withSlot(func(a int) { four("sub", a, groupB, a) }),
			"mulHigh": withSlot(func(a int) {
				four("smull", groupC, a, groupB)
				four("smull2", a, a, groupB)
				four("uzp2", a, groupC, a)
			}),
			"div": withSlot(neonDiv),
			"divShort": withSlot(func(a int) {
				four("scvtf", a, a)
				four("scvtf", groupB, groupB)
				four("fdiv", a, a, groupB)
				four("fcvtzs", a, a)
			}),
			"divSmall": func() { word("eor", shared, shared, shared); withSlot(neonDivSmall)() },
			"less":     withSlot(func(a int) { four("cmgt", a, groupB, a); four("neg", a, a) }),
			"greater":  withSlot(func(a int) { four("cmgt", a, a, groupB); four("neg", a, a) }),
			"shl":      shift("sshl", false), "shr": shift("sshl", true), "shrUnsigned": shift("ushl", true),
			"addTimes": func() { k(); withSlot(func(a int) { four("mla", a, groupB, shared) })() },
			"addProduct": func() {
				slots("R7", "R8")
				quarters(func(a int) { loadFour("R7", groupB); loadFour("R8", groupC); four("mla", a, groupB, groupC) })
			},
			"addShr": func() { binary("add")(); shift("sshl", true)() },
			"xorShr": func() {
				k()
				word("neg", shared, shared)
				quarters(func(a int) { four("ushl", groupB, a, shared); four("eor", a, a, groupB) })
			},
			"choose": func() {
				slots("R6", "R7")
				quarters(func(a int) {
					loadFour("R6", groupB)
					loadFour("R7", groupC)
					four("cmtst", a, a, a)
					four("bsl", a, groupB, groupC)
				})
			},
			"abs":  func() { quarters(func(a int) { four("abs", a, a) }) },
			"sqrt": func() { word("eor", shared, shared, shared); quarters(neonSqrt) },
			"lookup": func() {
				k()
				slots("R6")
				quarters(func(a int) { four("umin", a, a, shared); storeFour(a, "R6") })
				neonGather()
				quarters(func(a int) { loadFour("R6", a) })
			},
			"lookupFew": neonLookupFew,
		},
	}
}

// neonSkip ands a block's pixels into R6, and skips unless the lines then find it equal.
func neonSkip(pixelBytes int, compare ...string) {
	loadFour("R10", groupB)
	for range lanes*pixelBytes/64 - 1 {
		loadFour("R10", groupC)
		four("and", groupB, groupB, groupC)
	}
	for i := 1; i < 4; i++ {
		word("and", groupB, groupB, groupB+i)
	}
	line("VMOV V%d.D[0], R6", groupB)
	line("VMOV V%d.D[1], R7", groupB)
	line("AND R7, R6")
	for _, l := range compare {
		line("%s", l)
	}
	line("BEQ 4(PC)")
	line("MOVW %d(R0), R6", kField)
	line("MOVD $%d, R7", stepBytes)
	line("MADD R6, R0, R7, R0")
}

// neonReadShort picks each value's two bytes from a pair of registers. An index past them gives zero.
func neonReadShort() {
	line("MOVW %d(R0), R11", kField)
	line("MOVD $0x0202020202020202, R7")
	line("MOVD $0x4040080940400001, R6")
	line("MADD R11, R6, R7, R6")
	line("VMOV R6, V%d.D[0]", shared)
	line("ADD R7<<3, R6")
	line("VMOV R6, V%d.D[1]", shared)
	for a := 0; a < lanes/4; a += 2 {
		loadFour("R10", groupB)
		for i := range 2 {
			line("VTBL V%d.B16, [V%d.B16, V%d.B16], V%d.B16", shared, groupB+2*i, groupB+2*i+1, a+i)
		}
	}
}

func neonWriteShorts() {
	for c := range 4 {
		loadFour(fmt.Sprint("R", 6+c), groupB)
		for half, to := range []int{groupC + c, groupD + c} {
			word("sqxtun", to, groupB+2*half)
			word("sqxtun2", to, groupB+2*half+1)
			line("VREV16 V%d.B16, V%[1]d.B16", to)
		}
	}
	line("VST4.P %s, 64(R10)", group(groupC, "H8"))
	line("VST4.P %s, 64(R10)", group(groupD, "H8"))
}

func neonWriteBytes() {
	for c := range 4 {
		loadFour(fmt.Sprint("R", 6+c), groupB)
		for half := range 2 {
			word("sqxtun", groupC+half, groupB+2*half)
			word("sqxtun2", groupC+half, groupB+2*half+1)
		}
		word("uqxtn", groupD+c, groupC)
		word("uqxtn2", groupD+c, groupC+1)
	}
	line("VST4.P %s, 64(R10)", group(groupD, "B16"))
}

func neonDiv(a int) {
	four("sxtl", groupC, a)
	four("sxtl2", a, a)
	four("sxtl", groupD, groupB)
	four("sxtl2", groupB, groupB)
	for _, half := range [][2]int{{groupC, groupD}, {a, groupB}} {
		four("scvtf.d", half[0], half[0])
		four("scvtf.d", half[1], half[1])
		four("fdiv.d", half[0], half[0], half[1])
		four("fcvtzs.d", half[0], half[0])
	}
	four("uzp1", a, groupC, a)
}

func neonDivSmall(a int) {
	four("scvtf", groupC, a)
	four("scvtf", groupD, groupB)
	four("fdiv", groupC, groupC, groupD)
	four("fcvtns", groupC, groupC)
	four("mls", a, groupC, groupB)
	four("cmgt", a, shared, a)
	four("add", a, a, groupC)
}

// neonSqrt takes the float root, which rounded to the nearest is the answer or one more.
func neonSqrt(a int) {
	four("scvtf", groupB, a)
	four("fsqrt", groupB, groupB)
	four("fcvtns", groupB, groupB)
	four("mls", a, groupB, groupB)
	four("cmgt", a, shared, a)
	four("add", a, a, groupB)
}

// neonGather replaces the indices in the slot that ends at R6 by their entries, and
// leaves R6 at its start.
func neonGather() {
	line("SUB $%d, R6", 4*lanes)
	line("MOVD %d(R0), R10", atField)
	for at := 0; at < 4*lanes; at += 16 {
		line("LDPW %d(R6), (R7, R8)", at)
		line("LDPW %d(R6), (R9, R11)", at+8)
		for _, r := range []string{"R7", "R8", "R9", "R11"} {
			line("MOVWU (R10)(%s<<2), %[1]s", r)
		}
		line("STPW (R7, R8), %d(R6)", at)
		line("STPW (R9, R11), %d(R6)", at+8)
	}
}

// neonLookupFew turns each index into the places of its entry's four bytes.
func neonLookupFew() {
	line("MOVD %d(R0), R10", atField)
	line("VLD1 (R10), [V%d.B16, V%d.B16]", groupB, groupB+1)
	for i, bytes := range []uint32{0x04040404, 0x03020100} {
		line("MOVD $%#x, R11", bytes)
		line("VDUP R11, V%d.S4", shared+i)
	}
	quarters(func(a int) {
		four("mul", a, a, shared)
		four("add", a, a, shared+1)
		for i := range 4 {
			line("VTBL V%d.B16, [V%d.B16, V%d.B16], V%[1]d.B16", a+i, groupB, groupB+1)
		}
	})
}
