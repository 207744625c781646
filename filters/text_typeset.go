//go:build !notext

package filters

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pixcl/pixcl/internal/base/display"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/raster"
	"github.com/pixcl/pixcl/internal/engine/typeset"
)

func checkText(f Filter) error {
	if f.held("font").(*file).err != nil { // which is reported next
		return nil
	}
	_, err := setText(f, typeset.Style{})
	return err
}

func readFont(f *file) (any, error) {
	r, err := f.open()
	if errors.Is(err, fs.ErrNotExist) && filepath.Ext(f.path) == "" {
		return nil, fmt.Errorf("%w; font takes the path of a font's file, not its name", err)
	} else if err != nil {
		return nil, err
	}
	defer r.Close() //nolint:errcheck // only read
	fonts, err := typeset.Read(r)
	return fonts, display.InFile(f.path, err)
}

func setText(f Filter, style typeset.Style) (*typeset.Block, error) {
	held, name := f.held("font").(*file), "the built-in font"
	fonts, given := held.content.(typeset.File)
	if given {
		name = display.Path(held.path)
	} else {
		fonts = typeset.BuiltIn
	}
	if f.Int("face") >= len(fonts) {
		return nil, fmt.Errorf("%s has no face %d: its last is %d", name, f.Int("face"), len(fonts)-1)
	}
	var block *typeset.Block
	font, err := fonts[f.Int("face")]()
	if err == nil {
		block, err = font.Set(f.Text("text"), style)
	}
	if missing, ok := errors.AsType[typeset.MissingError](err); ok {
		return nil, fmt.Errorf("%s %w; name a font that has, as in font=FILE", name, missing)
	}
	return block, unusable(display.InFile(held.path, err))
}

func lowerText(f Filter, in *op.Node) (*op.Node, error) {
	size, outline, anchor := f.Float("size"), f.Float("outline"), f.Text("anchor")
	switch {
	case size == 0 || f.Text("text") == "":
		return in, nil
	case outline > size:
		return nil, fmt.Errorf("an outline of %s pixels is more than the size, %s", display.Figure(outline), display.Figure(size))
	}
	align := typeset.Align(slices.Index(alignments, f.Text("align")))
	if align == typeset.Natural && strings.Contains(anchor, "right") {
		align = typeset.Right
	} else if align == typeset.Natural && !strings.Contains(anchor, "left") {
		align = typeset.Centre
	}
	block, err := setText(f, typeset.Style{Size: size, Wrap: f.Float("wrap"), Spacing: f.Float("line-spacing"), Align: align})
	if err != nil {
		return nil, err
	}
	// The outline stays within the box, and so within the picture.
	margin := f.Int("padding") + f.Int("outline")
	box := image.Rectangle{Max: block.Size.Add(image.Pt(2*margin, 2*margin))}
	box = box.Add(anchored(anchor, in.Size.Sub(box.Size()), image.Pt(f.Int("x"), f.Int("y"))))
	glyphs, err := block.Path(box.Min.Add(image.Pt(margin, margin)), in.Bounds().Inset(-1-f.Int("outline")))
	if err != nil {
		return nil, err
	}
	if in, err = drawn(in, raster.Letters, raster.Layer{Path: raster.Rectangle(box), Colour: f.faded("background")}); err != nil {
		return nil, err
	}
	letters := raster.Layer{Path: glyphs, Colour: f.faded("color")}
	if outline == 0 {
		return drawn(in, raster.Letters, letters)
	}
	return drawn(in, raster.Letters, raster.Layer{Path: glyphs.Band(outline), Colour: f.faded("outline-color")}, letters)
}
