package filters

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

var (
	leadingKey  = regexp.MustCompile(`^\s*([A-Za-z][\w-]*)\s*=`)
	nextKey     = regexp.MustCompile(`,\s*[A-Za-z][\w-]*\s*=|,\s*$`)
	quotedValue = regexp.MustCompile(`^\s*"((?:[^"]|"")*)"\s*(?:,|$)`)
)

// Parse reads a filter written as NAME[:key=value,...]. The first parameter's
// key may be left out, as in "blur:2".
//
// A value runs up to the next ",key=", so lists and file names may hold commas.
// Any value may be put in double quotes, with a quote inside it doubled.
func Parse(text string) (Filter, error) {
	name, rest, _ := strings.Cut(text, ":")
	d, err := Lookup(strings.ToLower(strings.TrimSpace(name)))
	if err != nil {
		if name, rest, ok := strings.Cut(strings.Replace(strings.TrimSpace(name), "=", " ", 1), " "); ok {
			if _, unknown := Lookup(name); unknown == nil {
				err = fmt.Errorf("%s: a colon goes after the name, as in %.60q", name, name+":"+rest)
			}
		}
		return Filter{}, err
	}
	f := d.New()
	seen := map[string]bool{}
	for strings.TrimSpace(rest) != "" && f.err == nil {
		var key, value string
		key, value, rest = cutSetting(rest)
		switch {
		case key == "" && len(d.Params) == 0:
			f.err = errors.New("takes no values")
		case key == "" && len(seen) > 0:
			f.err = fmt.Errorf("%.60q needs a key, as in key=value", value)
		case key == "":
			key = d.Params[0].Name
		case seen[key]:
			f.err = fmt.Errorf("%s is given twice", key)
		}
		if f.err == nil {
			f, seen[key] = f.With(key, value), true
		}
	}
	if err := f.Err(); err != nil {
		return Filter{}, err
	}
	return f, nil
}

func cutSetting(text string) (key, value, rest string) {
	if m := leadingKey.FindStringSubmatch(text); m != nil {
		key, text = strings.ToLower(m[1]), text[len(m[0]):]
	}
	if m := quotedValue.FindStringSubmatch(text); m != nil {
		return key, strings.ReplaceAll(m[1], `""`, `"`), text[len(m[0]):]
	}
	if at := nextKey.FindStringIndex(text); at != nil {
		text, rest = text[:at[0]], text[at[0]+1:]
	}
	return key, strings.TrimSpace(text), rest
}

// String returns the filter as [Parse] reads it. Past the first parameter it
// leaves out defaults.
func (f Filter) String() string {
	var settings []string
	for i, p := range f.Definition().Params {
		text := f.Text(p.Name)
		if i > 0 && text == formatValue(p.Default) {
			continue
		}
		if nextKey.MatchString(text) || strings.HasPrefix(text, `"`) || text != strings.TrimSpace(text) {
			text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
		}
		settings = append(settings, p.Name+"="+text)
	}
	if settings == nil {
		return f.Name()
	}
	return f.Name() + ":" + strings.Join(settings, ",")
}
