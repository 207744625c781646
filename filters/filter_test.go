package filters

import (
	"errors"
	"image"
	"image/color"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/internal/engine/op"
)

func lowered(t *testing.T, f Filter, width, height int) *op.Node {
	t.Helper()
	out, err := f.Lower(op.Source(image.Pt(width, height)))
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestDefinitionsAreComplete(t *testing.T) {
	for _, d := range builtIn {
		if err := d.validate(); err != nil || !strings.HasSuffix(d.Doc, ".") || d.Group == "" {
			t.Errorf("%s: %v, with the doc %q in the group %q", d.Name, err, d.Doc, d.Group)
		}
		for _, p := range d.Params {
			if p.Doc == "" || p.SliderMin < p.Min || p.SliderMax > p.Max || !reflect.DeepEqual(d.New().Value(p.Name), p.Default) {
				t.Errorf("%s: %+v", d.Name, p)
			}
		}
		if len(d.Params) > 0 && d.Params[0].Kind == File {
			continue
		}
		if f, err := Parse(d.Name + ":" + d.Example); err != nil {
			t.Error(err)
		} else if lowered(t, f, 240, 160).Inputs == nil {
			t.Errorf("the example %v does nothing", f)
		}
	}
}

func TestConstructorsReadLikeTheirText(t *testing.T) {
	for want, f := range map[string]Filter{
		"auto-levels:clip=0.005": AutoLevels(), "bilateral:sigma=1,tolerance=9": Bilateral(1, 9), "blur:sigma=3": Blur(3),
		"blend:file=a.png,opacity=0.5": BlendFile("a.png", 0.5), "box-blur:radius=2": BoxBlur(2), "brightness:amount=0.1": Brightness(0.1),
		"color-matrix:matrix=1,2": ColorMatrix(1, 2), "contrast:amount=0.1": Contrast(0.1), "convolve:kernel=2": Convolve(2),
		"crop:x=1,y=2,width=3,height=4": Crop(1, 2, 3, 4), "curves:points=0/1,2/3": Curves([2]float64{0, 1}, [2]float64{2, 3}),
		"dilate:radius=2": Dilate(2), "emboss:amount=2": Emboss(2), "equalize:amount=1": Equalize(), "erode:radius=2": Erode(2),
		"exposure:stops=2": Exposure(2), "flip:direction=horizontal": FlipHorizontal(), "flip:direction=vertical": FlipVertical(),
		"gamma:gamma=2": Gamma(2), "grain:amount=0.1,seed=4": Grain(0.1, 4), "grayscale": Grayscale(), "hue:angle=9": Hue(9),
		"invert": Invert(), "laplacian:gain=1": Laplacian(), "levels:black=1,white=9,gamma=2": Levels(1, 9, 2),
		"lut:file=a.cube,strength=0.5": LUT("a.cube", 0.5), "median:radius=2": Median(2), "pixelate:size=3": Pixelate(3),
		"posterize:levels=3": Posterize(3), "resize:width=4,height=5": Resize(4, 5), "rotate:angle=9": Rotate(9),
		"saturation:amount=0.1": Saturation(0.1), "sepia:amount=0.1": Sepia(0.1), "sharpen:sigma=2,amount=3": Sharpen(2, 3),
		"sobel": Sobel(), "temperature:amount=0.1": Temperature(0.1), "threshold:level=9": Threshold(9), "vignette:amount=0.1": Vignette(0.1),
	} {
		if f.String() != want {
			t.Errorf("got %v, want %s", f, want)
		}
	}
}

func TestBadValuesAreErrorsWhenLowered(t *testing.T) {
	for _, c := range []struct {
		f    Filter
		want string
	}{
		{Filter{}, "empty filter"},
		{Filter{}.With("sigma", 1).Scaled(2), "empty filter"},
		{Definition{}.New(), "neither Compose nor Kernel"},
		{Blur(math.NaN()), "sigma must be"},
		{Blur(1).With("sigma", nil), "sigma must be"},
		{Blur(1).With("radius", 1), "unknown parameter"},
		{Blur(1).Scaled(0), "cannot be scaled"},
		{blur.New(1, "linear", 2), "3 values given"},
		{Curves(), "points must be"},
		{Rotate(1).With("background", (*color.NRGBA)(nil)), "background must be"},
		{Blend(nil, 1), "needs a file"},
		{Blend((*image.NRGBA)(nil), 1), "cannot use the file"},
		{Blend(&image.NRGBA{}, 1), "empty"},
		{Blend(image.Black, 1), "too large"},
		{Crop(100, 0, 1, 1), "outside the picture, which is 100x200"},
		{Resize(op.MaxSide, 0), "pixels a side"},
		{Resize(500000, 0), "500000x1000000"},
	} {
		if _, err := c.f.Lower(op.Source(image.Pt(100, 200))); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v: got %v, want %q", c.f, err, c.want)
		}
	}
}

