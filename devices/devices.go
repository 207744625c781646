// Package devices turns the device names that users type ("auto", "cpu", "opencl"
// and "opencl:N") into devices for pipeline.On.
package devices

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/pixcl/pixcl/clbackend"
	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/internal/driver/auto"
	"github.com/pixcl/pixcl/internal/driver/cl"
	"github.com/pixcl/pixcl/internal/engine/op"
	"github.com/pixcl/pixcl/pipeline"
)

// The devices that every machine has.
const (
	Auto = "auto"
	CPU  = "cpu"
)

var processor = cpubackend.New(cpubackend.Options{})

// Device is a device for pipeline.On. Whichever it is, its runs are timed for
// auto's later choices, so close it.
type Device struct {
	// ID is "auto", "cpu" or "opencl:N".
	ID string
	// OpenCL is set for a device of that kind.
	OpenCL *clbackend.Device

	device op.Device
	auto   *pipeline.AutoDevice
	ledger *auto.Ledger
	best   bool // it is the one that auto would open
	used   atomic.Bool
}

// spec is a parsed name. An index below zero means the best OpenCL device.
type spec struct {
	kind  string
	index int
}

func parse(name string) (spec, error) {
	kind, number, numbered := strings.Cut(strings.ToLower(strings.TrimSpace(name)), ":")
	if !numbered && (kind == Auto || kind == CPU || kind == "opencl") {
		return spec{kind, -1}, nil
	}
	if index, err := strconv.ParseUint(number, 10, 16); kind == "opencl" && err == nil {
		return spec{kind, int(index)}, nil
	}
	return spec{}, fmt.Errorf("unknown device %q: use auto, cpu, opencl or opencl:N", name)
}

// Validate checks a name's syntax, and loads nothing.
func Validate(name string) error {
	_, err := parse(name)
	return err
}

// Open returns the device with the given name. Only "opencl" and "opencl:N" load
// a driver. If "auto" has to use the CPU instead of OpenCL, it tells warn why,
// once; warn may be nil.
func Open(ctx context.Context, name string, warn func(error)) (*Device, error) {
	c, err := parse(name)
	if err != nil {
		return nil, err
	}
	switch c.kind {
	case Auto:
		if cl.Static { // the CPU stands in for nothing
			warn = nil
		}
		device := pipeline.Auto(clbackend.Driver(), warn)
		return &Device{ID: Auto, auto: device, device: device}, nil
	case CPU:
		return cpu(), nil
	}
	all, err := openCL(ctx)
	if c.index < 0 || len(all) == 0 {
		for _, device := range all {
			if device.best {
				return device, nil
			}
		}
		return nil, err
	}
	if c.index >= len(all) {
		return nil, fmt.Errorf("there is no opencl:%d; the last is opencl:%d (see pixcl devices)", c.index, len(all)-1)
	}
	if err := all[c.index].OpenCL.Err(); err != nil {
		return nil, err
	}
	return all[c.index], nil
}

// List returns the CPU and then every usable OpenCL device, the best first. If
// there is none of those, noOpenCL says why.
func List(ctx context.Context) (list []*Device, noOpenCL error) {
	all, noOpenCL := openCL(ctx)
	list = []*Device{cpu()}
	for _, device := range all {
		if device.OpenCL.Err() == nil {
			list = append(list, device)
		}
	}
	return list, noOpenCL
}

func cpu() *Device {
	return &Device{ID: CPU, device: processor, ledger: auto.LedgerFor(clbackend.Driver())}
}

// openCL returns every OpenCL device, and an error if none is usable.
func openCL(ctx context.Context) ([]*Device, error) {
	ledger := auto.LedgerFor(clbackend.Driver())
	found, err := clbackend.Devices(ctx)
	var all []*Device
	usable := false
	for i, device := range found {
		best := !usable && device.Err() == nil
		usable = usable || best
		all = append(all, &Device{ID: fmt.Sprint("opencl:", i), OpenCL: device, device: device, ledger: ledger, best: best})
	}
	if err == nil && !usable {
		err = fmt.Errorf("%w: %w", clbackend.ErrNoDevice, found[0].Err())
	}
	if errors.Is(err, clbackend.ErrNoDevice) {
		ledger.NoteFailure(err)
		ledger.Save()
	}
	return all, err
}

// Name describes the device to a person.
func (d *Device) Name() string { return d.device.Name() }

// Explain is for pipeline alone, and may change.
func (d *Device) Explain(plan *op.Plan) []string { return d.device.Explain(plan) }

// WarmUp has auto start the driver now, in the background. The channel is closed
// once that is over, and at once for any other device.
func (d *Device) WarmUp() <-chan struct{} {
	if d.auto != nil {
		return d.auto.WarmUp()
	}
	ready := make(chan struct{})
	close(ready)
	return ready
}

// Expect tells auto that this many jobs are coming. Other devices need not know.
func (d *Device) Expect(jobs int) {
	if d.auto != nil {
		d.auto.Expect(jobs)
	}
}

// Run is for pipeline alone, and may change.
func (d *Device) Run(ctx context.Context, job op.Job) error {
	if d.auto != nil {
		return d.auto.Run(ctx, job)
	}
	d.used.Store(true)
	return d.ledger.Run(ctx, d.device, job)
}

// Lender is for pipeline alone, and may change.
func (d *Device) Lender() op.Lender { return op.LenderOf(d.device) }

// Close frees the device and saves its timings.
func (d *Device) Close() error {
	if d.auto != nil {
		return d.auto.Close()
	}
	defer d.ledger.Save()
	if d.OpenCL == nil {
		return nil
	}
	if err := d.OpenCL.Err(); d.best && err != nil {
		d.ledger.NoteFailure(err)
	} else if d.best && (d.used.Load() || d.OpenCL.IsCPU()) { // an unused GPU has yet to show its start-up
		d.ledger.NoteBest(d.OpenCL)
	}
	return d.OpenCL.Close()
}
