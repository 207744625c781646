#!/usr/bin/env bash
# Sees that each depguard rule catches a bad import, since a rule whose folder has
# moved passes in silence. Usage: check-import-rules.sh GOLANGCI-LINT
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD module=$(go list -m)

# A rule, a package that it covers, and what that must not import.
cases="internal-imports-nothing-public internal/driver/auto $module/assets
base-is-the-bottom internal/base/parallel $module/internal/driver/cache
engine-knows-no-driver internal/engine/pixels $module/internal/driver/cache
op-stands-alone internal/engine/op $module/internal/base/suggest
cpu-programs-link-no-driver pipeline $module/internal/driver/cl
filters-see-no-back-end filters $module/cpubackend
back-ends-see-no-filter clbackend $module/filters
driver-knows-no-images internal/driver/cl image
metadata-knows-no-format imageio/internal/metadata/exif $module/imageio/internal/format/png
the-app-state-knows-no-ui app/internal/session fyne.io/fyne/v2
built-in-parts-use-only-the-host app/internal/screens/devices $module/app/internal/session
only-the-app-links-a-ui batch fyne.io/fyne/v2"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp .golangci.yml "$work"
cd "$work"
mkdir fyne
echo "module fyne.io/fyne/v2" >fyne/go.mod
echo "package fyne" >fyne/empty.go
printf 'module %s\ngo 1.26\nrequire fyne.io/fyne/v2 v2.0.0\nreplace fyne.io/fyne/v2 => ./fyne\n' "$module" >go.mod

# Makes an empty package where the checkout has a real one.
mirror() {
	compgen -G "$checkout/$1/*.go" >/dev/null || { echo "There is no package $1." >&2 && exit 1; }
	mkdir -p "$1" && echo "package p" >"$1/empty.go"
}

while read -r rule package import; do
	mirror "$package"
	[[ $import != "$module"/* ]] || mirror "${import#"$module"/}"
	printf 'package p\n\nimport _ "%s"\n' "$import" >"$package/$rule.go"
done <<<"$cases"

found=$("$1" run --enable-only depguard --uniq-by-line=false ./... || true)
status=0
while read -r rule; do
	grep -q "/$rule.go:.* list '$rule'" <<<"$found" || { echo "The rule $rule caught nothing." && status=1; }
done < <(sed -n '/^      rules:/,$s/^        \([a-z-]*\):$/\1/p' .golangci.yml)
((status == 0)) || echo "$found"
exit $status
