#!/usr/bin/env bash
# Installs the Debian or Ubuntu packages that the given lists name and that are
# missing. A list has one entry a line, and # starts a comment:
#
#   name           needed
#   name | other   either; the first that this release has is installed
#   name?          needed only on releases that have it
set -euo pipefail
export LC_ALL=C

[[ -n ${SKIP_SETUP:-} ]] && exit 0
entries=$(sed -e 's/#.*//' -e 's/[[:space:]]//g' -e '/^$/d' "$@" | sort -u)

if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
	echo "There is no apt here. If the next step fails, install your system's equivalents of: ${entries//$'\n'/ }" >&2
	exit 0
fi

# A renamed package, such as libfoo1t64, provides its old name.
installed=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' | sed -n 's/^installed //p' | tr ', ' '\n')

available() {
	[[ $(apt-cache policy "$1" 2>/dev/null) =~ Candidate:\ [0-9] ]]
}

# Prints the package to install for an entry, if any.
choose() {
	local name names
	IFS='|' read -ra names <<<"${1%\?}"
	for name in "${names[@]}"; do
		grep -qxF -- "$name" <<<"$installed" && return
	done
	for name in "${names[@]}"; do
		available "$name" && echo "$name" && return
	done
	[[ $1 == *\? ]] || echo "${names[0]}"
}

find_missing() {
	mapfile -t missing < <(while read -r entry; do [[ -z $entry ]] || choose "$entry"; done <<<"$entries")
}

give_up() {
	cat >&2 <<END
Some system packages are missing and could not be installed. Run this, then try again:

    sudo apt-get update && sudo apt-get install ${missing[*]}

To go on without them, add SKIP_SETUP=1 to the make command.
END
	exit 1
}

find_missing
((${#missing[@]} == 0)) && exit 0
echo "Installing ${missing[*]}"

apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=600)
if [[ $(id -u) != 0 ]]; then
	command -v sudo >/dev/null || give_up
	sudo -n true 2>/dev/null || { [[ -t 0 ]] && sudo -v; } || give_up
	apt=(sudo "${apt[@]}")
fi

# One broken source fails the update, yet the packages may come from the others.
"${apt[@]}" update || true
find_missing
"${apt[@]}" install -y --no-install-recommends "${missing[@]}" || give_up
