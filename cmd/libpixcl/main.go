//go:build cgo

// Libpixcl is the C library that pixcl.h declares. Build it with make libpixcl.
package main

import (
	"github.com/pixcl/pixcl/clbackend"
	"github.com/pixcl/pixcl/filters"
	"github.com/pixcl/pixcl/internal/driver/signals"
)

func init() {
	clbackend.LeaveProcessAlone()
	signals.ExpectNoDivisionByZero() // a recipe cannot bring a kernel of its own
	filters.SetImageDecoder(givenPicture)
}

func main() {}
