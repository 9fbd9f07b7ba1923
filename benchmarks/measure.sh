# shellcheck shell=bash
# What the benchmarks share. Sourcing it puts the build first in PATH and moves to a folder that is removed on exit.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
PATH=$root/build/bin:$PATH
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder" || exit 1

# measure RUNS COMMAND...: prints the least seconds that it took, and the peak megabytes of that run.
measure() {
    local runs=$1
    shift
    : >measured
    for _ in $(seq "$runs"); do
        /usr/bin/time -a -o measured -f '%e %M' "$@" >output 2>&1 || { cat output >&2 && return 1; }
    done
    sort -g measured | awk 'NR == 1 { printf "%.2f %.0f\n", $1, $2 / 1024 }'
}
