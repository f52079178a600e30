#!/bin/bash
# Usage: cross.sh BUILD [TARGET...]
# Builds the runtime for each target of packaging/cross, in BUILD/cross, and runs a static program
# on it. Every bundled level must give the desktop's hash, and playing each pack must give the same
# stars, shared builds and progress as on this machine.
set -euo pipefail

top=$(realpath "$(dirname "$0")/../..")
build=$(realpath "$1")
targets=("${@:2}")
((${#targets[@]})) || targets=(windows aarch64)
cli=$build/app/cli/dejeweled-cli
work=$build/cross
export DEJEWELED_PLUGIN_PATH=$work/modules WINEPREFIX=$work/wine WINEDEBUG=-all

# Takes the target's name, its compiler, then options for Meson.
build_for() {
    [[ -f $1/build.ninja ]] ||
        meson setup "$1" "$top" -Ddesktop=false -Dwerror=true --prefix="$work/$1-root" --libdir=lib "${@:3}"
    meson install -C "$1" --quiet
    PKG_CONFIG_LIBDIR=$1-root/lib/pkgconfig "$top/tests/consumers/link-replay.sh" "$2" "replay-$1.exe"
}

run_on() {
    case $1 in
    windows) wine "replay-$1.exe" "${@:2}" | tr -d '\r' ;;
    aarch64) qemu-aarch64 "replay-$1.exe" "${@:2}" ;;
    native) "./replay-$1.exe" "${@:2}" ;;
    esac
}

rm -rf "$work"/{modules,acme.tie,acme.hopper}
mkdir -p "$work/modules"
cd "$work"
{
    "$cli" new-plugin acme.tie
    "$cli" new-plugin acme.hopper --kind part
    build_for native cc
    for target in "${targets[@]}"; do
        file=$top/packaging/cross/$target.ini
        build_for "$target" "$(sed -n "s/^c = '\(.*\)'/\1/p" "$file")" --cross-file "$file"
    done
} >&2
read -ra cflags < <(PKG_CONFIG_LIBDIR=native-root/lib/pkgconfig pkg-config --cflags dejeweled-runtime-1)
for name in acme.tie acme.hopper; do
    cc -shared -fPIC "${cflags[@]}" $name/$name.c -o modules/$name.so
done

for source in "$top"/data/packs/*/*.djproject "$top"/data/examples/*.djlevel "$top"/tests/consumers/*.djlevel; do
    "$cli" convert "$source" -o game.djgame --set solutions=true
    run_on native hashes game.djgame | while read -r level seconds _; do
        echo "$level $seconds $("$cli" simulate "$source" --level "$level" --solution --hash --seconds "$seconds")"
    done >desktop-hashes
    [[ -s desktop-hashes ]]
    run_on native play game.djgame >native-play
    for target in "${targets[@]}"; do
        run_on "$target" hashes game.djgame | diff desktop-hashes -
        run_on "$target" play game.djgame | diff native-play -
        echo "$target: ${source##*/}: $(wc -l <desktop-hashes) equal to the desktop's"
    done
done
