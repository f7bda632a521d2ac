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
    flock "$TOOLS/conda.lock" micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
    echo "$*" >"$prefix/.wanted"
}

# step TITLE: says what comes next, and when.
step() {
    printf '\n== [%d:%02d] %s\n' $((SECONDS / 60)) $((SECONDS % 60)) "$*"
}

# make_scratch: sets $SCRATCH to an empty folder outside the checkout, which is removed on exit.
make_scratch() {
    SCRATCH=$(mktemp -d)
    trap 'rm -rf "$SCRATCH"' EXIT
}

# copy_checkout FOLDER: makes a folder that holds the tracked files as they are now.
copy_checkout() {
    mkdir "$1"
    git ls-files -z | xargs -0 cp --parents --target-directory "$1"
}

# make_git_url: sets $GIT_URL to a repository in $SCRATCH whose main holds the tracked files as they are now.
make_git_url() {
    copy_checkout "$SCRATCH/huddle.git"
    git -C "$SCRATCH/huddle.git" init --quiet --initial-branch main
    git -C "$SCRATCH/huddle.git" add --all
    git -C "$SCRATCH/huddle.git" -c user.name=ci -c user.email= commit --quiet --message "A copy"
    # shellcheck disable=SC2034 # The caller reads it.
    GIT_URL="file://$SCRATCH/huddle.git"
}

# need_sdk: builds the release library in target/sdk, and sets $LIBRARY to the folder of the shared one.
need_sdk() {
    need_apt cmake make g++
    rm -f target/sdk/huddle-sdk-*.tar.gz # One of an earlier version would be found beside the new one.
    cmake -P cmake/pack-sdk.cmake
    # shellcheck disable=SC2034 # The caller reads it.
    LIBRARY="$PWD/target/sdk/cargo/dist"
}

# need_cross_rust: puts the oldest Rust that the library supports on the path, with every target's standard library.
need_cross_rust() {
    local version=1.93.1
    need_conda rust "rust=$version" rust-std-{aarch64-unknown-linux-gnu,wasm32-unknown-{unknown,emscripten}}="$version" \
        rust-std-{x86_64-pc-windows-msvc,{aarch64,x86_64}-apple-darwin,aarch64-apple-ios,aarch64-linux-android}="$version"
    # At this version these two are packaged only for Windows hosts. A target's library is the same on any host.
    need_conda android --platform win-64 rust-std-{armv7-linux-androideabi,x86_64-linux-android}="$version"
    ln -sf "$TOOLS"/android/Library/lib/rustlib/{armv7-linux-androideabi,x86_64-linux-android} "$TOOLS/rust/lib/rustlib"
    export PATH="$TOOLS/rust/bin:$PATH"
}

# need_wasm_rust: puts a Rust that can build the app for a browser on the path, unless the one there can.
need_wasm_rust() {
    local version=1.96.0 target=wasm32-unknown-unknown
    [[ -d $(rustc --print target-libdir --target $target) ]] && return
    # conda-forge has no library for this target at 1.95, and the app needs 1.95 or later.
    need_conda wasm "rust=$version" "rust-std-$target=$version" || { echo "Or run: rustup target add $target" >&2 && return 1; }
    export PATH="$TOOLS/wasm/bin:$PATH"
}

# need_browser: installs Chromium, a recent Node.js, and the packages that drive and lint the app's page.
need_browser() {
    need_apt chromium
    if ! command -v npm >/dev/null || ! printf 'v20.19\n%s\n' "$(node --version)" | sort --version-sort --check=quiet; then
        need_conda node nodejs=22
        export PATH="$TOOLS/node/bin:$PATH"
    fi
    npm --prefix reference-game/app/browser ci --no-audit --no-fund
}

# need_dotnet: puts `dotnet` on the path, with Mono beside it in $TOOLS/dotnet.
need_dotnet() {
    need_conda dotnet dotnet-sdk=8.0.408 mono=6.12.0.199
    export DOTNET_ROOT="$TOOLS/dotnet/lib/dotnet" DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1
    export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 PATH="$DOTNET_ROOT:$PATH"
}

# build_csharp_checks: builds the Unity package and its checks into $SCRATCH/bin.
build_csharp_checks() {
    dotnet build "ffi-examples/unity/Checks~/Checks" --configuration Release --output "$SCRATCH/bin" \
        --disable-build-servers --verbosity quiet
}

# lint_python VENV FOLDER PACKAGE: installs ruff and mypy in a virtual environment, and runs them in the folder.
lint_python() (
    programs="$PWD/$1/bin"
    "$programs/pip" install --quiet --disable-pip-version-check ruff==0.17.8 mypy==2.5.0
    export RUFF_NO_CACHE=true MYPY_CACHE_DIR="$PWD/$1/mypy"
    cd "$2"
    "$programs/ruff" format --check
    "$programs/ruff" check
    "$programs/mypy" "$3"
)

# expect_notices CRATES_FILE STD_FOLDER: a package holds the licences of the locked crates and of the standard library.
expect_notices() {
    local licence licences
    .ci/notices | diff - "$1" || { echo "error: run .ci/notices >THIRD-PARTY-NOTICES.md" >&2 && return 1; }
    cmp "$(rustc --print sysroot)/share/doc/rust/COPYRIGHT-library.html" "$2/COPYRIGHT-library.html"
    # That page gives the text of its dependencies' licences, but only names those of the standard library itself.
    licences=$(sed -n '/id="out-of-tree/q; s/.*<b>License:<\/b>\(.*\)<\/p>/\1/p' "$2/COPYRIGHT-library.html" |
        grep -oE '[A-Za-z0-9.-]+' | grep -vxE 'AND|OR|WITH' | sort -u)
    for licence in $licences; do
        [[ -s $2/$licence.txt ]] || { echo "error: $2 lacks $licence.txt" >&2 && return 1; }
    done
    echo "The notices are whole, with the standard library's ${licences//$'\n'/, }."
}

# expect_equal WHAT FOUND WANTED
expect_equal() {
    [[ $2 == "$3" ]] || { echo "error: $1 gave '$2', and not '$3'" >&2 && return 1; }
    echo "$1: $2"
}
