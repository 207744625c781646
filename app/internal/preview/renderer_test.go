package preview

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/pixcl/pixcl/app/internal/edit"
	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/pipeline"
)

var (
	sample = assets.Sample(480, 320)
	small  = View{Port: image.Pt(120, 100), Density: 1}
)

func newSource(img image.Image) *Source { return NewSource(img, imageio.Metadata{}, 32_000_000) }

func chainOf(t testing.TB, texts ...string) (chain edit.Chain) {
	t.Helper()
	for _, text := range texts {
		f, err := filters.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		chain = append(chain, edit.Step{Filter: &f})
	}
	return chain
}

type watched struct {
	*Renderer
	frames chan Frame
}

func watch(t testing.TB) watched {
	frames := make(chan Frame, 1000)
	r := NewRenderer(func(f Frame) { frames <- f })
	t.Cleanup(r.Close)
	return watched{r, frames}
}

func (w watched) await(wanted func(Frame) bool) Frame {
	for {
		if frame := <-w.frames; wanted(frame) {
			return frame
		}
	}
}

func (w watched) settle(request Request) Frame {
	w.Show(request)
	return w.await(func(f Frame) bool { return f.Chain.Equal(request.Chain.Active()) && (f.Settled || f.Err != nil) })
}

func run(t *testing.T, img image.Image, chain []filters.Filter, options ...pipeline.Option) *image.NRGBA {
	t.Helper()
	out, err := pipeline.New(chain...).Run(t.Context(), img, options...)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestTheSettledPreviewIsTheTrueResult(t *testing.T) {
	w, source := watch(t), newSource(sample)
	chain := chainOf(t, "sharpen", "auto-levels", "crop:x=30,y=20", "grain", "blur:1")
	// Each change leaves a different head of the chain to be reused.
	for _, change := range []struct {
		at   int
		text string
	}{{4, "blur:2"}, {4, "blur:3"}, {3, "invert"}, {4, "sobel"}, {0, "median"}, {2, "rotate"}} {
		chain = slices.Clone(chain)
		chain[change.at] = chainOf(t, change.text)[0]
		frame := w.settle(Request{Source: source, Chain: chain, View: small})
		full := run(t, sample, chain.Filters())
		want := run(t, full, []filters.Filter{resizeTo(frame.Whole.Pixels.Rect.Size())})
		if frame.Size != full.Rect.Size() || !bytes.Equal(frame.Whole.Pixels.Pix, want.Pix) {
			t.Fatalf("after %s the preview is not the reduced result", change.text)
		}
	}
}

func TestAtActualSizeTheVisiblePixelsAreExact(t *testing.T) {
	chain := chainOf(t, "blur:3", "equalize", "vignette")
	view := small.ZoomedTo(1, Vec{20, 70}, sample.Rect.Size())
	frame := watch(t).settle(Request{Source: newSource(sample), Chain: chain, View: view})
	visible := view.Visible(frame.Size)
	want := run(t, run(t, sample, chain.Filters()), nil, pipeline.Region(visible))
	if visible.Size() != small.Port || !bytes.Equal(frame.Detail.Pixels.Pix, want.Pix) {
		t.Errorf("the pixels of %v are not the result's", visible)
	}
	if corner := (Vec{float64(visible.Min.X), float64(visible.Min.Y)}); frame.Detail.Min != corner {
		t.Errorf("the tile is at %v, want %v", frame.Detail.Min, corner)
	}
}

func TestADraftScalesItsLengths(t *testing.T) {
	p := newPainter(newSource(sample))
	p.setChain(chainOf(t, "blur:8"))
	draft, err := p.draft(t.Context(), sample.Rect.Size(), small, 0)
	if err != nil {
		t.Fatal(err)
	}
	want := run(t, sample, []filters.Filter{filters.Blur(8), resizeTo(draft.Whole.Pixels.Rect.Size())})
	total := 0
	for i, v := range want.Pix {
		total += max(int(v)-int(draft.Whole.Pixels.Pix[i]), int(draft.Whole.Pixels.Pix[i])-int(v))
	}
	if mean := float64(total) / float64(len(want.Pix)); mean > 1 {
		t.Errorf("the draft is %.1f levels from the result on average", mean)
	}
}

// stuck is a device whose runs end only when they are cancelled.
type stuck struct {
	pipeline.Device
	started chan struct{}
}

func (s stuck) Run(ctx context.Context, _ op.Job) error {
	s.started <- struct{}{}
	<-ctx.Done()
	return ctx.Err()
}

func TestAStuckDeviceHoldsUpNoLaterRequest(t *testing.T) {
	w, source := watch(t), newSource(sample)
	device := stuck{cpubackend.New(cpubackend.Options{}), make(chan struct{}, 1)}
	w.Show(Request{Source: source, Chain: chainOf(t, "invert"), View: small, Device: device})
	<-device.started
	if draft := <-w.frames; draft.Settled || draft.Whole == nil {
		t.Errorf("the draft did not come before the device was asked: %+v", draft)
	}
	if frame := w.settle(Request{Source: source, Chain: chainOf(t, "sobel"), View: small}); frame.Err != nil {
		t.Error(frame.Err)
	}
}

var (
	rowsCounted atomic.Int64
	counter     = filters.Register(filters.Definition{Name: "count-rows", Kernel: func(filters.Filter, image.Point) filters.Kernel {
		return filters.Kernel{Row: func(dst []uint8, rows [][]uint8, _, _ int) {
			rowsCounted.Add(1)
			copy(dst, rows[0])
		}}
	}})
)

func TestTheUnchangedHeadIsNotRunAgain(t *testing.T) {
	for maxCopy, wantCached := range map[int]bool{1 << 20: true, 100: false} {
		p, head := newPainter(NewSource(sample, imageio.Metadata{}, maxCopy)), chainOf(t, counter.Name)
		for _, tail := range []string{"blur:1", "blur:2", "blur:3"} {
			rowsCounted.Store(0)
			p.setChain(slices.Concat(head, chainOf(t, tail)))
			frame, err := p.draft(t.Context(), sample.Rect.Size(), small, 0)
			if err != nil || p.settleWhole(t.Context(), &frame, small, nil) != nil {
				t.Fatal("painting failed", err)
			}
		}
		if rows := rowsCounted.Load(); (rows == 0) != wantCached {
			t.Errorf("with copies of up to %d pixels, the head ran on %d rows", maxCopy, rows)
		}
	}
}

func TestABadChainIsReportedAndCanBeSwitchedOff(t *testing.T) {
	w, request := watch(t), Request{Source: newSource(sample), Chain: chainOf(t, "crop:x=9000"), View: small}
	if frame := w.settle(request); frame.Err == nil {
		t.Error("a crop outside the picture gave no error")
	}
	request.Chain = edit.Chain{{Filter: request.Chain[0].Filter, Off: true}}
	if frame := w.settle(request); frame.Err != nil || frame.Whole == nil {
		t.Errorf("with the crop off: %+v", frame)
	}
}

func TestExtremesStillShow(t *testing.T) {
	for name, request := range map[string]Request{
		"one pixel":     {Source: newSource(image.NewNRGBA(image.Rect(0, 0, 1, 1)))},
		"a thread":      {Source: newSource(image.NewNRGBA(image.Rect(0, 0, 1, 5000)))},
		"a tiny crop":   {Source: newSource(sample), Chain: chainOf(t, "crop:x=479,y=319")},
		"longest chain": {Source: newSource(sample), Chain: chainOf(t, slices.Repeat([]string{"invert"}, pipeline.MaxFilters)...)},
	} {
		request.View = small
		if frame := watch(t).settle(request); frame.Err != nil || frame.Whole.Pixels.Rect.Empty() {
			t.Errorf("%s: %+v", name, frame)
		}
	}
}

func TestTransparencyShowsAChequerboard(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 33, 16))
	img.SetNRGBA(32, 0, color.NRGBA{R: 255, A: 128})
	pixels := watch(t).settle(Request{Source: newSource(img), View: small}).Whole.Pixels
	for at, want := range map[image.Point]color.RGBA{
		{0, 0}:  {chequerLight, chequerLight, chequerLight, 255},
		{8, 0}:  {chequerDark, chequerDark, chequerDark, 255},
		{8, 8}:  {chequerLight, chequerLight, chequerLight, 255},
		{32, 0}: {242, 114, 114, 255},
	} {
		if got := pixels.RGBAAt(at.X, at.Y); got != want {
			t.Errorf("%v is %v, want %v", at, got, want)
		}
	}
	if img.Pix[3] != 0 {
		t.Error("the source was changed")
	}
}
