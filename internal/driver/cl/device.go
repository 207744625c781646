package cl

import (
	"errors"
	"fmt"
	"math"
	"unsafe"
)

// DeviceType is the kind of hardware behind a device.
type DeviceType string

const (
	GPU         DeviceType = "gpu"
	Accelerator DeviceType = "accelerator"
	CPU         DeviceType = "cpu"
)

// Info is a device's identity and limits. Sizes are in bytes.
type Info struct {
	Name, Vendor              string
	Platform, PlatformVersion string
	Version, DriverVersion    string
	Type                      DeviceType
	Embedded                  bool // the embedded profile, which may lack 64-bit integers
	ComputeUnits              int
	GlobalMemory              int64
	MaxAllocation             int64
	ConstantMemory            int64
	LocalMemory               int64
	DedicatedLocalMemory      bool // false where local memory is ordinary memory
	NativeInts                int  // that one instruction takes, or 0 if the driver does not say
	MaxWorkGroup              int
	MaxWorkItems              [3]int
	UnifiedMemory             bool
	LittleEndian              bool
}

// TooOld reports whether the device is below OpenCL 1.2, as those of Mesa's Clover are.
func (i *Info) TooOld() bool {
	var major, minor int
	_, err := fmt.Sscanf(i.Version, "OpenCL %d.%d", &major, &minor)
	return err == nil && major == 1 && minor < 2
}

// Device is a device that a search has found.
type Device struct {
	Info
	Library Candidate // the library through which it is called

	api          *api
	platform, id uintptr
}

const (
	platformVersion = 0x0901
	platformName    = 0x0902

	deviceType           = 0x1000
	deviceComputeUnits   = 0x1002
	deviceMaxWorkGroup   = 0x1004
	deviceMaxWorkItems   = 0x1005
	deviceMaxAllocation  = 0x1010
	deviceGlobalMemory   = 0x101F
	deviceConstantMemory = 0x1020
	deviceLocalType      = 0x1022
	deviceLocalMemory    = 0x1023
	deviceLittleEndian   = 0x1026
	deviceAvailable      = 0x1027
	deviceHasCompiler    = 0x1028
	deviceName           = 0x102B
	deviceVendor         = 0x102C
	deviceDriverVersion  = 0x102D
	deviceProfile        = 0x102E
	deviceVersion        = 0x102F
	deviceUnifiedMemory  = 0x1035
	deviceNativeInts     = 0x1038

	typeCPU = 1 << 1
	typeGPU = 1 << 2
	typeAll = 0xFFFFFFFF

	localMemoryDedicated = 1
)

// maxHandles is more platforms, or devices of one platform, than a machine has.
const maxHandles = 64

func (a *api) platforms() ([]uintptr, error) {
	var ids [maxHandles]uintptr
	var count uint32
	err := a.call(getPlatformIDs, maxHandles, uintptr(unsafe.Pointer(&ids)), uintptr(unsafe.Pointer(&count)))
	if err == nil && count == 0 {
		err = &Error{functions[getPlatformIDs].name, platformNotFound}
	}
	if err != nil {
		return nil, fmt.Errorf("lists no platform: %w", err)
	}
	return ids[:min(count, maxHandles)], nil
}

// devices returns a platform's usable devices, and why any other is not.
func (a *api) devices(platform uintptr) ([]*Device, error) {
	var ids [maxHandles]uintptr
	var count uint32
	err := a.call(getDeviceIDs, platform, typeAll, maxHandles, uintptr(unsafe.Pointer(&ids)), uintptr(unsafe.Pointer(&count)))
	if err == nil && count == 0 {
		err = &Error{functions[getDeviceIDs].name, deviceNotFound}
	}
	if err != nil {
		return nil, fmt.Errorf("lists no device: %w", err)
	}
	var devices []*Device
	var refusals []error
	for _, id := range ids[:min(count, maxHandles)] {
		device := &Device{api: a, platform: platform, id: id}
		if err := device.describe(); err != nil {
			refusals = append(refusals, err)
			continue
		}
		devices = append(devices, device)
	}
	return devices, errors.Join(refusals...)
}

func (d *Device) describe() error {
	p := &query{api: d.api, get: getPlatformInfo, object: d.platform}
	q := &query{api: d.api, get: getDeviceInfo, object: d.id}
	bytes := func(param uintptr) int64 { return int64(min(scalar[uint64](q, param), math.MaxInt64)) }
	d.Info = Info{
		Name:                 q.text(deviceName),
		Vendor:               q.text(deviceVendor),
		Platform:             p.text(platformName),
		PlatformVersion:      p.text(platformVersion),
		Version:              q.text(deviceVersion),
		DriverVersion:        q.text(deviceDriverVersion),
		Type:                 typeOf(scalar[uint64](q, deviceType)),
		Embedded:             q.text(deviceProfile) == "EMBEDDED_PROFILE",
		ComputeUnits:         int(scalar[uint32](q, deviceComputeUnits)),
		GlobalMemory:         bytes(deviceGlobalMemory),
		MaxAllocation:        bytes(deviceMaxAllocation),
		ConstantMemory:       bytes(deviceConstantMemory),
		LocalMemory:          bytes(deviceLocalMemory),
		DedicatedLocalMemory: scalar[uint32](q, deviceLocalType) == localMemoryDedicated,
		MaxWorkGroup:         int(scalar[uintptr](q, deviceMaxWorkGroup)),
		LittleEndian:         q.flag(deviceLittleEndian),
	}
	items := array[uintptr](q, deviceMaxWorkItems)
	for i := range min(len(items), len(d.MaxWorkItems)) {
		d.MaxWorkItems[i] = int(items[i])
	}
	available, hasCompiler := q.flag(deviceAvailable), q.flag(deviceHasCompiler)
	switch err := errors.Join(p.err, q.err); {
	case err != nil:
		return err
	case !available:
		return fmt.Errorf("%s is not available", d.Name)
	case !hasCompiler:
		return fmt.Errorf("%s has no OpenCL compiler", d.Name)
	case !d.LittleEndian:
		return fmt.Errorf("%s is big-endian", d.Name)
	}
	// Deprecated since OpenCL 2.0, so a driver may refuse to answer.
	d.UnifiedMemory = q.flag(deviceUnifiedMemory)
	d.NativeInts = int(scalar[uint32](q, deviceNativeInts))
	return nil
}

func typeOf(bits uint64) DeviceType {
	switch {
	case bits&typeCPU != 0: // first, since simulators claim every type
		return CPU
	case bits&typeGPU != 0:
		return GPU
	}
	return Accelerator
}
