#!/bin/sh
# `interest plot` and `interest report`. tests/browser has what takes a browser to see.
. tests/support/cli.sh

# The tooltips of one class of shape, a line each.
tips() {
    sed -n "s/.*class=\"$1\".*<title>\(.*\)<\/title>.*/\1/p" out
}

test_the_readmes_charts_are_up_to_date_or_else_make_charts() {
    exits 0 interest plot "$SHOWCASE" -p stable
    same out "$ROOT/golden/showcase.svg"
    exits 0 interest plot "$SHOWCASE" -p stable -p greedy
    same out "$ROOT/golden/showcase.compare.svg"
    exits 0 interest plot "$ROOT/scenarios/square.json" --from 15 --to 35
    same out "$ROOT/golden/square.svg"
}

test_the_target_track_has_the_published_times() {
    exits 0 interest plot "$SHOWCASE"
    equal "$(tips 'bar a' | cut -d : -f 1 | tr '\n' ';')" "Performer, 4.0 to 13.5 s;\
Crates, 17.0 to 21.8 s;Fox, 40.0 to 42.0 s;Crows, 42.0 to 47.8 s;Crow, 52.5 to 66.5 s;"
    equal "$(tips event | cut -d , -f 1,2 | tr '\n' ';')" \
        "Crates, 17.0 s;Crates, 19.2 s;Crows, 42.0 s;Crow, 53.5 s;"
    has out 'seated, 0.0 to 26.0 s' 'walking, 26.0 to 66.5 s' '>acquire 0.50<' '>release 0.35<'
    # 66.5 s take the 768 pixels from 88, so 4 s is at 134.2.
    has out 'class="bar a" x="134.2"'
}

test_a_comparison_shades_the_steps_that_differ_with_their_causes() {
    exits 0 interest plot "$SHOWCASE" -p stable -p greedy
    equal "$(tips differs | tr '\n' ';')" "switch_margin: 16 steps, 7.6 to 9.1 s;\
release: 16 steps, 20.2 to 21.7 s;release: 9 steps, 46.9 to 47.7 s;\
release: 50 steps, 61.6 to 66.5 s;"
    has out 'Jogger, 7.6 to 9.2 s'
    equal "$(grep -c 'class="scores' out)" 1
}

test_sides_with_other_scores_get_a_panel_each() {
    exits 0 interest plot "$SHOWCASE" --to 10 --set full_range=2 --compare
    equal "$(grep -c 'class="scores' out)" 2
    exits 0 interest plot "$SHOWCASE" --to 10 --set full_range=2
    lacks out 'against'
}

test_grace_rest_priority_and_roamers_are_drawn() {
    exits 0 interest plot "$ROOT/scenarios/grace.json"
    has out 'Friend is lost, and held on grace, 5.0 to 6.0 s' 'class="target on-grace a"'
    exits 0 interest plot "$ROOT/scenarios/stare.json"
    equal "$(tips rest | tr '\n' ';')" "Goldfish rests, 4.0 to 6.0 s;Goldfish rests, 10.0 to 10.5 s;"
    exits 0 interest plot "$ROOT/scenarios/priority.json"
    has out '>Archer, priority 2<'
    echo '{"clock": {"end": 3}, "map": {"points": [{"name": "Shelf", "position": [8, 0, 0]}]},
           "roamers": [{"name": "Rat"}]}' >map.json
    exits 0 interest plot map.json
    has out '>Rat<' 'Shelf, 0.0 to 3.0 s'
}

test_of_hundreds_it_draws_those_that_mattered_and_counts_the_rest() {
    awk 'BEGIN {
        printf "{\"clock\": {\"end\": 2}, \"candidates\": ["
        for (i = 1; i <= 300; i++) printf "{\"name\": \"C%d\", \"salience\": %g},", i, i / 1000
        printf "{\"name\": \"Off\", \"enabled\": false}],"
        print "\"events\": [{\"at\": 1, \"candidate\": \"C7\"}]}"
    }' >many.json
    exits 0 interest plot many.json
    equal "$(sed -n 's/.*class="name.*>\(.*\)<.*/\1/p' out | tr '\n' ';')" \
        "C7;C297;C298;C299;C300;best of 295 others;"
    has out '1 candidate never scored'
}

