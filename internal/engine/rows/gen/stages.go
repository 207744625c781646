package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// stagedPixels is the block of a kernel that works in stages, so that no load waits for its index.
const stagedPixels = 32

// stages returns the function that runs a stage on each eight pixels of the block at i.
// Each eight have so many bytes, in which to leave values for the next stage.
func stages(eachBytes int) func(i Register, stage func(pixel Register, values Mem)) {
	const align = 32
	memory := GP64()
	LEAQ(AllocLocal(stagedPixels/8*eachBytes+align).Offset(align-1), memory)
	ANDQ(I8(-align), memory)
	return func(i Register, stage func(Register, Mem)) {
		pixel, values, left := clone(i), clone(memory), GP64()
		MOVQ(U32(stagedPixels/8), left)
		repeat(left, func() {
			stage(pixel, Mem{Base: values})
			ADDQ(U8(8), pixel)
			ADDQ(U32(eachBytes), values)
		})
	}
}
