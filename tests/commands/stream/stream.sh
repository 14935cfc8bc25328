#!/bin/sh
# `interest stream`.
. tests/support/cli.sh

# said KEY: that key's text in each reply, or - where it has none
said() {
    sed -e "s/.*\"$1\":\"\([^\"]*\)\".*/\1/" -e t -e 's/.*/-/' out | tr '\n' ' '
}

test_each_line_gets_the_decision_that_the_rules_give() {
    # With no place, the score is the mean of attraction, salience and the fallback affinity, 0.5.
    cat >in <<'END'
{"t_ms": 0, "candidates": [{"name": "Dog", "id": 7, "attraction": 1, "salience": 0.75}]}
{"t_ms": 100, "observer": "Other", "candidates": [{"id": 7, "attraction": 0}]}
{"t_ms": 100, "candidates": [{"name": "Dog", "id": 7}, {"id": 8, "attraction": 0.6}]}
{"t_ms": 200, "candidates": [{"id": 8, "attraction": 0.6}]}
{"t_ms": 300}
END
    exits 0 interest stream <in
    equal "$(head -n 1 out)" '{"type":"step","t_ms":0,"observer":"Observer","decision":"Acquire","reason":"HighestScore","target":"Dog","target_id":"7","previous":null,"previous_id":null,"raw":0.75,"score":0.75}'
    equal "$(said decision)" "Acquire None Keep Switch Clear "
    equal "$(said previous)" "- - Dog Dog 8 "
}

test_a_reply_comes_before_the_next_line_is_sent() {
    mkfifo lines replies
    interest stream --record game.jsonl <lines >replies &
    exec 3>lines 4<replies
    for ms in 0 100; do
        echo "{\"t_ms\": $ms, \"candidates\": [{\"name\": \"Dog\"}]}" >&3
        read -r reply <&4
        echo "$reply" >>out
        has game.jsonl "\"t_ms\":$ms,"
    done
    exec 3>&-
    wait $!
    equal "$(said decision)" "Acquire Keep "
}

