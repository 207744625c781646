package filters

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/base/display"
	"github.com/pixcl/pixcl/internal/engine/colourtable"
	"github.com/pixcl/pixcl/internal/engine/detmath"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// LUT maps colours through a .cube file, or a Hald, tiled or stacked image, which it
// reads at once. With sets its "layout".
func LUT(path string, strength float64) Filter { return lut.New(path, strength) }

var lut = Definition{
	Name: "lut", Title: "LUT", Group: groupColour, deep: true,
	PerColour: true, Neutral: "strength=0", Keywords: []string{"film", "preset", "cube"},
	Doc: "Grade colours through a look-up table, interpolated tetrahedrally.",
	Params: []Param{
		{Name: "file", Kind: File, Default: "", Doc: "A 1D or 3D .cube file, or a Hald, tiled or stacked image.", read: readColourTable},
		number("strength", 1, 0, 1, "Share of the effect."),
		choice("layout", "How an image lists the table: as Hald, or in tiles as for GPUImage and OBS. Auto tells by its pixels.", "auto", "hald", "tiles").added(),
	},
	lower: func(f Filter, in *op.Node) (*op.Node, error) {
		table, strength := colourTable(f, in.Format), f.Float("strength")
		switch {
		case strength == 0:
			return in, nil
		case table.Side == 0:
			return mapLevels(in, func(c int, v float64) float64 {
				return detmath.Lerp(v, float64(255*min(max(table.Curve(c, v/255), 0), 1)), strength)
			}), nil
		case in.Format == op.Deep:
			return deepCube(graph.Of(in), table, strength).Node(), nil
		case strength == 1 || table.Mixes():
			return in.Map(table.Cube(strength)), nil
		}
		// The pictures are mixed instead: a negative amount pulls towards the second.
		return in.Then(op.Unsharp{Amount: int16(-math.Round(256 * strength))}, in.Map(table.Cube(1))), nil
	},
}

// tableImages has an image's tables for pictures of each depth.
type tableImages map[op.Format]*colourtable.Image

func colourTable(f Filter, format op.Format) *colourtable.Table {
	content := f.held("file").(*file).content
	images, _ := content.(tableImages)
	img := images[format]
	switch layout := f.Text("layout"); {
	case img == nil:
		return content.(*colourtable.Table)
	case layout == "hald":
		return img.Hald()
	case layout == "tiles":
		return img.Tiles()
	}
	return img.Likely()
}

func readColourTable(f *file) (any, error) {
	if strings.EqualFold(filepath.Ext(f.path), ".cube") {
		return readCubeFile(f)
	}
	img, err := f.picture()
	if err != nil {
		return nil, fmt.Errorf("%w (a table is an image, or has a name that ends in .cube)", err)
	}
	table, err := colourtable.FromImage(img.pixels, op.RGBA8)
	images := tableImages{op.RGBA8: table, op.Deep: table}
	if img.deep != nil {
		images[op.Deep], err = colourtable.FromImage(img.deep, op.Deep)
	}
	if f.path != "" {
		err = display.InFile(f.path, err)
	}
	return images, err
}

func readCubeFile(f *file) (*colourtable.Table, error) {
	r, err := f.open()
	if err != nil {
		return nil, err
	}
	defer r.Close() //nolint:errcheck // only read
	table, err := colourtable.ReadCube(r)
	return table, display.InFile(f.path, err)
}
