package conformance

import (
	"crypto/sha256"
	_ "embed"
	"flag"
	"fmt"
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
	// A pin that no longer holds is never rewritten: saved recipes must keep their pixels.
	addPins = flag.Bool("add-pins", false, "append the hashes of cases that have none")
)

func pixelHash(t *testing.T, device pipeline.Device, chain []filters.Filter) string {
	hash := sha256.New()
	for _, opaque := range []bool{true, false} {
		out := applyOn(t, device, fixedPicture(83, 59, opaque), chain...)
		hash.Write(fmt.Append(nil, out.Rect))
		hash.Write(out.Pix)
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

func TestPinnedHashes(t *testing.T) {
	pins := map[string]string{}
	for line := range strings.Lines(pinsFile) {
		hash, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		pins[name] = hash
	}
	chains := map[string][]filters.Filter{"invert, blur, sobel": {filters.Invert(), filters.Blur(2), filters.Sobel()}}
	for _, d := range filters.Catalogue() {
		for _, text := range casesOf(d.Name) {
			chains[fmt.Sprintf("%s:%.70s", d.Name, text)] = []filters.Filter{parse(t, d.Name+":"+text)}
		}
	}
	for _, look := range pipeline.Looks() {
		chains["look "+look.Name] = look.Filters
	}
	if *addPins {
		for _, name := range slices.Sorted(maps.Keys(chains)) {
			if pins[name] == "" {
				pins[name] = pixelHash(t, reference, chains[name])
				pinsFile += pins[name] + " " + name + "\n"
			}
		}
		check(os.WriteFile(filepath.Join(sourceDir, "testdata", "pins.txt"), []byte(pinsFile), 0o666))
	}
	for name := range pins {
		if chains[name] == nil {
			t.Errorf("%s is pinned but no longer run", name)
		}
	}
	hold := func(t *testing.T, device pipeline.Device) {
		for name, chain := range chains {
			if got := pixelHash(t, device, chain); got != pins[name] {
				t.Errorf("%s has the hash %s, pinned as %q", name, got, pins[name])
			}
		}
	}
	t.Run("portable", func(t *testing.T) { hold(t, reference) })
	t.Run("vectorised", func(t *testing.T) { hold(t, nil) })
	onOpenCL(t, hold)
}
