#!/usr/bin/env bash
# Runs the Android library's tests in this machine's JVM, with stand-ins for Android's classes.
# shellcheck source=scripts/android/common.sh
source scripts/android/common.sh
# shellcheck source=scripts/android/library.sh
source scripts/android/library.sh
unset CGO_LDFLAGS
tests=$binding/test

prepare_for_this_machine
export CC=gcc
$CC -fPIC -I "$work/include" -c $tests/platform/jnigraphics.c -o "$work/jnigraphics.o"
link_library "$work/libpixcl.so" "$work/jnigraphics.o"

mkdir "$work/expected" "$work/cache"
go run ./$tests/expected "$work/expected"

classpath=$work/classes.jar:$work/android.jar:/usr/share/java/junit4.jar:/usr/share/java/hamcrest.jar:$work/tests
javac -encoding UTF-8 -Xlint:all,-path -Werror -classpath "$classpath" -d "$work/tests" $tests/src/*.java
if [[ -n ${KOTLIN:-} ]]; then
	"$KOTLIN/bin/kotlinc" -J-XX:TieredStopAtLevel=1 -Werror -classpath "$classpath" -d "$work/tests" $tests/src/*.kt
	classpath+=:$KOTLIN/lib/kotlin-stdlib.jar
else
	echo "Skipping the tests in Kotlin, whose compiler is fetched with micromamba."
fi
mapfile -t suites < <(cd "$work/tests" && find io -name '*Test.class' | sed 's/\.class$//; s|/|.|g' | sort)

# Go's runtime and OpenCL's drivers set handlers, and pass on the signals that are not theirs.
java -Xcheck:jni -XX:+AllowUserSignalHandlers -XX:ErrorFile="$work/crash.log" -Djava.library.path="$work" \
	-Dexpected="$work/expected" -Dapp.cache="$work/cache" -classpath "$classpath" \
	org.junit.runner.JUnitCore "${suites[@]}" 2>&1 | tee "$work/log"
# A misuse of JNI is only printed.
! grep -qi warning "$work/log" || fail "The JVM found fault with the JNI code."
