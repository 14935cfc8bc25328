#!/bin/sh
. tests/support/cli.sh

# A guard at 0 walks at 1 m/s and waits 1 s at each point. It reaches A at 4 s and B at 11 s.
# C is cold until a noise at 6 s, which reaches it only with a radius above 3.
write_yard() {
    cat >yard.json <<'END'
{"name": "Yard", "clock": {"end": 30},
 "map": {"decay": 0, "visited": 100, "clues": {"Door": {"radius": 2, "heat": 1}},
  "points": [{"name": "A", "position": [4, 0, 0]}, {"name": "B", "position": [10, 0, 0]},
             {"name": "C", "position": [20, 0, 0], "strength": 0}]},
 "roamers": [{"name": "Guard", "speed": 1}],
 "events": [{"at": 6, "type": "noise", "kind": "Door", "position": [23, 0, 0]}],
 "expect": [{"picks": "C"}]}
END
}

test_each_measure_of_a_search_is_what_the_rules_give() {
    write_yard
    exits 0 interest sweep yard.json --vary map.clues.Door.radius=2,5 --format csv
    cut -d, -f1,13- out >found
    # With 5 it leaves B at 12 s, and reaches C at 22 s, 16 s after the noise. A waits from 4 s on.
    cat >expected <<'END'
map.clues.Door.radius,expect_failed,picks,points_visited,longest_unvisited_ms,distance_walked,noise_delay_ms,noises_missed,differing_picks
2,1,2,0.6667,30000,10.000,,1,0
5,0,3,1.0000,26000,20.000,16000,0,2
END
    same found expected
}

test_a_walk_that_the_clock_ends_counts_as_far_as_it_got() {
    write_yard
    exits 0 interest sweep yard.json --vary roamers.speed=0.25 --format json
    has out '{"roamers.speed":0.25,' '"distance_walked":7.250'
}

test_the_table_shows_the_measures_of_what_is_varied() {
    write_yard
    exits 0 interest sweep yard.json --vary map.clues.Door.radius=1:5:1
    has out "Yard: 5 tunings" "walked" "2 picks, just as with the base" \
        "map.clues.Door.radius is 2, and gives the same decisions from 0 to 3"
    lacks out flicker
    exits 0 interest sweep "$ROOT/scenarios/stealth.json" --vary map.decay=0.1,1 --vary map.states.Search.claim
    has out "false" "true"
    equal "$(awk 'length > 100' out)" ""
    exits 0 interest sweep "$ROOT/scenarios/stealth.json" --vary lost_grace=1
    lacks out walked
}

test_shards_and_jobs_change_no_byte_of_a_search() {
    set -- "$ROOT/scenarios/stealth.json" --vary map.states.Search.duration=none,5 --vary on_lost.longest=3,none
    for format in text csv json svg; do
        interest sweep "$@" --format $format >whole
        interest sweep "$@" --format $format --shard 1/2 -j 2 -o first
        interest sweep "$@" --format $format --shard 2/2 -o second
        exits 0 interest sweep --merge first second
        same out whole
    done
}

test_a_recording_has_its_picks_asked_again_and_keeps_its_walks() {
    write_yard
    interest replay yard.json --format jsonl -o recording
    exits 0 interest sweep recording --vary map.clues.Door.radius=2,5 --format csv -j 2
    equal "$(sed 1d out | cut -d, -f1,14,17,20 | tr '\n' ' ')" "2,2,10.000,0 5,3,10.000,1 "
    has err "asked again from where the agents really stood"
    exits 2 interest sweep recording --vary roamers.linger=2
    has err "export --as scenario"
}

test_a_run_that_lacks_what_is_named_is_left_alone_unless_all_do() {
    write_yard
    exits 0 interest sweep yard.json "$SHOWCASE" --vary map.clues.Door.radius=5 \
        --set roamers.speed=2 --format json
    has out '"changes":8,' '"picks":3,'
    exits 2 interest sweep yard.json "$SHOWCASE" --vary map.decay=1 --set nobody.release=0.1
    has err 'unknown profile "nobody"'
    exits 2 interest sweep "$ROOT/scenarios/stealth.json" --vary map.states.Serch.linger=1
    has err 'did you mean "Search"?'
    exits 2 interest sweep "$SHOWCASE" --vary release=0.2 --vary acquire=0.5 --format svg --measure picks
    has err "--measure picks needs a run with a map"
    exits 2 interest sweep "$ROOT/scenarios/stealth.json" --vary on_lost.longest=1:none:1
    has err "finite numbers"
}

run_tests
