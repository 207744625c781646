package pixels

import "runtime"

// Collected reports whether memory, which is not empty, lasts for as long as Go refers
// to it. A mapped file or a C library's buffer does not, and can have no cleanup.
func Collected(memory []byte) (collected bool) {
	defer func() { collected = recover() == nil }()
	runtime.AddCleanup(&memory[0], func(struct{}) {}, struct{}{}).Stop()
	return true
}
