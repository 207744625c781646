package engine

import (
	"errors"
	"image"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/pixcl/pixcl/internal/driver/cl"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/internal/engine/op/optest"
	"github.com/pixcl/pixcl/internal/engine/op/sample"
)

// There is room for so few pixels that tiles start and end within blocks of chroma.
func TestEveryKernelOnASmallPictureOfAFrame(t *testing.T) {
	onEachDevice(t, func(i *cl.Info) { likeAPhone(i); i.MaxAllocation = 160 }, func(t *testing.T, e *Engine) {
		r, size := rand.New(rand.NewPCG(11, 12)), image.Pt(27, 9)
		spare := <-e.lanes // since the simulator runs one kernel at a time
		restore := sync.OnceFunc(func() { e.lanes <- spare })
		defer restore()
		for _, c := range sample.YUVForms {
			optest.CheckFrames(t, e, r, size, op.NewPlan(op.Source(size)), op.FromYUV{YUV: c}, op.ToYUV{YUV: c})
		}
		restore()
		checkAllLaunched(t, fromYUVProgram, launchedKernels(e))
		checkAllLaunched(t, toYUVProgram, launchedKernels(e))
	})
}

func TestTheSelfTestCatchesWrongChroma(t *testing.T) {
	onEachDevice(t, likeADesktopGPU, func(t *testing.T, e *Engine) {
		for p, change := range map[*program][2]string{fromYUVProgram: {"four.zzww", "four.zzwz"}, toYUVProgram: {").xzyw", ").xyzw"}} {
			built, err := e.context.BuildSource(strings.Replace(p.source, change[0], change[1], 1), "-cl-std=CL1.2")
			if err != nil {
				t.Fatal(err)
			}
			if err := e.test(t.Context(), p, built); !errors.Is(err, op.ErrWrongPixels) {
				t.Errorf("%s: got %v", p.name, err)
			}
			e.Close()
			built.Release()
		}
	})
}
