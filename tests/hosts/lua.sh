#!/bin/sh
# The LuaJIT module, and the LÖVE game that uses it.
. tests/support/cli.sh
. tests/hosts/manual.sh

export LUA_PATH="$BUILD/love/?.lua;$BUILD/love/?/init.lua;;" LUA_CPATH="$BUILD/love/?.so"

module() {
    exits 0 luajit "$ROOT/tests/hosts/module.lua" "$@"
}

test_the_guards_look_and_search_and_their_recording_passes_the_audit() {
    mkdir build
    cp -R "$BUILD/love" build/
    from_manual shell >play.sh
    exits 0 env -u LUA_PATH -u LUA_CPATH HOME="$PWD" XDG_RUNTIME_DIR="$PWD" timeout 60 sh -e play.sh
    has out "guard looks at the thief" "guard looks at the stone" "guard loses the thief" \
        "guard searches the well"
    exits 0 interest audit guards.jsonl --strict --format json
    # Two guards, 20 times a second, for 40 seconds.
    equal "$(tr -d ' \n' <out | grep -o '"steps":[0-9]*' | head -n 1)" '"steps":1600'
    has guards.jsonl "behind the hedge" '"Well"'
}

test_a_headless_game_that_cannot_record_says_so_and_fails() {
    exits 1 env HOME="$PWD" timeout 60 love "$BUILD/love" --headless --record no/such/folder
    has err no/such/folder
}

test_the_manuals_example_runs() {
    from_manual Lua >guide.lua
    equal "$(luajit guide.lua | tr '\t' ' ')" "1 HighestScore"
}

test_every_struct_is_as_large_as_it_is_in_c() {
    types=$(sed -n 's/^} \(ie_[a-z_]*\);/\1/p' "$BUILD/interest.h")
    {
        printf '#include <stdio.h>\n#include "interest.h"\nint main(void) {\n'
        for type in $types; do printf 'printf("%s %%d\\n", (int)sizeof(%s));\n' "$type" "$type"; done
        echo '}'
    } | $CC -I"$BUILD" -x c -
    ./a.out >sizes
    has sizes "ie_memory 256"
    # shellcheck disable=SC2086 # a list of words
    module sizes $types
    same out sizes
}

test_contexts_and_tags_reach_the_score() {
    module scores
}

test_bad_input_raises_an_error_that_says_why() {
    module errors
}

test_a_hot_loop_with_the_collector_running_records_a_valid_trace_at_each_detail() {
    for detail in changes steps inputs full; do
        module record $detail
        mv out $detail.jsonl
        has $detail.jsonl '"Guard 1"' '"Thing 2"' '"bug"'
        exits 0 interest audit $detail.jsonl
    done
    has full.jsonl '"calm 1"' '"wary 1"'
}

test_parts_leaving_and_rollbacks_are_recorded() {
    module levels
    mv out levels.jsonl
    has levels.jsonl '"name":"Hall"' '{"type":"leave","t_ms":100,"observer":"Ann"}' '"rollback"'
    exits 0 interest audit levels.jsonl
    exits 0 interest explain levels.jsonl --part Hall --at 0
    has out Ann
    lacks out Cy
}

test_a_failing_sink_is_reported_and_leaves_decisions_alone() {
    module failing_sink
}

run_tests
