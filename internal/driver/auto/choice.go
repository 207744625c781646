package auto

import (
	"fmt"
	"runtime"
	"time"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// unknownGPU stands for the device of a driver that has never been loaded. Its
// start-up includes building the programs.
var unknownGPU = Profile{Name: "an OpenCL device", Startup: 3}

const (
	// enoughSamples lets a case outlive a first run that pays for allocations.
	enoughSamples = 3
	// A started GPU and the CPU are each tried on a case where they are expected
	// to take no more than trialRatio times as long as the other.
	trialRatio = 3
	// Every retrialEvery jobs the loser of a race within retrialRatio runs again,
	// so that one unlucky spell does not settle it for good.
	retrialEvery = 50
	retrialRatio = 1.5
)

// situation is what a choice depends on, besides the job and the ledger.
type situation struct {
	started bool    // the accelerator is ready for work
	coming  int     // jobs expected after this one
	lost    float64 // seconds that it would have saved so far
	jobs    int     // run so far
}

// during counts what is coming in strips, for a job that is one.
func (s situation) during(job op.Job) situation {
	if job.Strips > 0 {
		s.coming = (s.coming+1)*job.Strips - job.Strip - 1
	}
	return s
}

type choice struct {
	accelerate bool    // run on the accelerator, waiting for it if need be
	warmUp     bool    // start it in the background for later jobs
	gain       float64 // seconds that it would save on this job once started
	reason     string

	device          Profile
	onCPU, onDevice estimate
}

func (l *Ledger) choose(cpu string, w workload, s situation) choice {
	c := choice{device: unknownGPU}
	if best, _ := l.best(); best != nil {
		c.device = *best
	}
	processor := processorModel(runtime.GOMAXPROCS(0))
	unspared := w
	unspared.Spared = 0
	c.onCPU = l.estimate(cpu, processor, unspared)
	if c.device.IsCPU {
		// It shares the cores and seldom wins, so it gets no trials. Only measuring
		// the same job, as the benchmark does, can speak for it.
		c.onDevice = l.estimate(c.device.Name, processor, w)
		if c.onDevice.samples == 0 || c.onCPU.samples == 0 {
			c.reason = "the only OpenCL device is this same processor, and no benchmark has shown it faster at this job"
			return c
		}
	} else {
		c.onDevice = l.estimate(c.device.Name, gpuModel, w)
	}
	c.gain = max(0, c.onCPU.seconds-c.onDevice.seconds)

	switch {
	case s.started && !c.device.IsCPU && c.wantsTrial(s.jobs):
		c.accelerate, c.reason = c.gain == 0, "it is close, and needs measuring"
	case c.gain == 0:
		c.reason = "it is faster at this job"
	case s.started:
		c.accelerate, c.reason = true, "it is faster at this job"
	case c.gain > c.device.Startup:
		c.accelerate, c.reason = true, "it is faster at this job, even with its start-up"
	case s.lost+c.gain*float64(s.coming) > c.device.Startup:
		c.warmUp, c.reason = true, "the driver is still starting, for the jobs to come"
	default:
		c.reason = "the job is too short to wait for a driver"
	}
	return c
}

// wantsTrial reports whether the expected loser should have the job.
func (c *choice) wantsTrial(jobs int) bool {
	winner, loser := c.onCPU, c.onDevice
	if c.gain > 0 {
		winner, loser = loser, winner
	}
	if loser.samples < enoughSamples {
		return winner.samples > loser.samples && loser.seconds < trialRatio*winner.seconds
	}
	return jobs%retrialEvery == retrialEvery-1 && loser.seconds < retrialRatio*winner.seconds
}

func (c *choice) explain(cpu string, started bool) []string {
	chosen := cpu
	if c.accelerate {
		chosen = c.device.Name
	}
	lines := []string{
		fmt.Sprintf("auto chooses %s: %s", chosen, c.reason),
		fmt.Sprintf("  expected on %s: %v", cpu, c.onCPU),
	}
	if c.device.IsCPU && c.onDevice.samples == 0 {
		return lines
	}
	line := fmt.Sprintf("  expected on %s: %v", c.device.Name, c.onDevice)
	if !started {
		line += fmt.Sprintf(", after %s to start", duration(c.device.Startup))
	}
	return append(lines, line)
}

func (e estimate) String() string {
	switch {
	case e.guessed:
		return duration(e.seconds) + " (a guess; pixcl bench measures it)"
	case e.samples == 0:
		return duration(e.seconds) + " (from other jobs)"
	}
	return duration(e.seconds) + " (measured)"
}

func duration(seconds float64) string {
	d := time.Duration(seconds * float64(time.Second))
	if d < 10*time.Millisecond {
		return d.Round(time.Microsecond).String()
	}
	return d.Round(time.Millisecond).String()
}
