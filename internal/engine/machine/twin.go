package machine

import (
	"encoding/binary"
	"math"
	"slices"
	"unsafe"
)

// interpret is the Go twin of the vector code, for n pixels from a place in the rows.
func interpret(steps []step, from, n int) {
	var registers [lanes]int32
	a := registers[:n]
	for i := 0; steps[i].code != end; i++ {
		s := &steps[i]
		b := s.slots[0][:len(a)]
		switch {
		case s.code == skipUnlessOpaque:
			if slices.ContainsFunc(part[[4]uint8](s, from, n), func(p [4]uint8) bool { return p[3] != 255 }) {
				i += int(s.k)
			}
		case s.code == skipUnlessDeepOpaque:
			if slices.ContainsFunc(part[[4]uint16](s, from, n), func(p [4]uint16) bool { return p[3] != math.MaxUint16 }) {
				i += int(s.k)
			}
		case s.code == load:
			copy(a, b)
		case s.code == store:
			copy(b, a)
		case s.code == storeLoad:
			copy(b, a)
			copy(a, s.slots[1][:])
		case s.code < add:
			transfer(s, a, b, from)
		case s.code == addProduct:
			for i, c := range s.slots[1][:len(a)] {
				a[i] += b[i] * c
			}
		case s.code == choose:
			c := s.slots[1][:len(a)]
			for i, v := range a {
				a[i] = c[i] ^ (b[i]^c[i])&((v|-v)>>31)
			}
		case s.code >= lookup:
			table := unsafe.Slice((*int32)(s.at), s.k+1)
			for i, v := range a {
				a[i] = table[min(uint32(v), uint32(s.k))]
			}
		default:
			calculate(s.code, a, b, uint(s.k))
		}
	}
}

func part[Pixel any](s *step, from, n int) []Pixel {
	return unsafe.Slice((*Pixel)(s.at), from+n)[from:]
}

func transfer(s *step, a, b []int32, from int) {
	switch s.code {
	case readByte:
		for i, row := 0, part[[4]uint8](s, from, len(a)); i < len(a); i++ {
			a[i] = int32(row[i][s.k&3])
		}
	case readWord:
		copy(a, part[int32](s, from, len(a)))
	case readEven, readOdd:
		for i, pair := range part[[2]int32](s, from, len(a)) {
			a[i] = pair[(s.code-readEven)&1]
		}
	case readShort:
		for i, row := 0, part[[4][2]uint8](s, from, len(a)); i < len(a); i++ {
			a[i] = int32(binary.BigEndian.Uint16(row[i][s.k&3][:]))
		}
	case writeShorts:
		row := part[[4][2]uint8](s, from, len(a))
		for c, slot := range s.slots {
			for i, v := range slot[:len(row)] {
				binary.BigEndian.PutUint16(row[i][c][:], uint16(min(max(v, 0), math.MaxUint16)))
			}
		}
	case writeWord:
		copy(part[int32](s, from, len(a)), a)
	case writeBytes:
		row := part[[4]uint8](s, from, len(a))
		for c, slot := range s.slots {
			for i, v := range slot[:len(row)] {
				row[i][c] = uint8(min(max(v, 0), 255))
			}
		}
	case writePairs:
		for i, row := 0, part[[2]int32](s, from, len(a)); i < len(a); i++ {
			row[i] = [2]int32{a[i], b[i]}
		}
	}
}

// each is inlined, and so is f.
func each(a, b []int32, f func(a, b int32) int32) {
	for i, v := range b[:len(a)] {
		a[i] = f(a[i], v)
	}
}

func below(a, b int32) int32 { return int32(uint64(int64(a)-int64(b)) >> 63) }

func calculate(c code, a, b []int32, k uint) {
	switch c {
	case add:
		each(a, b, func(a, b int32) int32 { return a + b })
	case sub:
		each(a, b, func(a, b int32) int32 { return a - b })
	case subFrom:
		each(a, b, func(a, b int32) int32 { return b - a })
	case mul, mulShort:
		each(a, b, func(a, b int32) int32 { return a * b })
	case mulHigh:
		each(a, b, func(a, b int32) int32 { return int32(int64(a) * int64(b) >> 32) })
	case div, divShort, divSmall:
		each(a, b, func(a, b int32) int32 { return a / b })
	case minimum:
		each(a, b, func(a, b int32) int32 { return min(a, b) })
	case maximum:
		each(a, b, func(a, b int32) int32 { return max(a, b) })
	case and:
		each(a, b, func(a, b int32) int32 { return a & b })
	case or:
		each(a, b, func(a, b int32) int32 { return a | b })
	case xor:
		each(a, b, func(a, b int32) int32 { return a ^ b })
	case less:
		each(a, b, below)
	case greater:
		each(a, b, func(a, b int32) int32 { return below(b, a) })
	case shl:
		each(a, b, func(a, _ int32) int32 { return a << (k & 31) })
	case shr:
		each(a, b, func(a, _ int32) int32 { return a >> (k & 31) })
	case shrUnsigned:
		each(a, b, func(a, _ int32) int32 { return int32(uint32(a) >> (k & 31)) })
	case addTimes:
		each(a, b, func(a, b int32) int32 { return a + b*int32(k) })
	case addShr:
		each(a, b, func(a, b int32) int32 { return (a + b) >> (k & 31) })
	case xorShr:
		each(a, b, func(a, _ int32) int32 { return a ^ int32(uint32(a)>>(k&31)) })
	case abs:
		each(a, b, func(a, _ int32) int32 { return max(a, -a) })
	case sqrt:
		each(a, b, func(a, _ int32) int32 { return int32(math.Sqrt(float64(a))) })
	}
}
