#!/bin/sh
# Explaining recordings that have parts, rollbacks, crowds, and characters who leave.
. tests/support/cli.sh

# begin DETAIL: the header and a profile, with the defaults
begin() {
    echo '{"clock": {"end": 0}, "candidates": []}' >empty.json
    interest replay empty.json --format jsonl --detail inputs | grep -E '"type":"(header|profile|context)"' |
        sed "s/\"inputs\"/\"$1\"/"
}

# look TIME OBSERVER ID NAME: a first step, with that one candidate
look() {
    printf '{"type":"step","t_ms":%s,"observer":"%s","decision":"Acquire","reason":"HighestScore","target":"%s","previous":null,' "$1" "$2" "$4"
    echo '"profile":"default","context":"default","position":[0,0,0],"forward":[1,0,0],"changed":1}'
    printf '{"type":"input","id":"%s","name":"%s","attraction":1,"salience":1}\n' "$3" "$4"
}

# keep TIME OBSERVER NAME
keep() {
    printf '{"type":"step","t_ms":%s,"observer":"%s","decision":"Keep","reason":"HighestScore","target":"%s","previous":"%s"}\n' "$1" "$2" "$3" "$3"
}

# G watches the dog for 4 s of the yard, and then the cat for 2 s of the cellar, where H joins it.
two_levels() {
    {
        begin inputs
        echo '{"type":"part","t_ms":0,"name":"Yard"}'
        look 0 G 1 Dog && keep 1000 G Dog && keep 4000 G Dog
        echo '{"type":"part","t_ms":0,"name":"Cellar"}'
        look 0 G 2 Cat && look 0 H 2 Cat && keep 1000 G Cat && keep 1000 H Cat
        echo '{"type":"mark","t_ms":1000,"text":"bug"}'
        keep 2000 G Cat && keep 2000 H Cat
    } >levels.jsonl
}

test_a_mark_is_explained_in_its_own_part() {
    two_levels
    exits 0 interest explain levels.jsonl --at mark:bug --observer G
    has out 'In part 2, Cellar:' 'G at 1.0 s' 'Looks at Cat'
    exits 0 interest explain levels.jsonl --at mark:bug-1s --observer G --format json
    has out '"at_ms": 0, "part": 2' '"target": "Cat"'
}

test_a_bare_time_means_a_part_that_holds_it() {
    two_levels
    exits 0 interest explain levels.jsonl --at 4
    has out 'In part 1, Yard:' 'Looks at Dog'
    lacks out Cat
    exits 0 interest explain levels.jsonl --at 1
    has out 'In part 2' 'H at 1.0 s'
    has err 'lies in parts 1 and 2'
    exits 0 interest explain levels.jsonl --at 1 --observer G
    has out 'Looks at Dog'
    exits 0 interest explain levels.jsonl --at 1 --observer H
    has out 'Looks at Cat'
    exits 0 interest explain levels.jsonl --at 1 --part Yard
    has out 'Looks at Dog'
    lacks err 'lies in'
}

test_a_story_goes_through_the_parts_and_counts_no_time_between_them() {
    two_levels
    exits 0 interest explain levels.jsonl --candidate Dog --observer G
    has out '1 look, 4.0 s in all' 'at 0.0 s of part 1' 'Part 2:' '0.0   2.0  -      is not among the candidates'
    exits 0 interest explain levels.jsonl --candidate Cat --observer G --part 2 --format json
    has out '"watched_ms": 2000' '"state": "target", "part": 2'
    lacks out absent
}

test_a_step_that_was_rolled_back_is_not_explained() {
    {
        begin inputs
        look 0 G 1 Dog
        look 1000 H 2 Ghost
        echo '{"type":"rollback","t_ms":1000}'
        keep 1000 G Dog
    } >peer.jsonl
    exits 0 interest explain peer.jsonl --at 1
    has out 'G at 1.0 s'
    lacks out Ghost
}

test_one_who_has_left_is_only_named_and_comes_back_afresh() {
    cat >shift.json <<'END'
{"clock": {"end": 8}, "candidates": [{"name": "Lamp", "salience": 1}],
 "observers": [{"name": "Ann", "present": [{"at": 0, "value": true}, {"at": 2, "value": false}, {"at": 5, "value": true}]}]}
END
    interest replay shift.json --format jsonl --detail inputs >shift.jsonl
    for run in shift.json shift.jsonl; do
        exits 0 interest explain $run --at 3
        equal "$(cat out)" 'Ann is not there at 3.0 s: it left at 2.0 s.'
        exits 0 interest explain $run --at 3 --format json
        has out '"steps": [], "gone": [' '{"observer": "Ann", "t_ms": 2000}'
        exits 0 interest explain $run --at 6
        has out 'Looks at Lamp, since 5.0 s'
        exits 0 interest explain $run --candidate Lamp
        has out '2 looks, 5.0 s in all' '2.0   5.0  -      (Ann is not there)'
    done
}

# The member asks about the dog, which scores 0.83. The moth could score 0.5 at most.
test_a_candidate_that_a_member_never_asked_about_is_said_to_be_a_bound() {
    {
        begin frames
        cat <<'END'
{"type":"frame","t_ms":0,"changed":2}
{"type":"input","id":"1","name":"Dog","attraction":1,"salience":1}
{"type":"input","id":"2","name":"Moth","attraction":0.5,"salience":0.5}
{"type":"member","slot":0,"observer":"M","decision":"Acquire","reason":"HighestScore","target":"Dog","target_id":"1","previous":null,"profile":"default","context":"default","position":[0,0,0],"forward":[1,0,0],"answers":{"1":1}}
END
    } >crowd.jsonl
    exits 0 interest explain crowd.jsonl --at 0 --candidate Moth
    has out 'never asked how well M' 'perception     1.000  the game was never asked' 'at most: never asked about' \
        'These take it that'
    exits 0 interest explain crowd.jsonl --at 0 --candidate Dog
    has out 'perception     1.000  fully perceived'
    exits 0 interest explain crowd.jsonl --at 0 --format json
    equal "$(jq -c '[.steps[0].candidates[].unasked]' out)" '[false,true]'
    exits 0 interest explain crowd.jsonl --candidate Moth
    has out '≤0.50  is never asked about'
}

run_tests
