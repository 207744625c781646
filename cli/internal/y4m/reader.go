package y4m

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/pixcl/pixcl/frame"
)

const (
	frameMark    = "FRAME"
	maxLineBytes = 4096
)

// ErrCutOff is wrapped by the error for a stream that ends within a frame.
var ErrCutOff = errors.New("the video is cut off")

// Reader reads a stream whose header has been checked.
type Reader struct {
	Header Header
	from   *bufio.Reader
	frames int
}

// NewReader reads the header of what starts with Signature.
func NewReader(from io.Reader) (*Reader, error) {
	r := &Reader{from: bufio.NewReaderSize(from, maxLineBytes)}
	line, err := r.from.ReadSlice('\n')
	switch {
	case errors.Is(err, bufio.ErrBufferFull):
		return nil, fmt.Errorf("the Y4M header is over the limit of %d bytes", maxLineBytes)
	case errors.Is(err, io.EOF):
		return nil, errors.New("the Y4M header is cut off")
	case err != nil:
		return nil, err
	}
	r.Header = strings.Fields(strings.TrimPrefix(string(line), Signature))
	return r, r.Header.check()
}

// Read fills dst, which has no padding, and returns the frame's own tags. After the last
// frame its error is io.EOF.
func (r *Reader) Read(dst *frame.Frame) (tags string, err error) {
	line, err := r.from.ReadSlice('\n')
	if errors.Is(err, io.EOF) && strings.TrimSpace(string(line)) == "" {
		return "", io.EOF
	}
	r.frames++
	tags, marked := strings.CutPrefix(string(line), frameMark)
	switch {
	case strings.HasPrefix(tags, Signature):
		return "", fmt.Errorf("a second video starts after frame %d; have ffmpeg join them", r.frames-1)
	case errors.Is(err, bufio.ErrBufferFull), err == nil && !marked:
		return "", fmt.Errorf("frame %d is not where the header says: the video is damaged, or its size changes", r.frames)
	}
	for _, plane := range dst.Planes() {
		if err == nil {
			_, err = io.ReadFull(r.from, plane.Pix)
		}
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return "", fmt.Errorf("%w in frame %d", ErrCutOff, r.frames)
	}
	return strings.TrimSpace(tags), err
}
