#!/usr/bin/env bash
# Builds an APK to install by hand, signed with this user's debug key.
# Usage: apk.sh ABI OUTPUT
# shellcheck source=scripts/android/common.sh
source scripts/android/common.sh
target=$(fyne_target "$1")
output=$2
need_ndk
need_tools aapt2 zipalign apksigner keytool

copy_sources
(cd "$work/source" && "$FYNE" package --os "$target" --release --tags "${TAGS:-}")

# Android overlooks a manifest's attributes unless they are in order of their
# IDs, and Fyne's are not. A trip through aapt2 sorts them.
aapt2 convert --output-format proto -o "$work/proto.apk" "$work/source/pixcl.apk"
aapt2 convert --output-format binary -o "$work/sorted.apk" "$work/proto.apk"
zipalign -p 4 "$work/sorted.apk" "$work/aligned.apk"

# Android Studio's key, under its usual name and password.
keystore=${DEBUG_KEYSTORE:-$HOME/.android/debug.keystore}
if [[ ! -e $keystore ]]; then
	mkdir -p "$(dirname "$keystore")"
	keytool -genkeypair -keystore "$keystore" -storepass android -keypass android -alias androiddebugkey \
		-keyalg RSA -validity 10000 -dname "CN=Android Debug,O=Android,C=US"
fi
apksigner sign --ks "$keystore" --ks-pass pass:android --out "$work/signed.apk" "$work/aligned.apk"
mkdir -p "$(dirname "$output")"
mv "$work/signed.apk" "$output"
echo "Built $output"
