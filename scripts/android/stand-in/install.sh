#!/usr/bin/env bash
# Lays out, at the given path, as much of an NDK as `fyne package` looks for.
set -euo pipefail
here=$(dirname "$0")
root=${1:?usage: install.sh DIRECTORY}/toolchains/llvm/prebuilt/linux-x86_64

mkdir -p "$root/bin" "$root/sysroot/lib"
cp -R "$here/include" "$root/sysroot/"
for library in log android EGL GLESv2; do
	echo '!<arch>' >"$root/sysroot/lib/lib$library.a"
done
ln -sf "$(command -v llvm-nm)" "$root/bin/llvm-nm"
for compiler in clang clang++; do
	install "$here/clang.sh" "$root/bin/aarch64-linux-android21-$compiler"
	# The other ABIs' compilers have only to exist.
	for target in armv7a-linux-androideabi i686-linux-android x86_64-linux-android; do
		ln -sf "$(type -P false)" "$root/bin/${target}21-$compiler"
	done
done
