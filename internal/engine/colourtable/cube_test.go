package colourtable

import (
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/pixcl/pixcl/internal/engine/op"
)

const (
	rows  = "0 0 0\n1 0 0.25\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 0.5 1\n1 1 1\n"
	clean = "LUT_3D_SIZE 2\n" + rows
)

func savedForms(t testing.TB) map[string]string {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	return map[string]string{
		"CRLF":              strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                strings.ReplaceAll(clean, "\n", "\r"),
		"byte-order mark":   "\ufeff" + clean,
		"UTF-16":            utf16,
		"no last newline":   strings.TrimSpace(clean),
		"tabs and padding":  strings.NewReplacer(" ", "\t ", "\n", " \n\n  ").Replace(clean),
		"no-break spaces":   strings.ReplaceAll(clean, " ", "\u00a0"),
		"trailing comments": strings.ReplaceAll(clean, "\n", " # 1 2 3\n"),
		"lower case":        strings.ToLower(clean),
		"other notations":   strings.NewReplacer("0.25", "2.5E-01", "0.5", "+.500000").Replace(clean),
		"rounding errors":   strings.NewReplacer("0 0 0", "-1e-7 0 -0", "1 1 1", "1.000001 1 1").Replace(clean),
		"Latin-1 title":     "TITLE \"Caf\xe9 #2\"\n" + clean,
		"Photoshop":         "#Created by: an export plug-in\nTITLE \"A look\"\n\n#LUT size\nLUT_3D_SIZE 2\n\n#data domain\nDOMAIN_MIN 0.0 0.0 0.0\nDOMAIN_MAX 1.0 1.0 1.0\n\n#LUT data points\n" + rows,
		"Resolve":           "TITLE \"Generated\"\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0.0 1.0\nLUT_IN_VIDEO_RANGE\n\n" + rows,
		"straight shaper":   "LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 1\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 4\n0 0 0\n4 4 4\n" + rows,
	}
}

func TestSavedFormsReadAsTheCleanOne(t *testing.T) {
	const one = op.WideOne
	want := &Table{Side: 2, Entries: [][4]uint16{
		{}, {one, 0, one / 4}, {0, one}, {one, one}, {0, 0, one}, {one, 0, one}, {0, one / 2, one}, {one, one, one},
	}}
	for name, text := range savedForms(t) {
		got, err := ReadCube(iotest.OneByteReader(strings.NewReader(text)))
		if err != nil || !got.Straight() || !reflect.DeepEqual(got.Cube(1), want.Cube(1)) {
			t.Errorf("%s is misread: %v", name, err)
		}
	}
}

var faults = map[string]string{
	"":                                    "no LUT_3D_SIZE",
	rows:                                  "line 1: a row comes before",
	"LUT_3D_SIZE 257\n":                   "from 2 to 256, not 257",
	"LUT_3D_SIZE 2.5\n":                   "whole number",
	"LUT_1D_SIZE 65537\n":                 "from 2 to 65536",
	"LUT_3D_SIZE 129\n" + rows:            "ends after 8 of its 2146689 rows",
	"LUT_3D_SIZ 2\n":                      `did you mean "LUT_3D_SIZE"`,
	"LUT_3D_SIZE 2\r\n\r\n0,5 0 0\r\n":    `line 3: "0,5" is not a number`,
	"LUT_3D_SIZE 2\n0 nan 0\n":            `"nan" is not a number`,
	"LUT_3D_SIZE 2\n0 0\n":                "expected 3 numbers",
	"DOMAIN_MIN 0 1 0\n" + clean:          "must be below its maximum",
	clean + "0 0 0\n":                     "line 10: more rows",
	clean + "LUT_3D_SIZE 3\n":             "given twice",
	clean + "LUT_1D_SIZE 2\n":             "after rows",
	clean + strings.Repeat("\x00", 1<<17): "line 10 is too long",
}

func TestFaultsAreNamed(t *testing.T) {
	for text, want := range faults {
		if _, err := ReadCube(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestAHugeFileIsRefusedUnread(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "huge.cube"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close() //nolint:errcheck // scratch
	if err := file.Truncate(maxFileSize + 1); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadCube(file); err == nil || !strings.Contains(err.Error(), "256 MB") {
		t.Errorf("got %v", err)
	}
}

func TestEntriesOutOfRangeKeepTheirValues(t *testing.T) {
	for text, want := range map[string][3]float64{
		"-0.01 1.2 1": {-0.01, 1.2, 1}, "2 0 1.00001": {2, 0, 1}, "-3 55.1 0.3": {-3, 55.1, 0.3}, "-1e37 1e37 0.5": {-maxEntry, maxEntry, 0.5},
	} {
		table, err := ReadCube(strings.NewReader(strings.Replace(clean, "0 0 0", text, 1)))
		if err != nil {
			t.Fatal(err)
		}
		for c := range want {
			level := math.Ldexp(float64(table.Entries[0][c])-float64(table.Scale.Black), int(table.Scale.Headroom)-8)
			if math.Abs(level-255*want[c]) > 0.25 || table.Mixes() {
				t.Errorf("%s: channel %d is level %v at %+v", text, c, level, table.Scale)
			}
		}
	}
}

func FuzzReadCube(f *testing.F) {
	for _, text := range savedForms(f) {
		f.Add(text)
	}
	for text := range faults {
		f.Add(text[:min(len(text), 200)])
	}
	f.Add("LUT_1D_SIZE 2\nDOMAIN_MAX 1e-320 1e37 1\n-1e37 0 0\n1e37 1 1")
	f.Fuzz(func(t *testing.T, text string) {
		table, err := ReadCube(strings.NewReader(text))
		if err != nil {
			return
		}
		if len(table.Entries) != table.Side*table.Side*table.Side || table.Side == 1 || table.Side > op.MaxCubeSide {
			t.Fatalf("side %d with %d entries", table.Side, len(table.Entries))
		}
		for i := range 3 * 256 {
			if v := table.Curve(i%3, float64(i/3)/255); math.IsNaN(v) || table.Side > 0 && v != unit(v) {
				t.Fatalf("a curve gives %v", v)
			}
		}
		if !table.Mixes() {
			return
		}
		for _, e := range table.Cube(0.5).Entries {
			if max(e[0], e[1], e[2]) > op.WideOne {
				t.Fatalf("entry %v", e)
			}
		}
	})
}
