package main

import (
	"io/fs"
	"path"
	"regexp"
	"strings"
)

var (
	comment     = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*`)
	cFunction   = regexp.MustCompile(`(?m)^\w[\w *]*\bpixcl_\w+\([^)]*\)`)
	cConstant   = regexp.MustCompile(`\bPIXCL_\w+ = \d+`)
	cStructure  = regexp.MustCompile(`struct pixcl_\w+ \{[^}]*\}`)
	javaPublic  = regexp.MustCompile(`\bpublic\s[^{;=]*`)
	javaChoices = regexp.MustCompile(`\bpublic enum (\w+) \{([^;}]*)`)
	javaChoice  = regexp.MustCompile(`(?m)^\s*([A-Z][A-Z0-9_]*)\b`)
)

// bindings lists the C header and the Java classes. A structure is one line, since
// a caller allocates it and so depends on all of its layout.
func (l *listing) bindings(tree fs.FS) error {
	header, err := withoutComments(tree, "cmd/libpixcl/pixcl.h")
	if err != nil {
		return err
	}
	for _, kind := range []*regexp.Regexp{cFunction, cConstant, cStructure} {
		for _, declaration := range kind.FindAllString(header, -1) {
			l.add("c %s", onOneLine(declaration))
		}
	}
	files, err := fs.Glob(tree, "bindings/android/java/io/github/pixcl/*.java")
	if err != nil {
		return err
	}
	for _, file := range files {
		source, err := withoutComments(tree, file)
		if err != nil {
			return err
		}
		class := strings.TrimSuffix(path.Base(file), ".java")
		if !regexp.MustCompile(`(?m)^public\b`).MatchString(source) {
			continue
		}
		for _, declaration := range javaPublic.FindAllString(source, -1) {
			l.add("java %s: %s", class, onOneLine(declaration))
		}
		for _, enum := range javaChoices.FindAllStringSubmatch(source, -1) {
			for _, choice := range javaChoice.FindAllStringSubmatch(enum[2], -1) {
				l.add("java %s: %s.%s", class, enum[1], choice[1])
			}
		}
	}
	return nil
}

func withoutComments(tree fs.FS, name string) (string, error) {
	source, err := fs.ReadFile(tree, name)
	return comment.ReplaceAllString(string(source), ""), err
}

func onOneLine(text string) string {
	return strings.ReplaceAll(strings.Join(strings.Fields(text), " "), "( ", "(")
}
