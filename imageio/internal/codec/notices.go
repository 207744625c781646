package codec

import (
	"fmt"
	"slices"
	"strings"
)

// Gravity says whether a notice keeps a file from being replaced.
type Gravity int

// A notice is of a Loss unless it says otherwise.
const (
	Loss Gravity = iota
	// MetadataLoss is no loss to a user who asked to strip the metadata.
	MetadataLoss
	Harmless
)

// Notice is a message for the user.
type Notice struct {
	Text    string
	Gravity Gravity
}

// Notices collects messages, each once.
type Notices []Notice

// Notices that several formats give.
const (
	NoticeAnimation = "only the first frame of the animation was read"
	NoticeDepth     = "%d-bit samples were rounded to %d bits"
	NoticeGainMap   = "the HDR gain map was left out; this is the base picture"
	NoticeVideo     = "the motion photo's video was left out"
	NoticeSeveral   = "only one of several EXIF or XMP blocks was read"
	NoticeTrailer   = "the data after the end of the picture was left out"
	NoticeUnread    = "the %s is damaged, and was left out"
	NoticeTooLarge  = "the %s is over the limit of %d MB, and was left out"
)

// Add tells of a [Loss].
func (n *Notices) Add(format string, args ...any) {
	n.Join(Notice{fmt.Sprintf(format, args...), Loss})
}

// Omit tells of a [MetadataLoss].
func (n *Notices) Omit(format string, args ...any) {
	n.Join(Notice{fmt.Sprintf(format, args...), MetadataLoss})
}

// Remark tells of something [Harmless].
func (n *Notices) Remark(format string, args ...any) {
	n.Join(Notice{fmt.Sprintf(format, args...), Harmless})
}

// Join appends those that are not there already.
func (n *Notices) Join(notices ...Notice) {
	for _, notice := range notices {
		if !slices.Contains(*n, notice) {
			*n = append(*n, notice)
		}
	}
}

// Texts returns the messages.
func (n Notices) Texts() (texts []string) {
	for _, notice := range n {
		texts = append(texts, notice.Text)
	}
	return texts
}

// Names gathers the parts of a file that one notice tells of. It keeps the first few.
type Names []string

// Add takes a name as the file spells it.
func (n *Names) Add(name string) {
	const most = 8
	if len(*n) > most {
		return
	}
	switch name = fmt.Sprintf("%+.32q", name); {
	case slices.Contains(*n, name):
	case len(*n) == most:
		*n = append(*n, "and more")
	default:
		*n = append(*n, name)
	}
}

// Tell gives one notice, if there are any names.
func (n Names) Tell(give func(format string, args ...any), kind string) {
	if len(n) > 0 {
		give("%s were left out: %s", kind, strings.Join(n, ", "))
	}
}

// IsPadding reports whether bytes after a picture's end say nothing.
func IsPadding(trailer []byte) bool {
	return !slices.ContainsFunc(trailer, func(b byte) bool { return strings.IndexByte("\x00\xff\r\n ", b) < 0 })
}

// NoteTrailer gives notice of anything but padding from end on.
func (s *Source) NoteTrailer(end int64, notices *Notices) {
	for block := make([]byte, 4096); ; end += int64(len(block)) {
		n, err := s.ReadAt(block, end)
		if !IsPadding(block[:n]) {
			notices.Add(NoticeTrailer)
			return
		}
		if err != nil {
			return
		}
	}
}
