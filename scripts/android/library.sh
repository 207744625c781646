# Builds the parts of the Android library, for the AAR and for its tests.
# shellcheck shell=bash disable=SC2154

binding=bindings/android

# Usage: compile_classes ANDROID_JAR [OPTION OF JAVAC...]
# It leaves $work/classes.jar, and the header of the native methods in $work/include.
compile_classes() {
	mkdir "$work/classes"
	javac --release 8 -encoding UTF-8 "${@:2}" -classpath "$1" -sourcepath $binding/annotations -implicit:none \
		-h "$work/include" -d "$work/classes" $binding/java/io/github/pixcl/*.java
	jar --create --no-manifest --file "$work/classes.jar" -C "$work/classes" .
}

# Usage: link_library OUTPUT [LINKER ARGUMENT...]
# It builds for the GOOS, GOARCH and CC of the environment.
link_library() {
	local objects source
	objects=$(mktemp -d "$work/objects.XXXXXX")
	for source in "$binding"/jni/*.c; do
		"$CC" -std=c11 -O2 -fPIC -fvisibility=hidden -I cmd/libpixcl -I "$work/include" -c "$source" -o "$objects/${source##*/}.o"
	done
	scripts/build-libpixcl.sh "$1" "$objects"/*.o "${@:2}"
}

# Usage: compile_stand_in_platform OUTPUT_JAR
compile_stand_in_platform() {
	javac --release 8 -Xlint:all,-options -Werror -d "$work/platform" $binding/test/platform/android/*/*.java
	jar --create --file "$1" -C "$work/platform" .
}

# Compiles the classes against the stand-ins, and adds Android's headers from Debian's packages.
prepare_for_this_machine() {
	compile_stand_in_platform "$work/android.jar"
	compile_classes "$work/android.jar" -Xlint:all,-options -Werror
	# Only these two, since their folders have headers that would hide the C library's.
	cp /usr/include/android/nativehelper/jni.h "$work/include"
	install -D -t "$work/include/android" /usr/include/android/android/bitmap.h
}
