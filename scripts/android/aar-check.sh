#!/usr/bin/env bash
# Has Gradle resolve the Android library from a repository, and inspects what it gets. With no
# repository, one is built with Debian's tools. That cannot run on a phone, so none of it is kept.
# Usage: aar-check.sh [FOLDER]
# shellcheck source=scripts/android/common.sh
source scripts/android/common.sh
# shellcheck source=scripts/android/inspect.sh
source scripts/android/inspect.sh
# shellcheck source=scripts/android/library.sh
source scripts/android/library.sh
subject="the AAR"
repository=${1:-$work/repository}
version=$(sed -n 's/^const Number = "\(.*\)"/\1/p' internal/base/version/version.go)

if (($# == 0)); then
	export ANDROID_HOME=${TOOLS:?run this through make aar-check}/stand-in-sdk ANDROID_JAR=$work/android.jar
	export ANDROID_NDK_HOME=$ANDROID_HOME/ndk-bundle
	scripts/android/stand-in/install.sh "$ANDROID_HOME"
	compile_stand_in_platform "$ANDROID_JAR"
	expect "$(scripts/android/aar.sh "$repository" 2>&1)" "is not a real NDK"
	[[ ! -e $repository ]] || reject "the stand-in's library was left as a release"
	STAND_IN=1 scripts/android/aar.sh "$repository"
	version=not-for-phones
fi

cp -R $binding/test/gradle "$work"
"$GRADLE" --offline --no-daemon --quiet --gradle-user-home "$TOOLS/gradle-home" --project-dir "$work/gradle" \
	-Prepository="$(realpath "$repository")" -PpixclVersion="$version" resolve
resolved=$work/gradle/resolved/pixcl-$version
expect "$(unzip -Z1 "$resolved-sources.jar")" io/github/pixcl/Pipeline.java
unzip -q "$resolved.aar" -d "$work/aar"
cd "$work/aar"
expect_same "$(find . -type f | LC_ALL=C sort | cut -c 3- | xargs)" \
	"AndroidManifest.xml LICENSE R.txt THIRD-PARTY-LICENSES.txt classes.jar jni/arm64-v8a/libpixcl.so jni/x86_64/libpixcl.so proguard.txt" "its files"
expect "$(cat THIRD-PARTY-LICENSES.txt)" github.com/ebitengine/purego
expect_same "$(unzip -Z1 classes.jar '*.class' | sed '/^io\/github\/pixcl\//d')" "" "the classes of other packages"

kept=$(sed -n 's/^-keepclasseswithmembernames class \(.*\) {/\1/p' proguard.txt)
methods=$(javap -p -classpath classes.jar "$kept" | sed -n "s/.* native .* \(.*\)(.*/Java_${kept//./_}_\1/p" | sort)
for target in arm64-v8a:AArch64 x86_64:X86-64; do
	library=$PWD/jni/${target%:*}/libpixcl.so
	expect "$(llvm-readelf --file-header "$library")" "${target#*:}"
	expect_16k_pages "$library"
	expect_same "$(llvm-nm --dynamic --defined-only --format=just-symbols "$library" | grep ^Java_ | sort)" "$methods" "its native methods"
done
echo "Gradle resolves the AAR, which is well formed."
