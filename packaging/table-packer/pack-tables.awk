# Filters GCC's x86-64 assembly. The tables of part types and properties are nine tenths zeros, so
# this moves all constant data that holds pointers into zeroed memory, and keeps only its other words.
# unpack-tables.c has their format, and puts them back when the library is loaded.

function record(kind, text) {
    packed = packed sprintf("\t.uleb128 %d\n\t%s\n", 4 * (size - last) + kind + 1, text)
    last = size
}

function record_word(word) {
    if (word ~ /^[0-9]+$/ && word + 0 < 2 ^ 21)
        record(SMALL, ".uleb128 " word)
    else
        record(WORD, ".long " word)
}

function record_address(symbol) {
    if (symbol in place_of)
        record(REPEAT, ".uleb128 " size - place_of[symbol])
    else
        record(ADDRESS, ".long " symbol " - .")
    place_of[symbol] = size
}

function reserve(bytes) {
    if (bytes > 0)
        print "\t.zero", bytes
    size += bytes
}

BEGIN {
    SMALL = 0; REPEAT = 1; WORD = 2; ADDRESS = 3
    section = "\t.section .bss.tables, \"aw\", @nobits"
    print section "\n\t.balign 4096\ndj_tables:\n\t.text"
    width[".byte"] = 1; width[".value"] = 2; width[".long"] = 4; width[".quad"] = 8
}

$1 ~ /^\.(section|text|data|bss)$/ {
    is_table = $2 ~ /^\.data\.rel\.ro/
    print is_table ? section : $0
    next
}

!is_table || $1 ~ /:$|^\.(type|size|globl|hidden|set|local|comm|file|ident)$/ { print; next }

$1 == ".align" { reserve(($2 - size % $2) % $2); next }
$1 == ".zero" { reserve($2); next }

$1 == ".quad" && $2 ~ /^-?[0-9]/ && $2 != 0 {
    record_word($2 " & 0xffffffff"); reserve(4)
    record_word("(" $2 " >> 32) & 0xffffffff"); reserve(4)
    next
}

$1 == ".quad" && $2 != 0 { record_address($2); reserve(8); next }

$1 in width {
    if ($2 != 0)
        record_word(width[$1] < 4 && $2 < 0 ? $2 + 256 ^ width[$1] : $2)
    reserve(width[$1])
    next
}

{ print "\t.error \"a table holds " $1 ", which cannot be packed\"" }

END {
    print section "\n\t.zero 4\n\t.balign 4096\ndj_tables_end:"
    print "\t.section .rodata\ndj_packed_tables:\n" packed "\t.byte 0"
}
