//go:build unix

package main

import (
	"context"
	"image"
	"image/draw"
	"time"

	"github.com/pixcl/pixcl/pipeline"
)

// memory is where a case's pictures are.
type memory int

const (
	inGo     memory = iota
	pinned          // both are the device's Pictures
	resident        // the result is, and the source stays on the device
)

// pinnedCase is what the drivers call a trip from pinned memory and back.
const pinnedCase = "pinned"

// contenderIn is contender with the pictures in other memory than Go's.
func (j job) contenderIn(ctx context.Context, m memory, form string) (_ *contender, free func(), err error) {
	dst, err := pipeline.NewPicture(ctx, j.dst.Rect.Size(), pipeline.On(j.device))
	if err != nil {
		return nil, nil, err
	}
	var src image.Image
	if m == resident {
		kept, release := pipeline.Keep(j.src)
		src, free = kept, func() { release(); dst.Close() }
	} else {
		picture, err := pipeline.NewPicture(ctx, j.src.Rect.Size(), pipeline.On(j.device))
		if err == nil {
			err = picture.Use(func(img *image.NRGBA) error {
				draw.Draw((*image.RGBA)(img), img.Rect, (*image.RGBA)(j.src), image.Point{}, draw.Src)
				return nil
			})
		}
		if err != nil {
			return nil, nil, err
		}
		src, free = picture, func() { picture.Close(); dst.Close() }
	}
	run := func() (time.Duration, error) {
		start := time.Now()
		err := j.pipeline.RunInto(ctx, dst, src, pipeline.On(j.device))
		return time.Since(start), err
	}
	return &contender{who: ourName, form: form, run: run}, free, j.pipeline.RunInto(ctx, dst, src, pipeline.On(j.device), pipeline.Verify())
}
