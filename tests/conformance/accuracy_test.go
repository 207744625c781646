package conformance

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/pipeline"
)

var draws = flag.Int("draws", 25, "random values tried for each filter")

func flat(width, height int, level uint8) *image.NRGBA {
	return paint(width, height, func(_, _ int) color.NRGBA { return color.NRGBA{level, level, level, 255} })
}

// holdToFormula fails unless f's result is within its slack of its formula, and
// returns the largest error, rounding included.
func holdToFormula(t *testing.T, f filters.Filter, src *image.NRGBA) (worst float64) {
	t.Helper()
	s := specs[f.Name()]
	if s.slackFor != nil {
		s.slack += s.slackFor(f.InPixels(src.Rect.Size()))
	}
	if isLinear(f) && slices.Contains(exactInLight, f.Name()) && backdropSlack(f) == 0 {
		s.slack = 0
	}
	return holdWithin(t, f, src, s.slack)
}

func holdWithin(t *testing.T, f filters.Filter, src *image.NRGBA, slack float64) (worst float64) {
	t.Helper()
	s := specs[f.Name()]
	got := planeOf(apply(t, src, f))
	f = f.InPixels(src.Rect.Size()) // formulas see no percentages
	want := s.formula(f, planeOf(src))
	if got.w != want.w || got.h != want.h {
		t.Fatalf("%v on %v gives %dx%d, want %dx%d", f, src.Rect.Size(), got.w, got.h, want.w, want.h)
	}
	linear := isLinear(f)
	for i, p := range want.pixels {
		for c, v := range p {
			weight := 1.0
			if (s.weighted || linear) && c < 3 {
				weight = min(p[3], got.pixels[i][3]) / 255
			}
			e, tolerance := weight*math.Abs(got.pixels[i][c]-clamp(v, 0, 255)), 0.5+slack+exact
			if linear && c < 3 {
				e, tolerance = weight*errorInLight(got.pixels[i][c], clamp(v, 0, 255), slack/weight), lightTolerance
			} else if linear {
				tolerance = max(tolerance, lightTolerance)
			}
			if e > tolerance {
				t.Fatalf("%v on %v: pixel (%d,%d) is %v, want %.2f within %.2f", f, src.Rect.Size(), i%want.w, i/want.w, got.pixels[i], p, tolerance)
			}
			if e > worst {
				worst = e
			}
		}
	}
	return worst
}

func TestFormulas(t *testing.T) {
	eachFilter(t, func(t *testing.T, d filters.Definition, s spec) {
		var worst float64
		for _, text := range casesOf(d.Name) {
			for _, opaque := range []bool{true, false} {
				worst = max(worst, holdToFormula(t, parse(t, d.Name+":"+text), fixedPicture(53, 41, opaque)))
			}
		}
		r := rand.New(rand.NewPCG(1, 2))
		for range *draws {
			if f, src := drawFilter(r, d), drawPicture(r, 36); fits(f, src.Rect.Size()) {
				worst = max(worst, holdToFormula(t, f, src))
			}
		}
		t.Logf("at most %.3f levels from the formula", worst)
	})
}

// harshPictures are what a blur or a resize finds hardest. Each colour has a
// pattern of its own.
func harshPictures(width, height, period int) []*image.NRGBA {
	picture := func(lit func(x, y int) [3]bool) *image.NRGBA {
		return paint(width, height, func(x, y int) color.NRGBA {
			level := map[bool]uint8{true: 255}
			on := lit(x, y)
			return color.NRGBA{level[on[0]], level[on[1]], level[on[2]], 255}
		})
	}
	return []*image.NRGBA{
		picture(func(x, y int) [3]bool {
			return [3]bool{x == 0 || y == 0 || x == width-1 || y == height-1, x > width/2 != (y > height/3), (x+y)%2 == 0}
		}),
		picture(func(x, y int) [3]bool {
			return [3]bool{(x/period+y/period)%2 == 0, 2*(x%period) < period, (x+y)%(period+1) != 0}
		}),
	}
}

