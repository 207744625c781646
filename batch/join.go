package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/base/detach"
	"github.com/pixcl/pixcl/internal/base/display"
)

// Join is [Convert] from several inputs into one file of Encode.Format, such as a PDF or a
// TIFF, with a page for each in turn. With AllFrames it takes all their pictures, and opens
// each twice, first to count them. An input's errors and notices start with its path.
func Join(ctx context.Context, w io.Writer, inputs []Input, o Options) (Converted, error) {
	o.Budget = cmp.Or(o.Budget, NewBudget(math.MaxInt64))
	o.Budget.join(1)
	defer o.Budget.leave()
	return join(o.Budget.share(ctx), w, inputs, o)
}

// join is for the job of a run that has More inputs.
func (r *runner) join(ctx context.Context, job Job, result *Result) error {
	o := r.Options
	o.Encode.Format = job.Format
	inputs := append([]Input{job.Input}, job.More...)
	for _, in := range inputs {
		if r.replaces(job, identify(in, nil)) {
			return display.InFile(result.Output, ErrInPlace)
		}
	}
	var made Converted
	var ofInput bool
	err := r.to.Write(ctx, job.Output, func(w io.Writer) (err error) {
		made, err = join(ctx, w, inputs, o)
		ofInput = err != nil && !errors.As(err, new(outputError))
		return err
	})
	switch {
	case err == nil:
		result.Converted = made
	case !ofInput:
		err = display.InFile(result.Output, err)
	}
	return err
}

// A member is one of the inputs that are joined.
type member struct {
	Input
	count int
	// file and source are nil while it is closed.
	file   io.ReadCloser
	source *imageio.Source
}

func join(ctx context.Context, w io.Writer, inputs []Input, o Options) (Converted, error) {
	members, pages := make([]member, len(inputs)), 0
	defer func() {
		for i := range members {
			members[i].close()
		}
	}()
	for i, in := range inputs {
		members[i] = member{Input: in, count: 1}
		if o.AllFrames {
			if err := members[i].countPictures(ctx, o); err != nil {
				return Converted{}, inInput(in.Path, err)
			}
		}
		pages += members[i].count
	}
	o.Encode.Depth = o.writingDepth(o.Decode.Depth == deep)
	out, err := imageio.NewSequenceWriter(ctx, w, imageio.Sequence{Count: pages}, o.Encode)
	if err != nil {
		return Converted{}, ofOutput(err)
	}
	defer out.Discard()
	made := Converted{Format: o.Encode.Format}
	if pages > 1 {
		made.Frames = pages
	}
	for i := range members {
		if err := members[i].addTo(ctx, out, o, &made); err != nil {
			return Converted{}, inInput(members[i].Path, err)
		}
	}
	if err := out.Close(); err != nil {
		return Converted{}, ofOutput(err)
	}
	made.Notices = append(made.Notices, out.Notices()...)
	return made, nil
}

// inInput starts an error with the path of the input that it was met in.
func inInput(path string, err error) error {
	// InFile would drop the other file's name, or the mark of the output.
	if errors.Is(err, filters.ErrFile) || errors.As(err, new(outputError)) {
		return fmt.Errorf("%s: %w", display.Path(path), err)
	}
	return display.InFile(path, err)
}

func (m *member) open(ctx context.Context, o Options) (err error) {
	if m.source != nil {
		return nil
	}
	file, err := detach.Call(ctx, m.Open) // a named pipe waits for its writer
	if err != nil {
		return err
	}
	m.file = file
	m.source, err = o.open(ctx, file)
	return err
}

func (m *member) close() {
	if m.file != nil {
		_ = m.file.Close() // only read
		m.file, m.source = nil, nil
	}
}

// countPictures leaves a pipe open, since that can be read only once.
func (m *member) countPictures(ctx context.Context, o Options) error {
	if err := m.open(ctx, o); err != nil {
		return err
	}
	m.count = m.source.Sequence().Count
	if info := identify(m.Input, m.file); info == nil || info.Mode().IsRegular() {
		m.close()
	}
	return nil
}

func (m *member) addTo(ctx context.Context, out *imageio.SequenceWriter, o Options, made *Converted) error {
	defer m.close()
	if err := m.open(ctx, o); err != nil {
		return err
	}
	c, err := beginWith(ctx, m.source, o)
	if err != nil {
		return err
	}
	defer c.end()
	if err := c.addTo(ctx, out); err != nil {
		return err
	}
	if c.Frames > 0 && c.sequence.Animated {
		c.Notices = append(c.Notices, "its frames became pages, so its delays and loops were left out")
	}
	for _, notice := range c.Notices {
		made.Notices = append(made.Notices, display.Path(m.Path)+": "+notice)
	}
	made.Size, made.Device = cmp.Or(made.Size, c.Size), c.Converted.Device
	made.FramesLeft += c.FramesLeft
	return nil
}
