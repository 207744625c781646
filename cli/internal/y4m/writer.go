package y4m

import (
	"io"
	"strings"

	"github.com/pixcl/pixcl/frame"
)

// WriteHeader starts a stream.
func WriteHeader(w io.Writer, h Header) error { return writeLine(w, Signature, strings.Join(h, " ")) }

// WriteFrame writes src, which has the header's size and layout, and no padding.
func WriteFrame(w io.Writer, src *frame.Frame, tags string) error {
	err := writeLine(w, frameMark, tags)
	for _, plane := range src.Planes() {
		if err == nil {
			_, err = w.Write(plane.Pix)
		}
	}
	return err
}

func writeLine(w io.Writer, mark, tags string) error {
	_, err := io.WriteString(w, strings.TrimSpace(mark+" "+tags)+"\n")
	return err
}