func TestBlurOnHarshPictures(t *testing.T) {
	for _, sigma := range []float64{0.26, 0.5, 1, 2, 3.53, 3.99, 4, 5.9, 6, 9, 14, 20, 33, 34, 64, 128, 250} {
		long := int(5*sigma) + 10
		for _, size := range []image.Point{{1, 1}, {2, 3}, {long, 5}, {4, long}, {min(long, 70), min(long, 61)}} {
			for _, src := range harshPictures(size.X, size.Y, int(sigma/2)+1) {
				if worst := holdToFormula(t, filters.Blur(sigma), src); worst > 1 {
					t.Errorf("sigma %v on %v is %.2f levels from the unrounded Gaussian", sigma, size, worst)
				}
			}
		}
	}
}

func TestResizeByHugeRatios(t *testing.T) {
	for _, kernel := range list("lanczos catmull-rom linear box") {
		for _, c := range [][2]int{{1000, 33}, {1000, 30}, {4001, 19}, {9973, 3}, {40000, 1}, {2, 900}} {
			resize := filters.Resize(c[1], 2).With("mode", "stretch").With("kernel", kernel)
			for _, src := range harshPictures(c[0], 2, c[0]/c[1]+1) {
				holdToFormula(t, resize, src)
				holdToFormula(t, resize.With("width", 2).With("height", c[1]), apply(t, src, filters.Rotate(90)))
			}
		}
	}
}

// TestPassesKeepTheirContract covers sizes that are too large to run.
func TestPassesKeepTheirContract(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	side := func() int { return 1 + r.IntN(1<<r.IntN(15)) }
	chains := map[image.Point]filters.Filter{{op.MaxSide, 1}: filters.Resize(1, 1)}
	for range 60 {
		chains[image.Pt(side(), side())] = pick(r,
			filters.Blur(between(r, 0, 250)), filters.Pixelate(1+r.IntN(512)),
			filters.Resize(side(), side()).With("mode", "stretch"), filters.Resize(side(), side()).With("mode", "fill"))
	}
	for size, f := range chains {
		out, err := f.Lower(op.Source(size))
		if err != nil {
			t.Fatal(err)
		}
		for _, n := range op.NewPlan(out).Nodes {
			if p, ok := n.Op.(op.Pass); ok {
				if err := checkPass(p); err != nil {
					t.Errorf("%v on %v: %v: %v", f, size, p, err)
				}
			}
		}
	}
}

func checkPass(p op.Pass) error {
	if p.Taps < 1 || p.Taps > op.MaxTaps || !slices.IsSorted(p.Starts) {
		return errors.New("bad taps or starts")
	}
	for i := range max(len(p.Starts), 1) {
		var sum, magnitude int
		for _, w := range p.WeightsAt(i) {
			sum, magnitude = sum+int(w), magnitude+max(int(w), -int(w))
		}
		if sum != 1<<op.WeightBits || magnitude >= 2<<op.WeightBits {
			return fmt.Errorf("output %d has weights %v", i, p.WeightsAt(i))
		}
	}
	return nil
}

var averaging = list("blur:1 blur:3 blur:9 blur:250 box-blur:2 box-blur:30 resize:17 resize:130 resize:1 pixelate:7 rotate:20,canvas=crop")

func TestFlatPicturesStayFlat(t *testing.T) {
	for _, text := range append(averaging, "bilateral", "sharpen:amount=10", "emboss:0.7", "convolve:1,1,1,1,1,1,1,1,1") {
		for _, c := range []color.NRGBA{{1, 127, 254, 255}, {255, 0, 200, 128}, {13, 77, 250, 8}} {
			out := apply(t, paint(45, 31, func(_, _ int) color.NRGBA { return c }), parse(t, text))
			if at, differs := op.FirstDifference(out, paint(out.Rect.Dx(), out.Rect.Dy(), func(_, _ int) color.NRGBA { return c })); differs {
				t.Errorf("%s turns %v into %v at %v", text, c, out.At(at.X, at.Y), at)
			}
		}
	}
}

func TestHiddenColoursDoNotBleed(t *testing.T) {
	src := paint(45, 31, func(x, y int) color.NRGBA {
		return []color.NRGBA{{255, 0, 0, 255}, {0, 255, 0, 0}}[(x/10+y/10)%2]
	})
	for _, text := range append(averaging, "bilateral:tolerance=255", "sharpen") {
		for _, p := range planeOf(apply(t, src, parse(t, text))).pixels {
			if p[3] > 0 && (p[0] < 254 || p[1] > 0) {
				t.Fatalf("%s gives %v from red and transparent green", text, p)
			}
		}
	}
}

