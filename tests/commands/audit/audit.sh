#!/bin/sh
# shellcheck source=tests/support/cli.sh
. tests/support/cli.sh
# shellcheck source=tests/support/scenes.sh
. tests/support/scenes.sh

# warns 'RULE:SETTING ...' [OPTION]...: exactly these warnings about scene.json, in order
warns() {
    expected=$1
    shift
    exits 0 interest audit scene.json --format json "$@"
    equal "$(sed -n 's/.*"rule": "\([a-z_]*\)".*"setting": "\([a-z_]*\)".*/\1:\2/p' out | xargs)" \
        "$expected"
}

record() {
    interest replay "$SHOWCASE" --format jsonl --detail "$1" -o trace.jsonl
}

test_the_showcase_has_a_flicker_under_greedy_and_an_idle_dwell_under_stable() {
    exits 0 interest audit "$SHOWCASE" -p greedy
    has out '7.6 s  Visitor leaves Performer for Jogger and is back at 9.2 s' 'raise switch_margin' \
        '666 steps of 1 observer, no violations'
    lacks out idle_setting
    exits 0 interest audit "$SHOWCASE" -p stable
    has out 'min_dwell of 0.6 s in the profile "stable" decided no step'
    lacks out flicker
}

test_strict_fails_on_the_warnings_that_are_not_ignored() {
    exits 1 interest audit "$SHOWCASE" --strict --ignore near_miss
    exits 0 interest audit "$SHOWCASE" --strict --ignore near_miss --ignore idle-setting
    has out 'no violations, no warnings'
    exits 2 interest audit "$SHOWCASE" --ignore flickr
    has err 'did you mean "flicker"'
    exits 2 interest audit "$SHOWCASE" --ignore cut
    exits 2 interest audit "$SHOWCASE" --stare soon
    exits 2 interest audit "$SHOWCASE" --observer Vistor
}

test_fail_on_fails_on_the_kinds_that_it_names() {
    exits 0 interest audit "$SHOWCASE" --fail-on flicker
    lacks out failing
    exits 1 interest audit "$SHOWCASE" --fail-on near-miss --fail-on flicker
    has out '(failing on near_miss)'
    exits 1 interest audit "$SHOWCASE" --fail-on all --format json
    has out '"passed": false'
    exits 0 interest audit "$SHOWCASE" --fail-on all --ignore near_miss --ignore idle_setting
    exits 1 interest audit "$SHOWCASE" --fail-on flicker --strict
    has out '(which --strict fails)'
    exits 2 interest audit "$SHOWCASE" --fail-on flickr
    has err 'did you mean "flicker"'
    exits 2 interest audit "$SHOWCASE" --fail-on cut
    has err 'always fails'
}

test_strict_has_the_kinds_of_the_first_release_and_no_others() {
    equal "$(tr -d '\\\n' <"$ROOT/src/commands/audit/audit.h" | grep -o '"[a-z_]*", *"[^"]*", *true)' |
        cut -d '"' -f 2 | xargs)" "flicker glance stare near_miss unnoticed_event never_eligible \
saturated_tie idle_setting failed_step refused_change invalid_input"
}

test_a_violation_gives_its_line_time_rule_and_both_values() {
    record steps
    line=$(grep -n '"t_ms":4200,' trace.jsonl | cut -d : -f 1)
    sed "${line}s/\"dwell_left_ms\":400/\"dwell_left_ms\":500/" trace.jsonl >bad.jsonl
    exits 1 interest audit bad.jsonl
    has out "bad.jsonl:$line: dwell at 4.2 s, Visitor: dwell_left_ms is 500, and should be 400" \
        ', 1 violation,'
    exits 1 interest audit - --format json <bad.jsonl
    has out '"passed": false' '"steps": 666' '{"rule": "dwell", "t_ms": 4200, "observer": "Visitor",' \
        "\"line\": $line," '"key": "dwell_left_ms", "found": "500", "expected": "400"'
    exits 0 interest audit bad.jsonl --from 4.3
    exits 1 interest audit bad.jsonl --from 4.2 --to 4.2
}

test_a_changed_input_is_caught_at_both_details_that_have_inputs() {
    for detail in inputs full; do
        record $detail
        sed 's/"angle_floor":[0-9.]*/"angle_floor":0.9/' trace.jsonl >bad.jsonl
        exits 1 interest audit bad.jsonl
    done
    has out 'angle_gate of Performer is' 'more of value (--all lists them)'
    equal "$(grep -c ': value at' out)" 20
    exits 1 interest audit bad.jsonl --all
    lacks out 'more of'
}

