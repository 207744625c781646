#!/usr/bin/env bash
# Builds the Android library into a folder that is a Maven repository.
# Usage: aar.sh FOLDER
# shellcheck source=scripts/android/common.sh
source scripts/android/common.sh
# shellcheck source=scripts/android/library.sh
source scripts/android/library.sh
repository=${1:?usage: aar.sh FOLDER}
version=$(sed -n 's/^const Number = "\(.*\)"/\1/p' internal/base/version/version.go)
# For each library: what an app downloads, and what it installs.
max_deflated=5000000
max_bytes=7500000

need_ndk
need_tools javac jar
tools=$(newest "$ANDROID_NDK_HOME"/toolchains/llvm/prebuilt/*/bin)
android_jar=${ANDROID_JAR:-$(newest "${ANDROID_HOME:-}"/platforms/*/android.jar)}
[[ -f $android_jar ]] || fail "Set ANDROID_HOME to an Android SDK that has a platform, of API level 26 or later."

compile_classes "$android_jar"
aar=$work/aar
for target in arm64-v8a:arm64:aarch64 x86_64:amd64:x86_64; do
	IFS=: read -r abi arch processor <<<"$target"
	library=$aar/jni/$abi/libpixcl.so
	compiler=$tools/$processor-linux-android21-clang
	[[ -x $compiler ]] || fail "The NDK in $ANDROID_NDK_HOME has no compiler for API level 21."
	CC=$compiler CXX=$compiler++ GOOS=android GOARCH=$arch link_library "$library" -ljnigraphics -Wl,--pack-dyn-relocs=android

	if [[ $("$tools/llvm-readelf" --dynamic "$library") == *libc.so.6* ]]; then
		[[ -n ${STAND_IN:-} ]] || fail "$ANDROID_NDK_HOME is not a real NDK: what it builds needs glibc, and cannot load on a phone."
		version=not-for-phones
	fi
	bytes=$(($(wc -c <"$library")))
	deflated=$(($(gzip <"$library" | wc -c)))
	echo "$abi: $bytes bytes, $deflated deflated"
	[[ ${TEXT:-0} != 0 ]] || ((bytes < max_bytes && deflated < max_deflated)) ||
		fail "The library for $abi must be under $max_bytes bytes, and under $max_deflated deflated."
done

cp $binding/AndroidManifest.xml $binding/proguard.txt LICENSE "$work/classes.jar" "$aar"
: >"$aar/R.txt"
env -u CGO_LDFLAGS go run ./tools/notices "$aar"/jni/*/libpixcl.so >"$aar/THIRD-PARTY-LICENSES.txt"

mkdir "$work/release"
jar --create --no-manifest --file "$work/release/pixcl-$version.aar" -C "$aar" .
jar --create --no-manifest --file "$work/release/pixcl-$version-sources.jar" -C $binding/java .
sed "s/@VERSION@/$version/" $binding/pom.xml.in >"$work/release/pixcl-$version.pom"
folder=$repository/io/github/pixcl/pixcl/$version
mkdir -p "$folder"
mv "$work"/release/* "$folder"
echo "Built $folder/pixcl-$version.aar"
