package filters

import (
	"fmt"
	"image"
	"reflect"
	"strings"
	"testing"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// register is Register for the length of a test.
func register(t *testing.T, d Definition) {
	before := Catalogue()
	t.Cleanup(func() { catalogue = before })
	Register(d)
}

func nothing(Filter) []Filter { return nil }

func TestAComposedFilterIsItsParts(t *testing.T) {
	register(t, Definition{
		Name:    "soft-edges",
		Params:  []Param{{Name: "size", Kind: Number, Max: 50, Default: 4, Unit: UnitPixels}},
		Compose: func(f Filter) []Filter { return []Filter{Blur(f.Float("size")), Dilate(8)} },
	})
	f, err := Parse("soft-edges:6")
	if err != nil {
		t.Fatal(err)
	}
	want, err := Dilate(4).Lower(lowered(t, Blur(3), 50, 50))
	if err != nil || !reflect.DeepEqual(lowered(t, f.Scaled(0.5), 50, 50), want) {
		t.Errorf("at half size it is not blur:3 and dilate:4: %v", err)
	}
	if d := f.Definition(); d.Group != "Custom" || d.Params[0].SliderMax != 50 || d.Params[0].Default != 4.0 {
		t.Errorf("registered as %+v", d)
	}
}

func TestRegisterRefusesMalformedDefinitions(t *testing.T) {
	with := func(params ...Param) Definition { return Definition{Name: "mine", Compose: nothing, Params: params} }
	on := Param{Name: "on", Kind: Toggle, Default: true}
	for want, d := range map[string]Definition{
		"is taken":          {Name: "blur", Compose: nothing},
		"lower-case":        {Name: "My:Filter", Compose: nothing},
		"Compose or Kernel": {Name: "mine"},
		`parameter "name"`:  with(Param{Name: "name", Kind: Toggle, Default: true}),
		`parameter "on"`:    with(on, on),
		"its Canvas":        {Name: "mine", Compose: nothing, Canvas: CanvasRectangle},
		"its Gain":          {Name: "mine", Compose: nothing, Gain: "missing"},
		"bad default":       with(Param{Name: "size", Kind: Number, Max: 1, Default: 2}),
		"known kind":        with(Param{Name: "size"}),
	} {
		func() {
			defer func() {
				if cause := fmt.Sprint(recover()); !strings.Contains(cause, want) {
					t.Errorf("got %s, want %q", cause, want)
				}
			}()
			register(t, d)
		}()
	}
}

func TestFaultsInAUsersFilterAreErrors(t *testing.T) {
	kernel := func(k Kernel) Definition { return Definition{Kernel: func(Filter, image.Point) Kernel { return k }} }
	inexact := func(k Kernel) Definition {
		k.OpenCL = "uchar4"
		d := kernel(k)
		d.Inexact = true
		return d
	}
	row := func([]uint8, [][]uint8, int, int) {}
	for want, d := range map[string]Definition{
		"Tolerance only if":      kernel(Kernel{Row: row, Tolerance: 1}),
		"cannot have a Row":      inexact(Kernel{Row: row, Buffer: 1}),
		"values, not -1":         inexact(Kernel{Buffer: -1}),
		"not 5x0":                inexact(Kernel{Size: image.Pt(5, 0)}),
		"says Reframes":          inexact(Kernel{Size: image.Pt(5, 5)}),
		"picture 1: it is empty": inexact(Kernel{Pictures: []*image.NRGBA{nil}}),
		"composed of itself":     {Compose: func(f Filter) []Filter { return []Filter{f, f} }},
		"panic: oh":              {Compose: func(Filter) []Filter { panic("oh") }},
		"blur: sigma must":       {Compose: func(Filter) []Filter { return []Filter{Blur(-1)} }},
		"needs a Row":            kernel(Kernel{OpenCL: "uchar4"}),
		"0 to 255, not 256":      kernel(Kernel{Halo: 256, Row: row}),
	} {
		if _, err := d.New().Lower(op.Source(image.Pt(1, 1))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func BenchmarkKernelRows(b *testing.B) {
	const width = 6000
	for _, f := range []Filter{Vignette(0.5), Grain(0.2, 0), Grain(0.2, 0).With("size", 2)} {
		b.Run(f.String(), func(b *testing.B) {
			row := f.def.Kernel(f, image.Pt(width, 4000)).Row
			dst, rows := make([]uint8, 4*width), [][]uint8{make([]uint8, 4*width)}
			b.SetBytes(4 * width)
			for b.Loop() {
				row(dst, rows, 0, 700)
			}
		})
	}
}
