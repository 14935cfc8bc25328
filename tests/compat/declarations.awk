# Reads 1.0's preprocessed headers. Prints C that compiles only against
# headers with the same functions, callbacks, constants, struct sizes and members.
# A member whose name begins with "reserved" may become anything.

function insist(condition, what) {
    print "_Static_assert(" condition ", \"" what " differs from 1.0\");"
}

function keep_enum(body,    names, count, i) {
    count = split(body, names, ",")
    gsub(/IE_/, "OLD_IE_", body)
    print "enum {" body "};"
    for (i = 1; i <= count; i++)
        if (match(names[i], /IE_[A-Z0-9_]+/)) {
            names[i] = substr(names[i], RSTART, RLENGTH)
            insist("(int)" names[i] " == (int)OLD_" names[i], names[i])
        }
}

function keep_struct(type, body,    old, members, count, i, member) {
    old = "struct old_" type
    print old " {" body "};"
    insist("sizeof(" type ") == sizeof(" old ") && _Alignof(" type ") == _Alignof(" old ")", "the size of " type)
    # Only the names are wanted: drop array sizes, and what surrounds a pointer to a function.
    gsub(/\[[^]]*\]|\) *\([^)]*\)/, "", body)
    count = split(body, members, /[,;]/)
    for (i = 1; i < count; i++) {
        member = members[i]
        sub(/.*[ *]/, "", member)
        if (member !~ /^reserved/)
            insist("SAME_MEMBER(" type ", " old ", " member ")", type "." member)
    }
}

BEGIN {
    print "#include <interest/interest.h>"
    print "#define SAME_MEMBER(a, b, m) (offsetof(a, m) == offsetof(b, m) && \\"
    print "    __builtin_types_compatible_p(__typeof__(&((a *)0)->m), __typeof__(&((b *)0)->m)))"
}

{ text = text " " $0 }

/;$/ && (text !~ /[{]/ || text ~ /[}]/) {
    body = text
    sub(/^[^{]*[{]/, "", body)
    sub(/[}][^}]*$/, "", body)
    split(text, words, " ")
    if (text ~ /^ *(typedef )?enum/)
        keep_enum(body)
    else if (text ~ /^ *typedef struct [a-z_]+ [{]/)
        keep_struct(words[3], body)
    else {
        # C lets a declaration be repeated only as it was. Naming it first shows that it is there.
        if (match(text, /ie_[a-z0-9_]+\(/))
            print "typedef __typeof__(" substr(text, RSTART, RLENGTH - 1) ") has_" NR ";"
        print text
    }
    text = ""
}
