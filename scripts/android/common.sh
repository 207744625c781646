# What the Android scripts share. They run from the top of the checkout.
# shellcheck shell=bash
set -euo pipefail

# Phones with 16 KB pages load only what is aligned for them.
export CGO_LDFLAGS=-Wl,-z,max-page-size=16384

target_api=36

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
	printf '%s\n' "$@" >&2
	exit 1
}

# Prints the last of the paths that exists, in order of version.
newest() {
	local path
	for path; do
		[[ ! -e $path ]] || echo "$path"
	done | sort -V | tail -n 1
}

need_ndk() {
	export ANDROID_NDK_HOME=${ANDROID_NDK_HOME:-$(newest "${ANDROID_HOME:-}"/ndk/*)}
	[[ -d $ANDROID_NDK_HOME/toolchains/llvm ]] || fail "No Android NDK was found${ANDROID_NDK_HOME:+ in $ANDROID_NDK_HOME}." \
		"Install one with Android Studio's SDK Manager and set ANDROID_HOME to the SDK, or unpack one from" \
		"https://developer.android.com/ndk/downloads and set ANDROID_NDK_HOME to it." \
		"To check the Android code without an NDK, run: make android-check"
}

# Fyne takes the first of the build tools and the last of the platforms by name,
# so it gets an SDK that has only the newest tools. They also go on the PATH.
need_sdk() {
	local aapt2
	aapt2=$(newest "${ANDROID_HOME:-}"/build-tools/*/aapt2)
	[[ -n $aapt2 && -d $ANDROID_HOME/platforms ]] ||
		fail "Set ANDROID_HOME to an Android SDK that has build tools and a platform. docs/android.md lists what the build needs."
	mkdir "$work/sdk"
	ln -s "$(realpath "${aapt2%/*}")" "$work/sdk/build-tools"
	ln -s "$(realpath "$ANDROID_HOME/platforms")" "$work/sdk/platforms"
	export ANDROID_HOME=$work/sdk PATH=$work/sdk/build-tools:$PATH
}

need_tools() {
	local tool
	for tool; do
		command -v "$tool" >/dev/null || fail "$tool is missing. docs/android.md lists what the build needs."
	done
}

fyne_target() {
	case $1 in
	all) echo android ;;
	arm64 | arm | amd64 | 386) echo "android/$1" ;;
	*) fail "ABI must be arm64, arm, amd64, 386 or all, not $1." ;;
	esac
}

# Fyne rewrites FyneApp.toml, so it gets a copy of the checkout.
copy_sources() {
	mkdir "$work/source"
	# The top folder itself is not read, since another job may be making bin or build in it.
	find . -mindepth 1 -maxdepth 1 ! -name .git ! -name bin ! -name build ! -name dist ! -name pixcl.apk -print0 | tar -c --null -T - | tar -x -C "$work/source"
}

# Copies the sources, and sets project to the directory to run Fyne in. That is
# not their top, where Fyne would pack the Go package named assets as it is.
prepare_project() {
	copy_sources
	project=$work/source/android
	mkdir "$project"
	cp main.go FyneApp.toml "$project"
	ln -s ../app "$project/app"
	# Left to itself, fyne package targets 29, since it cannot sign for more.
	sed "s|<application |<uses-sdk android:targetSdkVersion=\"$target_api\" />&|" AndroidManifest.xml >"$project/AndroidManifest.xml"
}
