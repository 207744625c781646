//go:build unix

package main

import (
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
)

func (l listing) expect(t *testing.T, want ...string) {
	t.Helper()
	if !slices.Equal(l, want) {
		t.Errorf("got %q\nwant %q", l, want)
	}
}

func TestSources(t *testing.T) {
	file := &fstest.MapFile{Data: []byte(`package p
const stateVersion = 4
const deviceVersion = 0x102F
type row struct {
	Took   time.Duration "json:\"took_ms,omitempty\""
	Hidden int     "json:\"-\""
}
var dir = getenv("PIXCL_DIR") + getenv("PIXCL_DIR")`)}
	var l listing
	if err := l.sources(fstest.MapFS{"p/p.go": file, "p/p_test.go": file, "tools/p.go": file}); err != nil {
		t.Fatal(err)
	}
	l.expect(t, "format stateVersion from 1 to 4", "json row: took_ms,omitempty Duration", "environment PIXCL_DIR")
}

func TestAnInternalTypeIsPromisedUnderItsAlias(t *testing.T) {
	inner, outer := types.NewPackage(module+"/p/internal/q", "q"), types.NewPackage(module+"/p", "p")
	for _, name := range []string{"Hidden", "Shown"} {
		named := types.NewNamed(types.NewTypeName(0, inner, name, nil), types.Typ[types.Int], nil)
		outer.Scope().Insert(types.NewVar(0, outer, "A"+name, named))
		if name == "Shown" {
			outer.Scope().Insert(types.NewAlias(types.NewTypeName(0, outer, "Public", nil), named).Obj())
		}
	}
	var l listing
	l.goPackage(outer)
	l.expect(t, "private go p: var AHidden internal/q.Hidden", "go p: var AShown Public", "go p: type Public int")
}

func TestCommands(t *testing.T) {
	const script = `#!/bin/sh
case $1 in
--help) printf 'Available Commands:\n  apply  Filter\n\nFlags:\n  -h, --help   help\n' ;;
apply) printf 'Examples:\n  pixcl apply --strip  a\n\nFlags:\n  -q, --quality N   1 to 100 (default 90)\n      --strip       no EXIF\n' ;;
esac`
	program := filepath.Join(t.TempDir(), "pixcl")
	if err := os.WriteFile(program, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	var l listing
	if err := l.command(program); err != nil {
		t.Fatal(err)
	}
	l.expect(t, "command pixcl", "command pixcl apply",
		"command pixcl apply: --quality N -q (default 90)", "command pixcl apply: --strip")
}
