package host

import (
	"context"
	"image"
	"io"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"

	"github.com/pixcl/pixcl/app/kit"
	"github.com/pixcl/pixcl/imageio"
)

// Files reaches the user's files, which on a phone have no paths. No callback is
// called if the user cancels.
type Files interface {
	// PickPicture and OfferExport do what the Open and Export buttons do.
	PickPicture()
	OfferExport()
	// PickFile offers what filter admits, or with nil anything. picked must close the reader.
	PickFile(title string, filter storage.FileFilter, picked func(fyne.URIReadCloser))
	// PickPictures takes several where the system's dialog can.
	PickPictures(title string, picked func([]fyne.URI))
	PickFolder(title string, picked func(fyne.ListableURI))
	// Save asks where a file goes, suggesting name. write runs in the background, and
	// its file arrives whole or not at all.
	Save(title, name string, write func(context.Context, io.Writer) error)
	// Decoding has the app's limits on pictures.
	Decoding() imageio.DecodeOptions
	// Output is what the user has chosen for exports.
	kit.Output
}

// Exporter adds a kind of file to Export.
type Exporter struct {
	// Title names it among the formats, such as "PDF".
	Title string
	// Extension has its dot.
	Extension string
	// Write gets the edited picture, rounded to 8 bits, in the background, at the size and with
	// the colours and metadata that the user chose.
	// It is also called to show how large the file would be.
	Write func(ctx context.Context, w io.Writer, result *image.NRGBA, meta imageio.Metadata) error
}
