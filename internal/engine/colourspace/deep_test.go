package colourspace

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/pixcl/pixcl/internal/engine/colourspace/spacetest"
	"github.com/pixcl/pixcl/internal/engine/detmath"
)

// deepRow has colours of every brightness, and then greys.
func deepRow() (row []byte) {
	for i := range uint64(20000) {
		n, dim := (i+1)*0x9e3779b97f4a7c15, i%4*4
		c := [4]uint16{uint16(n>>48) >> dim, uint16(n>>32) >> dim, uint16(n>>16) >> dim, uint16(i)}
		if i >= 19000 {
			c[1], c[2] = c[0], c[0]
		}
		row, _ = binary.Append(row, binary.BigEndian, c)
	}
	return row
}

func TestDeepConversionFollowsTheFormula(t *testing.T) {
	type formula struct {
		space          *Space
		decode, encode func(float64) float64
	}
	power := func(whole, fraction byte) formula {
		gamma := float64(whole) + float64(fraction)/256
		return formula{
			Of(string(spacetest.Additive(spacetest.AdobeLights, spacetest.Tag("curv", spacetest.Words(1), []byte{whole, fraction})))),
			func(v float64) float64 { return math.Pow(v, gamma) }, func(v float64) float64 { return math.Pow(v, 1/gamma) },
		}
	}
	srgb := formula{SRGB(), detmath.SRGBToLinear, detmath.LinearToSRGB}
	old := deepRow()
	for number, way := range [][2]formula{{srgb, power(2, 51)}, {power(2, 51), srgb}, {power(1, 0), power(2, 154)}, {power(1, 205), power(1, 0)}} {
		from, to, row := way[0], way[1], slices.Clone(old)
		to.space.DeepConverter(from.space)(row)
		for i := 0; i < len(row); i += 8 {
			var was, got [4]uint16
			_, _ = binary.Decode(old[i:], binary.BigEndian, &was)
			_, _ = binary.Decode(row[i:], binary.BigEndian, &got)
			light := vector{from.decode(float64(was[0]) / 65535), from.decode(float64(was[1]) / 65535), from.decode(float64(was[2]) / 65535)}
			grey, bound := was[0] == was[1] && was[1] == was[2], 1.0
			if grey {
				bound = 7
			}
			for c, v := range to.space.lights.fromXYZ.apply(from.space.lights.toXYZ.apply(light)) {
				if want := 65535 * to.encode(unit(v)); math.Abs(float64(got[c])-want) > bound || got[3] != was[3] || grey && got[c] != got[0] {
					t.Fatalf("way %d: %v became %v, and channel %d should be %.1f", number, was, got, c, want)
				}
			}
		}
	}
}

func TestDeepConversionsArePinnedAndAgreeWithEightBits(t *testing.T) {
	hash, all := sha256.New(), profiles()
	for _, name := range slices.Sorted(maps.Keys(all)) {
		s := Of(string(all[name]))
		for _, way := range [][2]*Space{{SRGB(), s}, {s, SRGB()}} {
			shallow, deep := scatteredRow(), []byte(nil)
			for _, sample := range shallow {
				deep = append(deep, sample, sample)
			}
			way[1].Converter(way[0])(shallow)
			way[1].DeepConverter(way[0])(deep)
			for i, want := range shallow {
				if got := float64(binary.BigEndian.Uint16(deep[2*i:])) / 257; math.Abs(got-float64(want)) > 1.5 {
					t.Fatalf("%s: sample %d is %.2f, and %d at 8 bits", name, i, got, want)
				}
			}
			hash.Write(deep)
		}
	}
	if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != "989a559c4f51bcfa" {
		t.Errorf("the hash is %s", got)
	}
}
