//go:build unix

// Command peers times pixcl beside other libraries, and against itself over
// parameters and sizes. Run it from the root of the checkout; make/bench.mk does.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/devices"
)

const usage = `usage: peers COMMAND [flags]

Beside the peers:
  cpu        OpenCV, libvips and disintegration/imaging
  gpu        NPP and OpenCV's OpenCL
  frames     OpenCV on a camera's frame, and ffmpeg on video; it sets its own sizes
  chart      draw the JSON of cpu and gpu: peers chart FILE... > chart.svg
Against itself:
  sigma      blur and sharpen, from narrow to wide
  radius     the filters that have one
  odd        sizes that are no multiple of anything
  alpha      real transparency against opaque
  light      linear light against levels
  depth      16 bits against 8
  scale      1, 24 and 240 megapixels
  cores      from one core to all
  catalogue  every filter, slowest first`

type settings struct {
	device, python, npp, json string
	size                      image.Point
	only, peers               []string
	rounds                    int
	budget                    time.Duration
}

// session is what a command measures with.
type session struct {
	settings
	device  *devices.Device
	picture *image.NRGBA
	// deep is the picture as op.Deep, once it is needed.
	deep *image.NRGBA
}

var commands = map[string]func(context.Context, *session) error{
	"cpu": compareCPU, "gpu": compareGPU, "frames": compareFrames,
	"sigma": sweepSigma, "radius": sweepRadius, "odd": sweepOdd, "alpha": sweepAlpha, "light": sweepLight,
	"depth": sweepDepth, "scale": sweepScale, "cores": sweepCores, "catalogue": sweepCatalogue,
}

func main() {
	if err := run(context.Background(), os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) (err error) {
	if len(args) > 0 && args[0] == "chart" {
		return printChart(args[1:])
	}
	if len(args) == 0 || commands[args[0]] == nil {
		return errors.New(usage)
	}
	s := &session{settings: parseFlags(args[0], args[1:])}
	if s.device, err = devices.Open(ctx, s.settings.device, nil); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.device.Close()) }()
	s.picture = assets.Sample(s.size.X, s.size.Y)
	return commands[args[0]](ctx, s)
}

func parseFlags(command string, args []string) settings {
	s := settings{device: "cpu", size: image.Pt(6000, 4000)}
	if command == "gpu" {
		s.device = "opencl"
	}
	list := func(into *[]string) func(string) error {
		return func(text string) error { *into = strings.Split(text, ","); return nil }
	}
	flags := flag.NewFlagSet(command, flag.ExitOnError)
	flags.StringVar(&s.device, "device", s.device, "pixcl's device: cpu, opencl or opencl:N")
	flags.StringVar(&s.python, "python", "python3", "a Python with cv2 and pyvips")
	flags.StringVar(&s.npp, "npp", "build/bench/npp", "the program built from drivers/npp.cpp")
	flags.StringVar(&s.json, "json", "", "write a comparison to this `file` too")
	flags.IntVar(&s.rounds, "rounds", 15, "the most timed runs for a contender")
	flags.DurationVar(&s.budget, "budget", 2*time.Second, "a contender that has taken this long has no more runs")
	flags.Func("only", "these `cases` of a comparison or filters of a sweep, with commas between", list(&s.only))
	flags.Func("peers", "only these `names`: opencv, strips, libvips, imaging, npp, opencv-opencl, ffmpeg", list(&s.peers))
	flags.Func("size", "the picture's `WxH` (default 6000x4000)", func(text string) error {
		if _, err := fmt.Sscanf(text, "%dx%d", &s.size.X, &s.size.Y); err != nil || min(s.size.X, s.size.Y) < smallestSide {
			return fmt.Errorf("want WxH, each at least %d", smallestSide)
		}
		return nil
	})
	_ = flags.Parse(args) // it exits on an error
	s.rounds = max(s.rounds, 1)
	return s
}

// chosen reports whether a flag's list, which means all when empty, has name.
func chosen(list []string, name string) bool { return len(list) == 0 || slices.Contains(list, name) }

func note(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }
