#!/bin/bash
# Usage: cut-catalogue.sh LANGUAGE.po OUT.mo
# Compiles the part of a catalogue that a page can show, so that the editor's text does not add to
# the size of every game.
set -euo pipefail

top=$(dirname "$0")/../..
grep -E '^(app/web|engine/runtime|plugins/constraints|plugins/kits)/' "$top/po/POTFILES" |
    grep -v /cues/ |
    xgettext --directory="$top" --files-from=- --from-code=UTF-8 --keyword=_ --keyword=N_ -o - |
    msgmerge --quiet --no-fuzzy-matching "$1" - |
    msgfmt --no-hash --endianness=little -o "$2" -
