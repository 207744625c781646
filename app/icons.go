package app

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

var (
	iconEdit = glyph("edit", "M3 6h9v2H3zM18 6h3v2h-3zM14 3h2v8h-2zM3 16h3v2H3zM12 16h9v2h-9zM8 13h2v8H8z")
	iconBars = glyph("bars", "M4 13h4v7H4zM10 4h4v16h-4zM16 9h4v11h-4z")
	// A stack of pictures.
	iconBatch = glyph("batch", "M7 3h15v2H7zM7 15h15v2H7zM7 5h2v10H7zM20 5h2v10h-2zM10 14l3-5l2 3l1.5-2l2.5 4zM2 7h2v13h14v2H2z")
	iconChip  = glyph("chip", "M5 5h14v2H5zM5 17h14v2H5zM5 7h2v10H5zM17 7h2v10h-2zM9.5 9.5h5v5h-5z"+
		"M8.5 2h2v3h-2zM13.5 2h2v3h-2zM8.5 19h2v3h-2zM13.5 19h2v3h-2zM2 8.5h3v2H2zM2 13.5h3v2H2zM19 8.5h3v2h-3zM19 13.5h3v2h-3z")
	iconCompare = glyph("compare", "M11 2h2v20h-2zM3 5h6v2H5v10h4v2H3zM15 5h6v14h-6z")
	iconGrip    = fyne.NewStaticResource("grip.svg", svg("M9.5 7v10L4 12zM14.5 7v10l5.5-5z"))
)

// glyph is an icon in the colour of text, from a path on a grid of 24.
func glyph(name, path string) fyne.Resource {
	return theme.NewThemedResource(fyne.NewStaticResource("pixcl-"+name+".svg", svg(path)))
}

func svg(path string) []byte {
	return []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24"><path fill="#222222" d="` + path + `"/></svg>`)
}
