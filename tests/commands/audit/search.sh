#!/bin/sh
# The warnings about a search. Each is cured by following its advice.
# shellcheck source=tests/support/cli.sh
. tests/support/cli.sh
# shellcheck source=tests/support/scenes.sh
. tests/support/scenes.sh

# search END MAP ROAMERS [MORE]
search() {
    printf '{"clock": {"end": %s}, "map": {%s}, "roamers": [%s], %s}' "$1" "$2" "$3" "$4" >scene.json
}

# point NAME X Y [MORE]
point() {
    printf '{"name": "%s", "position": [%s, %s, 0], %s}' "$1" "$2" "$3" "$4"
}

# names KIND SETTING WORDS [OPTION]...: the scenario and its recording both give that advice
names() {
    kind=$1 setting=$2 words=$3
    shift 3
    interest replay scene.json --format jsonl --detail inputs -o trace.jsonl "$@"
    exits 1 interest audit trace.jsonl --format json --fail-on "$kind"
    has out '"violations": []' "\"setting\": \"$setting\""
    advises "$kind" "$words" "$@"
    has out "\"setting\": \"$setting\""
    exits 0 interest audit scene.json --strict "$@"
    has out "$kind:"
}

# gone KIND [OPTION]...
gone() {
    exits 0 interest audit scene.json --fail-on "$@"
}

NOISE='"events": [{"at": 1, "type": "noise", "position": [20, 0, 0], "kind": "Door"}]'
WALL='"occluders": [{"name": "Wall", "min": [4, -3, 0], "max": [5, 3, 3]}]'
POSTS="$(point West -2 0), $(point North 0 2)"

test_two_who_head_for_one_point_are_parted_by_a_claim() {
    search 2 "\"points\": [$(point A 4 0), $(point B 8 0)]" '{"name": "G1"}, {"name": "G2"}'
    names same_point roamers.claim 'set roamers.claim to true'
    has out 'G2 heads for A, as G1 does, while nobody searches B'
    cured --set roamers.claim=true
    search 2 "\"points\": [$(point A 4 0), $(point B 8 0)], \"states\": {\"Hunt\": {}, \"Help\": {}}" \
        '{"name": "G1", "state": "Hunt"}, {"name": "G2", "state": "Help"}'
    names same_point map.states.Hunt.claim 'to true'
    cured --set map.states.Hunt.claim=true
}

test_a_scenario_with_expectations_is_given_the_command_that_tunes_it() {
    search 2 "\"points\": [$(point Far 150 0)]" '{"name": "Old Tom"}' '"expect": [{"picks": "Far"}]'
    exits 0 interest audit scene.json
    has out "Or:  interest tune scene.json --vary 'roamers.Old Tom.range'"
    edit 's/"expect".*]//'
    exits 0 interest audit scene.json
    lacks out 'interest tune'
}

test_one_point_for_all_is_fine_if_no_other_wants_a_search() {
    search 2 "\"points\": [$(point A 4 0), $(point B 8 0 '"strength": 0')]" '{"name": "G1"}, {"name": "G2"}'
    cured
    search 2 "\"points\": [$(point A 4 0), $(point B 8 0)]" '{"name": "G1"}, {"name": "G2"}' \
        '"events": [{"at": 0, "type": "visit", "agent": "G3", "point": "B"}]'
    cured
}

# A leg of 42 takes 30 s and a linger 1 s, so Hall is forgotten just as the robot leaves Yard.
test_a_shuttle_is_cured_by_a_longer_memory_of_visits() {
    search 600 "\"points\": [$(point Hall 0 0), $(point Yard 42 0), $(point Dock 42 56)]" '{"name": "R"}'
    names ping_pong map.visited 'well above the 62 s that a round takes'
    has out 'R keeps to Yard and Hall, and misses 1 other point: Dock never wins'
    cured --set map.visited=70
    names ping_pong roamers.R.range 'raise roamers.R.range well above 56' --set roamers.R.range=50
    edit 's/"end": 600/"end": 150/'
    cured
}

test_a_shuttle_is_fine_if_the_rest_is_seen_later_or_is_not_its_to_see() {
    posts="$(point Hall 0 0), $(point Yard 42 0)"
    search 600 "\"points\": [$posts, $(point Dock 42 56)]" '{"name": "R"}' \
        '"events": [{"at": 400, "type": "set", "point": "Dock", "strength": 9}]'
    gone ping_pong
    search 600 "\"points\": [$posts, $(point Locker 42 56 '"strength": 0')]" '{"name": "R"}'
    cured
    search 600 "\"points\": [$posts, $(point Far 300 0), $(point Further 342 0)]" \
        '{"name": "R"}, {"name": "S", "position": [300, 0, 0]}'
    cured
}

# At Alley from 1 s and a linger of 6, with Post last seen at 0.
test_a_guard_who_cannot_go_home_is_cured_by_a_shorter_memory_of_visits() {
    search 40 "\"points\": [$(point Alley 1.4 0 '"tags": "spot"'), $(point Post 0 0 '"tags": "post"')],
        \"states\": {\"Stand\": {\"tags\": \"post\", \"then\": \"Idle\"},
                     \"Hunt\": {\"tags\": \"spot\", \"linger\": 6, \"then\": \"Stand\"}}" \
        '{"name": "G", "state": "Hunt"}' '"events": [{"at": 0, "type": "visit", "agent": "G", "point": "Post"}]'
    names stranded map.visited 'lower map.visited below 7 s'
    has out 'G finds no point in the state Stand, and never moves again: Post counts as visited'
    cured --set map.visited=6
    gone stranded --to 6
    gone stranded --from 8
}

