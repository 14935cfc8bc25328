#!/bin/sh
. tests/support/cli.sh

write_project() {
    mkdir game
    cd game
    echo '{"release": 0.3}' >base.json
    echo '{"extends": "base.json"}' >folk.json
    echo '{"clock": {"end": 1}, "profiles": {"folk": "folk.json"},
 "candidates": [{"name": "A", "salience": 1}], "expect": [{"at": 1, "target": "A"}]}' >s.json
    interest replay s.json --format jsonl --detail inputs -o t.jsonl
}

checksums() {
    find . -type f ! -name out ! -name err -exec cksum {} + | sort
}

refused() {
    before=$(checksums)
    exits 2 interest "$@"
    has err "is the same file as"
    equal "$(count_lines err)" 1
    equal "$(checksums)" "$before"
}

test_no_command_writes_over_its_run() {
    write_project
    for command in replay audit plot report 'explain --at 0' 'diff s.json' 'sweep --vary release=0.1,0.2'; do
        # shellcheck disable=SC2086 # some have arguments
        refused $command t.jsonl -o t.jsonl
    done
    refused export t.jsonl --as scenario -o t.jsonl
    refused check s.json -o s.json
    refused tune s.json --vary release -o s.json
    refused replay s.json --format jsonl --detail full -o s.json
}

test_another_name_is_the_same_file() {
    write_project
    ln -s t.jsonl soft
    ln t.jsonl hard
    for name in soft hard ../game/./t.jsonl; do
        refused audit t.jsonl -o $name
        has err "the output $name is the same file as the input t.jsonl"
        refused audit $name -o t.jsonl
    done
    refused audit - -o hard <t.jsonl
    refused stream --record hard <t.jsonl
    has err "standard input"
    cp t.jsonl copy
    exits 2 sh -c 'interest audit t.jsonl >>hard'
    same t.jsonl copy
    exits 0 interest audit t.jsonl -o copy
    exits 0 interest stream --record /dev/null </dev/null
}

test_profile_files_and_shards_are_inputs() {
    write_project
    refused audit s.json -o folk.json
    refused check s.json --junit base.json
    refused check s.json --shard 2/2 --junit base.json
    refused replay t.jsonl -p folk.json -o base.json
    refused stream s.json --record base.json
    interest sweep s.json --vary release=0.1,0.2 --shard 1/1 -o shard
    refused sweep --merge shard -o shard
}

test_check_changes_no_golden_file_when_it_refuses() {
    write_project
    cp s.json z.json
    refused check s.json z.json --update --junit golden/z.jsonl
    refused check s.json z.json --update -o z.json
    refused check s.json -o report --junit ./report
    exits 0 interest check s.json z.json --update -j 2 -o report --junit report.xml
    refused check s.json -o golden/s.jsonl
    ln -sf ../z.json golden/s.jsonl
    refused check s.json z.json --update
}

test_a_trace_may_be_rewritten_only_if_nothing_is_lost() {
    write_project
    set -- replay t.jsonl -o t.jsonl --format jsonl
    refused "$@"
    refused "$@" --detail inputs --to 0.5
    refused "$@" --detail inputs --set release=0.1
    cp t.jsonl copy
    exits 0 interest "$@" --detail inputs
    same t.jsonl copy
    interest replay t.jsonl --format jsonl --detail full -o full
    exits 0 interest "$@" --detail full
    same t.jsonl full
    refused "$@" --detail inputs
    sed '$d' full >t.jsonl
    refused "$@" --detail full
}

run_tests
