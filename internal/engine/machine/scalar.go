//go:build !(amd64 || arm64) || noasm

package machine

const hasVector = false

var handlers [codes]uintptr

func runVector(*step, int) { panic("machine: this build has no vector code") }
