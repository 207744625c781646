#!/bin/sh
# Stands in for the NDK's arm64 compiler, from its place in the tree that
# check.sh lays out. What it builds links glibc and cannot load on a phone.
sysroot=${0%/bin/*}/sysroot
case " $* " in
*.[sS]" "*) early= ;;
*) early="-include stdint.h" ;;
esac
# Android's functions are in no library here, so they stay undefined.
# shellcheck disable=SC2086 # $early is two words or none
exec clang --target=aarch64-linux-gnu -fuse-ld=lld -Wno-unused-command-line-argument \
	-D__ANDROID__ -D__ANDROID_API__=21 -D_GNU_SOURCE= '-D__INTRODUCED_IN(x)=' '-D__RENAME_IF_FILE_OFFSET64(x)=' $early \
	-isystem "$sysroot/include" -isystem /usr/include/android -isystem /usr/include/android/nativehelper \
	-L "$sysroot/lib" -Wl,--unresolved-symbols=ignore-all "$@"
