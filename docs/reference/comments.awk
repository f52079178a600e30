# Turns a header's plain comments into Doxygen's.
#
# The first comment is the file's. One that follows code belongs to that code. One between dashes
# heads a section. Any other belongs to what comes next, and the declarations that follow that one
# without a gap refer back to it.

function escaped(text) {
    # A block of code is shown as it is.
    if (text !~ /^ \*     /)
        gsub(/[<>#%@]/, "\\\\&", text)
    return text
}

function declared_name(text) {
    return text ~ /^DJ_API / && match(text, /dj_[a-z0-9_]+\(/) ? substr(text, RSTART, RLENGTH) ")" : ""
}

in_comment {
    in_comment = !/\*\//
    print escaped($0)
    next
}

/^ *\/\* ---- .* ---- \*\/$/ {
    gsub(/^ *\/\* ---- | ---- \*\/$|`/, "")
    print (in_section ? "/** @} */ " : "") "/** @name " escaped($0) "\n@{ */"
    in_section = 1
    next
}

/^}/ && in_section && in_struct {
    $0 = "/** @} */ " $0
    in_section = 0
}

/^struct .*\{/ { in_struct = 1 }
/^$/ { is_described = 0; leader = "" }

(start = index($0, "/*")) {
    code = substr($0, 1, start - 1)
    is_described = code ~ /^ *$/
    leader = ""
    in_comment = !/\*\//
    print code (NR == 1 ? "/** @file\n" : is_described ? "/**" : "/**<") escaped(substr($0, start + 2))
    next
}

is_described && (name = declared_name($0)) {
    if (leader)
        $0 = "/** See " leader ". */ " $0
    else
        leader = name
}

{ print }

END {
    if (in_section)
        print "/** @} */"
}
