package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/pixcl/pixcl/batch"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/base/atomicfile"
	"github.com/pixcl/pixcl/internal/base/detach"
	"github.com/pixcl/pixcl/internal/base/display"
)

// standardStream is the name of standard input or output.
const standardStream = "-"

// work is what pixcl apply has been asked to read and write.
type work struct {
	jobs    []batch.Job
	to      batch.Destination
	isBatch bool
	inPlace bool
	// joins is set if the inputs are the pages of one output.
	joins bool
	// passedOver are the inputs that are taken for outputs.
	passedOver []string
}

func (w work) toDo(skipExisting bool) (count int) {
	for _, job := range w.jobs {
		if !skipExisting || !w.to.Exists(job.Output) {
			count++
		}
	}
	return count
}

func (a *applyCommand) checkUsage(cmd *cobra.Command, inputs []string) (err error) {
	if a.folder, a.names, err = batch.ParseTemplate(a.output); err != nil {
		return usageError{err}
	}
	several, stray := a.collection.isBatch(inputs), ""
	if a.inPlace && !cmd.Flags().Changed("output") && !several && len(inputs) == 1 && namesVideo(filepath.Ext(inputs[0])) {
		a.output = inputs[0] // a batch would take it for a picture
	}
	if a.names == (batch.Template{}) && !exists(a.output) {
		stray = strayPlaceholder.FindString(filepath.Base(a.output))
	}
	_, notPictureName := imageio.ParseFormat(filepath.Ext(a.output))
	switch {
	case len(inputs)+len(a.collection.lists) == 0:
		return usagef("name a picture to read, or - for standard input")
	case slices.Contains(inputs, "") || slices.Contains(a.collection.lists, ""):
		return usagef("an input's name is empty")
	case !several && frameSuffix.MatchString(inputs[0]) && !exists(inputs[0]):
		return usagef("there is no file %s; --frames 1 takes the first frame or page", display.Path(inputs[0]))
	case a.output == "" && (!a.inPlace || cmd.Flags().Changed("output")):
		return usagef("say where to write, with -o, as in: pixcl apply IN -o OUT")
	case slices.Contains(inputs, standardStream) && (several || a.namesAfterInputs()):
		return usagef("standard input has no name, so it must be the only input and -o must name a file or -")
	case a.inPlace && a.options.SkipExisting:
		return usagef("--skip-existing cannot tell which files --in-place has done")
	case a.output == standardStream && several && !a.joins(inputs):
		return usagef("standard output takes one picture, or the pages of --format pdf or tif; give -o a folder")
	case a.output == standardStream && a.asJSON:
		return usagef("--json and the picture cannot share standard output")
	case several && notPictureName == nil && stray != "":
		return usagef("unknown placeholder %s; %s", stray, placeholderAdvice)
	case a.writesVideo() && (several || a.namesAfterInputs()):
		return usagef("a Y4M video has one input and one output, as in: pixcl apply in.y4m -o out.y4m")
	case a.format == "" && !several && !namesFolder(a.output) && slices.Contains(compressedVideo, strings.ToLower(filepath.Ext(a.output))):
		return usagef("cannot write %s: video is written as Y4M, for ffmpeg to compress: pixcl apply IN -o - --format y4m | ffmpeg -i - OUT", display.Path(a.output))
	case a.joins(inputs):
		return adviseInput(cmd, inputs)
	case several && notPictureName == nil && !a.namesAfterInputs() && !a.isFolderNamedPDF():
		return cmp.Or(adviseInput(cmd, inputs), usagef("several pictures cannot go into the one file %s unless it is a PDF or a TIFF; end a folder's name with /, or put {name} in it", display.Path(a.output)))
	case stray != "":
		warn(cmd, "%s is no placeholder, and stays in the name; %s", stray, placeholderAdvice)
	}
	return nil
}

// strayPlaceholder finds what was meant for one, here or in GNU parallel, printf or ImageMagick.
var strayPlaceholder = regexp.MustCompile(`\{[A-Za-z_./]*\}|%[sft]\b`)

// frameSuffix is how ImageMagick and vips take one frame.
var frameSuffix = regexp.MustCompile(`\[(page=)?\d+\]$`)

const placeholderAdvice = "there are {name} and {ext}, as in 'out/{name}_web.{ext}'"

func (a *applyCommand) namesAfterInputs() bool {
	return a.output == "" || namesFolder(a.output) || a.names != batch.Template{}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir() && path != standardStream
}

