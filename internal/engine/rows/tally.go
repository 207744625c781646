package rows

// A Tally has 16 running totals, a byte each: total i counts the values up to i.
// Totals make finding a rank a comparison, without a branch.
type Tally [2]uint64

// One channel of a column of pixels is counted by a value's top four bits, and then by
// its bottom four (Perreault and Hébert's constant-time median). The columns' coarse
// tallies lie together, and so do each of their 16 fine ones, since neighbours are alike.
const (
	columnTallies = 17
	// ColumnBytes is the size of a column's tallies.
	ColumnBytes = 16 * columnTallies
)

// Columns views memory as the tallies of columns.
func Columns(memory []uint8) []Tally { return view[Tally](memory) }

// oneValue[v] is the tally of the single value v.
var oneValue = func() (tallies [16]Tally) {
	for v := range tallies {
		for i := v; i < 16; i++ {
			tallies[v][i/8] |= 1 << (i % 8 * 8)
		}
	}
	return tallies
}()

func (t *Tally) add(u *Tally) { t[0], t[1] = t[0]+u[0], t[1]+u[1] }

func (t *Tally) sub(u *Tally) { t[0], t[1] = t[0]-u[0], t[1]-u[1] }

// totals are a sum of tallies, in 16 bits: of each word the even bytes, then the odd.
type totals [4]uint64

const eachTotal = 0x0001000100010001

func (t *totals) add(u *Tally) {
	t[0], t[1], t[2], t[3] = t[0]+u[0]&spacedBytes, t[1]+u[0]>>8&spacedBytes, t[2]+u[1]&spacedBytes, t[3]+u[1]>>8&spacedBytes
}

func (t *totals) sub(u *Tally) {
	t[0], t[1], t[2], t[3] = t[0]-u[0]&spacedBytes, t[1]-u[0]>>8&spacedBytes, t[2]-u[1]&spacedBytes, t[3]-u[1]>>8&spacedBytes
}

func (t *totals) at(i uint64) uint64 { return t[i/8*2+i%2] >> (i % 8 / 2 * 16) & 0xffff }

// find returns the value with the given rank: the number of totals up to it.
func (t *totals) find(rank uint64) uint64 {
	r := (rank | 0x8000) * eachTotal
	return ((r-t[0])>>15&eachTotal + (r-t[1])>>15&eachTotal + (r-t[2])>>15&eachTotal + (r-t[3])>>15&eachTotal) * eachTotal >> 48 & 15
}

// CountColumns adds a row to the columns of one channel; src starts at that
// channel's first byte.
func CountColumns(columns []Tally, src []uint8) {
	n := len(columns) / columnTallies
	for i := range n {
		v := src[4*i]
		columns[i].add(&oneValue[v>>4])
		columns[i+n+n*int(v>>4)].add(&oneValue[v&15])
	}
}

func medianColumns(dst []uint8, columns []Tally, entering, leaving []uint8, side int) {
	CountColumns(columns, entering)
	n := len(columns) / columnTallies
	var coarse totals
	var fines [16]totals
	var fresh [16]int // where each one's window ends; it catches up when needed
	for i := range side - 1 {
		coarse.add(&columns[i])
	}
	for end := side; end <= n; end++ {
		coarse.add(&columns[end-1])
		rank := uint64(side * side / 2)
		top := coarse.find(rank)
		if top > 0 {
			rank -= coarse.at(top - 1)
		}
		fine, tallies := &fines[top], columns[n+n*int(top):]
		if 2*(end-fresh[top]) > side {
			*fine = totals{}
			for i := end - side; i < end; i++ {
				fine.add(&tallies[i])
			}
		} else {
			for i := fresh[top]; i < end; i++ {
				fine.add(&tallies[i])
				fine.sub(&tallies[i-side])
			}
		}
		fresh[top] = end
		dst[4*(end-side)] = uint8(top<<4 | fine.find(rank))
		coarse.sub(&columns[end-side])
	}
	for i := range n {
		v := leaving[4*i]
		columns[i].sub(&oneValue[v>>4])
		columns[i+n+n*int(v>>4)].sub(&oneValue[v&15])
	}
}