func TestAShapeOfOneColourGetsNoRim(t *testing.T) {
	want := color.NRGBA{128, 40, 220, 255}
	shape := paint(64, 64, func(x, y int) color.NRGBA {
		if image.Pt(x, y).In(image.Rect(17, 17, 47, 47)) || x == y {
			return want
		}
		return color.NRGBA{}
	})
	hold := func(src *image.NRGBA, f filters.Filter) {
		t.Helper()
		out := apply(t, src, f)
		for i := range out.Rect.Dx() * out.Rect.Dy() {
			// At the faintest, 16 bits hold a colour to within a few levels.
			if p := out.NRGBAAt(i%out.Rect.Dx(), i/out.Rect.Dx()); p.A > 3 && (color.NRGBA{p.R, p.G, p.B, 255}) != want {
				t.Errorf("%v gives %v from %v", f, p, want)
				return
			}
		}
	}
	for _, width := range []int{23, 40, 150} {
		for _, kernel := range list("lanczos catmull-rom") {
			hold(shape, filters.Resize(width, 0).With("kernel", kernel))
		}
		hold(image.NewNRGBA(image.Rect(0, 0, width, width)), filters.Blend(shape, 1).With("scale", 1))
	}
}

func TestNeutralValuesChangeNoPixel(t *testing.T) {
	src := fixedPicture(53, 41, false)
	eachFilter(t, func(t *testing.T, d filters.Definition, s spec) {
		neutral := slices.Clone(s.neutral)
		if (d.Neutral == "") != (neutral == nil) {
			t.Errorf("its definition has the neutral values %q, and its spec %q", d.Neutral, neutral)
		} else if d.Neutral != "" && d.Params[0].Kind == filters.File {
			neutral = append(neutral, "file=hald.png,"+d.Neutral)
		} else if d.Neutral != "" {
			neutral = append(neutral, d.Neutral)
		}
		for _, text := range neutral {
			out := apply(t, src, parse(t, d.Name+":"+text))
			if out.Rect != src.Rect || !slices.Equal(out.Pix, src.Pix) {
				t.Errorf("%q changes the picture", text)
			}
		}
	})
}

func TestAFilterThatMovesPixelsSaysThatItReframes(t *testing.T) {
	eachFilter(t, func(t *testing.T, d filters.Definition, s spec) {
		source, moves := op.Source(image.Pt(53, 41)), false
		for _, text := range s.cases {
			out, err := parse(t, d.Name+":"+text).Lower(source)
			check(err)
			if look, ok := out.Op.(op.Look); ok {
				out = look.Typical()
			}
			moves = moves || slices.ContainsFunc(op.NewPlan(out).Nodes, func(n *op.Node) bool {
				_, trims := n.Op.(op.Trim)
				_, warps := n.Op.(op.Warp)
				return trims || warps && n.Inputs[0].Op == source.Op && n.Size == source.Size
			})
			_, remaps := out.Op.(op.Remap)
			moves = moves || out.Size != source.Size || remaps && out.Inputs[0] == source
		}
		if moves != d.Reframes {
			t.Errorf("Reframes is %v", d.Reframes)
		}
	})
}

func TestAnyRunOfColourFiltersIsOnePass(t *testing.T) {
	n := op.Source(image.Pt(8, 8))
	for _, d := range filters.Catalogue() {
		if d.PerColour {
			var err error
			if n, err = parse(t, d.Name+":"+specs[d.Name].cases[0]).Lower(n); err != nil {
				t.Fatal(err)
			}
		}
	}
	plan := op.NewPlan(n)
	for i, n := range plan.Nodes[1:] {
		_, isExpr := n.Op.(op.Expr)
		_, isColour := n.Op.(op.Colour)
		if _, followsColour := plan.Nodes[i].Op.(op.Colour); !isExpr && (!isColour || followsColour) {
			t.Fatalf("the plan is\n%v", plan)
		}
	}
	onOpenCL(t, func(t *testing.T, device pipeline.Device) {
		if steps := strings.Join(device.Explain(plan), "\n"); strings.Count(steps, "kernel ") != 1 {
			t.Errorf("the steps are\n%s", steps)
		}
	})
}