test_a_bad_line_gets_an_error_and_changes_no_memory() {
    cat >in <<'END'
{"t_ms": 100, "candidates": [{"name": "Dog"}]}
{"t_ms": 200, "candidates": [

[]
{"candidates": []}
{"t_ms": 200, "candidats": []}
{"t_ms": 200, "candidates": [{"name": "Dog", "salience": 1.5}, {"name": "Cat", "priority": -1}]}
{"t_ms": 200, "candidates": [{"name": "Dog"}, {"name": "Dog"}]}
{"t_ms": 200, "candidates": [{"salience": 1}]}
{"t_ms": 200, "candidates": [{"id": 1, "event_t_ms": 201}]}
{"t_ms": 200, "candidates": [{"id": 1, "event_strength": 1}]}
{"t_ms": 200, "candidates": [{"id": 1, "bearing": [0, 0]}]}
{"t_ms": 200, "forward": [0, 0, 0]}
{"t_ms": 200, "context": "alert"}
{"t_ms": 200, "profile": "\u001b[2J"}
{"t_ms": 200, "at": 0.2}
{"t_ms": 99}
{"type": "rest"}
{"t_ms": 100, "candidates": [{"name": "Dog"}]}
END
    exits 1 interest stream <in
    equal "$(count_lines out)" 18
    equal "$(grep -c '^{"type":"error","line":[0-9]*,"message":".*"}$' out)" 16
    has out '"line":6,"message":"standard input:6:15: ' 'did you mean \"candidates\"?' \
        "candidates[0].salience: found 1.5" "candidates[1].priority" "last stepped at 100 ms"
    lacks out "$(printf '\033')"
    lacks out " | "
    tail -n 1 out >last
    has last '"decision":"Keep"'
}

test_every_dialect_gives_the_same_reply() {
    echo '{"t_ms": 1500, "position": [1, 2, 0], "candidates": [{"id": 3, "tags": ["a"],' \
        '"position": [4, 2.5, 0], "max_distance": 40, "attraction": 1}]}' >clean
    interest stream <clean >wanted
    has wanted Acquire
    printf '\357\273\277{"At": "1.5s", /* here */ "Position": "X=1 Y=2 Z=0", "profile": null, %s\r\n' \
        '"Candidates": [{"ID": "3", "tags": "a", "position": {"x": 4, "y": 2.5}, "maxDistance": 40.0, "attraction": "1", "enabled": "TRUE",},],} // end' >odd
    interest stream <odd >found
    same found wanted
    { echo ' // a note' && cat clean; } | interest stream >found
    same found wanted
    iconv -f UTF-8 -t UTF-16 clean | interest stream >found
    same found wanted
}

test_a_reset_clears_one_memory_or_all() {
    cat >in <<'END'
{"t_ms": 9, "observer": "A", "candidates": [{"name": "Dog"}]}
{"t_ms": 9, "observer": "B", "candidates": [{"name": "Dog"}]}
{"type": "reset", "observer": "A"}
{"type": "reset", "observer": "Nobody yet"}
{"t_ms": 0, "observer": "A", "candidates": [{"name": "Dog"}]}
{"t_ms": 9, "observer": "B", "candidates": [{"name": "Dog"}]}
{"type": "Reset"}
{"t_ms": 9, "observer": "B", "candidates": [{"name": "Dog"}]}
END
    exits 0 interest stream <in
    equal "$(said decision)" "Acquire Acquire - - Acquire Keep - Acquire "
    equal "$(said type)" "step step reset reset step step reset step "
}

test_profiles_come_from_files_a_scenario_or_settings() {
    echo '{"t_ms": 0, "observer": "Guard", "candidates": [{"name": "Dog", "tags": ["animal"]}]}' >in
    echo '{"contexts": {"alert": {"exclude": ["animal"]}}}' >wary.json
    echo '{}' >easy.json
    echo '{"clock": {"end": 1}, "profiles": {"a": "easy.json", "b": "wary.json"},
        "observers": [{"name": "Guard", "profile": "b"}]}' >game.json
    for words in "-p wary.json" game.json; do
        # shellcheck disable=SC2086 # a list of words
        exits 0 interest stream $words <in
        has out NoEligibleCandidate
    done
    exits 0 interest stream --set acquire=0.6 <in
    has out BelowAcquireThreshold
    exits 0 interest stream game.json -p a <in
    has out '"target":"Dog"'
    exits 1 interest stream -p wary.json -p easy.json <in
    has out 'this needs a \"profile\"'
    sed 's/^{/{"profile": "easy", /' in | interest stream -p wary.json -p easy.json >out
    has out '"target":"Dog"'
    exits 2 interest stream -p missing.json <in
    exits 2 interest stream --hz 5 <in
}

test_a_lost_target_is_reported_where_it_was_last_seen() {
    cat >in <<'END'
{"t_ms": 0, "candidates": [{"name": "Thief", "id": 1, "position": [2, 0], "salience": 1}]}
{"t_ms": 500, "candidates": [{"name": "Thief", "id": 1, "position": [2, 1], "salience": 1}]}
{"t_ms": 600}
END
    exits 0 interest stream --set lost_grace=1 <in
    has out '"reason":"LostGrace","target":"Thief"' \
        '"lost":true,"last_seen_id":"1","last_position":[2,1,0],"last_velocity":[0,2,0]}'
}

test_bad_candidates_reach_the_kernel_only_if_allowed() {
    echo '{"t_ms": 0, "candidates": [{"id": 1, "salience": "NaN"}, {"id": 2}, {"id": 2}, {"id": 3}]}' >in
    exits 1 interest stream <in
    exits 0 interest stream --allow-invalid <in
    has out '"target":"3"'
}

test_any_number_of_tags_may_pass_through() {
    awk 'BEGIN { for (i = 0; i < 80; i++)
        printf "{\"t_ms\": 0, \"candidates\": [{\"id\": 1, \"tags\": [\"t%d\", \"cat\"]}]}\n", i }' >in
    exits 0 interest stream --set contexts.default.affinity.cat=0.875 <in
    equal "$(grep -c '"score":0.625}' out)" 80
}