test_a_long_run_keeps_a_peak_of_one_step() {
    echo '{"clock": {"end": "1:00:00"}, "candidates": [{"name": "Spark", "salience": [
        {"at": 1800, "value": 0, "ease": "hold"}, {"at": 1800.1, "value": 1, "ease": "hold"},
        {"at": 1800.2, "value": 0}]}],
        "profiles": {"p": {"attraction_weight": 0, "affinity_weight": 0}}}' >long.json
    exits 0 interest plot long.json
    top=$(sed -n 's/.*class="grid" d="M88 \([0-9.]*\)L.*/\1/p' out | tail -n 1)
    grep 'class="score ' out >line
    has line " 472 $top "
    has out '>0:30:00<' 'Spark, 1800.1 to 1800.2 s'
    [ "$(wc -c <out)" -lt 10000 ] || fail "the chart is not thinned"
}

test_observers_beyond_the_fourth_are_counted() {
    echo '{"clock": {"end": 1}, "observers": [{"name": "A"}, {"name": "B"}, {"name": "C"},
           {"name": "D"}, {"name": "E"}, {"name": "F"}]}' >six.json
    exits 0 interest plot six.json
    has out 'what D looks at' 'And 2 more observers: choose with --observer.'
    exits 0 interest plot six.json --observer F
    has out 'what F looks at'
}

test_a_trace_gives_its_scenarios_chart_even_from_a_pipe() {
    interest replay "$SHOWCASE" --format jsonl --detail inputs | exits 0 interest plot -
    same out "$ROOT/golden/showcase.svg"
    for detail in changes steps; do
        interest replay "$SHOWCASE" --format jsonl --detail $detail -o trace.jsonl
        exits 0 interest plot trace.jsonl
        has out 'Crows, 42.0 to 47.8 s' 'This trace has'
    done
}

test_two_runs_are_compared() {
    interest replay "$SHOWCASE" -p greedy --format jsonl -o greedy.jsonl
    exits 0 interest plot "$SHOWCASE" greedy.jsonl
    has out 'They differ on 91 of 666 steps'
}

test_a_run_of_one_step_is_drawn_and_one_of_none_is_refused() {
    for command in plot report; do
        exits 0 interest $command "$SHOWCASE" --from 5 --to 5
        has out 'Performer, 5.0 to 5.0 s'
        echo kept >picture
        exits 2 interest $command "$SHOWCASE" --from 70 -o picture
        has err 'nothing to draw between --from and --to'
        equal "$(cat picture)" kept
    done
}

test_the_showcases_report_is_small_self_contained_and_always_the_same() {
    exits 0 interest report "$SHOWCASE" -p stable -p greedy -o first.html
    exits 0 interest report "$SHOWCASE" -p stable -p greedy
    same out first.html
    [ "$(wc -c <out)" -lt 1000000 ] || fail "the report is over 1 MB"
    equal "$(grep -o 'https\{0,1\}:[^" ]*' out | sort -u)" http://www.w3.org/2000/svg
    equal "$(grep -c -e '^import ' -e '^export ' out || :)" 0
}

test_names_stay_text() {
    printf '%s' '{"name": "</title>", "clock": {"end": 1},
        "candidates": [{"name": "</script><b>", "salience": 1}, {"name": "A & \"B\"\u0007"}]}' >names.json
    exits 0 interest plot names.json
    has out '&lt;/script&gt;&lt;b&gt;' 'A &amp; &quot;B&quot;\x07'
    exits 0 interest report names.json
    lacks out '<b>'
    equal "$(grep -c '</script>' out)" 2
}

test_a_report_that_would_be_too_large_loses_detail_and_says_so() {
    awk 'BEGIN {
        printf "{\"clock\": {\"end\": 0.1}, \"observers\": ["
        for (i = 1; i <= 300; i++) printf "{\"name\": \"O%d\"},", i
        printf "], \"candidates\": ["
        for (i = 1; i <= 300; i++) printf "{\"name\": \"C%d\", \"position\": [1, 1, 0]},", i
        print "]}"
    }' >huge.json
    exits 0 interest report huge.json --set acquire=0.4 -o huge.html
    has err 'each change and a step every 1.0 s, with their 4 leading candidates'
    has huge.html '"explain":"interest explain huge.json --set acquire=0.4"' '"O300"' '"C4"'
    lacks huge.html '"C5"'
    [ "$(wc -c <huge.html)" -lt 2000000 ] || fail "it is over 2 MB"
}

