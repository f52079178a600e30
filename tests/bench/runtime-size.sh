#!/bin/bash
# Usage: runtime-size.sh LIBRARY
# Prints the stripped size of a game's runtime, and fails if it is over the limit.
set -euo pipefail

limit=500000
stripped=$(mktemp)
trap 'rm "$stripped"' EXIT
strip -o "$stripped" "$1"
size=$(stat -c %s "$stripped")
echo "libdejeweled-runtime with all bundled types, stripped: $size bytes, of at most $limit"
((size <= limit))
