package engine

import (
	"errors"
	"syscall"
	"testing"
	"time"

	"github.com/pixcl/pixcl/internal/driver/cl"
	"github.com/pixcl/pixcl/internal/driver/cl/cltest"
)

func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // cannot fail
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkBuild times each program's build and self-test, since some drivers compile
// at the first launch. Run it with -benchtime=1x and the driver's own cache off.
func BenchmarkBuild(b *testing.B) {
	device := cltest.Devices(b)[0]
	context, err := device.NewContext()
	if err != nil {
		b.Fatal(err)
	}
	info := device.Info
	likeADesktopGPU(&info)
	host := &built{context: context, programs: map[string]*cl.Program{}}
	e := New(info, context, host)
	defer e.Close()
	build := func(b *testing.B, p *program, source string) {
		program, err := host.Get(b.Context(), Request{Source: source})
		if err == nil {
			err = e.test(b.Context(), p, program)
		}
		if errors.Is(err, errGroupTooLarge) {
			b.Skip(err)
		} else if err != nil {
			b.Fatal(err)
		}
	}
	build(b, gradientProgram, gradientProgram.source+"__kernel void starts_the_compiler() {}")
	programs := e.builtIns()
	for _, shape := range []*runShape{gpuShape, processorShape} {
		programs = append(programs, shape.programs()...)
	}
	for _, p := range programs {
		b.Run(p.name, func(b *testing.B) {
			began := processorTime()
			for b.Loop() {
				delete(host.programs, p.source)
				build(b, p, p.source)
			}
			b.ReportMetric((processorTime()-began).Seconds()/float64(b.N), "cpu-s/op")
		})
	}
}
