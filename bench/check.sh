#!/bin/sh
# Times `rescue check` on a right, a wrong and a too-slow C++ program, compiling included, and
# prints a Markdown table. Fails on a wrong verdict.
#
# Usage: bench/check.sh [--quick]    one run each, not the slowest of three
# $RESCUE names the binary; without it, a release build is made.
set -eu
cd "$(dirname "$0")/.."

case "${1:-}" in
    "") runs=3 ;;
    --quick) runs=1 ;;
    *) echo "usage: bench/check.sh [--quick]" >&2; exit 2 ;;
esac
if [ -z "${RESCUE:-}" ]; then
    cargo build --quiet --release --package gridrescue-cli
    RESCUE=${CARGO_TARGET_DIR:-target}/release/rescue
fi

# `date` has no portable way to give parts of a second.
now() { perl -MTime::HiRes=time -e 'printf "%d", time * 1000'; }

# row KIND FILE VERDICT MISTAKE TARGET_SECONDS
row() {
    slowest=0
    for _ in $(seq "$runs"); do
        start=$(now)
        report=$("$RESCUE" check --json "examples/check/$2") || true
        took=$(($(now) - start))
        [ "$took" -le "$slowest" ] || slowest=$took
        case "$report" in
            "{\"verdict\": \"$3\","*"\"mistake\": $4}") ;;
            *) printf '%s: expected %s and %s, got %s\n' "$2" "$3" "$4" "$report" >&2; exit 1 ;;
        esac
    done
    if [ "$slowest" -le $(($5 * 1000)) ]; then met=yes; else met=no; fi
    printf '| %s | `%s` | %s | %d.%d s | %s s | %s |\n' \
        "$1" "$2" "$3" $((slowest / 1000)) $((slowest % 1000 / 100)) "$5" "$met"
}

echo '| Program | File | Verdict | Time | Target | Met |'
echo '|---|---|---|---:|---:|---|'
row right third.cpp AC null 5
row wrong second.cpp WA '"plain-queue"' 15
row 'too slow' slow.cpp TLE '"exponential"' 30
