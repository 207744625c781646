package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"iter"
	"slices"

	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/base/detach"
	"github.com/pixcl/pixcl/internal/base/display"
	"github.com/pixcl/pixcl/measure"
)

// findings are of the pairs of frames or pages that have been compared.
type findings struct {
	series measure.Series
	frames int
	pixels int64
	// size is of the first pair.
	size image.Point
	// differences, if they are asked for, are of worstFrame.
	worstFrame  int
	differences image.Image
	// notices tell of what is not compared, or not as it is stored.
	notices []string
}

func (f *findings) note(notice string) {
	if !slices.Contains(f.notices, notice) {
		f.notices = append(f.notices, notice)
	}
}

// comparedFile gives a file's frames in turn.
type comparedFile struct {
	path     string
	sequence imageio.Sequence
	next     func() (*imageio.Source, error, bool)
}

func (c *compareCommand) compareFiles(ctx context.Context, names []string) (*findings, error) {
	var files [2]comparedFile
	for i, name := range names {
		in := inputNamed(name)
		file, err := detach.Call(ctx, in.Open)
		if err != nil {
			return nil, display.InFile(in.Path, err)
		}
		defer file.Close() //nolint:errcheck // only read
		source, err := imageio.Open(ctx, file, c.reading.Decode)
		if err != nil {
			return nil, display.InFile(in.Path, err)
		}
		next, stop := iter.Pull2(c.framesOf(source))
		defer stop()
		files[i] = comparedFile{in.Path, source.Sequence(), next}
	}
	a, b, found := files[0], files[1], &findings{series: measure.Series{Depth: c.reading.Decode.Depth}}
	if a.sequence.Count != b.sequence.Count {
		return nil, fmt.Errorf("the files differ in their number of frames or pages: %d and %d; %s", a.sequence.Count, b.sequence.Count, firstFramesHint)
	}
	for found.frames < a.sequence.Count {
		if err := c.compareNext(ctx, files, found); err != nil {
			return nil, err
		}
	}
	return found, nil
}

const firstFramesHint = "--frames 1 compares only the first"

func (c *compareCommand) framesOf(source *imageio.Source) iter.Seq2[*imageio.Source, error] {
	// A JPEG's further pictures are such as a gain map, and get a notice.
	if c.reading.Decode.Frame == 0 && source.Format != imageio.JPEG {
		return source.All()
	}
	return func(yield func(*imageio.Source, error) bool) { yield(source, nil) }
}

func (c *compareCommand) compareNext(ctx context.Context, files [2]comparedFile, found *findings) (err error) {
	var frames [2]*imageio.Source
	var pictures [2]*imageio.Picture
	for i, file := range files {
		if frames[i], err, _ = file.next(); err == nil {
			pictures[i], err = frames[i].Picture()
		} else if errors.Is(err, imageio.ErrUnsupported) {
			err = fmt.Errorf("%w; %s", err, firstFramesHint)
		}
		if err != nil {
			return display.InFile(file.path, err)
		}
		for _, notice := range pictures[i].Notices {
			found.note(display.Path(file.path) + ": " + notice)
		}
	}
	a, b := pictures[0], pictures[1]
	if !bytes.Equal(a.Metadata.Profile(), b.Metadata.Profile()) {
		found.note("the colour profiles differ, so the colours are compared in the first picture's")
	}
	if frames[0].Delay != frames[1].Delay || files[0].sequence != files[1].sequence {
		found.note("the delays or loops differ, and only the pixels are compared")
	}
	if found.frames++; found.frames == 1 {
		found.size = a.Size
	}
	found.pixels += int64(a.Size.X) * int64(a.Size.Y)
	before := found.series.Total()
	this, err := found.series.Compare(ctx, a.Image(), b.Image())
	if errors.Is(err, measure.ErrSizes) && found.frames > 1 {
		return fmt.Errorf("page %d: %w", found.frames, err)
	}
	if err == nil && (found.frames == 1 || this.Max > before.Max) {
		if found.worstFrame = found.frames; c.output.path != "" {
			found.differences, err = found.series.Differences(ctx, a.Image(), b.Image(), c.tolerance)
		}
	}
	return err
}
