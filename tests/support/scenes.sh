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
