package batch

import (
	"errors"
	"fmt"
	"path"
	"strconv"
	"strings"

	"fyne.io/fyne/v2/lang"

	"github.com/pixcl/pixcl/batch"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/base/placeholder"
)

// pattern names the results. It has the {name} of the command line, and {n} for a number.
type pattern string

const plainPattern pattern = "{name}"

func parsePattern(text string) (pattern, error) {
	if text = strings.TrimSpace(text); strings.EqualFold(path.Ext(text), ".{ext}") {
		text = strings.TrimSuffix(text, path.Ext(text))
	}
	if text == "" {
		return plainPattern, nil
	}
	if _, unknown := placeholder.Find(text, "{name}", "{n}"); unknown != nil {
		return "", fmt.Errorf(lang.L("%s stands for nothing. There are {name} and {n}."), unknown[0].Text)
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

// rename gives an input the name of its result, which [batch.Plan] then keeps. It is the
// one at index among count.
func (p pattern) rename(in batch.Input, format imageio.Format, index, count int) batch.Input {
	plain, _ := batch.Plan([]batch.Input{in}, batch.Folder(""), format) // one cannot clash
	extension := path.Ext(plain[0].Output)
	in.Name = placeholder.Fill(string(p), map[string]string{
		"{name}": strings.TrimSuffix(plain[0].Output, extension),
		"{n}":    fmt.Sprintf("%0*d", max(len(strconv.Itoa(count)), 3), index+1),
	}) + extension
	return in
}