func namesFolder(path string) bool {
	return path != "" && os.IsPathSeparator(path[len(path)-1]) || isFolder(path)
}

// plan finds the inputs and names the outputs. No output may replace a file in keep.
func (a *applyCommand) plan(ctx context.Context, inputs, keep []string) (w work, err error) {
	if a.joins(inputs) {
		return a.planJoin(ctx, inputs, keep)
	}
	if a.collection.isBatch(inputs) || a.namesAfterInputs() {
		return a.planFolder(ctx, inputs, keep)
	}
	if w.jobs, err = a.planFile(inputs[0]); err != nil {
		return w, err
	}
	w.to, err = a.destinationOfFile(w.jobs, a.inPlace, keep)
	replaces := a.output != standardStream && !a.options.SkipExisting
	if replaces && inputs[0] == standardStream && !a.inPlace && isStandardInput(a.output) {
		err = fmt.Errorf("%s: %w", display.Path(a.output), batch.ErrInPlace)
	}
	return w, asPlanMistake(err)
}

// destinationOfFile is for an -o that names one file, or standard output.
func (a *applyCommand) destinationOfFile(jobs []batch.Job, inPlace bool, keep []string) (batch.Destination, error) {
	var anywhere batch.Folder
	switch {
	case a.output == standardStream:
		return standardOutput{}, nil
	case a.options.SkipExisting: // then no file is replaced
		return anywhere, nil
	}
	return anywhere, anywhere.CheckOverwrites(jobs, inPlace, keep...)
}

// asPlanMistake returns a refused plan as wrong usage.
func asPlanMistake(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, batch.ErrInPlace):
		return usagef("%w; write to another name, or add --in-place to replace it", err)
	case errors.Is(err, batch.ErrNotInPlace):
		return usagef("%w; say where to write, with -o", err)
	}
	return usageError{err}
}

func (a *applyCommand) planFile(input string) ([]batch.Job, error) {
	job := batch.Job{Input: inputNamed(input), Output: a.output, Format: a.format}
	if a.writesVideo() {
		job.Format = videoFormat
	} else if job.Format == "" && a.output != standardStream { // a pipe keeps its format
		var err error
		if job.Format, err = formatOfName(a.output); err != nil {
			return nil, err
		}
	}
	if a.output == standardStream && term.IsTerminal(int(os.Stdout.Fd())) {
		return nil, usagef("standard output is a terminal; redirect it, or give -o a file")
	}
	return []batch.Job{job}, nil
}

func inputNamed(name string) batch.Input {
	if name == standardStream {
		return batch.Input{Path: "standard input", Open: func() (io.ReadCloser, error) { return os.Stdin, nil }}
	}
	return batch.File(name)
}

func formatOfName(output string) (imageio.Format, error) {
	if output == standardStream {
		return "", usagef("standard output needs --format")
	}
	if filepath.Ext(output) == "" {
		return "", usagef("%s does not say which format to write; end it with .png or the like, or add --format", display.Path(output))
	}
	if strings.HasSuffix(output, "]") { // as vips takes them
		return "", usagef("cannot write %s: options are flags, as in -o out.jpg -q 80", display.Path(output))
	}
	format, err := parseOutputFormat(filepath.Ext(output))
	if err != nil {
		return "", usagef("cannot write %s: %w", display.Path(output), err)
	}
	return format, nil
}

func isStandardInput(path string) bool {
	stdin, err := os.Stdin.Stat()
	return err == nil && isFile(path, stdin)
}

// isFile reports whether path leads to that regular file.
func isFile(path string, file os.FileInfo) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && os.SameFile(info, file)
}

// standardOutput is the destination of -o -.
type standardOutput struct{}

func (standardOutput) Path(string) string   { return "standard output" }
func (standardOutput) Exists(string) bool   { return false }
func (standardOutput) TellsCaseApart() bool { return false }

func (standardOutput) Write(ctx context.Context, _ string, fill func(io.Writer) error) error {
	return atomicfile.Send(interruptibleWriter{ctx, os.Stdout}, fill)
}

// interruptibleWriter gives up on a pipe that nobody reads.
type interruptibleWriter struct {
	ctx context.Context
	to  io.Writer
}

func (w interruptibleWriter) Write(p []byte) (int, error) {
	return detach.Call(w.ctx, func() (int, error) { return w.to.Write(p) })
}
