package signals

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

type addresses struct{ from, to uintptr }

// hostCode is what was loaded before any driver. It needs the lock of handlers.
var hostCode []addresses

// isHosts reports whether a handler is that of the program around pixcl, which may
// install one while a driver compiles in the background.
func isHosts(handler uintptr) bool {
	return slices.ContainsFunc(hostCode, func(a addresses) bool { return a.from <= handler && handler < a.to })
}

// loadedCode leaves out LLVM, which a driver may share with the program.
func loadedCode() (code []addresses) {
	maps, _ := os.ReadFile("/proc/self/maps")
	for line := range strings.Lines(string(maps)) {
		var a addresses
		var access string
		if _, err := fmt.Sscanf(line, "%x-%x %s", &a.from, &a.to, &access); err == nil && strings.Contains(access, "x") && !strings.Contains(line, "libLLVM") {
			code = append(code, a)
		}
	}
	return code
}
