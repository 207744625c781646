package cli

import (
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"sync"

	"github.com/pixcl/pixcl/cli/internal/y4m"
	"github.com/pixcl/pixcl/frame"
	"github.com/pixcl/pixcl/internal/base/display"
)

// videoSource is a pipeline.FrameReader.
type videoSource struct {
	*y4m.Reader
	file   io.Closer
	format frame.Format
	// only, if it is not 0, is the one frame to give, counted from 1.
	only, read int
	tags       tagQueue
	// seeFirst, if set, is shown the first frame that is given.
	seeFirst func(*frame.Frame) error
}

func (s *videoSource) Format() frame.Format { return s.format }
func (s *videoSource) Size() image.Point    { return s.Header.Size() }

func (s *videoSource) ReadFrame(dst *frame.Frame) error {
	for s.only == 0 || s.read < s.only {
		tags, err := s.Read(dst)
		if errors.Is(err, io.EOF) && s.only > 0 {
			return fmt.Errorf("there is no frame %d; the video has %d", s.only, s.read)
		} else if err != nil {
			return err
		}
		if s.read++; s.read >= s.only {
			if s.tags.push(tags); s.seeFirst != nil && s.read == max(s.only, 1) {
				return s.seeFirst(dst)
			}
			return nil
		}
	}
	return io.EOF
}

// framesInFile is about how many there are to give, or 0 for a pipe.
func (s *videoSource) framesInFile() int {
	file, ok := s.file.(*os.File)
	if !ok || s.only > 0 {
		return min(s.only, 1)
	}
	info, err := file.Stat()
	if err != nil {
		return 0
	}
	return int(info.Size() / int64(len("FRAME\n")+s.format.Bytes(s.Size())))
}

// tagQueue has the tags of the frames that are between the reader and the writer.
type tagQueue struct {
	mu   sync.Mutex
	tags []string
}

func (q *tagQueue) push(tags string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.tags = append(q.tags, tags)
}

func (q *tagQueue) pop() (tags string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.tags) > 0 {
		tags, q.tags = q.tags[0], q.tags[1:]
	}
	return tags
}

// videoSink is a pipeline.FrameWriter. The header waits for the first frame.
type videoSink struct {
	to      io.Writer
	path    string
	header  y4m.Header
	format  frame.Format
	tags    *tagQueue
	written int
	// wrote is told of each frame.
	wrote func(frames int)
}

// outputError already names its file.
type outputError struct{ error }

func (e outputError) Unwrap() error { return e.error }

func (s *videoSink) Format() frame.Format { return s.format }

func (s *videoSink) WriteFrame(src *frame.Frame) (err error) {
	if s.written == 0 {
		err = y4m.WriteHeader(s.to, s.header)
	}
	if err == nil {
		err = y4m.WriteFrame(s.to, src, s.tags.pop())
	}
	if err != nil {
		return outputError{display.InFile(s.path, err)}
	}
	s.written++
	s.wrote(s.written)
	return nil
}
