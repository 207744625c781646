package pipeline_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/frame"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/pipeline"
)

// played runs the frames one at a time.
func played(t *testing.T, chain string, frames []*image.NRGBA, options ...pipeline.Option) []*image.NRGBA {
	t.Helper()
	return playedBy(t, chainFrom(t, chain), frames, options...)
}

func playedBy(t *testing.T, p *pipeline.Pipeline, frames []*image.NRGBA, options ...pipeline.Option) (results []*image.NRGBA) {
	t.Helper()
	video := p.Video()
	for _, img := range frames {
		size, err := video.SizeOf(t.Context(), img)
		if err != nil {
			t.Fatal(err)
		}
		dst := newFrame(t, frame.RGBA, size)
		if err := video.Run(t.Context(), dst, img, options...); err != nil {
			t.Fatal(err)
		}
		results = append(results, mustRun(t, pipeline.New(), dst))
	}
	return results
}

// dull is a picture of middle levels, and blinking a scene of it in which a lamp comes and goes.
func dull(t *testing.T) *image.NRGBA {
	return mustRun(t, chainFrom(t, "contrast:-0.6"), assets.Sample(64, 48))
}

func blinking(t *testing.T) (frames []*image.NRGBA) {
	dark := dull(t)
	lit := with(dark, image.Rect(0, 0, 24, 12), color.White)
	for _, state := range "..#.#.###....#...." {
		frames = append(frames, map[rune]*image.NRGBA{'.': dark, '#': lit}[state])
	}
	return frames
}

// flicker is the most that a level of the lower half moves from one frame to the next.
func flicker(frames []*image.NRGBA) (most int) {
	for i, now := range frames[1:] {
		for at := len(now.Pix) / 2; at < len(now.Pix); at++ {
			most = max(most, int(max(now.Pix[at], frames[i].Pix[at])-min(now.Pix[at], frames[i].Pix[at])))
		}
	}
	return most
}

func TestLevelsDoNotFlickerInAVideo(t *testing.T) {
	frames := blinking(t)
	for chain, times := range map[string]int{
		"auto-levels": 8, "auto-levels:per-channel=true": 8, "equalize": 8, "auto-levels equalize": 8, "auto-tone gamma:1.2 equalize": 8,
		"dehaze": 4, // the first steps of the haze's colour towards the lamp's do the most
	} {
		var alone []*image.NRGBA
		for _, img := range frames {
			alone = append(alone, mustRun(t, chainFrom(t, chain), img))
		}
		video := played(t, chain, frames)
		if calm, wild := flicker(video), flicker(alone); times*calm > wild || wild < 16 {
			t.Errorf("%s moves by %d levels, and frame by frame by %d", chain, calm, wild)
		}
		if calm, wild := flicker(playedBy(t, chainFrom(t, chain).WithDepth(16), frames)), flicker(alone); times*calm > wild {
			t.Errorf("at 16 bits %s moves by %d levels, and frame by frame by %d", chain, calm, wild)
		}
		if !slices.EqualFunc(video, played(t, chain, frames, pipeline.Verify()), func(a, b *image.NRGBA) bool { return !differ(a, b) }) {
			t.Errorf("%s changes when each frame is run again", chain)
		}
	}
}

func TestLevelsComeToRestUnderALampThatKeepsBlinking(t *testing.T) {
	frames := slices.Repeat(blinking(t)[1:3], 50)
	for _, chain := range []string{"auto-levels", "auto-white-balance auto-levels"} {
		if moves := flicker(played(t, chain, frames)[90:]); moves > 1 {
			t.Errorf("%s still moves by %d levels", chain, moves)
		}
	}
}

// A flat picture's own table changes nothing, and the one before it is not for easing.
func TestAVideoMayHaveNoLevelsToStretch(t *testing.T) {
	still := with(dull(t), image.Rect(0, 0, 64, 48), color.Black)
	for _, chain := range []string{"brightness:0.2 auto-levels", "brightness:0.2 auto-tone", "brightness:0.2 auto-white-balance"} {
		for _, depth := range []int{8, 16} {
			p := chainFrom(t, chain).WithDepth(depth)
			if differ(playedBy(t, p, []*image.NRGBA{still, still})[1], mustRun(t, p, still)) {
				t.Errorf("%s differs at %d bits", chain, depth)
			}
		}
	}
}

func TestAVideoOfOnePictureIsThatPicture(t *testing.T) {
	still := assets.Sample(64, 48)
	for _, chain := range adaptiveChains {
		want := mustRun(t, chainFrom(t, chain), still)
		for i, got := range played(t, chain, []*image.NRGBA{still, still, still}) {
			if differ(got, want) {
				t.Errorf("%s differs in frame %d", chain, i)
			}
		}
	}
}

func TestLevelsFollowTheSceneAndItsCuts(t *testing.T) {
	first := dull(t)
	for change, frames := range map[string]int{"brightness:0.05": 200, "brightness:0.3": 1} {
		second := mustRun(t, chainFrom(t, change), first)
		video := played(t, "auto-levels", append([]*image.NRGBA{first}, slices.Repeat([]*image.NRGBA{second}, frames)...))
		want := mustRun(t, chainFrom(t, "auto-levels"), second)
		if differ(video[frames], want) || differ(video[1], want) != (frames > 1) {
			t.Errorf("after %s the levels do not take about %d frames", change, frames)
		}
	}
}

