#!/bin/bash
# Prints the linker's version script for a library: list-symbols.sh PRIVATE_VERSION HEADER...
#
# What the installed headers declare has the version DEJEWELED_1. All else that is visible is
# DJ_PRIVATE, and gets PRIVATE_VERSION, so that our programs start only with their own release's
# library. If that is empty, nothing else is exported.
set -euo pipefail

private=$1
shift
echo 'DEJEWELED_1 { global:'
grep -hzoP 'DJ_API [^;(]*\b\Kdj_\w+(?=\()' "$@" | tr '\0' '\n' | sort -u | sed 's/.*/    &;/'
if [[ $private ]]; then
    echo "}; $private { global: dj_*;"
fi
echo 'local: *; };'