# Of 20, all look at Dog but 5 idlers; the 5 hunters turn to Fox from 2 to 3 s, and 10 leave at 6 s.
crowd() {
    cat >crowd.json <<'END'
{"clock": {"end": 8},
 "candidates": [{"name": "Dog"},
                {"name": "Fox", "priority": 1, "observer": "Hunter*", "present": [
                 {"at": 0, "value": false}, {"at": 2, "value": true}, {"at": 3, "value": false}]}],
 "actors": [{"name": "Hunter", "count": 5, "enabled": false},
            {"name": "Idler", "count": 5, "enabled": false, "perception": {"Dog": 0}},
            {"name": "Folk", "count": 10, "enabled": false,
             "present": [{"at": 0, "value": true}, {"at": 6, "value": false}]}]}
END
}

# area CLASS: each time in seconds and share in percent at which its outline steps
area() {
    sed -n "s/.*class=\"area $1\" d=\"M88 \([^\"]*\)z.*/\1/p" out | head -n 1 | tr HV '\n ' |
        awk -v height="$2" 'NR == 1 { bottom = $1; next } $1 < 856 {
            printf "%.1f:%.0f ", ($1 - 88) / 96, (bottom - $2) * 100 / height }'
}

test_a_crowds_chart_has_the_share_of_those_present_that_watches_each_target() {
    crowd
    exits 0 interest plot crowd.json
    has out 'what 20 observers look at' '>Dog<' '>Fox<'
    equal "$(area band0 260)" '0.0:75 2.0:50 3.0:75 6.0:50 '
    equal "$(area band1 260)" '0.0:75 6.0:50 '
    exits 0 interest plot crowd.json --observer 'Hunter 1'
    has out 'what Hunter 1 looks at'
}

test_two_tunings_of_a_crowd_show_how_many_differ_when() {
    crowd
    exits 0 interest plot crowd.json --compare --set lost_grace=1
    has out 'They differ on 50 of 1410 steps. The main cause is lost_grace.'
    equal "$(area differing 44)" '0.0:0 3.0:25 4.0:0 '
}

test_perfetto_gets_one_counter_for_each_of_a_large_crowd() {
    echo '{"clock": {"end": 1}, "candidates": [{"name": "Dog"}],
           "actors": [{"name": "V", "count": 51, "attraction": 0.2}]}' >many.json
    exits 0 interest export many.json --as perfetto
    equal "$(grep -c '"ph":"C"' out)" 51
    equal "$(grep -c '"name":"target","cat":"score","args":{"score":0.5}' out)" 51
    equal "$(grep -c '"name":"Dog","cat":"target"' out)" 51
}

# changes_of OBSERVER FROM_MS PAIRS: it acquires and clears that many times, 10 ms apart
changes_of() {
    awk -v who="$1" -v from="$2" -v pairs="$3" 'BEGIN {
        line = "{\"type\":\"step\",\"t_ms\":%d,\"observer\":\"%s\",\"decision\":\"%s\"," \
               "\"reason\":\"%s\",\"target\":%s,\"previous\":%s}\n"
        for (t = from; pairs-- > 0; t += 20) {
            printf line, t, who, "Acquire", "HighestScore", "\"Fly\"", "null"
            printf line, t + 10, who, "Clear", "CurrentInvalid", "null", "\"Fly\""
        }
    }'
}

header() {
    echo '{"type":"header","format":"interest-trace","version":1,"name":"Pond","detail":"changes"}'
}

test_marks_are_shown_and_steps_back_in_time_are_told_of() {
    {
        header
        changes_of Frog 1000 2
        echo '{"type":"mark","t_ms":1025,"text":"bug <here>"}'
        changes_of Frog 0 1
    } >pond.jsonl
    exits 0 interest plot pond.jsonl
    equal "$(tips mark)" 'bug &lt;here&gt;, 1.025 s'
    has err 'left out 2 steps that Frog took back in time'
    exits 0 interest export pond.jsonl --as perfetto
    has out '"name":"bug <here>","cat":"mark","s":"g","ts":1025000'
    has err 'left out 2 steps back in time'
}

