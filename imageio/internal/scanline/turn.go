package scanline

// Grid is rows of four-byte pixels, the first of which starts at First in Pix.
// Step is negative if they run upwards.
type Grid struct {
	Pix         []byte
	First, Step int
}

// From returns the part of g that starts at a pixel.
func (g Grid) From(x, y int) Grid { return Grid{g.Pix, g.First + y*g.Step + 4*x, g.Step} }

func (g Grid) at(x, y int) []byte { return g.Pix[g.From(x, y).First:] }

// Transpose makes src's columns the rows of dst, which has that width and height.
func Transpose(dst, src Grid, width, height int) {
	if width == 0 || height == 0 {
		return
	}
	// The assembly checks no bounds.
	_, _, _, _ = dst.at(0, 0)[4*width-1], dst.at(0, height-1)[4*width-1], src.at(0, 0)[4*height-1], src.at(0, width-1)[4*height-1]
	const tile = 128 // rows of src, whose lines stay in the cache for the columns that follow
	for left := 0; left < width; left += tile {
		right := min(left+tile, width)
		for top := 0; top < height; top += 4 {
			from := left
			if n := (right - left) / 8; vector != nil && n > 0 && top+4 <= height {
				vector.turn(&dst.at(left, top)[0], dst.Step, &src.at(top, left)[0], src.Step, n)
				from += 8 * n
			}
			for y := top; y < min(top+4, height) && from < right; y++ {
				at := src.First + from*src.Step + 4*y
				for row := dst.at(from, y)[:4*(right-from)]; len(row) >= 4; row, at = row[4:], at+src.Step {
					*(*[4]byte)(row) = [4]byte(src.Pix[at : at+4])
				}
			}
		}
	}
}

// TransposeDeep is Transpose for pixels of eight bytes.
func TransposeDeep(dst, src Grid, width, height int) {
	for y := range height {
		at := src.First + 8*y
		for row := dst.at(0, y)[:8*width]; len(row) >= 8; row, at = row[8:], at+src.Step {
			*(*[8]byte)(row) = [8]byte(src.Pix[at : at+8])
		}
	}
}
