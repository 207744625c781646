package colourtable

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/internal/engine/op"
)

func TestImageSizes(t *testing.T) {
	for size, want := range map[image.Point]string{{64, 65}: "not 64x65", {100, 100}: "not 100x100", {1, 1}: "not 1x1", {4913, 4913}: "limit is 256"} {
		if _, err := FromImage(&image.NRGBA{Rect: image.Rectangle{Max: size}}, op.RGBA8); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", size, err, want)
		}
	}
}

func TestAStackListsRedFastest(t *testing.T) {
	stack, want := image.NewNRGBA(image.Rect(0, 0, 3, 9)), make([][4]uint16, 27)
	for i := range want {
		stack.SetNRGBA(i%3, i/3, color.NRGBA{uint8(i), 7, uint8(255 - i), 255})
		want[i] = [4]uint16{uint16(i) << 8, 7 << 8, uint16(255-i) << 8}
	}
	if tables, err := FromImage(stack, op.RGBA8); err != nil || tables.Likely().Side != 3 || !slices.Equal(tables.Likely().Entries, want) {
		t.Errorf("it is misread: %v", err)
	}
}

func TestTheLayoutIsRecognised(t *testing.T) {
	noise := rand.New(rand.NewPCG(1, 2))
	grades := map[string]func(r, g, b int) [3]int{
		"identity":  func(r, g, b int) [3]int { return [3]int{r, g, b} },
		"swapped":   func(r, g, b int) [3]int { return [3]int{r, b, g} },
		"negative":  func(r, g, b int) [3]int { return [3]int{255 - r, 255 - g, 255 - b} },
		"faded":     func(r, g, b int) [3]int { return [3]int{90 + r/4, 90 + g/4, 90 + b/4} },
		"grey":      func(r, g, b int) [3]int { v := (3*r + 6*g + b) / 10; return [3]int{v, v, v} },
		"blue only": func(_, _, b int) [3]int { return [3]int{b, b, b} },
		"poster":    func(r, g, b int) [3]int { return [3]int{r / 70 * 70, g / 70 * 70, b / 70 * 70} },
		"dithered":  func(r, g, b int) [3]int { return [3]int{r * 9 / 10, g*9/10 + noise.IntN(20), b * 9 / 10} },
	}
	for name, grade := range grades {
		hald, tiles := image.NewNRGBA(image.Rect(0, 0, 512, 512)), image.NewNRGBA(image.Rect(0, 0, 512, 512))
		want := make([][4]uint16, 64*64*64)
		for i := range want {
			r, g, b := i%64, i/64%64, i/64/64
			v := grade(r*255/63, g*255/63, b*255/63)
			c := color.NRGBA{uint8(v[0]), uint8(v[1]), uint8(v[2]), 255}
			hald.SetNRGBA(i%512, i/512, c)
			tiles.SetNRGBA(b%8*64+r, b/8*64+g, c)
			want[i] = [4]uint16{uint16(c.R) << 8, uint16(c.G) << 8, uint16(c.B) << 8}
		}
		for layout, img := range map[string]*image.NRGBA{"Hald": hald, "tiles": tiles} {
			if tables, err := FromImage(img, op.RGBA8); err != nil || !slices.Equal(tables.Likely().Entries, want) {
				t.Errorf("%s as %s is misread: %v", name, layout, err)
			}
		}
	}
}
