package scanline

import (
	"encoding/binary"
	"math/bits"
)

// turnFor returns the rotation that leads between little-endian words and that order.
func turnFor(order binary.ByteOrder) int {
	if order == binary.BigEndian {
		return 8
	}
	return 0
}

// SubtractWords fills residuals, in that order, with each 16-bit sample of a row less the
// one a pixel before. The row is big-endian, and starts with a pixel that has no residuals.
func SubtractWords(residuals, row []byte, samples int, order binary.ByteOrder) {
	turn, current := turnFor(order), row[2*samples:]
	for i := 0; i+2 <= len(residuals); i += 2 {
		difference := binary.BigEndian.Uint16(current[i:]) - binary.BigEndian.Uint16(row[i:])
		binary.LittleEndian.PutUint16(residuals[i:], bits.RotateLeft16(difference, turn))
	}
}

// SumWords makes samples of such residuals, in place and in the same order.
func SumWords(row []byte, samples int, order binary.ByteOrder) {
	turn, step := turnFor(order), 2*samples
	for first := 0; first < step; first += 2 {
		var sum uint16
		for i := first; i+2 <= len(row); i += step {
			sum += bits.RotateLeft16(binary.LittleEndian.Uint16(row[i:]), turn)
			binary.LittleEndian.PutUint16(row[i:], bits.RotateLeft16(sum, turn))
		}
	}
}
