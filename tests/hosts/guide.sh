#!/bin/sh
# Runs the C and C++ examples of interest(3) and interest-engines(7).
. tests/support/cli.sh
. tests/hosts/manual.sh

test_the_c_examples_step_record_and_search() {
    {
        printf '#include <%s>\n' interest/interest.h assert.h stdio.h
        from_manual C
        cat <<'END'
static char room[7][1 << 22];
int main(void)
{
    ie_profile profile = ie_profile_default();
    ie_named_profile named = {.profile = &profile};
    ie_prepared prepared;
    ie_prepare(&profile, &prepared);
    ie_candidate seen = ie_candidate_default();
    seen.id = 7;
    ie_inputs inputs = {&prepared, &seen, 1, .observer = ie_observer_default()};
    ie_workspace *workspace = ie_workspace_init(room[0], sizeof *room, 1);
    assert(look(workspace, &inputs, &(ie_memory){0}) == 7);

    ie_member members[2] = {{&prepared, .observer = inputs.observer},
                            {&prepared, .observer = inputs.observer, .self = 7}};
    ie_decision decisions[2];
    ie_crowd *crowd = ie_crowd_init(room[1], sizeof *room, 1);
    assert(look_all(crowd, &inputs, members, (ie_memory[2]){0}, decisions, 2) == IE_OK);
    assert(decisions[0].selected == 7 && decisions[1].selected == 0);

    ie_recorder *recorder = begin_recording(room[2], sizeof *room, fopen("game.jsonl", "wb"), &named);
    look_and_record(workspace, &inputs, &(ie_memory){0}, decisions, recorder, &named);
    assert(ie_recorder_finish(recorder) == IE_OK);

    ie_recorder_options frames = {"Crowd", to_file, fopen("crowd.jsonl", "wb"), .max_observers = 2,
                                  .detail = IE_DETAIL_FRAMES, .max_crowd = 1};
    recorder = ie_recorder_init(room[5], sizeof *room, &frames);
    character two[] = {{"Ann", members[0]}, {"Bo", members[1]}};
    ie_record_profile(recorder, &named);
    step_on_any_thread(crowd, &two[1]);
    step_on_any_thread(crowd, &two[0]);
    record_on_one_thread(recorder, &inputs, &named, two, 2);
    assert(ie_recorder_finish(recorder) == IE_OK);

    ie_recorder_options options = ie_recorder_options_default();
    ie_flight *flight = ie_flight_init(room[3], sizeof *room, &options);
    assert(on_bug_key(flight, 5, fopen("flight.jsonl", "wb")) == IE_OK);

    ie_map *map = ie_map_init(room[4], sizeof *room, &(ie_map_counts){.points = 3, .links = 2}, NULL);
    ie_map_add(map, 1, (ie_vector){-20, 0, 0}, 1, 0, 0);
    ie_map_add(map, 2, (ie_vector){20, 0, 0}, 1, 0, 0);
    assert(where_to_search(map, 1, (ie_vector){0}, (ie_vector){19, 0, 0}, 0) == 2);
    ie_way_finder *finder = ie_way_finder_init(room[6], sizeof *room, 3);
    ie_map_add(map, 3, (ie_vector){0, 9, 0}, 1, 0, 0);
    ie_map_link(map, &(ie_link){.id = 1, .from = 1, .to = 3});
    assert(next_waypoint(map, finder, (ie_vector){-19, 0, 0}, 2) == 0);
    ie_map_link(map, &(ie_link){.id = 2, .from = 3, .to = 2});
    assert(next_waypoint(map, finder, (ie_vector){-19, 0, 0}, 2) == 3);
}
END
    } >guide.c
    exits 0 gcc -Wall -Werror -I"$ROOT/include" guide.c "$BUILD/libinterest.a" -lm
    exits 0 ./a.out
    exits 0 interest audit game.jsonl
    exits 0 interest replay game.jsonl
    has out Acquire
    exits 0 interest audit crowd.jsonl
    exits 0 interest replay crowd.jsonl
    has out "1 acquire" "2 steps"
    has flight.jsonl '"text":"bug"' '"type":"end"'
}

test_the_cpp_and_unreal_examples_step() {
    {
        printf '#include <%s>\n' InterestUnreal.h cstdio
        from_manual C++
        cat <<'END'
int main()
{
    interest::workspace workspace(1);
    Guard guard{{0, 0, 0}, {1, 0, 0}, interest::profile()};
    for (double seconds : {1.0, 0.5, 1e300})
        std::printf("%s, ", look(workspace, guard, {-4, 0, 0}, seconds));
    const ie_candidate seen[] = {interest::bearing(7, FVector(1, 0, 0))};
    std::printf("%d", int(Look(workspace, guard.profile, guard.memory, {0, 0, 0}, {1, 0, 0}, seen, 2)));
}
END
    } >guide.cpp
    module=$BUILD/unreal/Interest/Source/Interest
    exits 0 g++ -std=c++17 -Wall -Werror -I"$module/Public" -I"$module/Library" \
        -I"$ROOT/tests/hosts/unreal" guide.cpp "$BUILD/libinterest.a"
    equal "$(./a.out)" "BelowAcquireThreshold, TimeWentBackwards, a bad time, 7"
}

run_tests
