package main

// #include "bridge.h"
import "C"

import "github.com/pixcl/pixcl/internal/base/version"

var release = C.CString(version.Number)

//export pixcl_version
func pixcl_version() *C.const_char { return release }
