#!/usr/bin/env bash
# Checks under emulation that Arm processors give the same pixels. The emulated
# Cortex-A53 has nothing past Armv8.0, so a later instruction would crash.
set -euo pipefail
cd "$(dirname "$0")/.."
export CGO_ENABLED=0 PIXCL_OPENCL_LIB=off

arm64() {
	GOOS=linux GOARCH=arm64 go test -exec "qemu-aarch64 -cpu cortex-a53 -L /usr/aarch64-linux-gnu" "$@"
}

arm32() {
	GOOS=linux GOARCH=arm GOARM=7 go test -ldflags "-I /lib/ld-linux-armhf.so.3" \
		-exec "qemu-arm -L /usr/arm-linux-gnueabihf" "$@"
}

# expect PHRASE COMMAND... fails unless the tests pass and log the phrase, since
# tests that are skipped or not matched pass too.
expect() {
	local log
	if ! log=$("${@:2}" -v 2>&1) || [[ $log != *"$1"* ]]; then
		printf '%s\n\nWanted a pass that says "%s".\n' "$log" "$1" >&2
		exit 1
	fi
	tail -n 1 <<<"$log"
}

echo "NEON's encodings against LLVM's"
expect "words agree" go test -C internal/engine/rows/gen -count 1 ./neon

echo "NEON against the Go twins and the oracle, emulated"
expect "testing NEON" arm64 ./internal/engine/rows
expect "testing NEON" arm64 -short ./imageio/internal/scanline
expect "testing NEON" arm64 ./imageio/internal/format/jpeg/kernels
expect "PASS: TestBandsEqualLibjpegsRestarts" arm64 -run 'Restarts|DependOnNo' ./imageio/internal/format/jpeg/encoder
expect "PASS: TestAnyPlanMatchesTheOracle" arm64 -short ./cpubackend

for processor in arm64 arm32; do
	echo "pinned hashes and libjpeg's pixels as $processor, emulated"
	expect "PASS: TestPinnedHashes/vectorised" "$processor" -run '^TestPinnedHashes$' ./tests/conformance
	expect "PASS: TestDeepPins/vectorised" "$processor" -short -run '^TestDeepPins$' ./tests/conformance
	expect "PASS: TestPinnedFrames" "$processor" -run '^TestPinnedFrames$' ./tests/conformance
	expect "PASS: TestJPEGToJPEGIsPinned/vectorised" "$processor" -run '^TestJPEGToJPEGIsPinned$' ./tests/conformance
	expect "PASS: TestEveryKindAndScaleEqualsLibjpeg" "$processor" -short -run EveryKind ./imageio/internal/format/jpeg/decoder
	expect "PASS: TestConversionsArePinned" "$processor" -run 'ConversionsArePinned' ./internal/engine/colourspace
done

echo "vetting the assembly, and the build without it"
GOOS=linux GOARCH=arm64 go vet ./internal/engine/{rows,machine} ./imageio/internal/scanline ./imageio/internal/format/jpeg/kernels
GOOS=linux GOARCH=arm64 go vet -tags noasm ./internal/engine/{rows,machine} ./imageio/internal/scanline ./imageio/internal/format/jpeg/kernels
