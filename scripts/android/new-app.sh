#!/usr/bin/env bash
# Runs pixcl new-app on this checkout, and lets the module share what has been compiled of it.
# Usage: new-app.sh DIRECTORY [FLAG]...
set -euo pipefail
checkout=$PWD
CGO_ENABLED=0 go run ./cmd/pixcl new-app --pixcl . "$@" >/dev/null
cd "$1"
# This fails if go.mod or go.sum lacks anything, which the workspace would hide.
for system in linux darwin windows android; do
	GOWORK=off GOOS=$system GOARCH=arm64 CGO_ENABLED=1 go list -deps . >/dev/null
done
# A dependency's version is part of the keys of Go's build cache, and a workspace's modules have none.
go work init . "$checkout"
