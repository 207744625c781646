// Package newapp writes the module of a new app.
package newapp

// A package can embed nothing above itself.
//go:generate cp ../../../AndroidManifest.xml template/

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/base/display"
	"github.com/pixcl/pixcl/pipeline"
)

var (
	//go:embed template/*.tmpl
	templates embed.FS
	//go:embed template/AndroidManifest.xml
	ownManifest string
)

// Files are the contents of a module, by name.
type Files map[string][]byte

// Files returns the app's module.
func (a App) Files(ctx context.Context, pixcl Source) (Files, error) {
	files := pixcl.moduleFiles(a.module())
	files["AndroidManifest.xml"] = []byte(strings.NewReplacer(
		`package="io.github.pixcl"`, `package="`+a.ID+`"`,
		`android:label="pixcl"`, `android:label="`+a.label()+`"`,
	).Replace(ownManifest))
	for _, t := range template.Must(template.ParseFS(templates, "template/*.tmpl")).Templates() {
		var text bytes.Buffer
		if err := t.Execute(&text, a); err != nil {
			return nil, err
		}
		files[strings.TrimSuffix(t.Name(), ".tmpl")] = text.Bytes()
	}
	var err error
	if files["Icon.png"], err = icon(ctx, 512, "round-corners:22%"); err != nil {
		return nil, err
	}
	// Android cuts the shape itself. Without this layer Fyne compiles the manifest with
	// a tool of its own, which does not know all of its attributes.
	files["Icon-foreground.png"], err = icon(ctx, 432, "flatten")
	return files, err
}

func icon(ctx context.Context, side int, shape string) ([]byte, error) {
	cut, err := filters.Parse(shape)
	if err != nil {
		return nil, err
	}
	img, err := pipeline.New(cut).Run(ctx, assets.Sample(side, side))
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	_, err = imageio.Encode(ctx, &file, img, imageio.Metadata{}, imageio.EncodeOptions{Format: imageio.PNG})
	return file.Bytes(), err
}

// Write makes dir if need be, and writes all of the files or none. It replaces
// nothing: if a name is taken, the error wraps [fs.ErrExist].
func (f Files) Write(dir string) (err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	var made []string
	defer func() {
		if err != nil {
			for _, path := range made {
				_ = os.Remove(path) // the first error says more
			}
		}
	}()
	for _, name := range slices.Sorted(maps.Keys(f)) {
		path := filepath.Join(dir, name)
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			return fmt.Errorf("%s: %w, and a new app replaces nothing", display.Path(path), fs.ErrExist)
		} else if err != nil {
			return err
		}
		made = append(made, path)
		_, err = file.Write(f[name])
		if err := errors.Join(err, file.Close()); err != nil {
			return err
		}
	}
	return nil
}
