.PHONY: aar aar-check test-jni lint-java lint-kotlin lint-c

KOTLIN ?= $(TOOLS)/kotlin-2.3.20/libexec/kotlin
KTLINT := $(TOOLS)/ktlint-1.8.0/libexec/ktlint/ktlint-cli-all.jar
GRADLE := $(TOOLS)/gradle-9.3.1/bin/gradle
conda := $(shell command -v micromamba || command -v mamba || command -v conda)
# Where Kotlin cannot be fetched its tests are skipped, except in CI. KOTLIN= skips them anywhere.
tested-kotlin := $(if $(CI)$(conda)$(wildcard $(KOTLIN)),$(KOTLIN))

aar: ## build the Android library into dist/maven, with your SDK and NDK
	@scripts/android/aar.sh dist/maven

aar-check: packages-android-test $(GRADLE) ## build the AAR without an NDK, or take REPOSITORY, and resolve it with Gradle
	GRADLE="$(GRADLE)" scripts/android/aar-check.sh $(REPOSITORY)

test: test-jni

test-jni: setup $(tested-kotlin) ## test the Android library in this machine's JVM
	KOTLIN="$(tested-kotlin)" scripts/android/jni-test.sh

lint: lint-java lint-kotlin lint-c

lint-java: packages-checks
	checkstyle -c bindings/android/checkstyle.xml bindings/android/java bindings/android/annotations bindings/android/test/src

lint-kotlin: packages-checks $(KTLINT)
	java -XX:TieredStopAtLevel=1 -jar "$(KTLINT)" $(call sources,.kt)

lint-c: packages-checks packages-android-test
	scripts/lint-c.sh

# The folder of each is named NAME-VERSION. They run on the system's Java, so they need nothing more.
$(KOTLIN) $(KTLINT) $(GRADLE): package = $(firstword $(subst /, ,$(@:$(TOOLS)/%=%)))
$(KOTLIN) $(KTLINT) $(GRADLE):
	@test -n "$(conda)" || { echo "Install micromamba, to fetch $(package)."; exit 1; }
	"$(conda)" create --quiet --yes --prefix "$(TOOLS)/$(package)" --override-channels --channel conda-forge --no-deps $(subst -,=,$(package))
