package cli

import (
	"slices"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/filters"
)

func TestFiltersListsTheCatalogue(t *testing.T) {
	s := newShell(t)
	var list []struct {
		Name   string
		Params []map[string]any
	}
	s.line("filters --json").exits(0).decode(&list)
	table, catalogue := s.line("filters").exits(0), filters.Catalogue()
	if len(list) != len(catalogue) {
		t.Fatalf("%d filters, want %d", len(list), len(catalogue))
	}
	for i, d := range catalogue {
		table.prints("  "+d.Name+" ", d.Doc)
		if list[i].Name != d.Name || len(list[i].Params) != len(d.Params) {
			t.Errorf("%s is listed as %v", d.Name, list[i])
		}
	}

	s.line("filters Blur").exits(0).prints("sigma", "from 0 to 250 px", "default 2")
	s.line("filters blur --json").exits(0).prints(`"unit": "px"`).decode(&list)
	if p := list[0].Params[0]; len(list) != 1 || p["name"] != "sigma" || p["default"] != 2.0 || p["min"] != 0.0 || p["max"] != 250.0 {
		t.Errorf("blur is listed as %v", list)
	}
}

func TestARegisteredFilterIsListedWithItsGroup(t *testing.T) {
	got := describeCatalogue([]filters.Definition{{Name: "a", Group: "Colour"}, {Name: "b", Group: "Geometry"}, {Name: "c", Group: "Colour"}})
	if words := strings.Join(strings.Fields(got), " "); !strings.HasPrefix(words, "Colour a c Geometry b '") {
		t.Errorf("got\n%s", got)
	}
}

func TestCompletion(t *testing.T) {
	s := newShell(t)
	s.write(nil, "luts/film.cube")
	for typed, want := range map[string][]string{
		"apply -f bl":                      {"blend", "bloom", "blur"},
		"bench -f blur:":                   {"blur:light=", "blur:sigma="},
		"apply -f sharpen:sigma=2,":        {"sharpen:sigma=2,amount=", "sharpen:sigma=2,light=", "sharpen:sigma=2,threshold="},
		"apply -f resize:width=9,kernel=l": {"resize:width=9,kernel=lanczos", "resize:width=9,kernel=linear"},
		"apply -f resize:enlarge=f":        {"resize:enlarge=false"},
		"apply -f lut:file=l":              {"lut:file=luts/"},
		"apply -f lut:file=luts/":          {"lut:file=luts/film.cube"},
		"apply -f nothing:":                nil,
		"apply --chroma 4":                 {"420", "444"},
		"filters sob":                      {"sobel"},
	} {
		var got []string
		for line := range strings.Lines(s.line("__completeNoDesc " + typed).exits(0).stdout) {
			if line[0] != ':' {
				got = append(got, strings.TrimSpace(line))
			}
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%s offers %q, want %q", typed, got, want)
		}
	}
}

func TestFiltersSaysWhichRunAtEightBits(t *testing.T) {
	s := newShell(t)
	s.line("filters median").exits(0).prints("runs at 8 bits")
	var list []struct{ Shallow bool }
	if s.line("filters median blur --json").exits(0).decode(&list); len(list) != 2 || !list[0].Shallow || list[1].Shallow {
		t.Errorf("got %v", list)
	}
}
