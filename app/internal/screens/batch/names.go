package batch

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"fyne.io/fyne/v2/lang"

	"github.com/pixcl/pixcl/batch"
	"github.com/pixcl/pixcl/imageio"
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
	if _, err := batch.Rename(batch.Input{}, "", text, 0, 1); err != nil {
		return "", errors.New(lang.L("Only {name} and {n} can be in braces."))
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

// rename gives an input the name of its result. It is the one at index among count.
func (p pattern) rename(in batch.Input, format imageio.Format, index, count int) batch.Input {
	in, _ = batch.Rename(in, format, string(p), index, count) // parsePattern has tried it
	return in
}
