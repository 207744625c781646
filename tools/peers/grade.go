//go:build unix

package main

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/frame"
	"github.com/pixcl/pixcl/pipeline"
)

const (
	ffmpegName     = "ffmpeg"
	convertingName = "pixcl with no filters"
	// inFlight is the frames that overlap, each in memory of its own.
	inFlight = 4
)

// gradeCases times a frame of a video, from memory to memory. It leaves what to release in releases.
func (s *session) gradeCases(ctx context.Context, scratch string, r *report, releases *[]func()) (cases []frameCase, err error) {
	size, format := image.Pt(3840, 2160), frame.Format{Layout: frame.I420, Matrix: frame.BT709, Range: frame.Limited}
	source, err := sampleFrame(ctx, format, size)
	raw, cube := filepath.Join(scratch, "video.i420"), filepath.Join(scratch, "table.cube")
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(saveFrame(raw, source), saveCube(cube)); err != nil {
		return nil, err
	}
	grade, frames := pipeline.New(filters.LUT(cube, 1), filters.Sharpen(1, 1), filters.Vignette(0.5)), 2*inFlight
	goals, devices := []goal{{rivals: []string{ffmpegName}, atLeast: 3}}, map[string]pipeline.Device{"": nil}
	if s.device.OpenCL != nil {
		frames, goals = 64*inFlight, []goal{{rivals: []string{convertingName}, under: 1}}
		devices[", pinned"] = s.device
	}
	for _, memory := range slices.Sorted(maps.Keys(devices)) {
		var pairs [inFlight][2]*frame.Frame
		for i := range 2 * inFlight {
			f, release, err := pipeline.NewFrame(ctx, format, size, pipeline.On(devices[memory]))
			if err != nil {
				return nil, err
			}
			pairs[i/2][i%2], *releases = f, append(*releases, release)
			for k, plane := range f.Planes() {
				copy(plane.Pix, source.Planes()[k].Pix)
			}
		}
		c := frameCase{benchCase{name: "grade", title: "lut, sharpen, vignette on a 4K frame" + memory, goals: goals}, []*contender{s.playing(ctx, ourName, grade, pairs, frames)}}
		if s.device.OpenCL != nil {
			c.contenders = append(c.contenders, s.playing(ctx, convertingName, pipeline.New(), pairs, frames))
		} else if chosen(s.peers, ffmpegName) {
			c.contenders = append(c.contenders, withFFmpeg(ctx, raw, cube, size, frames, r)...)
		}
		cases = append(cases, c)
	}
	return cases, nil
}

// playing verifies the first frame that it runs.
func (s *session) playing(ctx context.Context, who string, p *pipeline.Pipeline, pairs [inFlight][2]*frame.Frame, frames int) *contender {
	video, verify := p.Video(), pipeline.Verify()
	return &contender{who: who, form: fmt.Sprintf("%d frames at once", inFlight), run: func() (_ time.Duration, err error) {
		var waits [inFlight]func() error
		start := time.Now()
		for i := range frames + inFlight {
			slot := i % inFlight
			if waits[slot] != nil {
				err = cmp.Or(err, waits[slot]())
			}
			if i < frames {
				waits[slot], verify = video.Start(ctx, pairs[slot][1], pairs[slot][0], pipeline.On(s.device), verify), nil
			}
		}
		return time.Since(start) / time.Duration(frames), err
	}}
}

// withFFmpeg counts the time that its filters add to starting and reading. Its sharpening and
// its vignette have other formulas, so no pixels are compared.
func withFFmpeg(ctx context.Context, raw, cube string, size image.Point, frames int, r *report) []*contender {
	about, err := exec.CommandContext(ctx, ffmpegName, "-version").Output()
	if err != nil {
		r.Notes = append(r.Notes, fmt.Sprintf("Skipped ffmpeg: %v.", err))
		return nil
	}
	version, _, _ := strings.Cut(string(about), " Copyright")
	r.Peers, r.Notes = append(r.Peers, version), append(r.Notes, "ffmpeg's pixels are not compared, since its filters have other formulas.")
	through := func(graph string) (time.Duration, error) {
		start := time.Now()
		err := exec.CommandContext(ctx, ffmpegName, "-v", "error", "-stream_loop", strconv.Itoa(frames-1),
			"-f", "rawvideo", "-pix_fmt", "yuv420p", "-s", fmt.Sprintf("%dx%d", size.X, size.Y), "-i", raw, "-vf", graph, "-f", "null", "-").Run()
		return time.Since(start), err
	}
	var rivals []*contender
	for _, rgb := range []string{"gbrp", "rgb24"} {
		rivals = append(rivals, &contender{who: ffmpegName, form: "lut3d in " + rgb + ", unsharp, vignette", run: func() (time.Duration, error) {
			idle, idleErr := through("null")
			busy, err := through("format=" + rgb + ",lut3d=" + cube + ",format=yuv420p,unsharp,vignette")
			return (busy - idle) / time.Duration(frames), cmp.Or(idleErr, err)
		}})
	}
	return rivals
}
