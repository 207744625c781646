package filters

import (
	"bytes"
	"image"
	"testing"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/op/optest"
)

func TestBlendFormulasGiveWhatTheirTablesDo(t *testing.T) {
	src := image.NewNRGBA(image.Rect(0, 0, 256, 256))
	p, none := graph.Of(op.Source(src.Rect.Size())), graph.Const(0)
	// Of this share, the result is the blend in sixteenths of a level.
	shares := colourShares{under: none, top: none, blend: graph.Const(1 << (compositeBits + subLevelBits))}
	for _, mode := range blendModes {
		if mode.table == nil || mode.name == "divide" { // whose formula rounds down
			continue
		}
		v := mode.mix([3]graph.Value{p.Y(), none, none}, [3]graph.Value{p.X(), none, none}, shares)[0]
		got := optest.Oracle(op.NewPlan(graph.Join(v.Shr(8), v.And(graph.Const(255)), none, none).Node()), src)
		for i := range 1 << 16 {
			if want := (int(mode.table()[i>>8][i&255])<<subLevelBits + 127) / 255; !bytes.Equal(got.Pix[4*i:][:2], []uint8{uint8(want >> 8), uint8(want)}) {
				t.Fatalf("%s of %d over %d is %v, want %d", mode.name, i&255, i>>8, got.Pix[4*i:][:2], want)
			}
		}
	}
}
