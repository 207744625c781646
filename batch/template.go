package batch

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/base/display"
	"github.com/pixcl/pixcl/internal/base/placeholder"
)

// Template names outputs after their inputs. The zero Template keeps the names.
type Template struct {
	// An input's subfolders go between above and rest, which starts at the part with {name}.
	above, rest string
}

const (
	namePlaceholder      = "{name}"
	extensionPlaceholder = "{ext}"
)

// ParseTemplate parts a path such as "out/{name}_web.jpg" into the folder that takes
// the outputs and the names within it. {name} is an input's name without its extension,
// and {ext} is the extension that [Plan] would give. A path with neither is a folder
// alone, and so is as much of one as exists, whatever braces it has.
func ParseTemplate(output string) (Folder, Template, error) {
	text := filepath.ToSlash(output)
	known, unknown := placeholder.Find(text, namePlaceholder, extensionPlaceholder)
	if known == nil || isFolder(output) {
		return Folder(output), Template{}, nil
	}
	start := strings.LastIndex(text[:known[0].At], "/") + 1
	folder, names := output[:start], fill(text[start:], namePlaceholder, extensionPlaceholder) // in lower case
	for _, found := range unknown {
		if found.At >= start || !isFolder(output[:found.At+strings.Index(text[found.At:], "/")]) {
			return "", Template{}, fmt.Errorf("unknown placeholder %s in %s; there are {name} and {ext}, as in 'out/{name}_web.{ext}'", display.Path(found.Text), display.Path(output))
		}
	}
	if folder == "" {
		folder = "."
	}
	if strings.HasSuffix(names, "/") {
		names += namePlaceholder
	}
	if path.Ext(names) == "" || strings.Contains(path.Ext(names), namePlaceholder) {
		names += "." + extensionPlaceholder
	}
	before, _, _ := strings.Cut(names, namePlaceholder)
	start = strings.LastIndex(before, "/") + 1
	return Folder(folder), Template{names[:start], names[start:]}, nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// format returns the one asked for, or else the one that the template ends in, if it does.
func (t Template) format(asked imageio.Format) (imageio.Format, error) {
	extension := path.Ext(t.rest)
	if asked != "" || t.rest == "" || extension == "."+extensionPlaceholder {
		return asked, nil
	}
	format, err := imageio.ParseFormat(extension)
	if err != nil {
		return "", fmt.Errorf("cannot write %s: %w", display.Path(t.rest), err)
	}
	return format, nil
}

// expand takes the name that an output has without a template.
func (t Template) expand(plain string) string {
	if t.rest == "" {
		return plain
	}
	subfolders, file := path.Split(plain)
	extension := path.Ext(file)
	name := strings.TrimSuffix(file, extension)
	return fill(t.above, name, extension[1:]) + subfolders + fill(t.rest, name, extension[1:])
}

func fill(text, name, extension string) string {
	return placeholder.Fill(text, map[string]string{namePlaceholder: name, extensionPlaceholder: extension})
}
