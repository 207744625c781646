name: Android

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  apk:
    # This image has the Android SDK and NDK, and sets ANDROID_HOME and ANDROID_NDK_HOME.
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: make apk ABI=all android-cli
      - name: Run the plain command
        run: |
          go install "fyne.io/tools/cmd/fyne@$(sed -n 's/^FYNE_VERSION := //p' make/android.mk)"
          fyne package -os android
          mv pixcl.apk dist/plain.apk
      - name: Package the scanner in a new app's module
        run: |
          scripts/android/new-app.sh "$RUNNER_TEMP/scanner" --name Scanner
          cp examples/scanner/main.go "$RUNNER_TEMP/scanner"
          (cd "$RUNNER_TEMP/scanner" && fyne package -os android)
          mv "$RUNNER_TEMP/scanner/Scanner.apk" dist/scanner.apk
      - uses: actions/upload-artifact@v4
        with:
          name: pixcl-android
          path: dist/

  emulator:
    needs: apk
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        # Without and with the platform's codecs.
        api-level: [29, 36]
        apk: [pixcl, plain]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: pixcl-android
          path: dist/
      - name: Let the emulator use KVM
        run: sudo chmod a+rw /dev/kvm
      - uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: ${{ matrix.api-level }}
          arch: x86_64
          script: scripts/android/smoke.sh dist/${{ matrix.apk }}.apk build/android
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: emulator-${{ matrix.api-level }}-${{ matrix.apk }}
          path: build/android/

  aar:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: make aar
      - name: Resolve it with the image's Gradle
        run: make aar-check REPOSITORY=dist/maven GRADLE="$(command -v gradle)"
      - uses: actions/upload-artifact@v4
        with:
          name: pixcl-maven
          path: dist/maven/
      - name: Let the emulator use KVM
        run: sudo chmod a+rw /dev/kvm
      - uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 36
          arch: x86_64
          script: scripts/android/aar-smoke.sh dist/maven
