package crop

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/pipeline"
)

func chainOf(t *testing.T, text string) (chain host.Chain) {
	t.Helper()
	for step := range strings.FieldsSeq(text) {
		f, err := filters.Parse(step)
		if err != nil {
			t.Fatal(err)
		}
		chain = chain.Inserted(len(chain), f)
	}
	return chain
}

func names(chain host.Chain) string {
	var all []string
	for _, s := range chain {
		all = append(all, s.Filter.Name())
	}
	return strings.Join(all, " ")
}

// run filters a picture whose red rises to the right, and whose green rises downwards.
func run(t *testing.T, chain host.Chain, size image.Point) *image.NRGBA {
	t.Helper()
	ramps := image.NewNRGBA(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		x, y := i%size.X, i/size.X
		ramps.SetNRGBA(x, y, color.NRGBA{uint8(255 * x / size.X), uint8(255 * y / size.Y), 0, 255})
	}
	img, err := pipeline.New(chain.Filters()...).Run(t.Context(), ramps)
	if err != nil {
		t.Fatalf("%v: %v", chain.Filters(), err)
	}
	return img
}

func alike(a, b *image.NRGBA, levels int) bool {
	for i := range min(len(a.Pix), len(b.Pix)) {
		if d := int(a.Pix[i]) - int(b.Pix[i]); max(d, -d) > levels {
			return false
		}
	}
	return a.Rect == b.Rect
}

func TestAnyFramingIsReadBackAndLeavesNoEmptyCorner(t *testing.T) {
	random, size := rand.New(rand.NewPCG(1, 2)), image.Pt(120, 80)
	for range 20 {
		f := unframed().turned(random.IntN(4))
		f.mirrored, f.angle = random.IntN(2) == 0, float64(random.IntN(901)-450)/10
		f.vertical, f.horizontal = float64(random.IntN(201)-100)/100, float64(random.IntN(201)-100)/100
		r := read(read(nil, size).with(f), size)
		if r.mirrored != f.mirrored || r.turns != f.turns || r.angle != f.angle || r.vertical != f.vertical || r.horizontal != f.horizontal {
			t.Fatalf("%v is read as %+v", r.chain.Filters(), r.framing)
		}
		chain := r.with(r.keeping(image.Rect(3, 5, 30, 20), r.size()))
		for _, other := range []image.Point{size, {61, 140}} {
			if !run(t, chain, other).Opaque() || !run(t, r.chain, other).Opaque() {
				t.Fatalf("%v leaves an empty corner on %v", chain.Filters(), other)
			}
		}
		// A turn or a flip is that of what the user sees.
		r = read(chain, size)
		for step, next := range map[string]framing{"rotate:90": r.turned(1), "flip": r.flipped(), "flip:vertical": r.flipped().turned(2)} {
			if !alike(run(t, r.with(next), size), run(t, append(chain[:len(chain):len(chain)], chainOf(t, step)...), size), 2) {
				t.Fatalf("%v then %s is not %v", chain.Filters(), step, r.with(next).Filters())
			}
		}
	}
}

func TestOlderChainsAreReadAndKeepTheirPixels(t *testing.T) {
	size := image.Pt(120, 80)
	for text, want := range map[string]string{
		"crop:x=10,y=20,width=50,height=30 rotate:90 flip": "flip rotate crop",
		"rotate:3 adjust:0.5 crop:x=10,y=10,width=90":      "rotate crop adjust",
		"adjust:0.5 rotate:180 crop:x=10,width=90":         "rotate crop adjust",
		"crop:x=10 invert crop:y=10,width=40":              "crop invert",
		"crop:x=10 rotate:5 resize:width=50":               "crop rotate resize",
		"resize:width=60 crop:aspect=1:1 pad:3":            "resize crop pad",
		"perspective:corners=9/0,99/5,110/70,0/80 flip":    "perspective flip",
	} {
		chain := chainOf(t, text)
		r := read(chain, size)
		written := r.with(r.framing)
		if names(written) != want || !bytes.Equal(run(t, written, size).Pix, run(t, chain, size).Pix) {
			t.Errorf("%s is written back as %v, or has other pixels", text, written.Filters())
		}
	}
}

func TestARatioHoldsOnAnyPictureAndThroughTheDial(t *testing.T) {
	size := image.Pt(300, 200)
	r := read(nil, size)
	chain := r.with(r.shaped("1:1"))
	if got := run(t, chain, image.Pt(40, 90)).Rect.Size(); got != image.Pt(40, 40) {
		t.Errorf("a square is %v on a standing picture", got)
	}
	r = read(chain, size)
	chain = r.with(r.keeping(image.Rect(10, 10, 110, 110), size))
	before := chain[0].Filter.String()
	for tenths := range 31 {
		r = read(chain, size)
		f := r.framing
		f.angle = float64(30-tenths) / 10
		chain = r.with(f)
	}
	if len(chain) != 1 || chain[0].Filter.String() != before {
		t.Errorf("the dial there and back turns %s into %v", before, chain.Filters())
	}
}
