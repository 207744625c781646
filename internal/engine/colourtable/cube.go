package colourtable

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/pixcl/pixcl/internal/base/suggest"
	"github.com/pixcl/pixcl/internal/engine/op"
)

const (
	maxCurveLength = 65536
	// maxNumber keeps sums and differences of a file's numbers finite.
	maxNumber = 1e37
	// maxEntry leaves a 3D table steps of half a level at worst.
	maxEntry    = 64
	maxFileSize = 256 << 20
)

// cubeFile is what has been read of a file. Resolve may write both a 1D and a 3D
// table; the rows of the 1D one come first, and it shapes the other's input.
type cubeFile struct {
	curveLength, side int
	// settings has the numbers after each keyword.
	settings map[string][]float64
	curve    [][3]float64
	entries  [][3]int32 // white is op.WideOne
}

// keywords gives the count of numbers after each keyword, or 0 for one that has
// no effect on the table.
var keywords = map[string]int{
	"LUT_1D_SIZE": 1, "LUT_3D_SIZE": 1, "DOMAIN_MIN": 3, "DOMAIN_MAX": 3,
	"LUT_1D_INPUT_RANGE": 2, "LUT_3D_INPUT_RANGE": 2,
	"TITLE": 0, "LUT_IN_VIDEO_RANGE": 0, "LUT_OUT_VIDEO_RANGE": 0,
}

// ReadCube reads a .cube file.
func ReadCube(r io.Reader) (*Table, error) {
	tooLarge := fmt.Errorf("the file is over the limit of %d MB", maxFileSize>>20)
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > maxFileSize {
			return nil, tooLarge
		}
	}
	limited := &io.LimitedReader{R: r, N: maxFileSize + 1}
	lines := bufio.NewScanner(transform.NewReader(limited, unicode.BOMOverride(transform.Nop)))
	lines.Split(splitLines)
	file := cubeFile{settings: map[string][]float64{}}
	number := 1
	for ; lines.Scan() && limited.N > 0; number++ {
		if err := file.readLine(lines.Text()); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	switch err := lines.Err(); {
	case limited.N == 0:
		return nil, tooLarge
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("line %d is too long for a .cube file", number)
	case err != nil:
		return nil, err
	}
	return file.table()
}

// splitLines is bufio.ScanLines that also ends a line at a lone CR.
func splitLines(data []byte, atEOF bool) (int, []byte, error) {
	if i := bytes.IndexAny(data, "\r\n"); i >= 0 && i+1 < len(data) && data[i] == '\r' && data[i+1] != '\n' {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func (f *cubeFile) readLine(line string) error {
	line, _, _ = strings.Cut(line, "#")
	fields := slices.AppendSeq(make([]string, 0, 4), strings.FieldsSeq(line))
	switch {
	case len(fields) == 0:
		return nil
	case strings.IndexByte("0123456789+-.", fields[0][0]) >= 0:
		return f.readRow(fields)
	}
	return f.readKeyword(strings.ToUpper(fields[0]), fields[1:])
}

func readNumbers(dst []float64, fields []string) error {
	if len(fields) != len(dst) {
		return fmt.Errorf("expected %d numbers between spaces, not %.60q", len(dst), strings.Join(fields, " "))
	}
	for i, field := range fields {
		v, err := strconv.ParseFloat(field, 64)
		if err != nil || !(math.Abs(v) <= maxNumber) {
			return fmt.Errorf("%.60q is not a number such as 0.25", strings.Clone(field))
		}
		dst[i] = v
	}
	return nil
}

func (f *cubeFile) readKeyword(keyword string, fields []string) (err error) {
	count, known := keywords[keyword]
	if !known {
		return fmt.Errorf("unknown keyword %.60q%s", keyword, suggest.Hint(keyword, slices.Sorted(maps.Keys(keywords))))
	}
	if count == 0 {
		return nil
	}
	if f.settings[keyword] != nil {
		return fmt.Errorf("%s is given twice", keyword)
	}
	values := make([]float64, count)
	if err := readNumbers(values, fields); err != nil {
		return fmt.Errorf("%s: %w", keyword, err)
	}
	f.settings[keyword] = values
	size := func(limit int) (int, error) {
		if values[0] != math.Trunc(values[0]) || values[0] < 2 || values[0] > float64(limit) {
			return 0, fmt.Errorf("%s must be a whole number from 2 to %d, not %v", keyword, limit, values[0])
		}
		return int(values[0]), nil
	}
	switch keyword {
	case "LUT_1D_SIZE":
		if f.entries != nil {
			return errors.New("LUT_1D_SIZE comes after rows of the 3D table")
		}
		f.curveLength, err = size(maxCurveLength)
	case "LUT_3D_SIZE":
		f.side, err = size(op.MaxCubeSide)
	}
	return err
}

func (f *cubeFile) rowsDeclared() int { return f.curveLength + f.side*f.side*f.side }

func (f *cubeFile) readRow(fields []string) error {
	var row [3]float64
	if err := readNumbers(row[:], fields); err != nil {
		return err
	}
	switch {
	case f.rowsDeclared() == 0:
		return errors.New("a row comes before LUT_3D_SIZE or LUT_1D_SIZE")
	case len(f.curve) < f.curveLength:
		f.curve = append(f.curve, row)
	case len(f.curve)+len(f.entries) < f.rowsDeclared():
		var entry [3]int32
		for c, v := range row {
			entry[c] = int32(math.Round(min(max(v, -maxEntry), maxEntry) * op.WideOne))
		}
		f.entries = append(f.entries, entry)
	default:
		return fmt.Errorf("more rows than the %d that the size calls for", f.rowsDeclared())
	}
	return nil
}

func unit(v float64) float64 { return min(max(v, 0), 1) }

// domain returns the inputs that a table's first and last rows stand for in a
// channel. DOMAIN lines are for the file's first table.
func (f *cubeFile) domain(rangeKeyword string, first bool, channel int) (low, high float64) {
	low, high = 0, 1
	if given := f.settings[rangeKeyword]; given != nil {
		low, high = given[0], given[1]
	}
	if given := f.settings["DOMAIN_MIN"]; first && given != nil {
		low = given[channel]
	}
	if given := f.settings["DOMAIN_MAX"]; first && given != nil {
		high = given[channel]
	}
	return low, high
}

// bound sets the domain of one of the file's tables.
func (f *cubeFile) bound(d *domain, rangeKeyword string, first bool) error {
	for c := range d {
		low, high := f.domain(rangeKeyword, first, c)
		if low >= high {
			return fmt.Errorf("the domain's minimum, %v, must be below its maximum, %v", low, high)
		}
		d[c] = [2]float64{low, high}
	}
	return nil
}

func (f *cubeFile) table() (*Table, error) {
	if f.rowsDeclared() == 0 {
		return nil, errors.New("not a .cube file: it has no LUT_3D_SIZE or LUT_1D_SIZE")
	}
	if rows := len(f.curve) + len(f.entries); rows < f.rowsDeclared() {
		return nil, fmt.Errorf("the file ends after %d of its %d rows", rows, f.rowsDeclared())
	}
	t := &Table{Side: f.side, shaper: f.curve}
	t.Entries, t.Scale = fit(f.entries)
	if f.curveLength > 0 {
		if err := f.bound(&t.shaperDomain, "LUT_1D_INPUT_RANGE", true); err != nil {
			return nil, err
		}
	}
	if f.side > 0 {
		if err := f.bound(&t.cubeDomain, "LUT_3D_INPUT_RANGE", f.curveLength == 0); err != nil {
			return nil, err
		}
	}
	return t, nil
}