test_other_ways_to_be_stranded() {
    search 9 "\"points\": [$(point Far 150 0)], \"states\": {\"Go\": {\"then\": \"Go\"}}" '{"name": "G", "state": "Go"}'
    names stranded map.states.Go.range 'well above 150'
    has out '0.0 s  G finds no point'
    cured --set map.states.Go.range=200
    search 9 "\"points\": [$(point Cold 5 0 '"strength": 0')], \"states\": {\"Go\": {}}" '{"name": "G", "state": "Go"}'
    names stranded map.states.Go.then "name one of the map's states"
    edit 's/"Go": {}/"Go": {"then": "Go"}/'
    cured
}

test_one_who_is_sent_on_later_is_not_stranded() {
    search 9 "\"points\": [$(point Far 150 0)], \"states\": {\"Go\": {\"range\": 200}}" '{"name": "G"}' \
        '"events": [{"at": 5, "type": "roam", "state": "Go"}]'
    cured
}

# door RADIUS HEAT ROAMER [MAP]: two posts by the guard, and a locker 18 away and 2 from the noise
door() {
    search 20 "\"clues\": {\"Door\": {\"radius\": $1, \"heat\": $2}}, \"visited\": 1, $4
        \"points\": [$POSTS, $(point Locker 18 0 '"strength": 0, "tags": "spot"')]" "{\"name\": \"G\", $3}" "$NOISE"
}

test_a_noise_that_reaches_no_point_needs_a_radius() {
    door 1 8
    names unheard_noise map.clues.Door.radius 'well above 2,'
    has out 'the Door noise reaches no point: the nearest is Locker, 2 away'
    gone unheard_noise --set map.clues.Door.radius=4
    # These are how a kind is made to count for nothing.
    gone unheard_noise --set map.clues.Door.radius=0
    gone unheard_noise --set map.clues.Door.heat=0
    edit 's/, "kind": "Door"//'
    names unheard_noise map.noise_radius 'well above 2,' --set map.noise_radius=2
    gone unheard_noise --set map.noise_radius=20 --set map.noise_heat=9
}

test_a_noise_that_nobody_comes_to_is_cured_by_what_kept_them_away() {
    door 4 1
    names unheard_noise map.clues.Door.heat 'outweighs nearer points'
    has out 'nobody comes to the Door noise at Locker' 'loses to North'
    gone unheard_noise --set map.clues.Door.heat=8
    door 4 8 '"range": 10'
    names unheard_noise roamers.G.range 'raise roamers.G.range well above 18'
    gone unheard_noise --set roamers.G.range=60
    door 4 8 '"ignore_strength": true'
    names unheard_noise roamers.G.ignore_strength 'change roamers.G.ignore_strength'
    gone unheard_noise --set roamers.G.ignore_strength=false
    door 4 8 '"exclude": ["Locker"]'
    names unheard_noise roamers.G.exclude 'change roamers.G.exclude'
    door 4 8 '"linger": 5' '"decay": 2,'
    names unheard_noise map.decay 'lower map.decay'
    has out 'it fades in 2 s, before anybody picks again'
    gone unheard_noise --set map.decay=0.1
    door 4 8 '"duration": 0.5' '"decay": 2, "states": {"Go": {}},'
    names unheard_noise 'then' 'so that roams go on'
    edit 's/"duration": 0.5/&, "then": "Go"/; s/"decay": 2/"decay": 0.5/'
    gone unheard_noise
}

test_a_windowed_trace_that_lacks_the_pick_does_not_say_that_nobody_came() {
    door 4 8 '' '"decay": 0.5,'
    gone unheard_noise
    interest replay scene.json --format jsonl --detail steps --from 15 -o late.jsonl
    exits 0 interest audit late.jsonl --fail-on unheard_noise
}

test_a_walk_through_a_wall_is_cured_by_links_that_lead_round_it() {
    search 13 "\"points\": [$(point Behind 9 0 '"strength": 9'), $(point Corner 4.5 6), $(point Start 0 0 '"strength": 0')]" \
        '{"name": "G"}' "$WALL"
    names through_wall map.links '[{\"within\": 10}]'
    has out 'G walks through Wall on the way to Behind'
    # It is through at 3.6 s, and has not arrived by 5.
    edit 's/"end": 13/"end": 5/'
    advises through_wall 'give the map links'
    edit 's/"end": 5/"end": 2/'
    cured
    edit 's/"end": 2/"end": 13/; s/"points"/"links": [{"within": 10}], &/'
    cured
    edit 's/"links": \[/&["Start", "Behind"], /'
    names through_wall map.links 'remove or close the link'
}

test_a_noise_through_a_wall_is_cured_by_links() {
    search 2 "\"points\": [$(point Bunk 7 0 '"strength": 0'), $(point Cart 0 0 '"strength": 0')]" \
        '{"name": "G", "position": [9, 0, 0], "start": 1.5}' \
        "$WALL, \"events\": [{\"at\": 1, \"type\": \"noise\", \"position\": [3, 0, 0]}]"
    names through_wall map.links 'give the map links'
    has out 'G picks Bunk for the noise at 1.0 s, which reached it through Wall'
    # A door in the wall is heard on both sides.
    edit 's/\[3, 0, 0\]/[4, 0, 0]/'
    cured
    edit 's/\[4, 0, 0\]/[3, 0, 0]/; s/"points"/"links": [{"within": 10}], &/'
    gone through_wall
    names unheard_noise map.links 'add a link that leads there'
    has out 'it cannot be reached'
    edit 's/"links": \[/&["Bunk", "Cart"], /'
    gone unheard_noise
}

run_tests
