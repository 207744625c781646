package colourspace

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/pixcl/pixcl/internal/engine/colourspace/spacetest"
)

// printProfiles has one for each type of table, with so many inputs. The last input darkens.
func printProfiles(space string, inputs int) map[string][]byte {
	const side = 3
	grid := func(bytes int) []byte {
		return samples(3*int(math.Pow(side, float64(inputs))), bytes, func(i int) float64 {
			if i%3 == 0 {
				return float64(90-40*(i/3%side)+i%7) / 100
			}
			return float64(40+i*i%23) / 100
		})
	}
	ramp := func(count, bytes int) []byte { return ramps(count, bytes)[:count*bytes] }
	head := slices.Concat([]byte{byte(inputs), 3, side, 0}, fixed(1, 0, 0, 0, 1, 0, 0, 0, 1))
	curves := bytes.Repeat(tag("para", words(0), fixed(1.2)), 4)
	all := map[string][]byte{
		"lut8":   tag("mft1", head, bytes.Repeat(ramp(256, 1), inputs), grid(1), ramps(256, 1)),
		"lut16":  tag("mft2", head, []byte{0, 2, 0, 3}, bytes.Repeat(ramp(2, 2), inputs), grid(2), ramps(3, 2)),
		"stages": tag("mAB ", head[:2], []byte{0, 0}, words(32, 0, 0, 96, 32), curves, bytes.Repeat([]byte{side}, 16), words(2<<24), grid(2)),
	}
	for name, table := range all {
		all[name] = inSpace(space, spacetest.Profile(labSpace, map[string][]byte{"A2B0": table}))
	}
	all["stages"][8] = 4 // the version
	return all
}

func inSpace(space string, profile []byte) []byte {
	return bytes.Replace(profile, []byte(rgbSpace), []byte(space), 1)
}

// The hash has every bit of XYZ, so that a fused multiplication shows.
func TestPrintConversionsArePinned(t *testing.T) {
	hash, inks, greys := sha256.New(), printProfiles(inkSpace, 4), printProfiles(greySpace, 1)
	for _, name := range slices.Sorted(maps.Keys(inks)) {
		row := deepRow()[:8000]
		DeepInks(string(inks[name]))(row)
		hash.Write(row)
		toXYZ, light := readPrint(string(inks[name]), inkSpace, values{1, 1, 1, 1}), Greys(string(greys[name]))
		for i := range 500 {
			v := values{float64(i) / 499, float64(i%7) / 6, float64(i%11) / 10, float64(i%13) / 12}
			hash.Write(fmt.Append(nil, toXYZ(v), light(v[0])))
		}
	}
	if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != "b76d5b7ad7d2b70f" {
		t.Errorf("the hash is %s", got)
	}
}

func TestAGreyCurveGivesLightOrLightness(t *testing.T) {
	for connection, want := range map[string]float64{xyzSpace: 0.4, labSpace: 0.11251} {
		profile := inSpace(greySpace, spacetest.Profile(connection, map[string][]byte{"kTRC": tag("curv", words(0))}))
		if got := Greys(string(profile))(0.4); math.Abs(got-want) > 1e-5 {
			t.Errorf("in %s it gives %v, want %v", connection, got, want)
		}
	}
}

func TestUnusablePrintProfilesAreRefused(t *testing.T) {
	whole := printProfiles(inkSpace, 4)["lut16"]
	for name, profile := range map[string][]byte{
		"nothing":      nil,
		"cut short":    whole[:len(whole)-100],
		"three inputs": printProfiles(inkSpace, 3)["lut8"],
		"no grid":      bytes.Replace(printProfiles(inkSpace, 4)["stages"], words(96, 32), words(0, 32), 1),
		"no table":     inSpace(inkSpace, spacetest.AdobeRGB()),
	} {
		if DeepInks(string(profile)) != nil {
			t.Errorf("%s is taken", name)
		}
	}
}

func FuzzPrint(f *testing.F) {
	for name, profile := range printProfiles(inkSpace, 4) {
		f.Add(string(profile))
		f.Add(string(printProfiles(greySpace, 1)[name]))
	}
	f.Fuzz(func(t *testing.T, profile string) {
		if convert, row := DeepInks(profile), []byte{0, 0, 255, 255, 128, 0, 7, 7}; convert != nil {
			if convert(row); row[6]&row[7] != 255 {
				t.Errorf("got %v", row)
			}
		}
		if light := Greys(profile); light != nil && !(light(0.5) >= 0) {
			t.Errorf("the light is %v", light(0.5))
		}
	})
}
