package batch

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"

	"fyne.io/fyne/v2/lang"

	"github.com/pixcl/pixcl/batch"
	"github.com/pixcl/pixcl/imageio"
)

// pattern names the results. It has the {name} of the command line, and {n} for a number.
type pattern string

const plainPattern pattern = "{name}"

var placeholder = regexp.MustCompile(`\{[^{}]*\}`)

func parsePattern(text string) (pattern, error) {
	text = placeholder.ReplaceAllStringFunc(strings.TrimSpace(text), strings.ToLower)
	if text = strings.TrimSuffix(text, ".{ext}"); text == "" {
		return plainPattern, nil
	}
	for _, found := range placeholder.FindAllString(text, -1) {
		if found != "{name}" && found != "{n}" {
			return "", fmt.Errorf(lang.L("%s stands for nothing. There are {name} and {n}."), found)
		}
	}
	// Memory cards and Windows refuse these, and a slash would leave the folder.
	if i := strings.IndexFunc(text, func(r rune) bool { return r < ' ' || strings.ContainsRune(`/\:*?"<>|`, r) }); i >= 0 {
		return "", fmt.Errorf(lang.L("A name cannot have %q in it."), text[i:i+1])
	}
	if _, err := imageio.ParseFormat(path.Ext(text)); err == nil {
		return "", errors.New(lang.L("Leave the extension out. It follows the format."))
	}
	return pattern(text), nil
}

// rename gives an input the name that [batch.Plan] then names its result after. It is
// the one at index among count.
func (p pattern) rename(in batch.Input, index, count int) batch.Input {
	extension := path.Ext(in.Name)
	if format, _ := imageio.ParseFormat(extension); !format.Readable() {
		extension = "" // "scan.001" and "scan.002" stay apart
	}
	number := fmt.Sprintf("%0*d", max(len(strconv.Itoa(count)), 3), index+1)
	in.Name = strings.NewReplacer("{name}", strings.TrimSuffix(in.Name, extension), "{n}", number).Replace(string(p)) + extension
	return in
}

func resultName(renamed batch.Input, format imageio.Format) string {
	jobs, _ := batch.Plan([]batch.Input{renamed}, batch.Folder(""), format) // one cannot clash
	return jobs[0].Output
}