func TestGrainMovesAndATrimStays(t *testing.T) {
	still := framed(lime)
	if video := played(t, "grain", []*image.NRGBA{still, still}); !differ(video[0], video[1]) {
		t.Error("the grain stands still")
	}
	later := with(still, image.Rect(0, 0, 30, 30), color.Black)
	if differ(played(t, "trim", []*image.NRGBA{still, later})[1], mustRun(t, pipeline.New(asCrop), later)) {
		t.Error("the second frame is not cropped as the first")
	}
}

// reel plays frames, and records the results. Each side fails with its error when it has no more frames or room.
type reel struct {
	frames, written     []*frame.Frame
	size                image.Point
	room                int
	readErr, writtenErr error
}

func (r *reel) Format() frame.Format {
	return frame.Format{Layout: frame.NV12, Matrix: frame.BT709, Range: frame.Limited}
}

func (r *reel) Size() image.Point { return r.size }

func (r *reel) ReadFrame(dst *frame.Frame) error {
	if len(r.frames) == 0 {
		return r.readErr
	}
	for i, p := range dst.Planes() {
		copy(p.Pix, r.frames[0].Planes()[i].Pix)
	}
	r.frames = r.frames[1:]
	return nil
}

func (r *reel) WriteFrame(src *frame.Frame) error {
	if len(r.written) == r.room {
		return r.writtenErr
	}
	kept, err := frame.Wrap(src.Format(), src.Bounds().Size(), bytesOf(src), 0)
	r.written = append(r.written, kept)
	return err
}

func TestAStreamedVideoHasEveryFrameInOrder(t *testing.T) {
	var frames []*frame.Frame
	for _, img := range blinking(t) {
		frames = append(frames, asFrame(t, frame.NV12, img))
	}
	broken := errors.New("broken")
	for _, chain := range []string{"grain resize:width=33", "auto-levels grain"} {
		for _, c := range []struct {
			reel
			want error
		}{
			{reel{readErr: io.EOF, room: len(frames)}, nil},
			{reel{readErr: broken, room: len(frames)}, broken},
			{reel{readErr: io.EOF, room: 5, writtenErr: broken}, broken},
		} {
			c.frames, c.size = frames, frames[0].Bounds().Size()
			var report pipeline.Report
			err := chainFrom(t, chain).Video().Stream(t.Context(), &c.reel, &c.reel, pipeline.Record(&report))
			if !errors.Is(err, c.want) || len(c.written) != c.room || !strings.HasPrefix(report.Device, "CPU") {
				t.Fatalf("%s: %d frames on %q, and %v", chain, len(c.written), report.Device, err)
			}
			video := chainFrom(t, chain).Video()
			for i, got := range c.written {
				want := newFrame(t, frame.NV12, got.Bounds().Size())
				if err := video.Run(t.Context(), want, frames[i]); err != nil || !bytes.Equal(bytesOf(got), bytesOf(want)) {
					t.Errorf("%s differs in frame %d: %v", chain, i, err)
				}
			}
		}
	}
}

// slowStarter is the CPU, with memory to lend from its sixth job on.
type slowStarter struct {
	op.Device
	jobs, lent, back atomic.Int32
}

func (d *slowStarter) Run(ctx context.Context, job op.Job) error {
	d.jobs.Add(1)
	return d.Device.Run(ctx, job)
}

func (d *slowStarter) Lender() op.Lender {
	if d.jobs.Load() < 6 {
		return nil
	}
	return d
}

func (d *slowStarter) Lend(_ context.Context, size int) ([]byte, func()) {
	d.lent.Add(1)
	return make([]byte, size), func() { d.back.Add(1) }
}

func (*slowStarter) Lent([]byte) bool { return false }

func TestAStreamMovesToTheMemoryOfADeviceThatStartsLate(t *testing.T) {
	still, device := asFrame(t, frame.NV12, dull(t)), &slowStarter{Device: cpubackend.New(cpubackend.Options{})}
	r := reel{frames: slices.Repeat([]*frame.Frame{still}, 16), size: still.Bounds().Size(), room: 16, readErr: io.EOF}
	if err := pipeline.New().Video().Stream(t.Context(), &r, &r, pipeline.On(device)); err != nil || len(r.written) != 16 {
		t.Fatalf("%d frames, and %v", len(r.written), err)
	}
	if lent, back := device.lent.Load(), device.back.Load(); lent < 8 || back != lent {
		t.Errorf("%d frames were lent, and %d came back", lent, back)
	}
}

func TestADeepVideoKeepsItsDepth(t *testing.T) {
	src, p := asFrame(t, frame.I420, framed(lime)), chainFrom(t, "gamma:0.3 trim gamma:3.3 auto-levels").WithDepth(16)
	want, video := mustRun(t, p, src), p.Video()
	got := newFrame(t, frame.RGBA, want.Rect.Size())
	for range 2 {
		if err := video.Run(t.Context(), got, src); err != nil || !bytes.Equal(bytesOf(got), want.Pix) {
			t.Fatalf("the pixels differ: %v", err)
		}
	}
}

func TestAVideoHasOneSize(t *testing.T) {
	video, large, small := pipeline.New().Video(), image.Pt(8, 8), image.Pt(4, 4)
	run := func(size image.Point) error {
		return video.Run(t.Context(), newFrame(t, frame.Gray, size), newFrame(t, frame.Gray, size))
	}
	if err := run(large); err != nil {
		t.Fatal(err)
	}
	if err := run(small); err == nil || !strings.Contains(err.Error(), "is 4x4, and the others are 8x8") {
		t.Errorf("got %v", err)
	}
}
