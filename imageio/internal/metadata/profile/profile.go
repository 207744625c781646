// Package profile converts colours with ICC profiles, and makes profiles for
// colour spaces that files give only by name.
package profile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/kovidgoyal/imaging/prism/meta/icc"

	"github.com/pixcl/pixcl/imageio/internal/raster"
	"github.com/pixcl/pixcl/internal/engine/detmath"
)

// Space is the kind of pixel that a profile describes.
type Space string

// The spaces that pictures come in.
const (
	RGB  Space = "RGB "
	Grey Space = "GRAY"
	CMYK Space = "CMYK"
)

const (
	headerSize = 128
	maxTags    = 1000
	intent     = icc.PerceptualRenderingIntent
)

// Converter changes a row of four-byte pixels in place.
type Converter func(row []byte)

// Profile is an ICC profile. It is safe for concurrent use.
type Profile struct {
	Data  []byte
	Space Space
	// ToSRGB builds the converter on first use. It is nil for a profile that
	// is sRGB in effect. Alpha is kept, and CMYK comes out opaque.
	ToSRGB func() (Converter, error)
	// Greys, unless it is nil, is the grey profile that this one stands for.
	Greys []byte

	// tooLarge is set for a profile that can be carried, but not applied.
	tooLarge error
	// onlyCurve is the tag that leads from a grey's level to its light, if one does that alone.
	onlyCurve []byte
}

// Parse checks a profile's outline, and the structure of the tags that give its colours.
func Parse(data []byte) (*Profile, error) {
	if len(data) < headerSize+4 || string(data[36:40]) != "acsp" {
		return nil, errors.New("not an ICC profile")
	}
	size, tags := int64(binary.BigEndian.Uint32(data)), int64(binary.BigEndian.Uint32(data[headerSize:]))
	if size > int64(len(data)) || headerSize+4+12*tags > size {
		return nil, errors.New("the profile is cut short")
	}
	p := &Profile{Data: data[:size], Space: Space(data[16:20])}
	if tags > maxTags {
		p.tooLarge = fmt.Errorf("%w of %d tags", errTooLarge, maxTags)
	}
	bodies := map[string][]byte{} // of a repeated tag, the library reads the last
	for entry := range slices.Chunk(data[headerSize+4:][:12*tags], 12) {
		start, length := int64(binary.BigEndian.Uint32(entry[4:])), int64(binary.BigEndian.Uint32(entry[8:]))
		if start+length > size {
			return nil, errors.New("a tag lies outside the profile")
		}
		if slices.Contains(colourTags, string(entry[:4])) {
			bodies[string(entry[:4])] = data[start:][:length]
		}
	}
	for _, name := range colourTags {
		if len(bodies[name]) == 0 {
			continue
		}
		if err := checkTag(bodies[name]); errors.Is(err, errTooLarge) {
			p.tooLarge = err
		} else if err != nil {
			return nil, err
		}
	}
	if string(data[20:24]) == "XYZ " && bodies["A2B0"] == nil {
		if green := bodies["gTRC"]; p.Space == Grey {
			p.onlyCurve = bodies["kTRC"]
		} else if bytes.Equal(bodies["rTRC"], green) && bytes.Equal(bodies["bTRC"], green) {
			p.onlyCurve = green
		}
	}
	p.ToSRGB = sync.OnceValues(p.toSRGB)
	return p, nil
}

// toSRGB parses the profile for its converter, and turns the library's panics into errors.
func (p *Profile) toSRGB() (_ Converter, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("unusable profile: %v", cause)
		}
	}()
	if p.tooLarge != nil {
		return nil, p.tooLarge
	}
	parsed, err := icc.DecodeProfile(bytes.NewReader(p.Data))
	if err != nil {
		return nil, err
	}
	return p.converter(parsed)
}

func (p *Profile) converter(parsed *icc.Profile) (Converter, error) {
	channels := map[Space]int{Grey: 1, RGB: 3, CMYK: 4}[p.Space]
	pipeline, err := parsed.CreateTransformerToSRGB(intent, true, channels, true, false, true)
	if err != nil {
		return nil, err
	}
	exact := evaluator(pipeline)
	switch p.Space {
	case Grey:
		return greyConverter(exact), nil
	case CMYK:
		return newGrid(exact, 4, 18).convert, nil
	}
	if agrees(func([]byte) {}, exact) {
		return nil, nil
	}
	if toXYZ, err := parsed.CreateTransformerToPCS(intent, 3, true); err == nil {
		if convert := newShaper(evaluator(toXYZ)).convert; agrees(convert, exact) {
			return convert, nil
		}
	}
	return newGrid(exact, 3, 52).convert, nil
}

// transform maps one colour exactly but slowly. Device values are from 0 to 1.
type transform func(in [4]float64) vector

func evaluator(pipeline *icc.Pipeline) transform {
	var from, to [4]float64
	return func(in [4]float64) vector {
		from = in
		pipeline.TransformGeneral(to[:], from[:])
		return vector(to[:3])
	}
}

// agrees reports whether convert is within a level of exact across the RGB cube.
func agrees(convert Converter, exact transform) bool {
	levels := [...]byte{0, 12, 40, 100, 180, 255}
	for i := range 6 * 6 * 6 {
		pixel := []byte{levels[i/36], levels[i/6%6], levels[i%6], 255}
		want := exact([4]float64{float64(pixel[0]) / 255, float64(pixel[1]) / 255, float64(pixel[2]) / 255})
		convert(pixel)
		for c, value := range want {
			// Near black, the rounding of a profile's numbers is worth several levels.
			if math.Abs(255*value-float64(pixel[c])) > 1 && math.Abs(detmath.SRGBToLinear(value)-detmath.SRGBToLinear(float64(pixel[c])/255)) > 0.001 {
				return false
			}
		}
	}
	return true
}

func greyConverter(exact transform) Converter {
	var table [256][3]byte
	for i := range table {
		for c, value := range exact([4]float64{float64(i) / 255}) {
			table[i][c] = toByte(value)
		}
	}
	return func(row []byte) {
		for ; len(row) >= 4; row = row[4:] {
			*(*[3]byte)(row) = table[row[0]]
		}
	}
}

// PlainInks converts CMYK that has no profile, as browsers do.
func PlainInks(d raster.Depth) Converter {
	if d == raster.Deep {
		return plainDeepInks
	}
	return func(row []byte) {
		for ; len(row) >= 4; row = row[4:] {
			paper := 255 - uint32(row[3])
			for c := range 3 {
				row[c] = byte(((255-uint32(row[c]))*paper + 127) / 255)
			}
			row[3] = 255
		}
	}
}

func toByte(value float64) byte { return byte(255*min(max(value, 0), 1) + 0.5) }
