package libpixcl

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/frame"
	"github.com/pixcl/pixcl/internal/base/testenv"
	"github.com/pixcl/pixcl/internal/driver/cl/cltest"
	"github.com/pixcl/pixcl/pipeline"
)

var size = image.Pt(37, 23)

func noise(length int) []byte {
	data := make([]byte, length)
	must(rand.NewChaCha8([32]byte{byte(length)}).Read(data))
	return data
}

// A picture is a frame, and the numbers by which pixcl.h knows its layout and chroma step.
type picture struct {
	*frame.Frame
	layout, step int
	// whole, if set, has all the planes.
	whole []byte
}

var layouts = map[int]frame.Layout{
	1: frame.RGBA, 2: frame.PremultipliedRGBA, 3: frame.BGRA, 4: frame.Gray, 6: frame.I420, 7: frame.YV12,
	8: frame.NV12, 9: frame.NV21, 10: frame.I420, 11: frame.I422, 12: frame.I444,
}

const yuv420888 = 10

// newPicture returns noise with padded rows. Each turn has another matrix or range, or its planes apart.
func newPicture(layout, turn int, size image.Point) picture {
	format := frame.Format{Layout: layouts[layout], Matrix: frame.Matrix(turn / 2 % 2), Range: frame.Range(turn % 2)}
	stride := 4*size.X + 6
	p := picture{layout: layout, whole: noise(3 * stride * size.Y)}
	p.Frame = must(frame.Wrap(format, size, p.whole, stride))
	if planes := p.Planes(); layout == yuv420888 {
		p.step, planes[1].Step, planes[2].Step = 2, 2, 2
		planes[1].Pix, planes[2].Pix = noise(stride*size.Y), noise(stride*size.Y+1)
		p.Frame, p.whole = must(frame.WrapPlanes(format, size, planes...)), nil
	} else if turn%3 == 0 {
		p.whole = nil
	}
	return p
}

func (p picture) planes() []frame.Plane {
	if p.whole != nil {
		return []frame.Plane{{Pix: p.whole, Stride: p.Planes()[0].Stride}}
	}
	return p.Planes()
}

func numbers(values ...int) (data []byte) {
	for _, v := range values {
		data = binary.NativeEndian.AppendUint32(data, uint32(v))
	}
	return data
}

// forC returns the picture as run.c reads it.
func (p picture) forC() []byte {
	yuv := 2*int(p.Format().Matrix) + int(p.Format().Range)
	data := numbers(p.layout, p.Bounds().Dx(), p.Bounds().Dy(), yuv, p.step, len(p.planes()))
	for _, plane := range p.planes() {
		data = slices.Concat(data, numbers(len(plane.Pix), plane.Stride), plane.Pix)
	}
	return data
}

func countsOf(t *testing.T, img image.Image) []byte {
	h := must(pipeline.HistogramOf(t.Context(), img))
	return numbers(slices.Concat(h.Red[:], h.Green[:], h.Blue[:], h.Luma[:])...)
}

const cube = "LUT_3D_SIZE 2\n0 0 .2\n0 1 0\n1 0 0\n1 1 0\n0 0 1\n0 1 1\n1 0 1\n.9 1 1\n"

func recipeOf(steps string) string { return `{"version":2,"filters":[` + steps + `]}` }

// expectSameAsGo has run.c apply a recipe that means the same as p.
func expectSameAsGo(t *testing.T, program, device, recipe string, p *pipeline.Pipeline, src, dst picture) {
	t.Helper()
	got := output(t, command(t, program, recipe, device, cube), slices.Concat(src.forC(), src.forC(), dst.forC()), allowLeaks)
	if err := p.RunFrame(t.Context(), dst.Frame, src.Frame); err != nil {
		t.Fatal(err)
	}
	var want []byte
	for _, plane := range dst.planes() {
		want = append(want, plane.Pix...)
	}
	if !bytes.Equal(got, append(want, countsOf(t, src.Frame)...)) {
		t.Errorf("%s from layout %d to %d on %s gives other bytes than in Go", recipe, src.layout, dst.layout, device)
	}
}

