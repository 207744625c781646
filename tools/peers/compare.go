//go:build unix

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"

	"github.com/pixcl/pixcl/internal/engine/pixels"
	"github.com/pixcl/pixcl/pipeline"
)

const (
	// margin is left out when results are compared, since not every peer can repeat
	// edge pixels. It is a little over 3 sigma of the widest blur.
	margin       = 64
	smallestSide = 4 * (2*margin + 16)
	// mostLevelsApart allows for a peer's rounding and 8-bit weights, and not for
	// other work: see TestOtherWorkIsNotClose.
	mostLevelsApart = 2.5
)

// program is a driver's name for -peers, and its command line.
type program struct {
	name    string
	command []string
}

func (s *session) pythonDriver(name, script string, args ...string) program {
	return program{name, append([]string{s.python, filepath.Join("tools/peers/drivers", script)}, args...)}
}

func compareCPU(ctx context.Context, s *session) error {
	var peers []peer
	if chosen(s.peers, "imaging") {
		peers = append(peers, imagingPeer{s.picture})
	}
	return s.compare(ctx, cpuCases(s.size), peers,
		s.pythonDriver("opencv", "with_opencv.py", "whole"),
		s.pythonDriver("strips", "with_opencv.py", "strips"),
		s.pythonDriver("libvips", "with_libvips.py"))
}

func compareGPU(ctx context.Context, s *session) error {
	if s.device.OpenCL == nil {
		return errors.New("gpu needs an OpenCL device")
	}
	return s.compare(ctx, gpuCases(), nil,
		program{"npp", []string{s.npp}},
		s.pythonDriver("opencv-opencl", "with_opencv.py", "opencl"))
}

func (s *session) compare(ctx context.Context, cases []benchCase, peers []peer, programs ...program) error {
	var names []string
	for _, c := range cases {
		names = append(names, c.name)
	}
	for _, name := range s.only {
		if !slices.Contains(names, name) {
			return fmt.Errorf("there is no case %q; there are %v", name, names)
		}
	}
	scratch, err := os.MkdirTemp("", "pixcl-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	source := filepath.Join(scratch, "source.rgba")
	if err := os.WriteFile(source, s.picture.Pix, 0o600); err != nil {
		return err
	}

	r := report{Device: s.device.Name(), Cores: runtime.GOMAXPROCS(0), Width: s.size.X, Height: s.size.Y}
	for _, p := range programs {
		if !chosen(s.peers, p.name) {
			continue
		}
		d, err := startDriver(scratch, append(p.command, source, strconv.Itoa(s.size.X), strconv.Itoa(s.size.Y))...)
		if err != nil {
			r.Notes = append(r.Notes, fmt.Sprintf("Skipped %s: %v.", p.name, err))
			continue
		}
		defer d.close()
		peers = append(peers, d)
	}
	for _, p := range peers {
		if !slices.Contains(r.Peers, p.version()) {
			r.Peers = append(r.Peers, p.version())
		}
	}
	for _, c := range cases {
		if chosen(s.only, c.name) {
			note("timing %s", c.title)
			if err := s.measure(ctx, c, peers, &r); err != nil {
				return fmt.Errorf("%s: %w", c.title, err)
			}
		}
	}
	return s.publish(r)
}

func (s *session) publish(r report) error {
	fmt.Print(r.markdown())
	if s.json != "" {
		return r.save(s.json)
	}
	return nil
}

// measure adds the case to r. A rival that fails, or whose pixels show that it did
// other work, is left out with a note.
func (s *session) measure(ctx context.Context, c benchCase, peers []peer, r *report) error {
	forms, err := c.ourForms(s.picture)
	if err != nil {
		return err
	}
	src, format := s.sourceFor(forms[0].pipeline), formatOf(forms[0].pipeline)
	want, err := forms[0].pipeline.Run(ctx, format.Image(src), pipeline.On(s.device), pipeline.Verify())
	if err != nil {
		return err
	}
	var contenders, rivals []*contender
	dst := pixels.NewFor(format, want.Rect)
	for _, f := range forms {
		j := job{f.pipeline, s.device, src, dst}
		ours := j.contender(ctx, f.name, c.kernelsOnly)
		if c.memory != inGo {
			var free func()
			if ours, free, err = j.contenderIn(ctx, c.memory, f.name); err != nil {
				return err
			}
			defer free()
		}
		if err := ours.warmUp(); err != nil {
			return err
		}
		contenders = append(contenders, ours)
	}

	if !c.kernelsOnly && slices.ContainsFunc(c.goals, func(g goal) bool { return slices.Contains(g.rivals, copyName) }) {
		rivals = append(rivals, parallelCopy(s.picture))
	}
	for _, p := range peers {
		rivals = append(rivals, p.contenders(c.peersName())...)
	}
	for _, rival := range rivals {
		expected := want
		if rival.who == copyName || rival.who == transferName {
			expected = s.picture
		}
		if rival.apart, err = admit(rival, expected); err != nil {
			r.Notes = append(r.Notes, fmt.Sprintf("Left out of %s: %v.", c.title, err))
			continue
		}
		contenders = append(contenders, rival)
	}
	if err := s.takeTurns(contenders); err != nil {
		return err
	}
	timings := timingsOf(contenders)
	slices.SortFunc(timings[:len(forms)], func(a, b timing) int { return cmp.Compare(b.Median, a.Median) })
	r.Cases = append(r.Cases, judge(c, timings))
	return nil
}

// admit warms a rival up and returns how far its result is from want.
func admit(rival *contender, want *image.NRGBA) (float64, error) {
	if err := rival.warmUp(); err != nil {
		return 0, err
	}
	got, err := rival.result()
	if err != nil {
		return 0, fmt.Errorf("%s, %s: %w", rival.who, rival.form, err)
	}
	apart := levelsApart(got, want)
	if apart > mostLevelsApart {
		return 0, fmt.Errorf("%s, %s, is %.2f levels from pixcl", rival.who, rival.form, apart)
	}
	return apart, nil
}

// levelsApart is the root mean square difference in colour. Alpha is left out, so
// that a peer may invert it along with the rest, which is faster.
func levelsApart(got []byte, want *image.NRGBA) float64 {
	if len(got) != len(want.Pix) {
		return math.Inf(1)
	}
	var sum, count int64
	inner := want.Rect.Inset(margin)
	for y := inner.Min.Y; y < inner.Max.Y; y += 3 {
		for i, end := want.PixOffset(inner.Min.X, y), want.PixOffset(inner.Max.X, y); i < end; i++ {
			if i%4 != 3 {
				d := int64(got[i]) - int64(want.Pix[i])
				sum, count = sum+d*d, count+1
			}
		}
	}
	return math.Sqrt(float64(sum) / float64(count))
}
