#!/usr/bin/env bash
# Checks the given Python files with ruff and mypy. Where those are not on the
# PATH, they are installed from conda-forge under $TOOLS.
set -euo pipefail
(($# == 0)) && exit 0

ruff=0.16.9
mypy=2.3.0
prefix=${TOOLS:?run this through make lint}/ruff-$ruff-mypy-$mypy
PATH=$prefix/bin:$PATH

if ! command -v ruff >/dev/null || ! command -v mypy >/dev/null; then
	if ! conda=$(command -v micromamba || command -v mamba || command -v conda); then
		echo "ruff and mypy are missing. Run: pipx install ruff==$ruff && pipx install mypy==$mypy" >&2
		exit 1
	fi
	"$conda" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "ruff=$ruff" "mypy=$mypy"
fi

ruff check --no-cache --extend-select ANN,B,I,UP --line-length 110 "$@"
ruff format --no-cache --diff --line-length 110 "$@"
# One at a time, since scripts in different folders may share a name.
for file; do
	mypy --strict --ignore-missing-imports --cache-dir "$TOOLS/mypy-cache" "$file"
done
