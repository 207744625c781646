package heif

import (
	"slices"

	"github.com/pixcl/pixcl/imageio/internal/codec"
)

// pictureProperties are the primary picture's. A grid may leave some to its tiles.
func (c *catalogue) pictureProperties() []property {
	primary := c.items[c.primary]
	if tiles := primary.references["dimg"]; len(tiles) > 0 && c.items[tiles[0]] != nil {
		return slices.Concat(c.items[tiles[0]].properties, primary.properties)
	}
	return primary.properties
}

// readStorage goes by the codec's configuration, which every file has.
func (c *catalogue) readStorage(file *codec.File) {
	// No file states its quality. At these, one more generation is hard to see.
	const hevcQuality, av1Quality = 70, 85
	file.Depth = 8
	for _, p := range c.pictureProperties() {
		switch body := p.body; {
		case p.name == "pixi" && len(body) > 5:
			file.Depth = max(file.Depth, int(body[5]))
		case p.name == "hvcC" && len(body) > 17:
			file.Depth = max(file.Depth, 8+int(body[17]&7))
			file.Grey, file.Fidelity.FullChroma = body[16]&3 == 0, body[16]&3 > 1
			file.Fidelity.Quality = max(file.Fidelity.Quality, hevcQuality)
		case p.name == "av1C" && len(body) > 2:
			if body[2]&0x40 != 0 {
				file.Depth = max(file.Depth, 10+int(body[2]>>4&2))
			}
			file.Grey, file.Fidelity.FullChroma = body[2]&0x10 != 0, body[2]&4 == 0
			file.Fidelity.Quality = max(file.Fidelity.Quality, av1Quality)
		case p.name == "colr" && string(body.take(4)) == "nclx" && len(body) > 5:
			// Red, green and blue are stored as such only to lose nothing.
			if body.take(4); body.number(2) == matrixIdentity {
				file.Fidelity.Quality = losslessQuality
			}
		}
	}
	if file.Grey { // nothing says whether it is lossless
		file.Fidelity.Quality = losslessQuality
	}
	for _, it := range c.items {
		file.Alpha = file.Alpha || slices.Contains(it.references["auxl"], c.primary) && slices.ContainsFunc(it.properties, isAlpha)
	}
}

// child returns the body of the first box that a path of names leads to.
func (f fields) child(path ...string) fields {
	if len(path) == 0 {
		return f
	}
	for name, body := range f.boxes() {
		if name == path[0] {
			return body.child(path[1:]...)
		}
	}
	return nil
}

// readMovie counts the frames and plays of the first track (ISO/IEC 23008-12, 9.6).
func readMovie(movie fields, file *codec.File) {
	track := movie.child("trak")
	sizes := track.child("mdia", "minf", "stbl", "stsz")
	sizes.take(8)
	file.Frames, file.Animated = int(min(sizes.number(4), 1<<31-1)), true

	edits, header := track.child("edts", "elst"), track.child("tkhd")
	version, repeats := edits.versionAndFlags()
	edits.take(4)
	once := edits.number(4 << min(version, 1))
	version, _ = header.versionAndFlags()
	header.take(16 + 8*min(version, 1))
	switch total := header.number(4 << min(version, 1)); {
	case once == 0 || total == 1<<32-1 || total == 1<<60: // unstated or endless
	case repeats&1 == 0:
		file.Plays = 1
	default:
		file.Plays = int(min((total+once-1)/once, 1<<31-1))
	}
}
