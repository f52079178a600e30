#!/bin/sh
# Prints what POTFILES should hold: each file that has text for people.
cd "$(dirname "$0")/.." || exit 1
{
    grep -rlE '\bN?C?_\(("|$)|DJ_HELP\("|ngettext\(|translatable="' app engine plugins
    ls data/*.desktop.in data/*.metainfo.xml.in
} | LC_ALL=C sort
