#!/bin/sh
# Past a limit comes a quick, clear refusal; and a fault loses nothing.
. tests/support/cli.sh

# In 1 GB of address space, which sanitizers cannot do with, and a minute of processor time.
limited() {
    (
        # shellcheck disable=SC3045 # every shell that we run on has these
        case $CFLAGS in *sanitize*) ;; *) ulimit -v 1000000 2>/dev/null || : ;; esac
        # shellcheck disable=SC3045
        ulimit -t 60
        exec interest "$@"
    )
}

test_deep_nesting_is_refused() {
    awk 'BEGIN { printf "{\"clock\": "; for (i = 0; i < 100000; i++) printf "[" }' >deep.json
    exits 2 limited replay deep.json
    has err 'deep.json:1:74' 'deeper than the limit of 64'
}

test_an_endless_line_or_file_is_refused() {
    { head -n 1 "$ROOT/golden/dwell.jsonl" && tr '\0' x </dev/zero; } | exits 2 limited replay -
    has err 'standard input:2: this line is longer than the limit of 32 MB'
    exits 2 limited replay /dev/zero
    has err 'longer than the limit of 256 MB'
}

test_an_endless_run_or_cast_is_refused() {
    echo '{"clock": {"end": 1e300}}' >long.json
    exits 2 limited replay long.json
    has err 'long.json:1:19: clock.end' 'within the limit'
    echo '{"clock": {"end": 1e9}}' >long.json
    exits 2 limited replay long.json
    has err 'more steps than the limit'
    echo '{"clock": {"end": 1}, "actors": [{"name": "A", "count": 1e6}, {"name": "B"}]}' >many.json
    exits 2 limited replay many.json
    has err 'more actors than the limit'
}

test_a_65th_tag_is_refused() {
    awk 'BEGIN { printf "{\"clock\": {\"end\": 0}, \"candidates\": [{\"name\": \"A\", \"tags\": [\"t0\""
                 for (i = 1; i <= 64; i++) printf ", \"t%d\"", i; print "]}]}" }' >tags.json
    exits 2 interest validate tags.json
    has err 'tags[64]: "t64" is one tag too many'
}

test_a_hundred_thousand_candidates_and_ten_thousand_observers_fit() {
    awk 'BEGIN { print "{\"clock\": {\"end\": 0.1}, \"profiles\": {\"p\": {\"acquire\": 0.4}}, \"candidates\": ["
                 for (i = 0; i < 100000; i++) printf "{\"name\": \"C%d\", \"position\": [%d, %d]},\n", i, i % 300 * 9, i / 300 * 9
                 print "], \"observers\": ["
                 for (i = 0; i < 10000; i++) printf "{\"name\": \"O%d\", \"position\": [%d, %d]},\n", i, i % 100 * 27 - 1, i / 100 * 27
                 print "]}" }' >large.json
    exits 0 limited replay large.json
    has out 'in 20000 steps of 10000 observers'
}

test_a_closed_pipe_ends_quietly() {
    interest replay "$SHOWCASE" --format jsonl --detail full 2>err | head -n 1 >out
    equal "$(cat err)" ''
    (trap '' PIPE && interest replay "$SHOWCASE" --format jsonl --detail full 2>err | head -n 1 >out)
    equal "$(cat err)" ''
}

old_project() {
    mkdir scenarios golden
    echo "{\"clock\": {\"hz\": 1000, \"end\": $1}, \"candidates\": [{\"name\": \"A\"}]}" >scenarios/a.json
    echo old >golden/a.jsonl
}

is_intact() {
    equal "$(cat golden/a.jsonl) $(ls -A golden)" 'old a.jsonl'
}

test_a_full_disk_leaves_the_old_file() {
    old_project 10
    (ulimit -f 100 && exits 2 interest check --update)
    has out 'cannot write golden/a.jsonl'
    is_intact
    (ulimit -f 100 && exits 2 interest replay scenarios/a.json --format jsonl -o golden/a.jsonl)
    is_intact
    [ ! -e /dev/full ] || exits 2 interest replay "$SHOWCASE" -o /dev/full
}

test_a_read_only_folder_leaves_the_old_file() {
    old_project 1
    chmod a-w golden
    # Root may write anywhere until it gives up that right.
    if [ "$(id -u)" = 0 ]; then set -- setpriv --bounding-set -dac_override; fi
    exits 2 "$@" interest check --update
    has out 'cannot write golden/a.jsonl: Permission denied'
    is_intact
}

test_an_interrupt_during_update_leaves_the_old_file_and_no_other() {
    old_project 2000
    rm golden/a.jsonl
    interest check --update >out &
    until [ -n "$(ls -A golden)" ]; do sleep 0.01; done
    echo old >golden/a.jsonl
    kill -TERM $!
    wait $! && fail "it was not interrupted"
    is_intact
}

run_tests
