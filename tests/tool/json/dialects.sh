#!/bin/sh
# However a file was saved, it gives the same bytes as the clean one.
. tests/support/cli.sh

clean() {
    cat >clean.json <<'END'
{
  "name": "Markt 市場 😀", "clock": {"hz": 10, "end": 1},
  "contexts": {"Idle": {"affinity": {"Music": 0.9, "music": 0.2}, "fallback_affinity": 0.3}},
  "profiles": {"Calm": {"max_range": 25, "min_dwell": 0.8}},
  "observers": [{"name": "Wächter // 1", "forward": "travel",
                 "position": [{"at": 0, "value": [0, 0, 0], "ease": "smooth"}, {"at": 1, "value": [1, 0, 0]}]}],
  "candidates": [{"name": "A", "id": 10, "tags": ["Music"], "position": [5, -1.5, 0], "enabled": true}],
  "events": [{"at": 0.5, "type": "reset"}]
}
END
    interest replay clean.json --format jsonl --detail full >expected
}

gives_the_same() {
    exits 0 interest replay "$@" --format jsonl --detail full
    same out expected
}

rewritten() {
    for script; do
        sed "$script" clean.json >variant.json
        cmp -s variant.json clean.json && fail "this changed nothing: $script"
        gives_the_same variant.json
    done
}

# each_encoding FILE COMMAND...: runs the command with `variant` holding the file saved in each way
each_encoding() {
    original=$1
    shift
    sed "s/\$/$(printf '\r')/" "$original" >crlf
    cp crlf variant && "$@"
    { printf '\357\273\277\n' && sed G "$original"; } >variant && "$@"
    { printf '\377\376' && iconv -f UTF-8 -t UTF-16LE crlf; } >variant && "$@"
    { printf '\376\377' && iconv -f UTF-8 -t UTF-16BE "$original"; } >variant && "$@"
    iconv -f UTF-8 -t UTF-16LE "$original" >variant && "$@"
}

test_a_scenario_in_any_encoding() {
    clean
    each_encoding clean.json gives_the_same variant
    gives_the_same - <variant
}

test_a_trace_in_any_encoding_even_from_a_pipe() {
    clean
    each_encoding expected gives_the_same variant
    iconv -f UTF-8 -t UTF-16LE expected | gives_the_same -
}

test_a_profile_file_in_any_encoding_and_spelling() {
    clean
    echo '{"MaxRange": "25", /* seconds */ "min-dwell": "800ms", "release": null,}' >profile
    sed 's/"Calm": {[^}]*}/"Calm": "variant"/' clean.json >uses_file.json
    each_encoding profile gives_the_same uses_file.json
}

test_comments_and_trailing_commas() {
    clean
    rewritten '1s|^|// a "note"\n/* and { another */|' 's|,$|, // why|' 's|true}]|true,},/**/]|' 's|^}|} // the end|'
}

test_keys_in_any_order_and_spelling() {
    clean
    rewritten 's/"hz": 10, "end": 1/"END": 1, "Hz": 10/' 's/max_range/maxRange/; s/min_dwell/min-dwell/; s/fallback_affinity/FallbackAffinity/' \
        's/"Music": 0.9, "music": 0.2/"music": 0.2, "Music": 0.9/' 's/"smooth"/"SMOOTH"/; s/"travel"/"Travel"/; s/"reset"/"Reset"/' \
        's/"id": 10/"description": "x", "id": 10/'
}

test_a_maps_clues_in_any_order() {
    door='"Door": {"radius": 9, "heat": 2}' cough='"Cough": {"radius": 3, "heat": 1}'
    echo "{\"clock\": {\"end\": 1}, \"map\": {\"clues\": {$door, $cough}}}" >clean.json
    interest replay clean.json --format jsonl --detail full >expected
    has expected '"clues":{"Cough":{"radius":3,"heat":1},"Door"'
    rewritten "s/$door, $cough/$cough, $door/"
}

test_numbers_booleans_and_nulls() {
    clean
    rewritten 's/: 10\([,}]\)/: 10.0\1/g' 's/: 10\([,}]\)/: "10"\1/g' 's/25/2.5e1/' 's/true/"True"/' 's/true/True/' \
        's/0\.8/"0:00.8"/' 's/"id": 10/"id": 10, "salience": null, "bearing": null/' 's/\["Music"\]/"Music"/'
}

