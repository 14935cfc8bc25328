#!/bin/sh
# Rollbacks, parts and leaving: every step is checked, and only what was confirmed is warned of.
# shellcheck source=tests/support/cli.sh
. tests/support/cli.sh

# record <LINES: makes trace.jsonl. A line is a record, or TIME X DECISION for a step of
# the guard with the player at X, which is taken at 2 and let go at 25.
record() {
    echo '{"clock": {"end": 0}, "candidates": [{"name": "P"}]}' >empty.json
    interest replay empty.json --format jsonl --detail inputs | sed 3q >trace.jsonl
    awk '/^{/ { print; others++; next }
    { held = $3 == "Keep" || $3 == "Clear"; holds = $3 == "Keep" || $3 == "Acquire"
      reason = holds ? "HighestScore" : held ? "BelowReleaseThreshold" : "BelowAcquireThreshold"
      printf "{\"type\":\"step\",\"t_ms\":%d,\"observer\":\"G\",\"decision\":\"%s\",", $1, $3
      printf "\"reason\":\"%s\",\"target\":%s,", reason, holds ? "\"P\"" : "null"
      printf "\"previous\":%s,\"profile\":\"default\",", held ? "\"P\"" : "null"
      print "\"context\":\"default\",\"afresh\":true,\"changed\":1}"
      printf "{\"type\":\"input\",\"id\":\"1\",\"name\":\"P\",\"position\":[%d,0,0],", $2
      print "\"attraction\":1}"
      steps++; changes += held != holds }
    END { printf "{\"type\":\"end\",\"steps\":%d,\"changes\":%d}\n", steps, changes }' >>trace.jsonl
}

# back_to TIME: the guard has the memory that a step with no target left 100 ms before
back_to() {
    echo "{\"type\":\"rollback\",\"t_ms\":$1}"
    echo "{\"type\":\"memory\",\"t_ms\":$1,\"observer\":\"G\",\"target\":null,\"last_step_ms\":$(($1 - 100))}"
}

test_a_glance_that_was_rolled_back_gets_no_warning_but_is_checked() {
    record <<END
0 25 None
100 2 Acquire
200 25 Clear
$(back_to 100)
100 25 None
200 25 None
END
    exits 0 interest audit trace.jsonl --fail-on all
    has out '5 steps of 1 observer, 2 of them rolled back, no violations, no warnings'
    grep -v rollback trace.jsonl >released.jsonl
    exits 0 interest audit released.jsonl --fail-on all --format json
    has out '"steps": 5, "rolled_back": 2,'
    sed 's/BelowReleaseThreshold/CurrentInvalid/' trace.jsonl >bad.jsonl
    exits 1 interest audit bad.jsonl
    has out 'bad.jsonl:8: reason at 0.2 s, G'
}

test_a_flicker_is_seen_across_a_rollback() {
    record <<END
0 2 Acquire
500 25 Clear
600 25 None
$(back_to 600)
600 2 Acquire
END
    exits 1 interest audit trace.jsonl --fail-on flicker
    has out '0.5 s  G leaves P for nobody and is back at 0.6 s' 'no violations, 1 warning'
}

test_a_step_that_is_repeated_with_another_result_is_a_violation() {
    record <<END
0 25 None
100 2 Acquire
$(back_to 100)
100 2 None
END
    exits 1 interest audit trace.jsonl
    has out 'trace.jsonl:10: repeated_step at 0.1 s, G: the same inputs and memory give nobody' \
        'but gave P (HighestScore) before the rollback'
}

test_a_repeated_step_may_not_differ_even_within_the_tolerance() {
    record <<END
0 25 None
100 2 Acquire
$(back_to 100)
100 2 Acquire
END
    interest replay trace.jsonl --format jsonl --detail full -o full.jsonl
    exits 0 interest audit full.jsonl
    # One float ulp above 0.5, at the first attempt.
    sed '7s/"affinity":0.5,/"affinity":0.50000006,/' full.jsonl >drift.jsonl
    exits 1 interest audit drift.jsonl
    has out 'repeated_step at 0.1 s, G: the same inputs and memory give other values' ', 1 violation,'
}

test_a_look_ends_when_its_observer_leaves_and_one_who_returns_starts_afresh() {
    record <<END
0 2 Acquire
3000 2 Keep
{"type":"leave","t_ms":3100,"observer":"G"}
{"type":"leave","t_ms":3100,"observer":"Never stepped"}
30000 2 Acquire
31000 2 Keep
END
    exits 0 interest audit trace.jsonl --fail-on all
    exits 1 interest audit trace.jsonl --fail-on stare --stare 2
    has out 'G stares at P for 3.0 s' '1 warning'
    sed '/"t_ms":30000/s/"Acquire"\(.*\)"previous":null/"Keep"\1"previous":"P"/' trace.jsonl >bad.jsonl
    exits 1 interest audit bad.jsonl
    has out 'continuity at 30.0 s, G: previous is P, and should be nobody'
}

test_each_part_is_judged_by_itself_and_named_in_its_findings() {
    record <<END
5000 2 Acquire
5200 25 Clear
{"type":"part","t_ms":0,"name":"Cellar"}
0 2 Acquire
3000 2 Keep
END
    exits 0 interest audit trace.jsonl --stare 2 --format json
    equal "$(sed -n 's/.*"rule": "\([a-z]*\)", "t_ms": \([0-9]*\), "part": \([12]\).*/\1 \2 \3/p' out | xargs)" \
        'glance 5000 1 stare 0 2'
    exits 0 interest audit trace.jsonl --stare 2 --part Cellar
    has out '0.0 s  part 2: G stares at P for 3.0 s' '2 steps of 1 observer, no violations, 1 warning'
    exits 0 interest audit trace.jsonl --stare 2 --part 1
    has out 'part 1: G looks at P for only 0.2 s' '1 warning'
    sed '/"t_ms":3000/s/HighestScore/LostGrace/' trace.jsonl >bad.jsonl
    exits 1 interest audit bad.jsonl
    has out 'reason at 3.0 s of part 2, G'
}

run_tests
