#!/bin/sh
# Makes the pack's pictures from the drawings in this folder. It needs rsvg-convert.
set -e
cd "$(dirname "$0")"
for drawing in *.svg; do
    rsvg-convert "$drawing" -o "../${drawing%.svg}.png"
done
