package preview

import (
	"bytes"
	"slices"
	"testing"

	"github.com/pixcl/pixcl/filters"
)

func TestATrimmedPreviewIsTheTrueResult(t *testing.T) {
	w, source := watch(t), newSource(run(t, sample, []filters.Filter{filters.Rotate(10)}))
	chain := chainOf(t, "rotate:-10", "trim", "blur:1")
	for at, texts := range [][]string{{"rotate:-9"}, {"trim:margin=5"}, {"blur:2", "blur:3", "invert"}} {
		for _, text := range texts {
			chain = slices.Clone(chain)
			chain[at] = chainOf(t, text)[0]
			frame, full := w.settle(Request{Source: source, Chain: chain, View: small}), run(t, source.Pixels, chain.Filters())
			if frame.Err != nil || frame.Size != full.Rect.Size() || frame.Size.X >= source.Size().X {
				t.Fatalf("after %s the preview has %v, %v; want %v", text, frame.Size, frame.Err, full.Rect.Size())
			}
			want := newTile(run(t, full, []filters.Filter{resizeTo(frame.Whole.Pixels.Rect.Size())}), frame.Whole.Pixels.Rect.Size(), frame.Size, small.Fitted(), source.Metadata)
			if !bytes.Equal(frame.Whole.Pixels.Pix, want.Pixels.Pix) {
				t.Fatalf("after %s the preview is not the reduced result", text)
			}
			if _, err := source.Draft(t.Context(), chain.Filters(), small.Port.X); err != nil {
				t.Fatal(err)
			}
		}
	}
}
