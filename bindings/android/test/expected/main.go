// Command expected writes what Go makes of some frames into a folder, for the Java tests to match.
// Each line of cases.txt has the layouts of a source and a result, their YUV, and a recipe.
// The frames are N.source and N.result.
package main

import (
	"context"
	"fmt"
	"image"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/pixcl/pixcl/frame"
	"github.com/pixcl/pixcl/pipeline"
)

// Both sides are odd, and Android pads every plane of such a YV12.
const width, height = 45, 37

type named[T any] struct {
	name  string
	value T
}

var (
	layouts = []named[frame.Layout]{
		{"RGBA", frame.RGBA}, {"RGBA_PREMULTIPLIED", frame.PremultipliedRGBA}, {"BGRA", frame.BGRA}, {"GRAY", frame.Gray},
		{"NV21", frame.NV21}, {"NV12", frame.NV12}, {"I420", frame.I420}, {"YV12", frame.YV12},
	}
	meanings = []named[frame.Format]{
		{"BT601_FULL", frame.Format{}}, {"BT601_LIMITED", frame.Format{Range: frame.Limited}},
		{"BT709_FULL", frame.Format{Matrix: frame.BT709}}, {"BT709_LIMITED", frame.Format{Matrix: frame.BT709, Range: frame.Limited}},
	}
	chains = []string{
		`{"name":"invert"},{"name":"blur","sigma":2},{"name":"sobel"}`,
		``,
		`{"name":"auto-levels","clip":0.1},{"name":"flip"},{"name":"vignette"}`,
	}
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: expected FOLDER")
	}
	write := func(name string, data []byte) { check(os.WriteFile(filepath.Join(os.Args[1], name), data, 0o666)) }
	var cases []byte
	for n := range len(layouts) * len(layouts) {
		from, to := layouts[n/len(layouts)], layouts[n%len(layouts)]
		meaning := meanings[(n+n/len(layouts))%len(meanings)]
		recipe := `{"version":2,"filters":[` + chains[n%len(chains)] + `]}`
		chain, err := pipeline.ParseRecipeFS([]byte(recipe), nil)
		check(err)
		src, source := newFrame(from.value, meaning.value)
		_, _ = rand.NewChaCha8([32]byte{byte(n)}).Read(source) // never fails
		dst, result := newFrame(to.value, meaning.value)
		check(pipeline.New(chain...).RunFrame(context.Background(), dst, src))
		write(fmt.Sprint(n, ".source"), source)
		write(fmt.Sprint(n, ".result"), result)
		cases = fmt.Appendln(cases, from.name, to.name, meaning.name, recipe)
	}
	write("cases.txt", cases)
}

func newFrame(layout frame.Layout, format frame.Format) (*frame.Frame, []byte) {
	format.Layout = layout
	size := image.Pt(width, height)
	if layout != frame.YV12 {
		pix := make([]byte, format.Bytes(size))
		f, err := frame.Wrap(format, size, pix, 0)
		check(err)
		return f, pix
	}
	const stride, chromaStride = 48, 32
	const luma, chroma = stride * height, chromaStride * (height + 1) / 2
	pix := make([]byte, luma+2*chroma)
	f, err := frame.WrapPlanes(format, size, frame.Plane{Pix: pix, Stride: stride},
		frame.Plane{Pix: pix[luma:], Stride: chromaStride}, frame.Plane{Pix: pix[luma+chroma:], Stride: chromaStride})
	check(err)
	return f, pix
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
