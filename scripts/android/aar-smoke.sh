#!/usr/bin/env bash
# Shrinks the Android library with R8 and its keep rules, and has it filter a bitmap on the attached device.
# Usage: aar-smoke.sh FOLDER
# shellcheck source=scripts/android/common.sh
source scripts/android/common.sh
aar=$(newest "${1:?usage: aar-smoke.sh FOLDER}"/io/github/pixcl/pixcl/*/*.aar)
android_jar=$(newest "${ANDROID_HOME:-}"/platforms/*/android.jar)
r8=$(newest "${ANDROID_HOME:-}"/build-tools/*/lib/d8.jar)
[[ -n $aar && -n $android_jar && -n $r8 ]] || fail "This needs what make aar built, and an SDK with build tools in ANDROID_HOME."
need_tools adb javac unzip

unzip -q "$aar" -d "$work"
main=io.github.pixcl.test.Smoke
javac --release 8 -classpath "$android_jar:$work/classes.jar" -d "$work/smoke" bindings/android/test/src/Smoke.java
echo "-keep class $main { *; }" >"$work/smoke.txt"
java -classpath "$r8" com.android.tools.r8.R8 --release --min-api 23 --lib "$android_jar" --output "$work/smoke.zip" \
	--pg-conf "$work/proguard.txt" --pg-conf "$work/smoke.txt" "$work/classes.jar" "$work/smoke/${main//.//}.class"

folder=/data/local/tmp/pixcl-smoke
adb shell mkdir -p $folder
adb push "$work/smoke.zip" "$work/jni/$(adb shell getprop ro.product.cpu.abi | tr -d '\r')/libpixcl.so" $folder
adb shell "CLASSPATH=$folder/smoke.zip LD_LIBRARY_PATH=$folder app_process -Djava.library.path=$folder $folder $main"
adb shell rm -r $folder
echo "The library filters a bitmap on this device."
