package profile

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pixcl/pixcl/internal/engine/detmath"
)

var (
	srgbPrimaries  = primaries{{0.64, 0.33}, {0.30, 0.60}, {0.15, 0.06}}
	adobePrimaries = primaries{{0.64, 0.33}, {0.21, 0.71}, {0.15, 0.06}}
	p3Primaries    = primaries{{0.68, 0.32}, {0.265, 0.69}, {0.15, 0.06}}
	ntscPrimaries  = primaries{{0.630, 0.340}, {0.310, 0.595}, {0.155, 0.070}}
)

func whiteAt(x, y float64) vector { return vector{x / y, 1, (1 - x - y) / y} }

// unspecified is ITU-T H.273's code for a space that the file does not state.
const unspecified = 2

// cicpPrimaries maps linear RGB to XYZ, for each of H.273's codes.
var cicpPrimaries = map[int]matrix{
	1:           srgbPrimaries.toXYZ(),
	unspecified: srgbPrimaries.toXYZ(),
	4:           primaries{{0.67, 0.33}, {0.21, 0.71}, {0.14, 0.08}}.under(whiteAt(0.310, 0.316)),
	5:           primaries{{0.64, 0.33}, {0.29, 0.60}, {0.15, 0.06}}.toXYZ(),
	6:           ntscPrimaries.toXYZ(),
	7:           ntscPrimaries.toXYZ(),
	8:           primaries{{0.681, 0.319}, {0.243, 0.692}, {0.145, 0.049}}.under(whiteAt(0.310, 0.316)),
	9:           primaries{{0.708, 0.292}, {0.170, 0.797}, {0.131, 0.046}}.toXYZ(),
	10:          primaries{{1, 0}, {0, 1}, {0, 0}}.under(vector{1, 1, 1}),
	11:          p3Primaries.under(whiteAt(0.314, 0.351)),
	12:          p3Primaries.toXYZ(),
	22:          primaries{{0.630, 0.340}, {0.295, 0.605}, {0.155, 0.077}}.toXYZ(),
}

// cicpCurves has nil for sRGB's, and for those of video that viewers show as sRGB's.
var cicpCurves = map[int]curve{
	1: nil, unspecified: nil, 6: nil, 7: nil, 11: nil, 12: nil, 13: nil, 14: nil, 15: nil,
	4: gamma(2.2), 5: gamma(2.8), 8: gamma(1), 16: pqCurve, 17: gamma(2.6), 18: hlgCurve,
}

// A curve turns a stored value into light, both from 0 to 1.
type curve func(float64) float64

func gamma(exponent float64) curve { return func(v float64) float64 { return math.Pow(v, exponent) } }

// pqCurve and hlgCurve follow BT.2100, with white where BT.2408 puts it: at
// 203 cd/m² and at a signal of 75%.
func pqCurve(v float64) float64 {
	p := math.Pow(v, 1/78.84375)
	return rollOff(10000.0 / 203 * math.Pow(max(p-0.8359375, 0)/(18.8515625-18.6875*p), 1/0.1593017578125))
}

func hlgCurve(v float64) float64 {
	scene := v * v / 3
	if v > 0.5 {
		scene = (math.Exp((v-0.55991073)/0.17883277) + 0.28466892) / 12
	}
	return rollOff(math.Pow(scene/0.26496, 1.2))
}

// rollOff squeezes highlights brighter than white into the range that is left.
func rollOff(light float64) float64 {
	const knee = 0.6
	if light <= knee {
		return light
	}
	return knee + (1-knee)*(light-knee)/(light-knee+1-knee)
}

// AdobeRGB returns a profile compatible with Adobe RGB (1998).
func AdobeRGB() []byte {
	return build("Compatible with Adobe RGB", adobePrimaries.toXYZ(), gamma(563.0/256))
}

// SRGB returns a profile of that space.
func SRGB() []byte { return build("sRGB", srgbPrimaries.toXYZ(), detmath.SRGBToLinear) }

// DisplayP3 returns a profile of that space.
func DisplayP3() []byte { return build("Display P3", p3Primaries.toXYZ(), detmath.SRGBToLinear) }

func knowsCICP(primariesCode, transferCode int) bool {
	_, lights := cicpPrimaries[primariesCode]
	_, transfer := cicpCurves[transferCode]
	return lights && transfer
}

// StatesSpace reports whether H.273 code points are known, and say anything.
func StatesSpace(primariesCode, transferCode int) bool {
	return knowsCICP(primariesCode, transferCode) && (primariesCode != unspecified || transferCode != unspecified)
}

