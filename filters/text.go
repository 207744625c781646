package filters

import (
	"image/color"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// Text writes white words of a size in pixels at the top left corner. With sets its
// "color", "font", "anchor", "x", "y" and more.
func Text(words string, size float64) Filter { return lettering.New(words, size) }

// alignments follows typeset.Align.
var alignments = []string{"auto", "left", "center", "right"}

var lettering = Definition{
	Name: "text", Group: groupDrawing, deep: true, Example: "text=Harbour,size=18%,anchor=center,outline=1%",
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
	check: checkText,
	lower: lowerText,
}
