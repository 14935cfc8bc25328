#!/bin/sh
# After the tests have run in a --coverage build: the branches taken in each folder of src/.
# Fails unless all are taken in the kernel and the map, but for those in unreachable.txt.
set -eu
# One at a time, since gcov omits the branches of an inline function that several objects have.
for object in "$BUILD"/obj/src/*/*/*.o; do
    gcov --branch-probabilities --branch-counts --stdout "$object" 2>/dev/null
done | awk -F: '
    FILENAME != "-" { if (/^src/) excuses[$1, ++count[$1]] = substr($0, length($1) + 3); next }
    $3 == "Source" { file = $4; next }
    /^branch/ && file ~ /^src\// {
        split($0, words, " ")
        branch = file ":" line ":" words[2]
        if (!excused) seen[branch] = 1
        if (words[3] == "taken" && words[4] > 0) taken[branch] = 1
        next
    }
    $2 + 0 > 0 {
        line = $2 + 0
        excused = 0
        for (i = 1; i <= count[file]; i++) excused += index($0, excuses[file, i])
    }
    END {
        for (branch in seen) {
            split(branch, parts, "/")
            folder = parts[2] "/" parts[3]
            all[folder]++
            if (branch in taken) hit[folder]++
            else if (branch ~ /^src\/lib\/(kernel|map|common\/(exact|fields|timer))/) { print "not taken: " branch; missed = 1 }
        }
        for (folder in all)
            printf "%-18s %5d of %5d branches  %5.1f%%\n", folder, hit[folder], all[folder], 100 * hit[folder] / all[folder] | "sort"
        close("sort")
        exit missed || !all["lib/kernel"]
    }' tests/unreachable.txt -