func TestItGivesGosBytes(t *testing.T) {
	program := compile(t, "testdata/run.c")
	blur, blurRecipe := pipeline.New(filters.Blur(1)), recipeOf(`{"name":"blur","sigma":1}`)
	t.Run("layouts", func(t *testing.T) {
		for layout := range layouts {
			for turn := layout; turn < layout+2; turn++ {
				expectSameAsGo(t, program, "cpu", blurRecipe, blur, newPicture(layout, turn, size), newPicture(layout, turn+1, size))
			}
		}
	})
	t.Run("files", func(t *testing.T) {
		src := newPicture(9, 0, size)
		for steps, f := range map[string]filters.Filter{
			`{"name":"lut","file":"./grade.cube"}`:                          must(filters.ParseFS("lut:a.cube", fstest.MapFS{"a.cube": {Data: []byte(cube)}})),
			`{"name":"blend","file":"source","x":5}`:                        filters.Blend(src.Frame, 1).With("x", 5),
			`{"name":"displace","file":"source"}`:                           must(filters.Lookup("displace")).New(src.Frame),
			`{"name":"match-histogram","file":"source"}`:                    must(filters.Lookup("match-histogram")).New(src.Frame),
			`{"name":"local","mask":"file-mask:source","filters":"invert"}`: filters.Local(filters.ImageMask(src.Frame), filters.Invert()),
		} {
			expectSameAsGo(t, program, "cpu", recipeOf(steps), pipeline.New(f), src, newPicture(1, 0, size))
		}
	})
	t.Run("a look", func(t *testing.T) {
		expectSameAsGo(t, program, "auto", "vivid", must(pipeline.Load("vivid")), newPicture(8, 0, size), newPicture(2, 0, size))
	})
	t.Run("a trim", func(t *testing.T) {
		src := newPicture(1, 0, size)
		canvas := &image.NRGBA{Pix: src.Planes()[0].Pix, Stride: src.Planes()[0].Stride, Rect: src.Bounds()}
		draw.Draw(canvas, canvas.Rect, image.White, image.Point{}, draw.Src)
		draw.Draw(canvas, image.Rect(3, 4, 13, 11), image.NewUniform(color.Black), image.Point{}, draw.Src)
		expectSameAsGo(t, program, "cpu", recipeOf(`{"name":"trim"}`), pipeline.New(filters.Trim()), src, newPicture(6, 0, image.Pt(10, 7)))
	})
	t.Run("sixteen bits", func(t *testing.T) { expectDeepSameAsGo(t, program) })
	t.Run("a frame through sixteen bits", func(t *testing.T) {
		expectSameAsGo(t, program, "cpu", deepRecipe, deep, newPicture(9, 0, size), newPicture(6, 1, size))
	})
	t.Run("OpenCL", func(t *testing.T) {
		cltest.PoCL(t)
		expectSameAsGo(t, program, "opencl", blurRecipe, blur, newPicture(yuv420888, 0, size), newPicture(2, 0, size))
	})
}

const deepRecipe = `{"version":2,"depth":16,"filters":[{"name":"gamma","gamma":0.5},{"name":"gamma","gamma":2.1}]}`

var deep = pipeline.New(filters.Gamma(0.5), filters.Gamma(2.1)).WithDepth(16)

func expectDeepSameAsGo(t *testing.T, program string) {
	const rgba16 = 5
	stride := 8*size.X + 6
	inCOrder := func(img *image.NRGBA64) (pix []byte) {
		for pair := range slices.Chunk(img.Pix, 2) {
			pix = binary.NativeEndian.AppendUint16(pix, binary.BigEndian.Uint16(pair))
		}
		return pix
	}
	img := &image.NRGBA64{Pix: noise(stride*size.Y - 6), Stride: stride, Rect: image.Rectangle{Max: size}}
	forC := append(numbers(rgba16, size.X, size.Y, 0, 0, 1, len(img.Pix), stride), inCOrder(img)...)
	got := output(t, command(t, program, deepRecipe, "cpu", cube), bytes.Repeat(forC, 3))

	want := &image.NRGBA64{Pix: slices.Clone(img.Pix), Stride: stride, Rect: img.Rect}
	must(deep.Run64(t.Context(), img, pipeline.Into64(want)))
	if !bytes.Equal(got, append(inCOrder(want), countsOf(t, img)...)) {
		t.Error("the bytes are not Go's")
	}
}

func TestTheCExample(t *testing.T) {
	recipe := recipeOf(`{"name":"auto-levels"},{"name":"resize","width":20},{"name":"grain"}`)
	format := frame.Format{Layout: frame.NV21}
	frames := noise(3 * format.Bytes(size))
	got := output(t, command(t, compile(t, "../../examples/c/filter.c"), strconv.Itoa(size.X), strconv.Itoa(size.Y), recipe, "auto"), frames, noOpenCL)

	var want []byte
	p := must(pipeline.Parse([]byte(recipe), ""))
	video, dst := p.Video(), must(frame.New(frame.Format{Layout: frame.RGBA}, must(p.Size(size))))
	for pix := range slices.Chunk(frames, format.Bytes(size)) {
		if err := video.Run(t.Context(), dst, must(frame.Wrap(format, size, pix, 0))); err != nil {
			t.Fatal(err)
		}
		want = append(want, dst.Planes()[0].Pix...)
	}
	if !bytes.Equal(got, want) {
		t.Errorf("its %d bytes differ from Go's %d", len(got), len(want))
	}
}

func TestThePythonExample(t *testing.T) {
	const python = "/usr/bin/python3" // the one that Debian's numpy is for
	if command(t, python, "-c", "import numpy").Run() != nil {
		testenv.Missing(t, "numpy")
	}
	got := strings.Fields(string(output(t, command(t, python, "../../examples/python/blur.py"), nil)))

	edge := image.NewGray(image.Rect(0, 0, 16, 9))
	draw.Draw(edge, image.Rect(8, 0, 16, 9), image.White, image.Point{}, draw.Src)
	blurred := must(pipeline.New(filters.Blur(2)).Run(t.Context(), edge))
	var want []string
	for x := range 16 {
		want = append(want, fmt.Sprint(blurred.NRGBAAt(x, 4).R))
	}
	if !slices.Equal(got, want) {
		t.Errorf("it prints %v, and Go gives %v", got, want)
	}
}