// FromCICP returns a profile for H.273 code points, or nil for those that viewers
// show as sRGB. The notice is empty unless the profile falls short of them.
func FromCICP(primariesCode, transferCode int) (data []byte, notice string) {
	name := fmt.Sprintf("CICP %d/%d", primariesCode, transferCode)
	if !knowsCICP(primariesCode, transferCode) {
		notice = fmt.Sprintf("the colour primaries %d with transfer %d are not known, so the colours may be off", primariesCode, transferCode)
	} else if transferCode == 16 || transferCode == 18 {
		notice = "the HDR picture was given a profile that maps it to the standard range"
	}
	columns, transfer := cmp.Or(cicpPrimaries[primariesCode], cicpPrimaries[1]), cicpCurves[transferCode]
	if transfer == nil {
		if columns == cicpPrimaries[1] {
			return nil, notice
		}
		transfer = detmath.SRGBToLinear
		name = cmp.Or(map[int]string{9: "BT.2020 with the sRGB curve", 12: "Display P3"}[primariesCode], name)
	}
	return build(name, columns, transfer), notice
}

// FromChromaticities returns a profile, or nil for what viewers show as sRGB. xy has
// those of white, red, green and blue, and exponent turns light into stored values.
// Where they are nil or 0, sRGB's count.
func FromChromaticities(xy []float64, exponent float64) ([]byte, error) {
	columns, plain := srgbPrimaries.toXYZ(), exponent == 0 || math.Abs(exponent-1/2.2) < 0.005
	if xy != nil {
		columns = primaries{{xy[2], xy[3]}, {xy[4], xy[5]}, {xy[6], xy[7]}}.under(whiteAt(xy[0], xy[1]))
		if !columns.near(matrix{}, 4) || min(xy[1], xy[3], xy[5]) == 0 {
			return nil, errors.New("the primaries span no colour space")
		}
	}
	const rounding = 0.002
	switch {
	case plain && columns.near(srgbPrimaries.toXYZ(), rounding):
		return nil, nil
	case exponent == 0 && columns.near(p3Primaries.toXYZ(), rounding):
		return build("Display P3", columns, detmath.SRGBToLinear), nil
	case exponent == 0:
		return build("Own primaries with the sRGB curve", columns, detmath.SRGBToLinear), nil
	}
	return build(fmt.Sprintf("Gamma %.3g", 1/exponent), columns, gamma(1/exponent)), nil
}

// near is false if a value is no number.
func (m matrix) near(other matrix, within float64) bool {
	for i := range 9 {
		if !(math.Abs(m[i/3][i%3]-other[i/3][i%3]) < within) {
			return false
		}
	}
	return true
}

func build(name string, columns matrix, transfer curve) []byte {
	return buildWith(name, columns, curveTag(transfer))
}

func buildWith(name string, columns matrix, table []byte) []byte {
	return assemble(name, RGB,
		tag{"rXYZ", xyzTag(columns[0])}, tag{"gXYZ", xyzTag(columns[1])}, tag{"bXYZ", xyzTag(columns[2])},
		tag{"rTRC", table}, tag{"gTRC", table}, tag{"bTRC", table})
}

type tag struct {
	signature string
	data      []byte
}

func xyzTag(v vector) []byte {
	data := []byte("XYZ \x00\x00\x00\x00")
	for _, value := range v {
		data = binary.BigEndian.AppendUint32(data, uint32(int32(math.Round(value*65536))))
	}
	return data
}

const curvePoints = 256

func curveTag(transfer curve) []byte {
	table := binary.BigEndian.AppendUint32([]byte("curv\x00\x00\x00\x00"), curvePoints)
	for i := range curvePoints {
		table = binary.BigEndian.AppendUint16(table, uint16(float64(transfer(float64(i)/(curvePoints-1))*65535)+0.5))
	}
	return table
}

// assemble writes a version 2 display profile, which every viewer reads.
func assemble(name string, space Space, colours ...tag) []byte {
	order := binary.BigEndian
	// The name in ASCII, then empty Unicode and Macintosh versions of it.
	description := slices.Concat(order.AppendUint32([]byte("desc\x00\x00\x00\x00"), uint32(len(name)+1)), []byte(name), make([]byte, 1+8+70))
	tags := append([]tag{{"desc", description}, {"cprt", []byte("text\x00\x00\x00\x00CC0\x00")}, {"wtpt", xyzTag(d50)}}, colours...)
	out := make([]byte, headerSize+4+12*len(tags))
	copy(out[8:], "\x02\x40\x00\x00mntr"+space+"XYZ \x07\xd0\x00\x01\x00\x01")
	copy(out[36:], "acsp")
	copy(out[68:], xyzTag(d50)[8:])
	order.PutUint32(out[headerSize:], uint32(len(tags)))
	for i, tag := range tags {
		copy(out[headerSize+4+12*i:], order.AppendUint32(order.AppendUint32([]byte(tag.signature), uint32(len(out))), uint32(len(tag.data))))
		out = append(append(out, tag.data...), make([]byte, -len(tag.data)&3)...)
	}
	order.PutUint32(out, uint32(len(out)))
	return out
}