test_each_lesser_detail_says_what_it_could_not_check() {
    for detail in changes steps inputs; do
        record $detail
        exits 0 interest audit trace.jsonl
        has out "Not checked, since the trace has the detail \"$detail\""
    done
    record full
    exits 0 interest audit trace.jsonl
    lacks out 'Not checked'
}

test_a_cut_trace_never_passes_and_a_lost_step_is_not_blamed_on_later_ones() {
    record steps
    head -c 20000 trace.jsonl >cut.jsonl
    exits 1 interest audit cut.jsonl --to 1
    has out 'cut: the trace is cut short' ', 1 violation,'
    grep -v '"t_ms":4000,' trace.jsonl >gap.jsonl
    exits 1 interest audit gap.jsonl --format json
    has out '"totals": {"count": 2, "continuity": 1,'
}

test_time_going_back_is_a_violation_unless_the_step_failed() {
    record steps
    sed 's/"t_ms":300,/"t_ms":100,/' trace.jsonl >bad.jsonl
    exits 1 interest audit bad.jsonl
    has out 'time at 0.1 s, Visitor: time goes back from 0.2 s to 0.1 s' ', 1 violation,'
    exits 0 interest audit "$ROOT/scenarios/host-bugs.json"
    has out 'failed_step:' 'fails with InvalidObserver'
}

test_a_trace_saved_as_utf16_or_with_a_bom_is_the_same_trace() {
    record changes
    interest audit trace.jsonl >plain
    for encoding in UTF-16 UTF-16BE UTF-8; do
        { [ $encoding != UTF-8 ] || printf '\357\273\277'; } >saved.jsonl
        iconv -f UTF-8 -t $encoding trace.jsonl >>saved.jsonl
        exits 0 interest audit saved.jsonl
        same out plain
    done
}

test_flicker_names_the_setting_that_cures_it() {
    scene '' "{\"name\": \"A\", \"salience\": $(holds 0 0.6 1 0.3 1.5 0.6)}"
    warns flicker:release
    warns flicker:release --flicker 500ms
    warns '' --flicker 499ms
    warns '' --set release=0.25
    scene '' "{\"name\": \"A\", \"perception\": $(holds 0 1 1 0 1.2 1)}"
    warns flicker:lost_grace
    warns '' --set lost_grace=1
}

test_a_glance_is_cured_by_dwell() {
    scene '' "{\"name\": \"A\", \"salience\": $(holds 0 0.1 1 0.9 1.2 0.1)}"
    warns glance:min_dwell
    has out '"t_ms": 1000' '"duration_ms": 200'
    warns '' --glance 200ms
    warns '' --set min_dwell=0.3
}

test_a_stare_is_cured_by_max_stare_whose_looking_back_is_no_flicker() {
    scene '' '{"name": "A", "salience": 0.9}'
    warns stare:max_stare --stare 3
    has out 'stares at A for 5.0 s'
    warns '' --stare 5
    warns '' --stare 3 --set max_stare=2
}

test_a_near_miss_is_neither_a_rise_to_acquire_nor_a_fade_from_it() {
    scene '' "{\"name\": \"A\", \"salience\": $(holds 0 0.1 1 0.485 2 0.49 3 0.1)}"
    warns near_miss:acquire
    has out '"t_ms": 2000' 'peaks at 0.49 where acquire is 0.5'
    warns '' --near-miss 0.005
    scene '"release": 0.5' "{\"name\": \"A\", \"salience\": $(holds 0 0.49 0.5 0.6 2 0.49)}"
    warns ''
}

test_an_event_is_unnoticed_only_if_nobody_turns() {
    bang='"events": [{"at": 1, "candidate": "A", "strength": 0.6}]'
    scene '' '{"name": "A", "salience": 0.1}' "$bang"
    warns unnoticed_event:novelty_beta
    has out 'it reaches 0.4 where acquire is 0.5'
    warns '' --event-strength 0.7
    warns '' --set novelty_beta=0.8
    scene '' '{"name": "A", "salience": 0.3}, {"name": "B", "salience": 0.55}' "$bang"
    warns unnoticed_event:switch_margin
    scene '' '{"name": "A", "salience": 0.3}' "$bang,
        \"observers\": [{\"name\": \"Deaf\", \"perception\": {\"A\": 0}}, {\"name\": \"Keen\"}]"
    warns ''
    warns 'never_eligible:perception unnoticed_event:perception' --observer Deaf
}