test_vectors_as_engines_print_them() {
    clean
    for vector in '{"x": 5, "y": -1.5, "z": 0, "magnitude": 5.2}' '{"Y": "-1.5", "X": 5}' '"(5.00, -1.50, 0.00)"' \
        '"X=5.000 Y=-1.500 Z=0.000"' '"(X=5,Y=-1.5,Z=0)"' '"(5,-1.5)"' '[5, -1.5]' '["5", "-1.5", -0.0]' \
        '"Vector3(5, -1.5, 0)"' '"Vector2(5, -1.5)"' '"new Vector3(5f, -1.5f, 0f)"' '"5, -1.5, 0"' '"Vector3.new(5, -1.5, 0)"' \
        '"<Vector (5.0000, -1.5000, 0.0000)>"' '"Vector((5.0, -1.5, 0.0))"' '"_Vector3 {x: 5, y: -1.5, z: 0}"' \
        '"dvec3(5.000000, -1.500000, 0.000000)"' '"V(X=5.00, Y=-1.50)"' '"<5, -1.5, 0>"' '"{Z:0 Y:-1.5 X:5}"' \
        '{"x": 5, "y": -1.5, "z": 0, "w": 1}' '{"x": 5, "y": -1.5, "z": 0, "yaw": 90}'; do
        rewritten "s/\[5, -1.5, 0\]/$vector/"
    done
}

test_an_empty_table_is_a_list_or_an_object() {
    echo '{"clock": {"end": 1}, "contexts": {"c": {"affinity": {}}}, "profiles": {"p": {}}, "events": [],
        "actors": [{"name": "A", "tags": [], "perception": {}}]}' >clean.json
    interest replay clean.json --format jsonl --detail full >expected
    rewritten 's/\[\]/{}/g' 's/{}/[]/g'
    cp expected clean.json
    rewritten 's/\[\]/{}/g' 's/{}/[]/g'
}

test_nan_and_infinity_in_each_spelling() {
    echo '{"clock": {"end": 0}, "allow_invalid": true, "candidates": [{"name": "A", "salience": "NaN",
        "max_distance": "Infinity", "position": ["-Infinity", 2, "NaN"]}]}' >clean.json
    interest replay clean.json --format jsonl --detail full >expected
    has expected '"position":["-Infinity",2,"NaN"]' '"max_distance":"Infinity"' '"salience":"NaN"'
    rewritten 's/"NaN"/nan/g' 's/"NaN"/-nan(ind)/g' 's/"NaN"/-1.#IND00/g' 's/"NaN"]/null]/' 's/"\(-*\)Infinity"/\1inf/g' \
        's/"\(-*Infinity\)"/\1/g' 's/"\(-*\)Infinity"/\11e99999/g' 's/"-Infinity"/inf_neg/' \
        's/\["-I[^]]*]/"(-inf, 2, nan)"/' 's/\["-I[^]]*]/{"x": -INF, "y": 2, "z": null}/'
    cp expected clean.json
    rewritten 's/"NaN"/NaN/g' 's/"NaN"]/null]/' 's/"\(-*\)Infinity"/\1inf/g'
}

test_a_trace_that_another_program_wrote() {
    clean
    cp expected clean.json
    rewritten 's/\(":[0-9][0-9]*\)\([,}]\)/\1.0\2/g' 's/"t_ms":1000/"t_ms":1e3/' 's/"id":"10"/"id":10.0/' \
        's/\[5,-1.5,0]/{"z":0,"x":5,"y":-1.5}/' 's/\[5,-1.5,0]/"(5, -1.5, 0)"/'
    { echo '// build 12' && echo '/* level 2 */' && cat expected && echo '// done'; } >variant
    gives_the_same variant
}

test_a_world_record_from_another_program_makes_no_difference() {
    interest replay "$ROOT/scenarios/guard.json" --to 1 --format jsonl --detail full >expected
    sed 's/"units_per_meter":100/"units_per_meter": 100.0/' expected >variant
    has variant 100.0
    gives_the_same variant
    exits 0 interest diff expected variant
    has out 'Every record that they share is the same.'
}

# refused_in_a_trace SCRIPT MESSAGE
refused_in_a_trace() {
    sed "$1" expected >variant
    exits 2 interest replay variant
    has err "$2"
}

test_a_trace_with_an_inexact_number_or_a_rotation_is_refused() {
    clean
    for time in 100.5 100.00000000000000000001 1e17; do
        refused_in_a_trace "s/\"t_ms\":100,/\"t_ms\":$time,/" 'expected a whole number'
    done
    refused_in_a_trace 's/"id":"10"/"id":-10/' 'ids are positive'
    refused_in_a_trace 's/"forward":[^]]*]/"forward":{"pitch":0,"yaw":90,"roll":0}/' 'not a rotation'
}

test_a_fault_in_a_trace_is_reported_once() {
    clean
    interest replay clean.json --format jsonl --detail inputs | sed 's/"t_ms":100,/"t_ms":100.5,/' >variant
    exits 1 interest audit variant
    equal "$(grep -c 'is 100.5' out)" 1
}

test_paths_and_locales_change_nothing() {
    clean
    mkdir 'Über uns 場'
    cp clean.json 'Über uns 場/-a b.json'
    gives_the_same 'Über uns 場/-a b.json'
    if localedef -i de_DE -f UTF-8 "$PWD/de_DE.UTF-8" 2>/dev/null; then export LOCPATH="$PWD"; fi
    exits 0 env LC_ALL=de_DE.UTF-8 interest replay clean.json --format jsonl --detail full --set min_dwell=0.8
    same out expected
}

run_tests
