package filters

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pixcl/pixcl/internal/base/display"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/raster"
	"github.com/pixcl/pixcl/internal/engine/typeset"
)

// Text writes white words of a size in pixels at the top left corner. With sets its
// "color", "font", "anchor", "x", "y" and more.
func Text(words string, size float64) Filter { return lettering.New(words, size) }

// alignments follows typeset.Align.
var alignments = []string{"auto", "left", "center", "right"}

var lettering = Definition{
	Name: "text", Group: groupDrawing, Example: "text=Harbour,size=18%,anchor=center,outline=1%",
	Neutral: "opacity=0", Keywords: []string{"caption", "watermark", "label", "title", "annotate", "words", "signature", "copyright"},
	Doc: "Write text, shaped and kerned, in either direction.",
	Params: []Param{
		freeText("text", "Text", "The words. A real line break, such as \\n in JSON or in a shell's $'...', starts a new line."),
		number("size", 0, 0, 20000, "The font's size, or em.").slider(4, 500).in(UnitPixels).percent(8),
		colourParam("color", white, "The colour of the letters."),
		Param{Name: "font", Kind: File, Default: "", Doc: "A TTF, OTF or TTC file, in place of the built-in DejaVu Sans. Only its outlines are drawn: no coloured emoji, and a variable font's default weight.", read: readFont}.optional(),
		anchorParam("top-left", "Where the text, or its box, is placed."),
		integer("x", 0, -op.MaxSide, op.MaxSide, "Offset rightwards, or leftwards from a right anchor.").slider(-500, 2000).in(UnitPixels).of(width),
		integer("y", 0, -op.MaxSide, op.MaxSide, "Offset downwards, or upwards from a bottom anchor.").slider(-500, 2000).in(UnitPixels).of(height),
		number("opacity", 1, 0, 1, "Multiplies the alpha of all its colours."),
		number("outline", 0, 0, 1000, "The width of a line around the letters, at most their size.").slider(0, 20).in(UnitPixels),
		colourParam("outline-color", black, "The colour of that line."),
		number("wrap", 0, 0, op.MaxSide, "The width at which lines break, or 0 for none.").slider(0, 4000).in(UnitPixels).of(width),
		choice("align", "How lines line up. Auto follows the anchor, or on the left the direction of writing.", alignments...),
		number("line-spacing", 1, 0.5, 10, "Multiplies the font's distance between lines.").slider(0.5, 3),
		colourParam("background", color.NRGBA{}, "The colour of a box behind the text."),
		integer("padding", 0, 0, 20000, "The room between the text and the box's edge.").slider(0, 200).in(UnitPixels),
		integer("face", 0, 0, 2047, "Which font of a TTC file, counted from 0.").slider(0, 20),
	},
	check: func(f Filter) error {
		if f.held("font").(*file).err != nil { // which is reported next
			return nil
		}
		_, err := setText(f, typeset.Style{})
		return err
	},
	lower: lowerText,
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
