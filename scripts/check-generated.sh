#!/usr/bin/env bash
# Fails if `go generate` changes, adds or removes any file. It compares the tree
# with itself, so uncommitted work does not count.
set -euo pipefail

checksums() {
	find . \( -name .git -o -path ./bin -o -path ./build -o -path ./dist \) -prune -o -type f -exec cksum {} + | sort -k 3
}

before=$(checksums)
go generate ./...
after=$(checksums)

if [[ $before != "$after" ]]; then
	echo "These generated files were out of date, and have been written again:" >&2
	sort <<<"$before"$'\n'"$after" | uniq -u | cut -d ' ' -f 3- | sort -u >&2
	exit 1
fi
