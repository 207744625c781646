package imageio

import (
	"math"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/format/pnm"
	"github.com/pixcl/pixcl/imageio/internal/kind"
)

// Netpbm's formats. A PBM, a PGM and a PPM are each read as PNM, which is written as
// the smallest of them that holds the picture. PAM alone has alpha.
const (
	PNM Format = "pnm"
	PAM Format = "pam"
	// These make any picture black and white, grey, or RGB.
	PBM Format = "pbm"
	PGM Format = "pgm"
	PPM Format = "ppm"
)

func (f Format) isNetpbm() bool { return f == PNM || f == PAM || f == PBM || f == PGM || f == PPM }

var (
	// fixedNetpbm is what PGM and PPM have in common.
	fixedNetpbm  = container{maxSide: math.MaxInt32, depth: 16, bare: true, bandWork: 128 << 10}
	pbmContainer = container{maxSide: math.MaxInt32, bare: true, bandWork: 128 << 10}
	pnmContainer = container{matches: pnm.Matches, inspect: pnm.Inspect, maxSide: math.MaxInt32, depth: 16, bare: true, grey: true, palette: true, bandWork: 128 << 10}
	pamContainer = container{matches: pnm.MatchesPAM, inspect: pnm.Inspect, maxSide: math.MaxInt32, depth: 16, bare: true, declaresAlpha: true, grey: true, bandWork: 128 << 10}
)

// atLeastAsWide keeps a PNM or a PAM from becoming a narrower kind than it was, which the
// next program in a pipe, or the file's name, may not expect.
func (o origin) atLeastAsWide(format Format, asks kind.Traits) kind.Traits {
	if format.isNetpbm() && format == o.format {
		asks.Grey, asks.Few = asks.Grey && o.storage.Grey, asks.Few && o.storage.Grey && o.storage.Depth == 1
	}
	return asks
}

// netpbmComments are those that go from one of these files to another. Other pictures'
// do not, since many simple programs take no comment in a header.
func (m Metadata) netpbmComments(format Format) []codec.Text {
	if format.isNetpbm() && m.origin.format.isNetpbm() {
		return m.texts
	}
	return nil
}

// noteWidening tells when a PNM had to become a wider kind than it was.
func (o origin) noteWidening(format Format, job *codec.Job) {
	switch {
	case format != PNM || o.format != PNM || !o.storage.Grey:
	case !job.Grey:
		job.Notices.Remark("the picture has colour now, so it became a PPM")
	case o.storage.Depth == 1 && kind.GreyDepth(job.Palette) > 1:
		job.Notices.Remark("the picture has greys now, so it became a PGM")
	}
}
