#!/bin/bash
# Usage: link-replay.sh COMPILER OUTPUT
# Links replay.c statically, as docs/runtime.md says, with the runtime that pkg-config finds and
# with the plugins that new-plugin has made in acme.tie and acme.hopper.
set -euo pipefail

read -ra cflags < <(pkg-config --cflags dejeweled-runtime-1)
read -ra libs < <(pkg-config --libs --static dejeweled-runtime-1)
for name in tie hopper; do
    "$1" -O2 "${cflags[@]}" -DDJ_PLUGIN_SYMBOL=acme_$name -c acme.$name/acme.$name.c -o $name.o
done
"$1" -O2 -Wall -Werror -static "${cflags[@]}" "$(dirname "$0")/replay.c" tie.o hopper.o "${libs[@]}" -o "$2"
