package gallery

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/app/internal/preview"
	"github.com/pixcl/pixcl/filters"
)

// thumbnailSide is in pixels.
const thumbnailSide = 240

// trial tries filters on an edit, without changing it.
type trial struct {
	source *preview.Source
	chain  edit.Chain
	// size is that of the edit's result.
	size image.Point
	// copies has that result at a thumbnail's size, and at twice that.
	copies [2]image.Image
}

func newTrial(ctx context.Context, source *preview.Source, chain edit.Chain) *trial {
	size, err := source.ResultSize(ctx, chain.Filters())
	if err != nil {
		size = source.Size() // a filter can be added to an edit that fails
	}
	return &trial{source: source, chain: chain, size: size}
}

func longer(size image.Point) int { return max(size.X, size.Y) }

func within(side int) filters.Filter {
	return filters.Resize(side, side).With("enlarge", false).With("kernel", "linear")
}

// draftOf runs a chain on a copy that is reduced about as far as its result may be.
func (t *trial) draftOf(ctx context.Context, chain edit.Chain) (image.Image, error) {
	return t.source.Draft(ctx, chain.Filters(), 2*thumbnailSide*longer(t.source.Size())/longer(t.size))
}

func (t *trial) makeCopies(ctx context.Context) error {
	draft, err := t.draftOf(ctx, t.chain)
	for i := range t.copies {
		if err == nil {
			t.copies[i], err = t.source.Run(ctx, t.source.Pipeline(within(thumbnailSide<<i)), draft)
		}
	}
	return err
}

// start returns the filter that a tap adds. One with a gain gets enough of it for its
// strongest parts to be nearly white, which takes a run on the full picture.
func (t *trial) start(ctx context.Context, d filters.Definition) (filters.Filter, error) {
	const screenSide, strongest, nearlyWhite = 1000, 0.98, 200
	f := edit.Starting(d, t.size)
	i := slices.IndexFunc(d.Params, func(p filters.Param) bool { return p.Name == d.Gain })
	if i < 0 {
		return f, nil
	}
	shown, err := t.exact(ctx, f, screenSide)
	if err != nil {
		return f, ctx.Err() // the editor shows any other
	}
	levels := make([]uint8, 0, len(shown.Pix)/4)
	for pixel := range slices.Chunk(shown.Pix, 4) {
		levels = append(levels, max(pixel[0], pixel[1], pixel[2]))
	}
	slices.Sort(levels)
	gain := f.Float(d.Gain) * nearlyWhite / float64(max(levels[int(strongest*float64(len(levels)))], 1))
	return f.With(d.Gain, min(max(math.Round(2*gain)/2, 1), d.Params[i].Max)), nil
}

// exact filters the full picture, and only then reduces it.
func (t *trial) exact(ctx context.Context, f filters.Filter, side int) (*image.NRGBA, error) {
	return t.source.Pipeline(append(t.chain.With(f).Filters(), within(side))...).Run(ctx, t.source.Pixels, t.source.Profile, t.source.Limit)
}

// quick tries a filter on the small copies, with its lengths scaled. If the two
// results differ, the filter works on single pixels, and neither is like the true one.
func (t *trial) quick(ctx context.Context, f filters.Filter) (result *image.NRGBA, faithful bool, err error) {
	if f.Definition().Reframes { // it may go before the look
		draft, err := t.draftOf(ctx, t.chain.With(f))
		if err != nil {
			return nil, true, err
		}
		return preview.Rounded(draft), true, nil
	}
	on := func(small image.Image) (*image.NRGBA, error) {
		scale := float64(longer(small.Bounds().Size())) / float64(longer(t.size))
		return t.source.Pipeline(f.Scaled(scale), within(thumbnailSide)).Run(ctx, small, t.source.Profile)
	}
	result, err = on(t.copies[0])
	if err != nil || f.Definition().PerColour || t.copies[0].Bounds().Size() == t.size {
		return result, true, err
	}
	finer, err := on(t.copies[1])
	const visible = 4 // levels
	return finer, err == nil && meanDifference(result, finer) < visible, err
}

// meanDifference is in levels, weighted by alpha.
func meanDifference(a, b *image.NRGBA) float64 {
	both, sum := a.Rect.Intersect(b.Rect), 0
	for y := range both.Dy() {
		first, second := a.Pix[y*a.Stride:], b.Pix[y*b.Stride:]
		for i := range 4 * both.Dx() {
			difference := int(first[i])*int(first[i|3]) - int(second[i])*int(second[i|3])
			sum += max(difference, -difference)
		}
	}
	return float64(sum) / float64(255*3*both.Dx()*both.Dy())
}

// thumbnails tells show, in any order, what a tap on each filter gives. Those that need
// the full picture come last, and are left as drafts if spare is set.
func (t *trial) thumbnails(ctx context.Context, catalogue []filters.Definition, spare bool, show func(int, image.Image)) {
	if t.makeCopies(ctx) != nil {
		return
	}
	deliver := func(i int, result *image.NRGBA, err error) {
		if err != nil {
			return
		}
		if shown, err := preview.Reduced(ctx, result, t.source.Metadata, thumbnailSide); err == nil {
			show(i, shown)
		}
	}
	var slow []int
	for i, d := range catalogue {
		if _, needsFile := edit.FileParam(d); needsFile {
			deliver(i, preview.Rounded(t.copies[0]), nil)
		} else if d.Gain != "" {
			slow = slices.Insert(slow, 0, i)
		} else {
			result, faithful, err := t.quick(ctx, edit.Starting(d, t.size))
			if deliver(i, result, err); !faithful && !spare {
				slow = append(slow, i)
			}
		}
	}
	for _, i := range slow {
		if f, err := t.start(ctx, catalogue[i]); err == nil {
			result, err := t.exact(ctx, f, thumbnailSide)
			deliver(i, result, err)
		}
	}
}
