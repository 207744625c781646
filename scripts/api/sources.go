package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	notShipped    = []string{"bench", "bin", "build", "dist", "examples", "scripts", "internal/cl/cltest"}
	variableName  = regexp.MustCompile(`^"PIXCL_[A-Z_]+"$`)
	versionName   = regexp.MustCompile(`^version$|[a-z]Version$`)
	versionNumber = regexp.MustCompile(`^\d+$`)
)

// sources lists what only the source shows: JSON fields, environment variables and
// the versions of stored formats.
func (l *listing) sources(tree fs.FS) error {
	return fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (slices.Contains(notShipped, name) || entry.Name() == "testdata"):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		source, err := fs.ReadFile(tree, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
		if err == nil {
			l.file(path.Dir(name), file)
		}
		return err
	})
}

func (l *listing) file(folder string, file *ast.File) {
	var owner string // the latest type or function to begin
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.TypeSpec:
			owner = node.Name.Name
		case *ast.FuncDecl:
			owner = node.Name.Name
		case *ast.Field:
			if node.Tag == nil {
				continue
			}
			tags, _ := strconv.Unquote(node.Tag.Value)
			if tag := reflect.StructTag(tags).Get("json"); tag != "" && tag != "-" {
				l.add("json %s.%s: %s %s", folder, owner, tag, types.ExprString(node.Type))
			}
		case *ast.BasicLit:
			if variableName.MatchString(node.Value) {
				l.add("environment %s", strings.Trim(node.Value, `"`))
			}
		case *ast.ValueSpec:
			if len(node.Values) == 1 && versionName.MatchString(node.Names[0].Name) {
				if number := types.ExprString(node.Values[0]); versionNumber.MatchString(number) {
					l.add("format %s.%s = %s", folder, node.Names[0].Name, number)
				}
			}
		}
	}
}
