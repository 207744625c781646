#!/usr/bin/env bash
# Installs the editor, its menu entry and the command line under PREFIX, by default ~/.local.
# Usage: install.sh [--uninstall] [PREFIX]
set -euo pipefail

uninstall=
[[ ${1:-} == --uninstall ]] && uninstall=yes && shift
if (($# > 1)) || [[ ${1:-} == -* ]]; then
	echo "usage: install.sh [--uninstall] [PREFIX]" >&2
	exit 2
fi
prefix=$(realpath -m "${1:-$HOME/.local}")
cd "$(dirname "$0")"
if [[ $prefix -ef . ]]; then
	echo "PREFIX is the unpacked package itself; name another folder." >&2
	exit 2
fi
mapfile -t files < <(find bin share -type f)

if [[ $uninstall ]]; then
	for file in "${files[@]}"; do rm -f "$prefix/$file"; done
	echo "Removed pixcl from $prefix."
	exit
fi

for file in "${files[@]}"; do
	install -D -m "$([[ $file == bin/* ]] && echo 755 || echo 644)" "$file" "$prefix/$file"
done

# The menu may not have PREFIX/bin on its PATH. Exec is unescaped twice: as a string, then as a quoted word.
entry=share/applications/io.github.pixcl.desktop
program=$(sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g' <<<"$prefix/bin/pixcl-app")
{
	grep -v '^Exec=' $entry
	printf 'Exec="%s" %%f\n' "$program"
} >"$prefix/$entry"
if command -v update-desktop-database >/dev/null; then
	update-desktop-database "$prefix/share/applications"
fi
echo "Installed pixcl and pixcl-app in $prefix/bin."
