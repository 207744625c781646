//go:build (amd64 || arm64) && !noasm

package rows

var medianVectors = [MaxNetworkRadius + 1]func([]uint8, int, []uint8, *[2 * TurnRows][]uint8, int){
	2: median5Vector, median7Vector, median9Vector, median11Vector, median13Vector, median15Vector,
}

func medianTurnRows(radius int, rows, state []uint8, ahead *[2 * TurnRows][]uint8, from int) {
	stride := len(rows) / TurnRows
	medianVectors[radius](rows[:stride-TurnHalo], stride, state, ahead, from)
}

func bilateralRow(dst, src []uint8, taps []Tap, memory []int16, plane int) {
	if len(dst) < minRGBA8 {
		bilateral(dst, src, taps, memory, plane)
		return
	}
	bilateralVector(dst, src, &taps[0].Likeness, len(taps)/2, memory, plane)
}
