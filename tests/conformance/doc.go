// Package conformance holds the tests that every filter in the catalogue must
// pass. Agreement between back ends is not correctness, since they share the
// lowering, so each filter is also held to its formula in float64, to another
// library where definitions agree, and to pinned hashes.
//
// The test binary needs no file beside it, so it can be copied to another
// machine. A new filter needs an entry in specs, and then its pins:
//
//	go test ./tests/conformance -run Pin -add-pins
package conformance
