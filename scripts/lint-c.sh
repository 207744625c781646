#!/usr/bin/env bash
# Checks the C library, the JNI and what uses them, with clang-format and clang-tidy.
# shellcheck source=scripts/android/common.sh
source scripts/android/common.sh
# shellcheck source=scripts/android/library.sh
source scripts/android/library.sh

mapfile -t files < <(find bindings cmd examples tests -name '*.[ch]')
clang-format --dry-run --Werror "${files[@]}"

prepare_for_this_machine
mapfile -t files < <(printf '%s\n' "${files[@]}" | grep '\.c$')
# A JNI method takes arguments that it may not need.
clang-tidy --quiet "${files[@]}" -- -Wall -Wextra -Wno-unused-parameter -I cmd/libpixcl -isystem "$work/include"
