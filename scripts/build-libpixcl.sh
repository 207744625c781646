#!/usr/bin/env bash
# Builds the C library as the file OUT, for the GOOS, GOARCH and CC of the environment.
# Further arguments go to the C linker. With TEXT=1 the library has the text filter.
set -euo pipefail
out=${1:?usage: build-libpixcl.sh OUT [LINKER ARGUMENT...]}
[[ $out == /* ]] || out=$PWD/$out
shift
cd "$(dirname "$0")/.."

tags=notext
[[ ${TEXT:-0} == 0 ]] || tags=

link=("-Wl,--version-script=$PWD/cmd/libpixcl/exports.map" "-Wl,-soname,libpixcl.so" "$@")
# Relocations are a tenth of the file unless they are packed, which glibc reads from 2.36.
if [[ $(go env GOOS) == linux ]] && printf 'glibc 2.36\n%s\n' "$(getconf GNU_LIBC_VERSION)" | sort --version-sort --check=quiet; then
	link+=("-Wl,-z,pack-relative-relocs")
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
CGO_ENABLED=1 go build -buildmode=c-shared -trimpath -tags "$tags" \
	-ldflags "-s -w -funcalign=16 -extldflags '$(printf '"%s" ' "${link[@]}")'" -o "$work/libpixcl.so" ./cmd/libpixcl
mkdir -p "$(dirname "$out")"
mv "$work/libpixcl.so" "$out"
