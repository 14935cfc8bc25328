# shellcheck shell=sh
# Small scenarios for the tests of the audit.

# scene PROFILE CANDIDATES [MORE]: 5 s in which a score is a salience, plus any novelty
scene() {
    cat >scene.json <<END
{"clock": {"end": 5},
 "profiles": {"p": {"attraction_weight": 0, "affinity_weight": 0, $1}},
 "candidates": [$2], $3}
END
}

# holds TIME VALUE...: a track that jumps
holds() {
    printf '['
    while [ $# -gt 0 ]; do
        printf '{"at": %s, "value": %s, "ease": "hold"},' "$1" "$2"
        shift 2
    done
    printf ']'
}

# advises KIND WORDS [OPTION]...: scene.json has that kind of warning, with that advice
advises() {
    kind=$1 words=$2
    shift 2
    exits 1 interest audit scene.json --format json --fail-on "$kind" "$@"
    grep "\"rule\": \"$kind\"" out | sed 's/.*"advice"//' >advice
    has advice "$words"
}

# cured [OPTION]...: it has no warning of any kind
cured() {
    exits 0 interest audit scene.json --fail-on all "$@"
}

# edit SCRIPT: changes scene.json
edit() {
    sed "$1" scene.json >edited
    mv edited scene.json
}
