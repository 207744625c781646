package batch

import (
	"image"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/batch"
	"github.com/pixcl/pixcl/filters"
)

func TestPatterns(t *testing.T) {
	for _, c := range [][3]string{
		{"", "a.JPG", "a.JPG"},
		{"{name}_web", "a.b.png", "a.b_web.png"},
		{" trip {N}.{ext} ", "a.heic", "trip 007.jpg"},
		{"{name}-{n}", "{n}.jpg", "{n}-007.jpg"},
		{"{name}", "scan.001", "scan.001.png"},
		{"{date}", "a.jpg", "Only {name} and {n}"},
		{"../{name}", "a.jpg", `A name cannot have "/"`},
		{"{name}.png", "a.jpg", "Leave the extension out"},
	} {
		p, err := parsePattern(c[0])
		if err != nil && !strings.HasPrefix(err.Error(), c[2]) {
			t.Errorf("%q: %v", c[0], err)
		} else if got := p.rename(batch.Input{Name: c[1]}, "", 6, 12).Name; err == nil && got != c[2] {
			t.Errorf("%q names %s %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestAFreeCropBecomesNoSliver(t *testing.T) {
	portrait := image.Pt(600, 900)
	for made, want := range map[[4]int]image.Point{
		{1600, 0, 800, 800}:   {300, 450}, // in shares alone, 200 by 450
		{0, 0, 400, 1600}:     {225, 900},
		{0, 600, 2400, 400}:   {600, 225},
		{120, 80, 2160, 1440}: {540, 810},
	} {
		crop := filters.Crop(made[0], made[1], made[2], made[3])
		w := work{chain: host.Chain{{Filter: &crop}}, madeOn: image.Pt(2400, 1600)}
		if got, err := w.pipelineFor(portrait).Size(portrait); err != nil || got != want {
			t.Errorf("%v becomes %v, %v; want %v", made, got, err, want)
		}
	}
}

func TestACropScalesWithEachPicture(t *testing.T) {
	crop := filters.Crop(1200, 400, 1200, 800)
	w := work{chain: host.Chain{{Filter: &crop}}, madeOn: image.Pt(2400, 1600), longSide: 1000}
	for size, want := range map[image.Point]image.Point{{1600, 1200}: {800, 600}, {6000, 3000}: {1000, 500}} {
		if got, err := w.pipelineFor(size).Size(size); err != nil || got != want {
			t.Errorf("%v becomes %v, %v; want %v", size, got, err, want)
		}
	}
}
