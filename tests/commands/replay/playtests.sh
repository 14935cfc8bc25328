#!/bin/sh
. tests/support/cli.sh

two_levels() {
    interest stream --record levels.jsonl >replies <<'END'
{"t_ms": 0, "type": "part", "name": "Yard"}
{"t_ms": 0, "observer": "A", "candidates": [{"name": "Dog", "salience": 1}]}
{"t_ms": 0, "observer": "B", "candidates": [{"name": "Dog", "salience": 1}]}
{"t_ms": 1000, "type": "leave", "observer": "B"}
{"t_ms": 2000, "observer": "A", "candidates": [{"name": "Dog", "salience": 1}]}
{"t_ms": 500, "type": "part", "name": "Cellar"}
{"t_ms": 500, "observer": "A", "candidates": [{"name": "Rat", "salience": 1}]}
{"t_ms": 1500, "observer": "A", "candidates": [{"name": "Rat", "salience": 1}]}
END
}

# The step at 0.1 s is simulated twice, and only the first time does G see the thief.
rolled_back() {
    cat >peer.jsonl <<'END'
{"type":"header","format":"interest-trace","version":1,"name":"Peer","detail":"changes"}
{"type":"covers"}
{"type":"first_step","t_ms":0,"observer":"G"}
{"type":"step","t_ms":100,"observer":"G","decision":"Acquire","reason":"HighestScore","target":"Thief","previous":null}
{"type":"rollback","t_ms":100}
{"type":"memory","t_ms":100,"observer":"G","target":null}
{"type":"step","t_ms":200,"observer":"G","decision":"Acquire","reason":"HighestScore","target":"Cat","previous":null}
{"type":"last_step","t_ms":300,"observer":"G"}
{"type":"end","steps":5,"changes":2,"others":5}
END
}

test_text_lists_the_parts_and_shows_who_leaves() {
    two_levels
    exits 0 interest replay levels.jsonl
    has out '(part)    Part 2: Cellar' '1.0 s  B           (leave)' \
        '     1        0.0 s        2.0 s  Yard' '     2        0.5 s        1.5 s  Cellar' \
        '3 changes (3 acquires, 0 switches, 0 clears) in 5 steps of 2 observers.' \
        '0.0 s of part 1' '1.5 s of part 2'
    # The dog has two seconds of A and one of B, and the rat one of A.
    grep -q 'Dog  *75%' out
    grep -q 'Rat  *25%' out
}

test_a_part_is_chosen_by_number_or_name() {
    two_levels
    interest replay levels.jsonl --part 2 >by-number
    exits 0 interest replay levels.jsonl --part Cellar
    same out by-number
    has out 'Rat leads' 'in 2 steps'
    lacks out Dog
}

test_a_table_says_which_part_each_row_is_in() {
    two_levels
    exits 0 interest replay levels.jsonl --format csv --detail changes
    has out 'status,part' '0,B,Acquire,HighestScore,Dog,,Ok,1' '500,A,Acquire,HighestScore,Rat,,Ok,2'
}

test_text_and_tables_give_the_confirmed_history_unless_asked_for_all() {
    rolled_back
    exits 0 interest replay peer.jsonl
    lacks out Thief
    has out Cat '1 change (' 'leaves out 1 step that the game rolled back; see --history all'
    exits 0 interest replay peer.jsonl --history all
    has out '(redo)' '1 change ('
    equal "$(grep -c '(rolled back)' out)" 1
    grep -q 'Thief.*(rolled back)' out
    exits 0 interest replay peer.jsonl --format csv --history all
    has out 'status,rolled_back' 'Thief,,Ok,true' 'Cat,,Ok,false'
}

test_a_trace_keeps_every_step_unless_asked_for_the_confirmed_history() {
    rolled_back
    exits 0 interest replay peer.jsonl --format jsonl
    same out peer.jsonl
    exits 0 interest replay peer.jsonl --format jsonl --history confirmed
    lacks out Thief rollback
    has out '"target":"Cat"'
    cp peer.jsonl kept
    exits 2 interest replay peer.jsonl --format jsonl --history confirmed -o peer.jsonl
    same kept peer.jsonl
}

test_a_minute_of_the_square_takes_under_ten_megabytes_as_frames() {
    interest replay "$ROOT/scenarios/square.json" --format jsonl --detail frames >square.jsonl
    [ "$(wc -c <square.jsonl)" -le 10000000 ] || fail "$(wc -c square.jsonl)"
    interest replay "$ROOT/scenarios/square.json" >expected
    exits 0 interest replay square.jsonl
    equal "$(grep changes out)" "$(grep changes expected)"
    exits 2 interest replay square.jsonl --detail frames
}

test_the_name_of_a_door_fits_its_column_from_the_first_row() {
    interest replay "$ROOT/scenarios/heist.json" >out
    has out 'Pick      Desk         1.00  Strength 0.2; 0 away.' '(close)   Vault door      -'
}

test_links_and_suspicion_have_rows_and_columns() {
    interest stream --record start --detail frames </dev/null
    sed '$d' start | cat - "$ROOT/tests/fuzz/playtest.jsonl" >linked.jsonl
    exits 0 interest replay linked.jsonl
    has out 'Suspicion spreads from (0, 0, 0) at 2 a second.' 'The link closes.'
    lacks out '(link)' '(see)'
    exits 0 interest replay linked.jsonl --detail steps
    has out '1 point in sight; suspicion reaches 0 more.'
    exits 0 interest replay linked.jsonl --format csv --map
    has out ',joins,link,from,to,seen,part' ',Door,A,B,,1'
}

run_tests
