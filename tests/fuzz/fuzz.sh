#!/bin/bash
# Usage: fuzz.sh BUILD SECONDS [TARGET...]
# Fuzzes each target in turn. BUILD/fuzz/TARGET/ keeps its corpus, its log and what it found.
# FUZZ_OPTIONS holds more options for libFuzzer.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
top=$here/../..
build=$(realpath "$1")
seconds=$2
shift 2
read -ra options <<<"${FUZZ_OPTIONS:-}"

# Beyond inputs/TARGET/, our own levels make seeds. Takes the target and a folder.
gather_seeds() {
    local cli=$build/app/cli/dejeweled-cli fixtures=$top/tests/plugins/formats/fixtures level

    case $1 in
    level) find "$top/data" "$fixtures" -name '*.djlevel' -size -13 -exec cp -t "$2" {} + ;;
    clipboard) cp "$fixtures"/*.djlevel "$top"/data/examples/machine-shop.djlevel "$2" ;;
    pack) "$cli" convert "$here/inputs/level/records.djlevel" --unverified -o "$2/real.djpack" ;;
    baked)
        for level in "$top"/data/packs/{first-cuts/long-arm,bright-ideas/eddies}.djlevel \
            "$top"/data/examples/machine-shop.djlevel; do
            "$cli" convert "$level" --unverified --set solutions=true -o "$2/${level##*/}.djgame"
        done
        ;;
    cues) cp "$top"/data/packs/*/tune/*.csv "$2" ;;
    svg) cp "$fixtures"/*.svg "$2" ;;
    tmx)
        cp "$fixtures"/*.tmx "$2"
        cp "$fixtures"/*.{tx,tsj} "$FUZZ_SCRATCH"
        "$cli" convert "$fixtures/everything.djlevel" -o "$2/exported.tmx"
        ;;
    tmj)
        cp "$fixtures"/*.tmj "$2"
        cp "$fixtures"/*.{tj,tsj} "$here/pack/picture.png" "$FUZZ_SCRATCH"
        ;;
    rube) cp "$fixtures/scene.json" "$2" ;;
    esac
}

fuzz() {
    local work=$build/fuzz/$1 status=0 TIMEFORMAT='%U %S'

    mkdir -p "$work"/{corpus,seeds}
    gather_seeds "$1" "$work/seeds" 2>"$work/log" || { cat "$work/log" && return 1; }
    {
        time FUZZ_TARGET=$1 "$build/tests/fuzz/fuzzer" -max_total_time="$seconds" -max_len=8192 \
            -timeout=60 -rss_limit_mb=2048 -print_final_stats=1 -dict="$here/words.dict" \
            -artifact_prefix="$work/" "${options[@]}" \
            "$work/corpus" "$work/seeds" "$here/inputs/$1" >"$work/log" 2>&1 || status=$?
    } 2>"$work/time"
    ((status == 0)) || grep -v '^#[0-9]*\s*\(NEW\|REDUCE\|pulse\)' "$work/log" | tail -n 60
    printf '%-11s %9d executions %7.0f CPU seconds  %s\n' "$1" \
        "$(awk '/number_of_executed_units/ { print $2 }' "$work/log")" \
        "$(awk '{ print $1 + $2 }' "$work/time")" \
        "$( ((status == 0)) && echo 'no finding' || echo "FINDING: see $work")"
    return $status
}

# In memory where possible, since saving waits for the disk.
FUZZ_SCRATCH=$(mktemp -d -p /dev/shm 2>/dev/null || mktemp -d)
trap 'rm -rf "$FUZZ_SCRATCH"' EXIT
export FUZZ_SCRATCH LC_ALL=C.UTF-8 G_SLICE=always-malloc

(($#)) || set -- "$here"/inputs/*
failed=0
for target; do
    fuzz "$(basename "$target")" || failed=1
done
exit $failed
