//go:build !linux

package raster

// Release leaves a spent buffer to the collector on this system.
func Release([]byte) {}

func preferHugePages([]byte) {}
