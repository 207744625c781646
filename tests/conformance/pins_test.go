package conformance

import (
	"crypto/sha256"
	_ "embed"
	"flag"
	"fmt"
	"image"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

var (
	//go:embed testdata/pins.txt
	pinsFile string
	//go:embed testdata/deep-pins.txt
	deepPinsFile string
	// A pin that no longer holds is never rewritten: saved recipes must keep their pixels.
	addPins  = flag.Bool("add-pins", false, "append the hashes of cases that have none")
	everyPin = flag.Bool("every-pin", false, "hold OpenCL devices to all the pins of 16 bits")
)

// pixelHash is of all the bits that p gives.
func pixelHash(t *testing.T, device pipeline.Device, p *pipeline.Pipeline) string {
	hash := sha256.New()
	for _, opaque := range []bool{true, false} {
		src := fixedPicture(83, 59, opaque)
		var out *image.NRGBA
		var err error
		if p.Depth() == 16 {
			var deep *image.NRGBA64
			deep, err = p.Run64(t.Context(), deepened(src), pipeline.On(device))
			out = (*image.NRGBA)(deep)
		} else {
			out, err = p.Run(t.Context(), src, pipeline.On(device))
		}
		if err != nil {
			t.Fatalf("%v: %v", p.Filters(), err)
		}
		hash.Write(fmt.Append(nil, out.Rect))
		hash.Write(out.Pix)
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

// pinnedChains returns every case and look by its name, and those that stand for the
// others where time is short: each filter's first, in either light.
func pinnedChains(t *testing.T, depth int) (chains map[string]*pipeline.Pipeline, firsts []string) {
	chains = map[string]*pipeline.Pipeline{}
	add := func(name string, first bool, chain ...filters.Filter) {
		if p := pipeline.New(chain...).WithDepth(depth); p.Shallow() == nil {
			if chains[name] = p; first {
				firsts = append(firsts, name)
			}
		}
	}
	add("invert, blur, sobel", true, filters.Invert(), filters.Blur(2), filters.Sobel())
	for _, d := range filters.Catalogue() {
		for i, text := range casesOf(d.Name) {
			add(fmt.Sprintf("%s:%.70s", d.Name, text), i == 0 || i == len(specs[d.Name].cases), parse(t, d.Name+":"+text))
		}
	}
	for _, look := range pipeline.Looks() {
		add("look "+look.Name, false, look.Filters...)
	}
	return chains, firsts
}

// readPins returns a file's hashes by name. With -add-pins it first appends those that it lacks.
func readPins(t *testing.T, file, text string, chains map[string]*pipeline.Pipeline) map[string]string {
	pins := map[string]string{}
	for line := range strings.Lines(text) {
		hash, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		if pins[name] = hash; chains[name] == nil {
			t.Errorf("%s is pinned but no longer run", name)
		}
	}
	if *addPins {
		for _, name := range slices.Sorted(maps.Keys(chains)) {
			if pins[name] == "" {
				pins[name] = pixelHash(t, reference, chains[name])
				text += pins[name] + " " + name + "\n"
			}
		}
		check(os.WriteFile(filepath.Join(sourceDir, "testdata", file), []byte(text), 0o666))
	}
	return pins
}

func holdToPins(t *testing.T, pins map[string]string, chains map[string]*pipeline.Pipeline, onCPU, onOthers []string) {
	hold := func(t *testing.T, device pipeline.Device, names []string) {
		for _, name := range names {
			if got := pixelHash(t, device, chains[name]); got != pins[name] {
				t.Errorf("%s has the hash %s, pinned as %q", name, got, pins[name])
			}
		}
		t.Logf("%d pins", len(names))
	}
	t.Run("portable", func(t *testing.T) { hold(t, reference, onCPU) })
	t.Run("vectorised", func(t *testing.T) { hold(t, nil, onCPU) })
	onOpenCL(t, func(t *testing.T, device pipeline.Device) { hold(t, device, onOthers) })
}

func TestPinnedHashes(t *testing.T) {
	chains, _ := pinnedChains(t, 8)
	all := slices.Collect(maps.Keys(chains))
	holdToPins(t, readPins(t, "pins.txt", pinsFile, chains), chains, all, all)
}

// TestDeepPins is brief where that saves minutes: most cases have a kernel of their own to
// build, and tables that an emulator is slow to make.
func TestDeepPins(t *testing.T) {
	chains, firsts := pinnedChains(t, 16)
	onCPU, onOthers := slices.Collect(maps.Keys(chains)), firsts
	if testing.Short() {
		onCPU = firsts
	} else if *everyPin {
		onOthers = onCPU
	}
	holdToPins(t, readPins(t, "deep-pins.txt", deepPinsFile, chains), chains, onCPU, onOthers)
}
