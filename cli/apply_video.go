package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pixcl/pixcl/batch"
	"github.com/pixcl/pixcl/cli/internal/y4m"
	"github.com/pixcl/pixcl/frame"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/base/detach"
	"github.com/pixcl/pixcl/internal/base/display"
)

// videoFormat is a format of pixcl apply alone. To imageio a file is pictures.
const videoFormat imageio.Format = "y4m"

var compressedVideo = []string{".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi"}

func namesVideo(formatOrExtension string) bool {
	return slices.Contains([]string{"y4m", "yuv4mpeg", "yuv4mpegpipe"}, strings.TrimPrefix(strings.ToLower(formatOrExtension), "."))
}

func parsePictureOrVideoFormat(text string) (imageio.Format, error) {
	if namesVideo(text) {
		return videoFormat, nil
	}
	format, err := parseOutputFormat(text)
	if err != nil {
		err = fmt.Errorf("%w, and y4m for video", err)
	}
	return format, err
}

// matrixChoice is --matrix. With nil, each video's size decides.
type matrixChoice struct{ matrix *frame.Matrix }

func (m *matrixChoice) add(cmd *cobra.Command) {
	parse := func(text string) (*frame.Matrix, error) {
		switch strings.TrimLeft(text, "btrec.") {
		case "auto":
			return nil, nil
		case "601", "470bg", "smpte170m": // the last two are ffmpeg's names
			return new(frame.BT601), nil
		case "709":
			return new(frame.BT709), nil
		}
		return nil, errors.New("it must be auto, bt601 or bt709")
	}
	addFlag(cmd, &m.matrix, "matrix", "MATRIX", "auto", "Y4M video's: bt601, bt709, or auto, which is bt709 for HD sizes", parse, "auto", "bt601", "bt709")
}

func (m matrixChoice) formatOf(h y4m.Header) frame.Format {
	format := h.Format()
	if m.matrix != nil {
		format.Matrix = *m.matrix
	}
	return format
}

func (a *applyCommand) writesVideo() bool {
	return a.format == videoFormat || a.format == "" && namesVideo(filepath.Ext(a.output))
}

// planVideo returns the job if a video is to be written. Otherwise it leaves w and o ready for a
// batch, with one frame in place of an input that is a video.
func (a *applyCommand) planVideo(ctx context.Context, w *work, inputs []string, o *batch.Options) (*videoJob, error) {
	if a.collection.isBatch(inputs) || w.toDo(o.SkipExisting) == 0 {
		return nil, nil
	}
	job := &w.jobs[0]
	fromVideo, _ := detach.Call(ctx, func() (bool, error) { return holdsVideo(&job.Input), nil })
	toVideo := job.Format == videoFormat || fromVideo && job.Format == ""
	if err := ctx.Err(); err != nil || !fromVideo && !toVideo {
		return nil, err
	}
	keepsAll := fromVideo && toVideo && o.Decode.Frame == 0 && !o.Encode.HalfChroma
	if !keepsAll && !o.AllowLoss && isInput(w.to.Path(job.Output), inputs[0]) {
		return nil, display.InFile(job.Input.Path, batch.ErrLoss)
	}
	v := &videoJob{input: job.Input, output: job.Output, fromVideo: fromVideo, Options: *o, matrix: a.matrix}
	if toVideo {
		return v, nil
	}
	o.Decode.Frame = 0
	job.Input.Open = func() (io.ReadCloser, error) { return v.openAsPicture(ctx) }
	return nil, nil
}

func isInput(output, input string) bool {
	if input == standardStream {
		return isStandardInput(output)
	}
	info, err := os.Stat(input)
	return err == nil && isFile(output, info)
}

// holdsVideo looks at the start of an input. A pipe cannot be read twice, so then in is
// changed to give what has been read. Whoever opens it next meets any error.
func holdsVideo(in *batch.Input) bool {
	opened, err := in.Open()
	if err != nil {
		return false
	}
	file := opened.(*os.File)
	if at, err := file.Seek(0, io.SeekCurrent); err == nil && isRegular(file) {
		start := make([]byte, len(y4m.Signature))
		if _, _ = file.ReadAt(start, at); file != os.Stdin {
			_ = file.Close()
		}
		return string(start) == y4m.Signature
	}
	pipe := struct {
		*bufio.Reader
		io.Closer
	}{bufio.NewReader(file), file}
	in.Open = func() (io.ReadCloser, error) { return pipe, nil }
	start, _ := pipe.Peek(len(y4m.Signature))
	if string(start) != y4m.Signature {
		return false
	}
	widenPipe(file)
	return true
}

func isRegular(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}

// openAsPicture returns the one frame that is asked for, or that there is, as a picture's file.
func (v *videoJob) openAsPicture(ctx context.Context) (io.ReadCloser, error) {
	src, err := v.openVideo()
	if err != nil {
		return nil, err
	}
	defer src.file.Close() //nolint:errcheck // only read
	picture, err := frame.New(src.Format(), src.Size())
	if err != nil {
		return nil, err
	}
	if err := src.ReadFrame(picture); errors.Is(err, io.EOF) {
		return nil, errors.New("the video has no frames")
	} else if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	if _, err := imageio.Encode(ctx, &file, picture, imageio.Metadata{}, imageio.EncodeOptions{Format: imageio.PPM}); err != nil {
		return nil, err
	}
	if err := src.ReadFrame(picture); !errors.Is(err, io.EOF) {
		return nil, cmp.Or(err, errors.New("it is a video of several frames; write a .y4m, or take one with --frames N"))
	}
	return io.NopCloser(&file), nil
}