test_its_recording_steps_again_to_the_same_bytes() {
    cat >in <<'END'
{"t_ms": 0, "candidates": [{"name": "Dog", "tags": ["animal"], "position": [3, 1], "salience": 1}]}
{"t_ms": 50, "type": "mark", "text": "here"}
{"t_ms": 90, "candidates": [{"name": "Dog", "perception": 0, "hidden": "in a box"}]}
{"type": "reset"}
{"t_ms": 10, "candidates": [{"name": "Bell", "bearing": [1, 0], "event_t_ms": 5}]}
END
    for detail in inputs full; do
        exits 0 interest stream --record game.jsonl --detail $detail <in
        interest replay game.jsonl --format jsonl --detail $detail >again.jsonl
        same game.jsonl again.jsonl
        has game.jsonl '"text":"here"' '"type":"reset"' '"hidden":"in a box"' '"steps":3'
    done
    exits 2 interest stream --record no/such/folder <in
    if [ -w /dev/full ]; then
        exits 2 interest stream --record /dev/full <in
        equal "$(count_lines out)" 5
    fi
}

test_one_who_leaves_returns_afresh_and_a_part_starts_the_clock_again() {
    cat >in <<'END'
{"t_ms": 100, "observer": "A", "candidates": [{"name": "Dog", "salience": 1}]}
{"t_ms": 100, "observer": "B", "candidates": [{"name": "Dog", "salience": 1}]}
{"t_ms": 150, "type": "leave", "observer": "A"}
{"t_ms": 200, "observer": "A", "candidates": [{"name": "Dog", "salience": 1}]}
{"t_ms": 200, "observer": "B", "candidates": [{"name": "Dog", "salience": 1}]}
{"t_ms": 0, "type": "part", "name": "Cellar"}
{"t_ms": 0, "observer": "B", "candidates": [{"name": "Dog", "salience": 1}]}
END
    exits 0 interest stream --record game.jsonl <in
    has out '{"type":"leave"}' '{"type":"part"}' '200,"observer":"A","decision":"Acquire"' \
        '200,"observer":"B","decision":"Keep"' ':0,"observer":"B","decision":"Acquire"'
    has game.jsonl '{"type":"leave","t_ms":150,"observer":"A"}' '{"type":"part","t_ms":0,"name":"Cellar"}'
    lacks game.jsonl reset
    exits 0 interest audit game.jsonl
    echo '{"t_ms": 0, "type": "leave"}' >in
    exits 1 interest stream <in
    has out observer
}

test_a_reaction_is_reported_as_it_fills() {
    for t in 0 100 400; do
        printf '{"t_ms": %s, "candidates": [{"name": "Thief", "id": 4, "salience": 1}]}\n' $t
    done >in
    exits 0 interest stream --set reaction=0.4 <in
    has out '"noticing":"Thief","noticing_id":"4","awareness":0.25}' \
        '"t_ms":400,"observer":"Observer","decision":"Acquire"'
    equal "$(grep -c Reacting out)" 2
}

test_seeds_repeats_and_watchers_reach_the_kernel_and_the_trace() {
    cat >in <<'END'
{"t_ms": 0, "observer": "A", "seed": 7, "candidates": [{"name": "Cake", "salience": 1, "max_watchers": 2, "watchers": 2}]}
{"t_ms": 0, "observer": "B", "candidates": [{"name": "Tap", "event_t_ms": 0, "event_repeats": 2}]}
END
    exits 0 interest stream --set habituation=0.5 --set variety=0.5 --record game.jsonl --detail full <in
    has game.jsonl '"seed":"7"' '"eligibility":"Taken"' '"event_repeats":2' '"event_novelty":0.25'
    equal "$(grep -c '"seed"' game.jsonl)" 2
    interest replay game.jsonl --format jsonl --detail full >again.jsonl
    same game.jsonl again.jsonl
    exits 0 interest replay game.jsonl --format csv --detail full
    has out ',forward_z,seed,candidate,' ',event_repeats,max_watchers,watchers,' ',0,2,2,,Taken,'
}

run_tests
