package optest

import (
	"bytes"
	"context"
	"image"
	"math/rand/v2"

	"pgregory.net/rapid"

	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/op/sample"
	"github.com/pixcl/pixcl/internal/engine/pixels"
)

// CheckRandomPlan runs a random plan, on a random part of a random picture, and
// fails unless the device gives the Oracle's bytes and writes nothing else.
func CheckRandomPlan(t *rapid.T, device op.Device) {
	r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	size := image.Pt(1+r.IntN(1<<(1+r.IntN(8))), 1+r.IntN(1<<(1+r.IntN(7))))
	if r.IntN(2) == 0 {
		size = image.Pt(33+r.IntN(120), 20+r.IntN(50))
	}
	alpha := sample.Alpha(r.IntN(int(sample.AlphaKinds)))
	src, n, primitives := sample.Picture(r, size, alpha), op.Source(size), sample.Primitives
	if deep := r.IntN(12); deep == 0 {
		n, primitives = n.As(op.Deep), sample.DeepPrimitives
	} else if deep <= 2 {
		src, n.Format, primitives = sample.DeepPicture(r, size, alpha), op.Deep, sample.DeepPrimitives
	}
	// rapid favours small indices; the shuffle gives each primitive its share.
	shuffled := r.Perm(len(primitives))
	for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(primitives)-1), 0, 4).Draw(t, "primitives") {
		n = primitives[shuffled[i]].Add(r, n)
	}
	if r.IntN(4) == 0 {
		n = n.As(op.RGBA8)
	}
	region := n.Bounds()
	if r.IntN(3) == 0 {
		corner := image.Pt(r.IntN(n.Size.X), r.IntN(n.Size.Y))
		region = image.Rectangle{Min: corner, Max: corner.Add(image.Pt(1+r.IntN(n.Size.X), 1+r.IntN(n.Size.Y)))}.Intersect(region)
	}
	Check(t, device, n, src, region)
}

// Check fails unless the device gives the Oracle's bytes for a region of out.
func Check(t rapid.TB, device op.Device, out *op.Node, src *image.NRGBA, region image.Rectangle) {
	t.Helper()
	plan := op.NewPlan(out)
	before := bytes.Clone(src.Pix)
	const untouched = 0xa5
	framed := pixels.NewFor(out.Format, region.Inset(-1))
	for i := range framed.Pix {
		framed.Pix[i] = untouched
	}
	got := out.Format.Part(framed, region)
	if err := device.Run(context.Background(), op.Job{Plan: plan, Src: src, Dst: got}); err != nil {
		t.Fatalf("%s: %v\n%v", device.Name(), err, plan)
	}
	if difference := out.Format.Difference(0, got, out.Format.Part(evaluate(out, map[*op.Node]*grid{}, src).picture(), region)); difference != "" {
		t.Fatalf("%s, in %v: %s\n%v", device.Name(), region, difference, plan)
	}
	if !bytes.Equal(src.Pix, before) {
		t.Fatalf("%s changed the source\n%v", device.Name(), plan)
	}
	for i, v := range framed.Pix {
		at := framed.Rect.Min.Add(image.Pt(i%framed.Stride/out.Format.Bytes(), i/framed.Stride))
		if !at.In(region) && v != untouched {
			t.Fatalf("%s wrote to %v, outside %v\n%v", device.Name(), at, region, plan)
		}
	}
}
