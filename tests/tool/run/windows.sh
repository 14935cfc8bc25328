#!/bin/sh
# A trace cut with --from, --to or --observer agrees with the run that it came from.
# shellcheck source=tests/support/cli.sh
. tests/support/cli.sh

STEALTH=$ROOT/scenarios/stealth.json

test_cutting_a_trace_gives_what_cutting_its_scenario_gives() {
    # At 30.2 s a guard is in the midst of grace.
    for cut in "$SHOWCASE 20" "$STEALTH 30.2" "$ROOT/scenarios/priority.json 3"; do
        for detail in steps inputs; do
            set -- --format jsonl --detail $detail
            interest replay "${cut% *}" "$@" -o whole.jsonl
            interest replay "${cut% *}" "$@" --from "${cut##* }" -o direct.jsonl
            interest replay whole.jsonl "$@" --from "${cut##* }" -o recut.jsonl
            same direct.jsonl recut.jsonl
            exits 0 interest audit recut.jsonl
        done
    done
}

test_the_picks_of_those_left_out_are_not_compared() {
    interest replay "$STEALTH" --format jsonl --observer Ada -o ada.jsonl
    exits 0 interest diff "$STEALTH" ada.jsonl
    has out 'observers that B lacks' 'Every record that they share is the same' 'they make the same'
}

test_the_history_of_the_map_is_neither_drawn_nor_counted() {
    interest replay "$STEALTH" --format jsonl --detail inputs --from 28 --to 33 -o cut.jsonl
    interest plot "$STEALTH" --from 28 --to 33 -o direct.svg
    interest plot cut.jsonl -o cut.svg
    same direct.svg cut.svg
    exits 0 interest replay cut.jsonl
    has out "$(interest replay "$STEALTH" --from 28 --to 33 | grep 'on the map\.$')"
}

run_tests
