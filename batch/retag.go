package batch

import (
	"errors"
	"io"
	"slices"

	"github.com/pixcl/pixcl/imageio"
)

// asksOnlyForMetadata is false for Strip alone, whose bytes are those of a new encoding.
func (c *conversion) asksOnlyForMetadata() bool {
	o := c.Encode
	edits := imageio.EncodeOptions{StripGPS: o.StripGPS, DPI: o.DPI, Copyright: o.Copyright, Artist: o.Artist}
	// These say nothing of the pixels of a picture that keeps its format.
	o.Format, o.Strip, o.Background, o.GoCodecs, o.Depth = "", false, nil, false, 0
	return edits != imageio.EncodeOptions{} && o == edits &&
		len(c.Pipeline.Filters()) == 0 && c.Decode.Frame == 0 && c.encoding().Format == c.source.Format
}

// retag copies the compressed pixels, if that is possible.
func (c *conversion) retag(w io.Writer) (tried bool, err error) {
	notices, losses, err := c.source.Retag(blamedFile{w}, c.Encode)
	if errors.Is(err, imageio.ErrNotCopied) {
		return false, nil
	}
	c.Format, c.Notices, c.losses, c.FramesLeft = c.source.Format, notices, losses, 0
	if count := c.source.Sequence().Count; count > 1 {
		c.Frames = count
	}
	return true, err
}

// noteRecompression tells one who asked only for other metadata that more has changed.
func (c *conversion) noteRecompression(picture *imageio.Source) {
	const notice = "the pixels could not be copied, and were compressed anew"
	if c.retagging && picture.Recompresses(c.encoding()) && !slices.Contains(c.Notices, notice) {
		c.Notices, c.losses = append(c.Notices, notice), append(c.losses, notice)
	}
}

type blamedFile struct{ to io.Writer }

func (w blamedFile) Write(p []byte) (int, error) {
	n, err := w.to.Write(p)
	return n, ofOutput(err)
}
