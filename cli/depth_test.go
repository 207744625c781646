package cli

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"
)

// darkRamp has 2,048 colours, which 8 bits make a few. Each sample is raised by lift.
func darkRamp(lift int) *image.NRGBA64 {
	img := image.NewNRGBA64(image.Rect(0, 0, 64, 32))
	for i := range 64 * 32 {
		img.SetNRGBA64(i%64, i/64, color.NRGBA64{uint16(i + lift), uint16(i/2 + lift), uint16(900 + lift), 65535})
	}
	return img
}

func (s *shell) colours(name string) int {
	img, err := png.Decode(bytes.NewReader(s.read(name)))
	s.check(err)
	seen := map[color.Color]bool{}
	for i := range img.Bounds().Dx() * img.Bounds().Dy() {
		seen[img.At(i%img.Bounds().Dx(), i/img.Bounds().Dx())] = true
	}
	return len(seen)
}

func TestDepthComesFromTheFlagOrARecipe(t *testing.T) {
	s := newShell(t)
	s.write(asPNG(darkRamp(0)), "in.png")
	s.line("apply in.png -o banded.png -f exposure:4").exits(0, "in.png: 16-bit samples were rounded to 8 bits; --depth 16")
	if quiet := s.line("apply in.png -o smooth.png -f exposure:4 --depth 16").exits(0); quiet.stderr != "" {
		t.Errorf("it says %q", quiet.stderr)
	}
	if banded, smooth := s.colours("banded.png"), s.colours("smooth.png"); banded > 20 || smooth != 2048 {
		t.Errorf("there are %d colours without the flag, and %d with it", banded, smooth)
	}

	s.line("recipe -f exposure:4 --depth 16 -o push.json").exits(0)
	s.line("recipe --recipe push.json").exits(0).prints(`"depth": 16`)
	s.line("apply in.png -o out.png --recipe push.json").exits(0)
	s.unchanged("out.png", s.read("smooth.png"))
	if asked := s.line("apply in.png -o out.png --recipe push.json --depth 8").exits(0, "rounded to 8 bits"); strings.Contains(asked.stderr, "--depth") {
		t.Errorf("it says %q", asked.stderr)
	}
	s.unchanged("out.png", s.read("banded.png"))
	s.line("apply in.png -o out.jpg --depth 16").exits(0, "the output has 8 bits")
	s.line("apply in.png -o out.png --depth 12").exits(2, "8 or 16")
	s.line("explain -f blur:2 --depth 16 --device cpu").exits(0).prints("deep")
	s.line("bench -f invert --depth 16 --image in.png --device cpu --runs 1 --json").exits(0).prints(`"identical": true`)
}

func TestAShallowFilterIsNamedOnceAndInEveryReport(t *testing.T) {
	s := newShell(t)
	s.write(asPNG(darkRamp(0)), "a.png", "b.png")
	done := s.line("apply a.png b.png -o out/ -f canny --depth 16 --json").exits(0)
	if strings.Count(done.stderr, "canny runs at 8 bits") != 1 || strings.Count(done.stdout, `"notices":["canny runs at 8 bits"]`) != 2 {
		t.Errorf("it says %q, and reports %q", done.stderr, done.stdout)
	}
}

func TestInPlaceKeepsEachFilesDepth(t *testing.T) {
	s := newShell(t)
	deep := asPNG(darkRamp(0))
	s.write(deep, "deep.png", ".original.png")
	s.write(photoPNG, "plain.png")
	s.line("apply deep.png --in-place -f canny").exits(1, "canny runs at 8 bits", "--allow-loss")
	s.unchanged("deep.png", deep)
	for _, status := range []int{1, 0} {
		s.line("apply deep.png plain.png --in-place -f invert").exits(0)
		s.line("compare .original.png deep.png --depth 16").exits(status)
	}
	var infos []fileInfo
	s.line("info deep.png plain.png --json").exits(0).decode(&infos)
	if depths := []int{infos[0].Depth, infos[1].Depth}; !slices.Equal(depths, []int{16, 8}) {
		t.Errorf("the depths are %v", depths)
	}
}

func TestCompareAtSixteenBits(t *testing.T) {
	s := newShell(t)
	s.write(asPNG(darkRamp(0)), "a.png")
	s.write(asPNG(darkRamp(300)), "b.png")
	s.line("compare a.png b.png --tolerance 2").exits(0, "--depth 16")
	s.line("compare a.png b.png --tolerance 300").exits(2, "255")
	s.line("compare a.png b.png --depth 16 --tolerance 299 -o marks.png").exits(1, "up to 300")
	if got := s.decode(s.read("marks.png")).Pixels.NRGBAAt(5, 5); got.R < 250 || got.B != 0 {
		t.Errorf("a small difference is marked %v", got)
	}
	var result comparisonJSON
	s.line("compare a.png b.png --depth 16 --tolerance 300 --json").exits(0).decode(&result)
	if result.Max != 300 || result.Differing != 2048 || int(100**result.PSNR) != 4678 { // 20 log(65535/300)
		t.Errorf("the result is %+v, with a PSNR of %v", result, *result.PSNR)
	}
}

func TestADeepChainReadsItsPicturesWhole(t *testing.T) {
	s := newShell(t)
	s.write(asPNG(darkRamp(0)), "layer.png")
	s.write(asPNG(image.NewGray(darkRamp(0).Rect)), "in.png")
	s.line("recipe -f blend:layer.png,opacity=1 --depth 16 -o over.json").exits(0)
	s.line("apply in.png -o out.png --recipe over.json").exits(0)
	s.line("compare layer.png out.png --depth 16").exits(0)

	s.write(asPNG(darkRamp(9000)), "deep.png")
	s.line("apply deep.png --in-place -f blend:layer.png,opacity=1").exits(0)
	s.line("compare layer.png deep.png --depth 16").exits(0)
}
