package tiff

import (
	"context"
	"image"
	"slices"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/metadata/ifd"
)

// Bits of the subfile type.
const (
	subfileReduced = 1
	subfilePage    = 2
	subfileMask    = 4
)

// maxDirectories is as many pages as TIFF can number.
const maxDirectories = 1<<16 - 1

// chain follows the list of directories, of which some are pages.
type chain struct {
	// fresh is copied for each page, which so has a budget of its own.
	fresh  ifd.Reader
	walker *ifd.Reader
	ahead  int64
	seen   map[int64]bool
	masks  bool
}

// openChain also returns a reader whose first directory is the first page. That is
// a preview if the file has nothing better. A preview ahead of it often has the
// file's only metadata, which the page takes over where it has none of its own.
func openChain(src *codec.Source) (*chain, *ifd.Reader, error) {
	r, err := ifd.NewReader(src)
	if err != nil {
		return nil, nil, err
	}
	start := func() *chain {
		// Its end tells a directory from any other.
		return &chain{fresh: *r, walker: new(*r), ahead: r.First.Next, seen: map[int64]bool{r.First.End: true}}
	}
	if isPreview(r, r.First) {
		c := start()
		if page, _ := c.next(); page != nil && !isRaw(page) && page.Number(page.First, tagWidth, 0) > r.Number(r.First, tagWidth, 0) {
			page.First.Entries = append(page.First.Entries, slices.DeleteFunc(slices.Clone(r.First.Entries), isOfPixels)...)
			return c, page, nil
		}
	}
	return start(), r, nil
}

// isOfPixels is false of texts, and of what later standards added: EXIF, XMP and the like.
func isOfPixels(e ifd.Entry) bool {
	return e.Tag < tagXMP && e.Type != ifd.ASCII || e.Tag == tagICC
}

func isPreview(r *ifd.Reader, dir ifd.Directory) bool {
	const tagOldSubfileType, reduced = 255, 2
	return r.Number(dir, tagSubfileType, 0)&subfileReduced != 0 || r.Number(dir, tagOldSubfileType, 0) == reduced
}

func isRaw(r *ifd.Reader) bool {
	const filterArray, linearRaw = 32803, 34892
	return slices.Contains([]int64{filterArray, linearRaw}, r.Number(r.First, tagPhotometric, 0))
}

// next returns a reader whose first directory is the next page, or nil after the last.
func (c *chain) next() (*ifd.Reader, error) {
	const tagThumbnail = 513
	for c.ahead != 0 {
		if len(c.seen) == maxDirectories {
			return nil, unsupported("more than the limit of %d pages", maxDirectories)
		}
		dir, err := c.walker.Directory(c.ahead)
		if err != nil {
			return nil, err
		}
		if c.seen[dir.End] {
			return nil, codec.Damaged("its pages run in a loop")
		}
		c.seen[dir.End], c.ahead = true, dir.Next
		_, hasWidth := dir.Find(tagWidth)
		_, hasThumbnail := dir.Find(tagThumbnail)
		switch {
		case isPreview(c.walker, dir), hasThumbnail && !hasWidth: // the latter is EXIF's
		case c.walker.Number(dir, tagSubfileType, 0)&subfileMask != 0:
			c.masks = true
		default:
			page := c.fresh
			page.First = dir
			return &page, nil
		}
	}
	return nil, nil
}

// Inspect is a [codec.Inspector].
func Inspect(src *codec.Source, admit codec.Admit) (*codec.File, error) {
	file, whole, err := describeFirst(src, admit)
	if whole > 1 {
		file.Notices.Add(codec.NoticePages)
	}
	return file, err
}

// describeFirst also gives the notices that are of the file as a whole, and the number
// of pages before any damage.
func describeFirst(src *codec.Source, admit codec.Admit) (file *codec.File, whole int, err error) {
	c, r, err := openChain(src)
	if err != nil {
		return nil, 0, err
	}
	if file, err = describe(src, r, admit); err != nil {
		return nil, 0, err
	}
	if noteExtras(src, &file.Notices); r.Number(r.First, tagSubfileType, 0)&subfileReduced != 0 {
		file.Notices.Add("only the file's preview was read; raw camera data is not supported")
	}
	for ; r != nil; r, err = c.next() {
		whole++
	}
	if file.Frames = whole; err != nil {
		file.Frames++ // so that whoever asks for all pages meets the error
		file.Notices.Add(codec.NoticeUnread, "next page")
	}
	if c.masks {
		file.Notices.Add("a separate transparency mask was left out")
	}
	return file, whole, nil
}

func describe(src *codec.Source, r *ifd.Reader, admit codec.Admit) (*codec.File, error) {
	width, height := r.Number(r.First, tagWidth, 0), r.Number(r.First, tagHeight, 0)
	if err := admit(width, height); err != nil {
		return nil, err
	}
	file := &codec.File{Size: image.Pt(int(width), int(height))}
	readMetadata(src, r, file)
	p := newPage(src, r, file.Size)
	file.Storage = codec.Storage{Depth: p.bits, Alpha: p.alpha != 0, Grey: p.isGrey(), Indexed: p.model == paletted, Floating: p.format == floating}
	file.HoldsJPEG = p.compression == compressJPEG
	if p.isLab() { // its profile could say no more than that
		file.ICC = nil
	}
	return file, nil
}

// Pages is a [codec.SequenceDecoder].
func Pages(ctx context.Context, src *codec.Source, file *codec.File, admit codec.Admit) (codec.Sequence, error) {
	c, first, err := openChain(src)
	if err != nil {
		return nil, err
	}
	return &pages{ctx: ctx, src: src, admit: admit, chain: c, first: first, keepsDepth: file.KeepsDepth}, nil
}

type pages struct {
	ctx   context.Context
	src   *codec.Source
	admit codec.Admit
	chain *chain
	// first is nil once it is taken.
	first      *ifd.Reader
	reuse      reuse
	keepsDepth bool
}

func (s *pages) Next() (part codec.Part, err error) {
	r := s.first
	if s.first = nil; r != nil {
		part.File, _, err = describeFirst(s.src, s.admit)
	} else if r, err = s.chain.next(); r != nil {
		part.File, err = describe(s.src, r, s.admit)
	} else if err == nil {
		err = codec.ErrCutShort
	}
	if err != nil {
		return codec.Part{}, err
	}
	part.File.KeepsDepth = s.keepsDepth
	p := newPage(s.src, r, part.File.Size)
	var refusal error
	if part.Plan, refusal = p.plan(s.ctx, part.File.Wanted()); refusal != nil { // a page that is passed over need not be readable
		part.Plan = codec.Plan{Divisor: 1, Rows: func() (codec.Rows, error) { return nil, refusal }}
	}
	return part, s.reuse.check(p)
}
