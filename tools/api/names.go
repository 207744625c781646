package main

import (
	"cmp"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"regexp"
	"strings"
)

// goNames lists the exported names of every package that another module can import.
func (l *listing) goNames() error {
	public, err := output("go", "list", "-f", `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}`, "./...")
	if err != nil {
		return err
	}
	for path := range strings.FieldsSeq(public) {
		if isInternal(path) {
			continue
		}
		pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", openExportData).Import(path)
		if err != nil {
			return err
		}
		l.goPackage(pkg)
	}
	return nil
}

func openExportData(path string) (io.ReadCloser, error) {
	file, err := output("go", "list", "-export", "-f", "{{.Export}}", path)
	if err != nil {
		return nil, err
	}
	return os.Open(strings.TrimSpace(file))
}

func isInternal(path string) bool { return strings.Contains(path+"/", "/internal/") }

func (l *listing) goPackage(pkg *types.Package) {
	qualify := func(other *types.Package) string {
		switch {
		case other == pkg:
			return ""
		case isInternal(other.Path()):
			return "internal/" + other.Name()
		}
		return other.Name()
	}
	aliases := publicNames(pkg, qualify)
	add := func(text string) {
		text = internalType.ReplaceAllStringFunc(text, func(name string) string { return cmp.Or(aliases[name], name) })
		kind := "go"
		if strings.Contains(text, "internal/") {
			kind = private + kind
		}
		l.add("%s %s: %s", kind, strings.TrimPrefix(pkg.Path(), module+"/"), text)
	}
	for _, name := range pkg.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.TypeName:
			for _, line := range describeType(object, qualify) {
				add("type " + name + line)
			}
		case *types.Const:
			add(types.ObjectString(object, qualify) + " = " + object.Val().String())
		default:
			add(types.ObjectString(object, qualify))
		}
	}
}

var internalType = regexp.MustCompile(`internal/\w+\.\w+`)

// publicNames gives the internal types that pkg exports through an alias. Callers can
// name those, so a signature with one is promised like any other.
func publicNames(pkg *types.Package, qualify types.Qualifier) map[string]string {
	names := map[string]string{}
	for _, name := range pkg.Scope().Names() {
		object, _ := pkg.Scope().Lookup(name).(*types.TypeName)
		if object == nil || !object.Exported() {
			continue
		}
		for alias, ok := object.Type().(*types.Alias); ok; alias, ok = alias.Rhs().(*types.Alias) {
			names[types.TypeString(alias.Rhs(), qualify)] = name
		}
	}
	return names
}

// describeType looks through an alias, which exports the members of its type.
func describeType(object *types.TypeName, qualify types.Qualifier) []string {
	t := types.Unalias(object.Type())
	kind, receiver := types.TypeString(t.Underlying(), qualify), types.Type(types.NewPointer(t))
	var lines []string
	switch underlying := t.Underlying().(type) {
	case *types.Interface:
		kind, receiver = "interface", t
	case *types.Struct:
		kind = "struct"
		for field := range underlying.Fields() {
			if field.Exported() {
				lines = append(lines, ", field "+field.Name()+" "+types.TypeString(field.Type(), qualify))
			}
		}
	}
	for method := range types.NewMethodSet(receiver).Methods() {
		if name := method.Obj().Name(); token.IsExported(name) {
			lines = append(lines, ", method "+name+strings.TrimPrefix(types.TypeString(method.Type(), qualify), "func"))
		}
	}
	return append(lines, " "+kind)
}
