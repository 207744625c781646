#!/usr/bin/env bash
# Builds for Android with Debian's tools in place of the SDK and NDK, and inspects
# the result. That links glibc and cannot run on a phone, so none of it is kept.
# Usage: check.sh arm64|all
# shellcheck source=scripts/android/common.sh
source scripts/android/common.sh
# shellcheck source=scripts/android/inspect.sh
source scripts/android/inspect.sh
target=$(fyne_target "$1")
abis=(arm64-v8a)
[[ $1 != all ]] || abis+=(armeabi-v7a x86 x86_64)

env -u CGO_LDFLAGS go test -c -o "$work/manifest.test" .

# A new app builds for this system as it is, and is packaged below with the scanner in it.
# Its name would break any file that took it for more than text.
name='@Jo "Сканер" <&>'
env -u CGO_LDFLAGS scripts/android/new-app.sh "$work/new app" --name "$name"
(cd "$work/new app" && env -u CGO_LDFLAGS go build -ldflags=-w -o /dev/null .)

# Paths and flags are part of the keys of Go's build cache. With these fixed, all that follows shares one compilation.
export ANDROID_HOME=${TOOLS:?run this through make android-check}/stand-in-sdk
export ANDROID_NDK_HOME=$ANDROID_HOME/ndk-bundle GOFLAGS='-trimpath -tags=netgo' DEBUG_KEYSTORE=$work/debug.keystore
scripts/android/stand-in/install.sh "$ANDROID_HOME"

compiler=$(newest "$ANDROID_NDK_HOME"/toolchains/llvm/prebuilt/*/bin/aarch64-linux-android21-clang)
CC=$compiler CXX=$compiler++ CGO_ENABLED=1 GOOS=android GOARCH=arm64 go vet . ./app/...

subject="the APK of fyne package"
copy_sources
(cd "$work/source" && "$FYNE" package -os "$target")
(cd "$work/source" && "$work/manifest.test") || fail "android-check: the tests fail after fyne package"
apk=$work/source/pixcl.apk
inspect_apk "$apk" pixcl 29 "${abis[@]}"
# Fyne packs all of assets/, where two public packages have to be.
expect_same "$(unzip -Z1 "$apk" | grep '\.go$' | xargs)" "assets/assets.go assets/looks/looks.go" "its Go files"

subject="the APK of make apk"
apk=$work/signed.apk
scripts/android/apk.sh "$1" "$apk"
inspect_apk "$apk" pixcl "$target_api" "${abis[@]}"
expect_same "$(unzip -Z1 "$apk" | sed -n '/^assets/p')" "" "its assets"
signatures=$(apksigner verify --verbose "$apk")
for scheme in "v1 scheme (JAR signing)" "v2 scheme (APK Signature Scheme v2)" "v3 scheme (APK Signature Scheme v3)"; do
	expect "$signatures" "$scheme: true"
done
expect_stored "$apk" resources.arsc 4
for abi in "${abis[@]}"; do
	expect_stored "$apk" "lib/$abi/libpixcl.so" 16384
	expect_16k_pages "$work/lib/$abi/libpixcl.so"
done
symbols=$(llvm-nm --format=just-symbols "$work/lib/arm64-v8a/libpixcl.so" | grep -F internal/engine/rows.)
grep -ho '^TEXT ·[[:alnum:]]*' internal/engine/rows/*_arm64.s | while read -r _ kernel; do
	expect "$symbols" "rows.${kernel#·}.abi0"
done

subject="the scanner's APK"
cp -R "$work/new app" "$work/scanner"
cp examples/scanner/main.go "$work/scanner"
(cd "$work/scanner" && "$FYNE" package -os android/arm64 --release)
(cd "$work/new app" && inspect_apk "$work"/scanner/*.apk "${name//\"/\\\"}" 29 arm64-v8a)

subject="the command line"
scripts/android/cli.sh "$work/pixcl"
expect_16k_pages "$work/pixcl"
# Android runs only what is relocatable.
expect "$(llvm-readelf --segments "$work/pixcl")" "file type is DYN"

echo "The Android build compiles and is well formed. It has not been run."
