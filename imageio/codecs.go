package imageio

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/format/apng"
	"github.com/pixcl/pixcl/imageio/internal/format/bmp"
	"github.com/pixcl/pixcl/imageio/internal/format/gif"
	"github.com/pixcl/pixcl/imageio/internal/format/heif"
	"github.com/pixcl/pixcl/imageio/internal/format/jpeg"
	"github.com/pixcl/pixcl/imageio/internal/format/jxl"
	"github.com/pixcl/pixcl/imageio/internal/format/pdf"
	"github.com/pixcl/pixcl/imageio/internal/format/png"
	"github.com/pixcl/pixcl/imageio/internal/format/pnm"
	"github.com/pixcl/pixcl/imageio/internal/format/tiff"
	"github.com/pixcl/pixcl/imageio/internal/format/webp"
)

// implementation is a codec for some formats.
type implementation struct {
	name string
	// load is called before each use. It is nil for a codec that is built in.
	load        func() error
	rowDecoders map[Format]codec.RowDecoder
	rowEncoders map[Format]codec.RowEncoder
	// These are for the formats that the codec has only as whole pictures.
	decoders map[Format]codec.Decoder
	encoders map[Format]codec.Encoder
	// deep is set if those decoders heed [codec.File.Wanted].
	deep bool
	// These are for all of a file's frames or pages, where the codec has the format for one.
	sequenceDecoders map[Format]codec.SequenceDecoder
	sequenceEncoders map[Format]codec.SequenceEncoder
}

// implementations are tried in order. Android has a list of its own.
var implementations = []implementation{
	{
		name: "TurboJPEG", load: jpeg.LoadTurbo,
		rowDecoders: map[Format]codec.RowDecoder{JPEG: jpeg.PlanTurbo},
	},
	{
		name: "libwebp", load: webp.LoadSystem,
		decoders: map[Format]codec.Decoder{WebP: webp.DecodeSystem},
		encoders: map[Format]codec.Encoder{WebP: webp.EncodeSystem},

		sequenceDecoders: map[Format]codec.SequenceDecoder{WebP: webp.SequenceDecoder(webp.DecodeSystem)},
		sequenceEncoders: map[Format]codec.SequenceEncoder{WebP: webp.SequenceEncoder(webp.EncodeSystem)},
	},
	{name: "libheif (HEVC)", load: heif.LoadHEIC, deep: true, decoders: map[Format]codec.Decoder{HEIC: heif.Decode}},
	{name: "libheif (AV1)", load: heif.LoadAVIF, deep: true, decoders: map[Format]codec.Decoder{AVIF: heif.Decode}},
	{name: "libheif (HEVC encoder)", load: heif.HEVC.LoadEncoder, encoders: map[Format]codec.Encoder{HEIC: heif.HEVC.Encode}},
	{name: "libheif (AV1 encoder)", load: heif.AV1.LoadEncoder, encoders: map[Format]codec.Encoder{AVIF: heif.AV1.Encode}},
	{
		name: "libjxl", load: jxl.Load,
		rowDecoders: map[Format]codec.RowDecoder{JXL: jxl.Plan},
		encoders:    map[Format]codec.Encoder{JXL: jxl.Encode},
	},
	{
		name:        "Go",
		rowDecoders: map[Format]codec.RowDecoder{JPEG: jpeg.Plan, PNG: png.Plan, TIFF: tiff.Plan, BMP: bmp.Plan, PNM: pnm.Plan, PAM: pnm.Plan},
		rowEncoders: map[Format]codec.RowEncoder{
			JPEG: jpeg.Begin, PNG: png.Begin, TIFF: tiff.Begin, PDF: pdf.Begin, BMP: bmp.Begin,
			PNM: pnm.Begin, PAM: pnm.BeginPAM, PBM: pnm.BeginPBM, PGM: pnm.BeginPGM, PPM: pnm.BeginPPM,
		},
		decoders: map[Format]codec.Decoder{WebP: webp.Decode, GIF: gif.Decode},
		encoders: map[Format]codec.Encoder{WebP: webp.Encode, GIF: gif.Encode},

		sequenceDecoders: map[Format]codec.SequenceDecoder{PNG: apng.DecodeSequence, WebP: webp.SequenceDecoder(webp.Decode), GIF: gif.DecodeSequence, TIFF: tiff.Pages},
		sequenceEncoders: map[Format]codec.SequenceEncoder{PNG: apng.EncodeSequence, WebP: webp.SequenceEncoder(webp.Encode), GIF: gif.EncodeSequence, TIFF: tiff.BeginPages, PDF: pdf.BeginPages},
	},
}

