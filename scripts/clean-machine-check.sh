#!/usr/bin/env bash
# Runs make targets, by default run and then test, on the latest commit in a clean
# Debian tree that has only Go, git and make. It needs root, and debootstrap.
#
#   SHARE_GO_CACHES=1  use this machine's Go module and build caches
#   REUSE_TREE=1       go on in the last check's tree, with the packages installed there
#   SUITE, MIRROR      what debootstrap installs, and from where
set -euo pipefail
cd "$(dirname "$0")/.."

suite=${SUITE:-bookworm}
base=${TOOLS:?run this through make clean-machine-check}/debian-$suite
tree=$base-check
(($# > 0)) || set -- run test

if [[ $(id -u) != 0 ]]; then
	echo "Making and entering the tree needs root." >&2
	exit 1
fi

# Mounts and processes in namespaces of their own end with the check.
if [[ $$ != 1 ]]; then
	exec unshare --mount --pid --fork --kill-child --mount-proc scripts/clean-machine-check.sh "$@"
fi

if [[ ! -d $base ]]; then
	rm -rf --one-file-system "$base.partial"
	mkdir -p "$base.partial"
	debootstrap --variant=minbase --include=ca-certificates,git,make "$suite" "$base.partial" ${MIRROR:+"$MIRROR"}
	mv "$base.partial" "$base"
fi
if [[ -z ${REUSE_TREE:-} || ! -d $tree ]]; then
	rm -rf --one-file-system "$tree"
	cp -a "$base" "$tree"
fi
rm -rf --one-file-system "$tree/pixcl"
git clone --quiet --no-hardlinks . "$tree/pixcl"

# The tree reaches the network as this machine does, and starts no services.
cp -L --remove-destination /etc/resolv.conf /etc/hosts "$tree/etc/"
cp -L "${SSL_CERT_FILE:-/etc/ssl/certs/ca-certificates.crt}" "$tree/etc/ssl/outside.pem"
printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$tree/usr/sbin/policy-rc.d"

# share FOLDER [OPTION] shows a folder at the same path in the tree.
share() {
	mkdir -p "$1" "$tree$1"
	mount --rbind -o "${2:-rw}" "$1" "$tree$1"
}
share /dev
share /proc
share /sys ro
share "$(go env GOROOT)" ro

# CI makes a test fail, instead of skipping, if set-up left out what it needs.
# The tree has no micromamba, with which Kotlin is fetched.
inside=(env -i CI=true KOTLIN= HOME=/root "PATH=$(go env GOROOT)/bin:/usr/sbin:/usr/bin:/sbin:/bin"
	SSL_CERT_FILE=/etc/ssl/outside.pem "GOPROXY=$(go env GOPROXY)")
if [[ -n ${SHARE_GO_CACHES:-} ]]; then
	for cache in GOMODCACHE GOCACHE; do
		share "$(go env $cache)"
		inside+=("$cache=$(go env $cache)")
	done
fi

for target; do
	echo "== make $target, on clean Debian $suite"
	chroot "$tree" "${inside[@]}" make -C /pixcl "$target"
done
echo "Passed at $(git -C "$tree/pixcl" rev-parse --short HEAD) on clean Debian $suite: make $*"
