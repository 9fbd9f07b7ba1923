# shellcheck shell=bash
# What the scripts share. Sourcing it moves to the root of the checkout.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit 1

llvm_major=$(sed -n 's/^set(OFFGAUGE_LLVM_MAJOR \([0-9]*\))$/\1/p' cmake/Dependencies.cmake)

# What building and using offgauge needs.
# shellcheck disable=SC2034 # used by the scripts that source this
build_packages=(
    build-essential cmake ninja-build pkgconf
    "clang-$llvm_major" "flang-$llvm_major" "llvm-$llvm_major-dev"
    libbsd-dev libdw-dev libexpat1-dev libjansson-dev libsqlite3-dev libxxhash-dev libyaml-dev libzstd-dev uthash-dev
    libopenmpi-dev openmpi-bin
    gfortran libpapi-dev libpfm4-dev ocl-icd-opencl-dev
)

say() {
    printf '==> %s\n' "$*" >&2
}

fail() {
    printf '%s: error: %s\n' "$0" "$*" >&2
    exit 1
}

is_installed() {
    dpkg-query --status "$1" 2>/dev/null | grep '^Status: .* installed$' >/dev/null
}

# install_missing PACKAGE...: it never removes a package to make room.
install_missing() {
    if ! command -v dpkg-query >/dev/null; then
        say "This is not Debian, so nothing is installed. You need the equivalents of: $*"
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "there is no sudo; as root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    say "Installing with apt-get: ${missing[*]}"
    "${as_root[@]}" apt-get -qq update >&2 || say "Some package lists could not be updated; going on with the rest"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -q -y --no-install-recommends --no-remove install "${missing[@]}" >&2 ||
        fail "could not install ${missing[*]} (on Debian 12, LLVM $llvm_major is in the security archive)"
}

# build_in FOLDER [CMAKE_OPTION]...: a folder that exists keeps its generator.
build_in() {
    local folder=$1
    shift
    say "Building in $folder/"
    CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja} cmake -S . -B "$folder" --log-level=WARNING "$@" >&2
    cmake --build "$folder" --parallel "$(nproc)" >&2
}
