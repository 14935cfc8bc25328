#!/bin/sh
# The files that 1.0 wrote or read.
. tests/compat/releases.sh

test_its_scenarios_pass_with_its_golden_files_untouched() {
    copy_released_project
    exits 0 interest check
    exits 0 interest check --update --prune
    diff -r "$RELEASE/golden" golden
}

test_the_project_that_its_init_writes_passes() {
    exits 0 released init .
    exits 0 interest check
}

test_what_it_exported_and_tuned_is_read() {
    copy_released_project
    released export golden/showcase.stable.jsonl --as scenario --from 8 --to 18 -o exported.json
    exits 0 released check --update exported.json
    exits 0 interest check exported.json
    exits 0 released tune scenarios/showcase.json -p greedy --vary release --vary switch_margin -o tuned.json
    keeps_json replay scenarios/showcase.json -p tuned.json --detail changes --format jsonl
}

test_its_traces_of_every_detail_open_in_every_command() {
    for detail in changes steps inputs full; do
        for name in guard stealth; do
            released replay "$RELEASE/scenarios/$name.json" --to 15 --detail $detail --format jsonl >trace
            exits 0 interest validate trace
            exits 0 interest diff trace trace --strict
            keeps_json replay trace --detail $detail --format jsonl
            keeps_json audit trace --format json
            for command in replay 'replay --set acquire=0.4' 'explain --at 5' plot report \
                'export --as scenario' 'export --as c' 'export --as perfetto' \
                'sweep --vary acquire=0.4,0.5' 'tune --vary acquire --tries 5'; do
                # shellcheck disable=SC2086 # a list of words
                opens_if_it_did $command trace
            done
        done
    done
}

# What 1.0 refuses, for want of detail, a later release may take.
opens_if_it_did() {
    released "$@" >before 2>err || [ $? = 1 ] || return 0
    both "$@"
    [ -s out ] || fail "nothing is printed: $*"
}

run_tests