test_perfetto_never_gets_a_negative_time_however_late_it_comes() {
    { header && changes_of Frog 0 1 && changes_of Toad -500 1; } >soon.jsonl
    exits 0 interest export soon.jsonl --as perfetto
    has out '"shifted_by_ms":500' '"end_reason":"CurrentInvalid"},"ts":500000}'
    { header && changes_of Frog 0 10000 && changes_of Toad -500 1; } >late.jsonl
    exits 2 interest export late.jsonl --as perfetto -o late.json
    has err 'a time of -0.5 s' '--from or --observer'
}

two_levels() {
    interest stream --record game.jsonl >/dev/null <<'END'
{"t_ms": 0, "type": "part", "name": "Yard"}
{"t_ms": 0, "candidates": [{"name": "Dog"}]}
{"t_ms": 2000, "candidates": [{"name": "Dog"}]}
{"t_ms": 0, "type": "part", "name": "Cellar"}
{"t_ms": 0, "candidates": [{"name": "Cat"}]}
{"t_ms": 500, "type": "mark", "text": "bug"}
{"t_ms": 1000, "candidates": [{"name": "Cat"}]}
END
}

test_one_part_is_shown_and_the_others_are_told_of() {
    two_levels
    for command in plot 'export --as perfetto' 'export --as scenario'; do
        # shellcheck disable=SC2086 # several words
        set -- interest $command game.jsonl
        exits 0 "$@"
        has out Dog
        lacks out Cat
        has err 'only part 1 (Yard) of 2; choose another with --part'
        for choice in --part=2 --part=Cellar --from=mark:bug-5s --to=mark:bug; do
            exits 0 "$@" $choice
            has out Cat
            lacks out Dog
        done
    done
}

test_a_report_has_every_part_unless_one_is_chosen() {
    two_levels
    exits 0 interest report game.jsonl
    has out '"part":1,"partName":"Yard"' '"part":2,"partName":"Cellar"' 'game.jsonl --part 2"'
    equal "$(cat err)" ''
    exits 0 interest report game.jsonl --from mark:bug-5s
    has out Cat
    lacks out Dog
}

test_only_the_confirmed_history_is_shown() {
    {
        header
        changes_of Frog 0 1
        changes_of Frog 1000 1 | sed s/Fly/Ghost/
        echo '{"type":"rollback","t_ms":500}'
        changes_of Frog 600 1
    } >pond.jsonl
    exits 0 interest plot pond.jsonl
    equal "$(tips 'bar a' | cut -d : -f 1 | tr '\n' ';')" 'Fly, 0.0 to 0.01 s;Fly, 0.6 to 0.61 s;'
    lacks err 'back in time'
    equal "$(tips rollback)" 'rolled back, 1.0 to 1.01 s'
    exits 0 interest export pond.jsonl --as perfetto
    lacks out Ghost
}

test_an_observer_is_shown_only_while_it_is_there() {
    echo '{"clock": {"end": 8}, "candidates": [{"name": "Dog"}], "observers": [{"name": "Host"},
        {"name": "Guest", "present": [{"at": 0, "value": false}, {"at": 1, "value": true},
         {"at": 2, "value": false}, {"at": 4, "value": true}, {"at": 6, "value": false}]}]}' >visit.json
    exits 0 interest plot visit.json
    equal "$(tips 'bar a' | cut -d : -f 1 | tr '\n' ';')" \
        'Dog, 0.0 to 8.0 s;Dog, 1.0 to 2.0 s;Dog, 4.0 to 6.0 s;'
    # A second takes 96 pixels, from 88.
    equal "$(sed -n 's/.*"lane" x="\([0-9]*\)".*width="\([0-9]*\)".*/\1+\2/p' out | tr '\n' ' ')" \
        '88+768 184+96 472+192 '
    equal "$(grep 'class="score ' out | tail -n 1 | tr -cd M)" MM
    exits 0 interest export visit.json --as perfetto --observer Guest
    has out '"args":{"score":0},"ts":2000000}' '"args":{"score":0},"ts":6000000}' '"observer: away"'
    equal "$(sed -n 's/.*"dur":\([0-9]*\).*/\1/p' out | tr '\n' ' ')" '1000000 2000000 '
}

test_an_unknown_axis_is_refused() {
    exits 2 interest report "$SHOWCASE" --up w
    has err '"w"'
}

run_tests
