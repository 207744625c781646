package batch

import (
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/base/display"
	"github.com/pixcl/pixcl/internal/base/placeholder"
)

// Rename gives an input the Name of its output in a format, which [Plan] then keeps. In
// pattern, {name} is as in a [Template], and {n} is index+1, in as many digits as count has
// but at least three. The extension is added. Any other placeholder is an error.
func Rename(in Input, format imageio.Format, pattern string, index, count int) (Input, error) {
	const numberPlaceholder = "{n}"
	if _, unknown := placeholder.Find(pattern, namePlaceholder, numberPlaceholder); unknown != nil {
		return in, fmt.Errorf("unknown placeholder %s; there are {name} and {n}", display.Path(unknown[0].Text))
	}
	plain, _ := outputName(in.Name, format)
	subfolders, file := path.Split(plain)
	extension := path.Ext(file)
	in.Name = subfolders + placeholder.Fill(pattern, map[string]string{
		namePlaceholder:   strings.TrimSuffix(file, extension),
		numberPlaceholder: fmt.Sprintf("%0*d", max(len(strconv.Itoa(count)), 3), index+1),
	}) + extension
	return in, nil
}