func TestAFilterIsImmutable(t *testing.T) {
	kernel := []float64{1, 2, 3, 4}
	f := Convolve(kernel...)
	kernel[0], f.Value("kernel").([]float64)[1] = 9, 9
	if changed := f.With("bias", int8(5)); changed.Int("bias") != 5 || f.String() != "convolve:kernel=1,2,3,4" {
		t.Errorf("got %v from %v", changed, f)
	}
	top := image.NewNRGBA(image.Rect(5, 5, 6, 6))
	copy(top.Pix, []uint8{200, 100, 50, 1})
	f = Blend(top, 1)
	clear(top.Pix)
	if held := lowered(t, f, 1, 1).Inputs[1].Op.(op.Input).Picture.NRGBAAt(0, 0); held != (color.NRGBA{200, 100, 50, 1}) {
		t.Errorf("the blend holds %v", held)
	}
}

func TestSettingAValueAgainMendsIt(t *testing.T) {
	if err := Blur(-1).With("sigma", "3").Err(); err != nil {
		t.Error(err)
	}
}

func TestScaled(t *testing.T) {
	for f, want := range map[*Filter]Filter{
		new(Blur(40)):                     Blur(10),
		new(Sharpen(8, 2)):                Sharpen(2, 2),
		new(Median(1)):                    Median(0),
		new(Pixelate(2)):                  Pixelate(1),
		new(Resize(200, 0)):               Resize(50, 0),
		new(Resize(1, 0)):                 Resize(1, 0),
		new(Crop(40, 80, 1, 0)):           Crop(10, 20, 1, 0),
		new(Crop(399, 399, 1, 1)):         Crop(99, 99, 1, 1),
		new(Rotate(30)):                   Rotate(30),
		new(Blur(40).Scaled(2).Scaled(1)): Blur(20),
	} {
		if !reflect.DeepEqual(lowered(t, f.Scaled(0.25), 100, 100), lowered(t, want, 100, 100)) {
			t.Errorf("%v at a quarter is not %v", *f, want)
		}
	}
	mark := Blend(image.NewNRGBA(image.Rect(0, 0, 80, 40)), 1).With("anchor", "bottom-right").With("x", 20)
	for _, f := range []Filter{mark, mark.With("scale", 0.2)} {
		n := lowered(t, f.Scaled(0.25), 100, 100)
		if got := n.Inputs[1].Bounds().Add(n.Op.(op.Blend).At); got != image.Rect(75, 90, 95, 100) {
			t.Errorf("%v at a quarter covers %v", f, got)
		}
	}
}

func TestFilesAreReadOnceByTheProgramsReader(t *testing.T) {
	reads := 0
	SetImageReader(func(string) (image.Image, error) {
		reads++
		return image.NewGray(image.Rect(0, 0, 8, 8)), nil
	})
	defer SetImageReader(nil)
	lowered(t, BlendFile("any.heic", 1).With("opacity", 0.5).Scaled(0.5), 9, 9)
	lowered(t, LUT("hald.tif", 1).With("strength", 0.5), 9, 9)
	if reads != 2 {
		t.Errorf("%d reads of 2 files", reads)
	}
}

func TestUnusableFilesAreNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"a.CUBE", "a.png"} {
		if err := os.WriteFile(name, []byte("LUT_3D_SIZE 2\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for f, want := range map[*Filter]string{
		new(LUT("a.CUBE", 1)): "a.CUBE: the file ends after 0", new(LUT("a.png", 1)): "ends in .cube", new(BlendFile("a.png", 1)): "a.png: image: unknown format",
	} {
		if err := f.Err(); !errors.Is(err, ErrFile) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCurveLevels(t *testing.T) {
	got := CurveLevels([][2]float64{{200, 250}, {50, 10}, {60, 240}})
	if got[0] != 10 || got[50] != 10 || got[60] != 240 || got[255] != 250 || !slices.IsSorted(got[:]) {
		t.Errorf("got %v", got)
	}
	if straight := CurveLevels(nil); straight[77] != 77 {
		t.Errorf("no points give %v", straight)
	}
}