// builtIn is Go's codec, which is always the last.
func builtIn() implementation { return implementations[len(implementations)-1] }

func (i implementation) offers(w work) bool {
	if w.writes {
		return i.rowEncoders[w.format] != nil || i.encoders[w.format] != nil
	}
	return i.rowDecoders[w.format] != nil || i.decoders[w.format] != nil
}

// plan is a [codec.RowDecoder] over either kind of decoder.
func (i implementation) plan(ctx context.Context, format Format, src *codec.Source, file *codec.File, shrink int) (codec.Plan, error) {
	if decoder := i.rowDecoders[format]; decoder != nil {
		return decoder(ctx, src, file, shrink)
	}
	plan := codec.Plan{
		Whole: func() (codec.Frame, error) { return i.decoders[format](ctx, src, file, shrink) },
		Holds: fmt.Sprintf("%s is decoded whole", format),
	}
	if i.deep {
		plan.Depth = file.Wanted()
	}
	plan.Memory = src.Known() + containers[format].decodeWork*plan.Depth.Memory(file.Size)/4
	if shrink == 1 {
		plan.Divisor = 1
	}
	return plan, nil
}

// encode is a [codec.Encoder] over either kind of encoder.
func (i implementation) encode(ctx context.Context, format Format, w io.Writer, job *codec.Job) error {
	if encoder := i.encoders[format]; encoder != nil {
		return encoder(ctx, w, job)
	}
	rows, err := i.rowEncoders[format](ctx, w, job)
	if err != nil {
		return err
	}
	if err := rows.Write(job.Pixels); err != nil {
		return err
	}
	return rows.Close()
}

// ready loads a library, and tests it at the work.
func (i implementation) ready(w work) error {
	if i.load == nil {
		return nil
	}
	if err := i.load(); err != nil {
		return err
	}
	return i.try(w)
}

// withCodec calls use with each codec that offers the work and is ready, until
// one does not decline. If none is left, the error says what to install.
//
// With preferGo, only Go's codec is tried, unless it lacks the format.
func withCodec(w work, preferGo bool, use func(implementation) error) error {
	candidates := implementations
	if preferGo && builtIn().offers(w) {
		candidates = []implementation{builtIn()}
	}
	err := codec.Unsupported("no codec for %s", w.format)
	for _, candidate := range candidates {
		if !candidate.offers(w) {
			continue
		}
		if err = candidate.ready(w); err != nil {
			err = codec.Unsupported("no codec for %s: %w", w.format, err)
		} else if err = use(candidate); !errors.Is(err, codec.ErrDeclined) {
			break
		}
	}
	return err
}

// Codec describes one implementation of some formats on this machine.
type Codec struct {
	Name   string   `json:"name"`
	Reads  []Format `json:"reads,omitempty"`
	Writes []Format `json:"writes,omitempty"`
	// Problem says why the codec cannot be used, for some or all of that, and what
	// to install. It is empty when the codec works.
	Problem string `json:"problem,omitempty"`
}

// Codecs lists the codecs in order of preference. It loads and tests the system's libraries.
func Codecs() []Codec {
	var codecs []Codec
	for _, i := range implementations {
		c := Codec{Name: i.name}
		list := func(formats *[]Format, w work) {
			if !i.offers(w) {
				return
			}
			*formats = append(*formats, w.format)
			if err := i.ready(w); err != nil && c.Problem == "" {
				c.Problem = err.Error()
			}
		}
		for _, format := range append(Formats(), PDF) {
			list(&c.Reads, work{format: format})
			list(&c.Writes, work{format: format, writes: true})
		}
		codecs = append(codecs, c)
	}
	return codecs
}
