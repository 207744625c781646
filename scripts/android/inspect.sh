# What check.sh expects of a build, from the AndroidManifest.xml and FyneApp.toml of the
# current folder. A failure names the subject, which the caller sets.
# shellcheck shell=bash disable=SC2154

reject() {
	fail "android-check: $subject: $1"
}

expect() {
	grep -qF -- "$2" <<<"$1" || reject "it lacks $2"
}

expect_same() {
	[[ $1 == "$2" ]] || reject "$3 are [$1], not [$2]"
}

expect_16k_pages() {
	llvm-readelf --segments --wide "$1" | awk '$1 == "LOAD" { n++; if ($NF != "0x4000") bad++ } END { exit !n || bad }' ||
		reject "${1#"$work"/} is not aligned for 16 KB pages"
}

# Usage: expect_stored APK FILE ALIGNMENT
expect_stored() {
	zipalign -c -v 4 "$1" | awk -v file="$2" -v unit="$3" '$2 == file && $1 % unit == 0 && !/compressed/ { found++ } END { exit !found }' ||
		reject "$2 is not stored at a multiple of $3 bytes"
}

# Prints the attributes that Android finds. It reads an element's once, in order
# of their IDs, and so overlooks any that comes after a higher one.
read_manifest() {
	aapt dump xmltree "$1" AndroidManifest.xml |
		awk -F '[()]' '/E: / { last = ""; print } /A: android:/ && $2 "" > last { last = $2 ""; print }'
}

inspect_manifest() {
	local manifest count attribute library
	manifest=$(read_manifest "$1")
	grep -o 'android:[[:alpha:]]*=' AndroidManifest.xml | sort | uniq -c | while read -r count attribute; do
		[[ $(grep -cF "${attribute%=}(" <<<"$manifest") == "$count" ]] || reject "Android would overlook ${attribute%=}"
	done
	grep -o 'lib[^"]*\.so' AndroidManifest.xml | while read -r library; do
		expect "$(grep -A 1 -F "\"$library\"" <<<"$manifest")" 'android:required(0x0101028e)=(type 0x12)0x0'
	done
	expect "$manifest" 'android:launchMode(0x0101001d)=(type 0x10)0x2'
	expect "$manifest" 'android:configChanges(0x0101001f)=(type 0x11)0x40007fff'
	expect "$manifest" 'android:enableOnBackInvokedCallback(0x0101066c)=(type 0x12)0x0'
	[[ $manifest != *uses-permission* ]] || reject "it asks for a permission"
}

inspect_library() {
	local exports receiver symbol
	exports=$(llvm-nm --dynamic --defined-only --format=just-symbols "$1")
	receiver=$(sed -n 's/.*android.app.func_name" android:value="\([^"]*\)".*/\1/p' AndroidManifest.xml)
	for symbol in ANativeActivity_onCreate JNI_OnLoad main.main "$receiver" \
		Java_org_golang_app_GoNativeActivity_{filePickerReturned,insetsChanged,keyboardTyped,keyboardDelete,backPressed,setDarkMode}; do
		grep -qxF -- "$symbol" <<<"$exports" || reject "${1#"$work"/} does not export $symbol"
	done
}

# Usage: inspect_apk APK LABEL TARGET_API ABI...
# It leaves the libraries in $work/lib.
inspect_apk() {
	local badging line abi icon=v26
	! grep -q ^Monochrome FyneApp.toml || icon=v33
	inspect_manifest "$1"
	badging=$(aapt dump badging "$1")
	for line in \
		"package: name='$(sed -n 's/^ID = "\(.*\)"/\1/p' FyneApp.toml)'" \
		"versionCode='$(sed -n 's/^Build = //p' FyneApp.toml)' versionName='$(sed -n 's/^Version = "\(.*\)"/\1/p' FyneApp.toml)'" \
		"sdkVersion:'21'" "targetSdkVersion:'$3'" \
		"application: label='$2' icon='res/mipmap-anydpi-$icon/ic_launcher.xml'" \
		"launchable-activity: name='org.golang.app.GoNativeActivity'"; do
		expect "$badging" "$line"
	done
	unzip -qo "$1" 'lib/*' -d "$work"
	for abi in "${@:4}"; do
		inspect_library "$work/lib/$abi/libpixcl.so"
	done
}
