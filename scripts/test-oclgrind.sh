#!/usr/bin/env bash
# Runs every kernel on Oclgrind's simulated device, which logs data races and
# accesses out of bounds. The simulator is slow, so the pictures are small.
set -euo pipefail
cd "$(dirname "$0")/.."

log=$(mktemp)
trap 'rm -f "$log"' EXIT
# Oclgrind's launcher does not intercept dlopen, so its runtime is the driver.
PIXCL_OPENCL_LIB=/usr/lib/oclgrind/liboclgrind-rt.so OCLGRIND_DATA_RACES=1 OCLGRIND_CHECK_API=1 OCLGRIND_LOG=$log \
	go test ./clbackend/internal/engine -count=1 -short -v -run 'TestEveryKernelOnASmallPicture/Oclgrind' |
	tee /dev/stderr | grep -- '--- PASS: .*/Oclgrind' >/dev/null
if [ -s "$log" ]; then
	head -n 60 "$log"
	exit 1
fi