test_a_candidate_that_is_never_eligible_or_not_valid_is_told_once() {
    scene '' '{"name": "Far", "position": [{"at": 0, "value": [60, 0]}, {"at": 2, "value": [31, 0]}]},
        {"name": "Odd", "salience": 1.5}' '"allow_invalid": true'
    warns 'invalid_input:candidate never_eligible:max_range'
    has out 'at best 31 away' '"invalid_input": 1'
    warns invalid_input:candidate --set max_range=32
}

test_a_tie_at_one_is_told_unless_priority_decided() {
    bangs='"events": [{"at": 0, "candidate": "A"}, {"at": 0, "candidate": "B"}]'
    scene '' '{"name": "A", "salience": 0.6}, {"name": "B", "salience": 0.7}' "$bangs"
    warns saturated_tie:novelty_beta --ignore unnoticed_event
    has out 'picks A over B only by id'
    warns '' --ignore unnoticed_event --set novelty_beta=0.2
    scene '' '{"name": "A", "salience": 0.6, "priority": 1}, {"name": "B", "salience": 0.7}' "$bangs"
    warns '' --ignore unnoticed_event
}

test_a_setting_is_idle_until_a_step_would_differ_without_it() {
    busy='"release": 0.3, "switch_margin": 0.2, "lost_grace": 1, "max_stare": 9, "min_dwell": 1,
        "override_margin": 0.5'
    scene "$busy" '{"name": "A", "salience": 0.6}'
    warns 'idle_setting:release idle_setting:switch_margin idle_setting:min_dwell idle_setting:lost_grace idle_setting:max_stare'
    scene "$busy" "{\"name\": \"A\", \"salience\": $(holds 0 0.6 0.5 0.1 0.7 0.4 2 0.6)},
        {\"name\": \"B\", \"salience\": $(holds 0 0 3 0.7)}"
    warns 'idle_setting:override_margin idle_setting:lost_grace idle_setting:max_stare'
}

test_a_crowd_is_told_of_a_fault_once() {
    observers=$(seq 200 | sed 's/.*/{"name": "N&"},/')
    scene '' "{\"name\": \"A\", \"salience\": $(holds 0 0.6 1 0.3 1.5 0.6 3 0.3 3.5 0.6)},
        $(seq 8 | sed 's/.*/{"name": "Off&", "enabled": false},/')" "\"observers\": [$observers]"
    exits 0 interest audit scene.json
    has out 'N1 leaves A for nobody and is back at 1.5 s (400 times, 200 observers)' 'and 3 more'
    [ "$(count_lines out)" -lt 20 ] || fail 'too long'
    exits 0 interest audit scene.json --all
    equal "$(grep -c 'leaves A' out)" 400
}

test_names_stay_text() {
    scene '' '{"name": "a\u001b[2J\"b", "enabled": false}'
    exits 0 interest audit scene.json
    has out 'a\x1b[2J"b'
    exits 0 interest audit scene.json --format json
    has out '"subject": "a\u001b[2J\"b"'
}

test_the_audit_calls_nothing_in_the_kernel() {
    set -- "$ROOT"/src/tool/reference/*.[ch] "$ROOT"/src/commands/audit/check*.c \
        "$ROOT"/src/commands/audit/warnings*.c "$ROOT"/src/commands/audit/advice*.c
    for part; do
        part=${part#"$ROOT"/}
        case $part in *.c) nm -u "$BUILD/obj/${part%.c}.o" >>called ;; esac
    done
    nm -g "$BUILD"/obj/src/lib/kernel/*.o "$BUILD"/obj/src/lib/common/exact.o | awk 'NF == 3 {print $3}' | grep 'ie_' | sort -u >kernel
    has kernel ie_pow
    has called pow
    equal "$(awk '{print $NF}' called | sort -u | comm -12 - kernel)" ''
    # Inline functions leave no symbol.
    cat "$ROOT"/src/lib/kernel/*.h "$ROOT"/src/lib/common/exact.h "$ROOT"/src/lib/common/timer.h |
        sed -n 's/^static inline .*[ *]\(ie_[a-z0-9_]*\)(.*/\1(/p' >inline
    has inline 'ie_is_unit('
    equal "$(grep -F -f inline "$@")" ''
}

test_the_manual_has_every_rule() {
    sed -n 's/^ *X([A-Z_]*, "\([a-z_]*\)".*/\1/p' "$ROOT/src/commands/audit/audit.h" >rules
    has rules flicker syntax
    while read -r rule; do has "$ROOT/man/interest-audit.1" ".It Cm $rule"; done <rules
}

run_tests
