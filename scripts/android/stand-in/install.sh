#!/usr/bin/env bash
# Lays out, at the given path, as much of an SDK and its NDK as `fyne package` looks for.
set -euo pipefail
here=$(dirname "$0")
sdk=${1:?usage: install.sh DIRECTORY}
ndk=$sdk/ndk-bundle/toolchains/llvm/prebuilt/linux-x86_64

mkdir -p "$ndk/bin" "$ndk/sysroot/lib"
cp -R "$here/include" "$ndk/sysroot/"
for library in log android EGL GLESv2 jnigraphics; do
	echo '!<arch>' >"$ndk/sysroot/lib/lib$library.a"
done
ln -sf "$(command -v llvm-nm)" "$(command -v llvm-readelf)" "$ndk/bin"
for compiler in {aarch64-linux-android,armv7a-linux-androideabi,i686-linux-android,x86_64-linux-android}21-clang{,++}; do
	install "$here/clang.sh" "$ndk/bin/$compiler"
done

tools=$sdk/build-tools/stand-in
platform=$sdk/platforms/android-33
mkdir -p "$tools" "$platform"
install "$here/aapt2.sh" "$tools/aapt2"
ln -sf "$(command -v zipalign)" "$tools/zipalign"
ln -sf /usr/share/android-framework-res/framework-res.apk "$platform/android.jar"
aapt2 compile --dir "$here/framework/res" -o "$platform/newer.zip"
aapt2 link --manifest "$here/framework/AndroidManifest.xml" -o "$platform/newer.apk" "$platform/newer.zip"
