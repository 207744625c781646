//go:build unix

package rows

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/pixcl/pixcl/internal/base/testenv"
)

func TestVectorKernelsEqualTheirGoTwins(t *testing.T) {
	if Best == Portable {
		t.Skip("no vector kernels for this processor")
	}
	t.Log("testing", Best.Name)
	guard := testenv.NewGuarded(t)
	for field := range reflect.TypeFor[Kernels]().Fields() {
		if field.Type.Kind() != reflect.Func {
			continue
		}
		prepare, ok := cases[field.Name]
		if !ok {
			t.Fatalf("%s has no case", field.Name)
		}
		t.Run(field.Name, rapid.MakeCheck(func(t *rapid.T) {
			guard.Reset()
			r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
			in := inputs{r, guard, 1 + r.IntN(140)}
			size, call := prepare(in)
			got, want := in.row(size*in.n), in.row(size*in.n)
			call(Best, got)
			call(Portable, want)
			if !bytes.Equal(got, want) {
				t.Fatalf("%d pixels:\n got %v\nwant %v", in.n, got, want)
			}
		}))
	}
}
