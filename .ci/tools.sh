# shellcheck shell=bash
# Installs what a check needs. Each script in this folder sources it, and then runs from the repository's root.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

TOOLS="${XDG_CACHE_HOME:-$HOME/.cache}/huddle-ci"
mkdir -p "$TOOLS"

# need_apt PACKAGE...: installs the Debian packages that are missing.
need_apt() {
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    flock "$TOOLS/apt.lock" "${as_root[@]}" apt-get update -qq
    flock "$TOOLS/apt.lock" "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# need_conda NAME PACKAGE...: makes a conda-forge environment in $TOOLS/NAME, unless it holds these packages already.
need_conda() {
    local prefix="$TOOLS/$1"
    shift
    [[ -f $prefix/.wanted && $(<"$prefix/.wanted") == "$*" ]] && return
    command -v micromamba >/dev/null || { echo "error: micromamba is needed to install $*" >&2 && return 1; }
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
    echo "$*" >"$prefix/.wanted"
}

# step TITLE: says what comes next, and when.
step() {
    printf '\n== [%d:%02d] %s\n' $((SECONDS / 60)) $((SECONDS % 60)) "$*"
}
