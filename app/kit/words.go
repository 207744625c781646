package kit

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2/lang"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
)

// Plain is an error's message, less the name of a failed system call.
func Plain(err error) string {
	var path *fs.PathError
	if errors.As(err, &path) {
		return strings.Replace(err.Error(), path.Op+" "+path.Path, path.Path, 1)
	}
	return err.Error()
}

// Sentence starts with a capital or a format's label, unless the first word is a file's name, and
// ends with a stop.
func Sentence(words string) string {
	first, _, _ := strings.Cut(words, " ")
	if format := imageio.Format(first); format.Writable() {
		words = formatLabel(format) + words[len(first):]
	}
	if r, n := utf8.DecodeRuneInString(words); n > 0 && !strings.ContainsAny(first, `./\`) {
		words = string(unicode.ToUpper(r)) + words[n:]
	}
	if last, _ := utf8.DecodeLastRuneInString(words); unicode.Is(unicode.Sentence_Terminal, last) {
		return words
	}
	return words + "."
}

// Figure writes a positive number with two or more significant digits.
func Figure(v float64) string {
	switch {
	case v >= 9.95:
		return fmt.Sprintf("%.0f", v)
	case v >= 0.001:
		return fmt.Sprintf("%.2g", v)
	}
	return "0"
}

// DescribeSize gives a picture's sides and its megapixels.
func DescribeSize(size image.Point) string {
	if size == (image.Point{}) {
		return ""
	}
	return fmt.Sprintf(lang.L("%d × %d · %s MP"), size.X, size.Y, Figure(float64(size.X)*float64(size.Y)/1e6))
}

// FilterTitle is a filter's name for the user.
func FilterTitle(d filters.Definition) string { return lang.L(edit.TitleOf(d)) }

// Title is the name of a parameter, a choice or a look for the user.
func Title(name string) string {
	// Fyne would run a user's own name as a template.
	if name == "" || strings.Contains(name, "{{") {
		return name
	}
	return lang.X("name:"+name, edit.Title(name)) // "One" and "Zero" cannot be keys
}

// DescribeChain names the filters, and gives the values of one that is alone.
func DescribeChain(chain []filters.Filter) string {
	var names []string
	for _, f := range chain {
		name := FilterTitle(f.Definition())
		if (edit.Step{Filter: &f}).Stage() == edit.Looks {
			name = lang.L("Look")
		}
		names = append(names, name)
	}
	if len(chain) == 1 && DescribeValues(chain[0]) != "" {
		return names[0] + " (" + DescribeValues(chain[0]) + ")"
	}
	return strings.Join(names, ", ")
}

// DescribeValues lists the values that set f apart, in a few words.
func DescribeValues(f filters.Filter) string {
	d := f.Definition()
	defaults := d.New()
	var parts []string
	for i, p := range d.Params {
		// A filter's one value needs no name, even once it has gained a choice.
		sole := i == 0 && (len(d.Params) == 1 || len(d.Params) == 2 && d.Params[1].Added && d.Params[1].Kind == filters.Choice)
		text := f.Text(p.Name)
		switch {
		case text == "":
		case p.Kind == filters.File:
			parts = append(parts, edit.FileName(text))
		case p.Kind == filters.Chain:
			for _, inner := range edit.Nested(f, p.Name) {
				parts = append(parts, FilterTitle(inner.Definition()))
			}
		case p.Kind == filters.FreeText && i == 0:
			parts = append(parts, strings.Join(strings.Fields(text), " "))
		case text == defaults.Text(p.Name) && !sole:
		case p.Kind == filters.Choice:
			parts = append(parts, Title(text))
		case p.Kind == filters.Toggle && f.Value(p.Name) == true:
			parts = append(parts, Title(p.Name))
		case p.Kind != filters.Number && p.Kind != filters.Integer: // a colour or a list says little in words
		case sole:
			parts = append(parts, rounded(text))
		default:
			parts = append(parts, Title(p.Name)+" "+rounded(text))
		}
	}
	return strings.Join(parts, ", ")
}

// rounded spares the reader the many decimals that a drag leaves in a share.
func rounded(number string) string {
	digits, isShare := strings.CutSuffix(number, "%")
	if v, err := strconv.ParseFloat(digits, 64); isShare && err == nil && math.Abs(v) >= 1 {
		return strconv.FormatFloat(math.Round(10*v)/10, 'f', -1, 64) + "%"
	}
	return number
}
