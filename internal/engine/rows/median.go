package rows

// MedianTurn runs one of the comparison networks that gen/network builds.
const (
	// MaxNetworkRadius is its largest radius; the least is 2.
	MaxNetworkRadius = 7
	// It takes TurnRows rows. Each is a multiple of TurnBlock bytes, and TurnHalo more.
	TurnRows, TurnBlock, TurnHalo = 4, 32, 64
)

// TurnState returns the bytes that MedianTurn keeps for each byte of a row.
func TurnState(radius int) int { return (4*radius - 3) * (2*radius + 1) }

func transposeBytes(dst, src *[4][]uint8, n int) (full bool) {
	all := uint8(255)
	for i := 0; i < 4*n; i += 4 {
		for k := range 16 {
			dst[k/4][i+k%4] = src[k%4][i+k/4]
		}
		all &= dst[3][i] & dst[3][i+1] & dst[3][i+2] & dst[3][i+3]
	}
	return all == 255
}

// medianTurn keeps the rows themselves as its state, and counts.
func medianTurn(radius int, rows, state []uint8, _ *[2 * TurnRows][]uint8, _ int) {
	side, stride := 2*radius+1, len(rows)/TurnRows
	window := state[:side*stride]
	for y := range TurnRows {
		row := rows[y*stride:][:stride]
		copy(window[copy(window, window[stride:]):], row)
		for i := range stride - TurnHalo {
			var counts [256]uint16
			for top := i; top < len(window); top += stride {
				for x := range side {
					counts[window[top+4*x]]++
				}
			}
			median := 0
			for below := counts[0]; int(below) <= side*side/2; below += counts[median] {
				median++
			}
			row[i] = uint8(median)
		}
	}
}
