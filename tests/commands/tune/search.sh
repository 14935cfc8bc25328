#!/bin/sh
. tests/support/cli.sh

STEALTH=$ROOT/scenarios/stealth.json

# cures WARNING: takes s.json from that warning to a passing check, varying only what it names.
cures() {
    exits 1 interest check s.json
    interest audit s.json >advice
    has advice "$1"
    command=$(sed -n 's/.*interest tune [^ ]* \(--vary .*\)/\1/p' advice | head -n 1)
    # shellcheck disable=SC2086
    exits 0 interest tune s.json $command --tries 128 -o game.json
    equal "$(cat err)" ""
    exits 0 interest check s.json -p game.json
    sed '1s/^{/{"tuning": "game.json", /' s.json >tuned.json
    exits 0 interest check tuned.json
}

test_a_patrol_that_shuttles_is_cured() {
    cat >s.json <<'END'
{"clock": {"end": 600}, "golden": [], "roamers": [{"name": "Robot"}],
 "map": {"points": [{"name": "Hall", "position": [0, 0, 0]}, {"name": "Stairs", "position": [44, 0, 0]},
   {"name": "Dock", "position": [60, 52, 0]}, {"name": "Lab", "position": [56, -50, 0]},
   {"name": "Bridge", "position": [-42, 30, 0]}]},
 "expect": [{"picks": "Dock"}, {"picks": "Lab"}, {"picks": "Bridge"}]}
END
    cures ping_pong
}

test_two_guards_at_one_locker_are_cured() {
    cat >s.json <<'END'
{"clock": {"end": 5}, "golden": [], "roamers": [{"name": "Ada"}, {"name": "Bo"}],
 "map": {"points": [{"name": "Near", "position": [4, 0, 0]}, {"name": "Far", "position": [8, 0, 0]}]},
 "expect": [{"at": 0.5, "agent": "Bo", "never_picks": "Near"}]}
END
    cures same_point
    has game.json '"claim": true'
    lacks game.json '{}'
}

test_a_guard_who_never_goes_home_is_cured() {
    cat >s.json <<'END'
{"clock": {"end": 40}, "golden": [], "profiles": {"default": {"full_range": 15, "lost_grace": 1}},
 "map": {"points": [{"name": "Alley", "tags": "spot", "position": [10, 0, 0], "strength": 0},
                    {"name": "Post", "tags": "post", "position": [0, 0, 0]}],
   "states": {"Stand": {"tags": "post", "then": "Idle"},
              "Hunt": {"tags": "spot", "linger": 6, "duration": 15, "then": "Stand"}}},
 "roamers": [{"name": "Guard", "state": "Stand"}],
 "observers": [{"name": "Guard", "on_lost": {"state": "Hunt", "seconds": 0}}],
 "candidates": [{"name": "Thief", "attraction": 1, "position": [10, 0, 0],
                 "present": [{"at": 0, "value": true}, {"at": 3, "value": false}]}],
 "expect": [{"at": 5, "picks": "Alley"}, {"at": 20, "picks": "Post"}]}
END
    cures stranded
}

test_three_spoilt_settings_of_the_stealth_yard_are_found_again() {
    exits 0 interest tune "$STEALTH" -o game.json --tries 128 \
        --set map.clues.Door.radius=2 --set map.states.Search.range=5 --set on_lost.amount=0 \
        --vary map.clues.Door.radius --vary map.states.Search.range --vary on_lost.amount
    has out "Found a tuning that meets all 11 expectations"
    # A clue and a state replace those of their names, so each is there whole.
    has game.json '"heat": 4' '"then": "Patrol"' '"claim": true'
    exits 0 interest sweep "$STEALTH" -p game.json --vary map.decay=0.25
    has out "1 meets all 11 expectations"
}

# It must leave A, which it reaches at 4 s, between 6 s and 8 s.
write_corridor() {
    cat >s.json <<'END'
{"clock": {"end": 12}, "golden": [], "tuning": "game.json", "roamers": [{"name": "G", "state": "Walk"}],
 "map": {"points": [{"name": "A", "position": [4, 0, 0]}, {"name": "B", "position": [9, 0, 0]}]},
 "expect": [{"at": 6, "picks": "A"}, {"at": 8, "picks": "B"}]}
END
}

test_in_a_tuning_file_only_the_tuned_value_changes() {
    write_corridor
    printf '// ours\r\n{"map": {"states": {"Walk": {"speed": 1, "linger": "500ms" /* ? */}}}}' >game.json
    sed 's/500ms/3000ms/' game.json >expected
    exits 0 interest tune s.json --vary map.states.Walk.linger -o game.json
    has out "2.001 s to 4 s"
    equal "$(cat game.json)" "$(cat expected)"
    exits 0 interest check s.json
    exits 0 interest tune s.json --vary map.states.Walk.linger --set map.states.Walk.speed=10 -o game.json
    has err "1 expectation is not met"
}

test_a_span_is_tuned_by_its_two_ends() {
    write_corridor
    echo '{"map": {"states": {"Walk": {"speed": 1, "linger": [0.5, 1]}}}}' >game.json
    exits 0 interest tune s.json --vary map.states.Walk.linger -o game.json
    has out map.states.Walk.linger.min map.states.Walk.linger.max
    exits 0 interest check s.json
    exits 2 interest tune s.json --vary map.states.Walk.linger.min=3:4 --vary map.states.Walk.linger.max=1:2
    has err "min may not be above its max"
}

test_a_profile_file_cannot_take_a_setting_of_the_search() {
    echo '{"release": 0.2}' >guard.json
    exits 2 interest tune "$STEALTH" --vary map.states.Search.claim -o guard.json
    has err "only a tuning file can hold map.states.Search.claim"
    equal "$(cat guard.json)" '{"release": 0.2}'
}

run_tests
