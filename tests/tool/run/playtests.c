/* Parts, rollbacks, leaving and coverage, on traces small enough to work out by hand. */
#include "support/recordings.h"
#include "support/runs.h"
#include "support/unit.h"

#include <stdlib.h>

/*
 * A trace of changes or steps from words. A0 is a step of A at 0 s; ^A0 follows a reset, and =A5 a
 * memory of a step 1 s before. The others are part:T, rollback:T, mark:T, map:T, bump:T, leaveA:T.
 */
static void put_record(text *out, const char *word)
{
    const char *colon = strchr(word, ':'), *who = word + (*word == '^' || *word == '=');
    long ms = 1000 * strtol(colon ? colon + 1 : who + 1, NULL, 10);
    if (starts_with(word, "leave")) {
        text_print(out, "{'type':'leave','t_ms':%ld,'observer':'%c'}\n", ms, word[5]);
    } else if (colon) {
        text_print(out,
                   "{'type':'%.*s','t_ms':%ld,'text':'bug','name':'Cellar','point':'P','amount':1,"
                   "'decay':0,'visited_ms':0,'noise_radius':1,'noise_heat':1}\n",
                   (int)(colon - word), word, ms);
    } else {
        if (who != word)
            text_print(
                out, "{'type':'%s','t_ms':%ld,'observer':'%c','target':null,'last_step_ms':%ld}\n",
                *word == '^' ? "reset" : "memory", ms, *who, ms - 1000);
        text_print(out,
                   "{'type':'step','t_ms':%ld,'observer':'%c','profile':'p','context':null,"
                   "'decision':'None','reason':'NoEligibleCandidate','target':null,'previous':null,"
                   "'raw':0,'score':0,'leader':null,'leader_score':0,'challenger':null,"
                   "'challenger_score':0,'current_eligible':false,'current_score':0,"
                   "'dwell_left_ms':0,'candidates':0}\n",
                   ms, *who);
    }
}

static source *trace_of(const char *words)
{
    taping tape;
    ie_profile profile = ie_profile_default();
    taping_begin(&tape, IE_DETAIL_STEPS, 1, 1);
    ie_record_profile(tape.recorder, &(ie_named_profile){.name = "p", .profile = &profile});
    ie_recorder_flush(tape.recorder);
    text lines = {0};
    text_add(&lines, tape.out.bytes, tape.out.size);
    for (char word[32]; *words; words = skip_spaces(words + strlen(word))) {
        snprintf(word, sizeof word, "%.*s", (int)strcspn(words, " "), words);
        put_record(&lines, word);
    }
    for (char *quote = lines.bytes;
         (quote = memchr(quote, '\'', (size_t)(lines.bytes + lines.size - quote)));)
        *quote = '"';
    source *made = source_of_text(lines.bytes, lines.size);
    text ended = taping_end(&tape);
    text_free(&ended);
    text_free(&lines);
    return made;
}

/* In the same words, with what is implied in brackets and what is rolled back after a minus. */
static void spell(text *out, const record *record)
{
    const step *step = record->type == RECORD_STEP ? record->step : NULL;
    const note *note = record->type == RECORD_NOTE ? record->note : NULL;
    int64_t ms;
    if (!record_time(record, &ms))
        return;
    text_print(out, "%s%s", out->size ? " " : "", record->rolled_back ? "-" : "");
    if (step)
        text_print(out, "%s%s%ld", WORD_AT(step->origin, "", "^", "="), step->observer_name,
                   (long)ms / 1000);
    else if (note)
        text_print(out, note->implied ? "(%s%s:%ld)" : "%s%s:%ld", record_type_name(record),
                   note->observer ? note->observer : "", (long)ms / 1000);
}

static run_counts assert_gives(const char *words, run_options options, const char *expected)
{
    text found = {0}, problem = {0};
    source *source = trace_of(words);
    run *run = run_open(source, &options, &problem);
    for (const record *record; (record = run_next(run));)
        spell(&found, record);
    run_counts counts = run_counted(run);
    if (!run_close(run))
        text_print(&found, " %s",
                   strstr(text_string(&problem), "60 s") ? "too deep" : text_string(&problem));
    assert_string_equal(text_string(&found), expected);
    source_close(source);
    text_free(&found);
    text_free(&problem);
    return counts;
}

static run_counts assert_confirmed(const char *words, const char *expected)
{
    return assert_gives(words, (run_options){0}, expected);
}

TEST(a_rollback_takes_back_all_but_marks_from_its_time_on)
{
    const char *words = "A0 B0 A1 B1 mark:1 A2 leaveB:2 rollback:1 =A1 =B1 A2 B2";
    assert_int_equal(assert_confirmed(words, "A0 B0 mark:1 A1 B1 A2 B2").rolled_back, 3);
    assert_gives(words, (run_options){.with_rolled_back = true},
                 "A0 B0 -A1 -B1 mark:1 -A2 -leaveB:2 -rollback:1 =A1 =B1 A2 B2");
}

TEST(a_later_rollback_may_reach_behind_an_earlier_one)
{
    assert_int_equal(
        assert_confirmed("A0 A1 A2 A3 rollback:3 =A3 A4 rollback:1 =A1 A2", "A0 A1 A2").rolled_back,
        5);
    assert_confirmed("A0 A1 rollback:0 ^A0 A1", "A0 A1");
}

TEST(a_memory_that_goes_back_takes_back_only_its_own_observers_steps)
{
    assert_confirmed("A0 B0 A1 B1 A2 B2 =A1 A2", "A0 B0 B1 B2 A1 A2");
    assert_confirmed("A0 A1 A2 =A2", "A0 A1 A2");
}

TEST(a_memory_that_is_not_the_confirmed_one_stays_loaded)
{
    assert_confirmed("A0 A2 A4 =A2", "A0 =A2");
}

TEST(a_rollback_reaches_a_minute_and_no_further)
{
    assert_confirmed("A0 A1 A30 A61 rollback:1 =A1", "A0 A1");
    assert_confirmed("A0 A1 A30 A62 rollback:1 =A1", "A0 A1 too deep");
    assert_confirmed("A0 A1 A30 A62 =A1", "(part:0) A0 A1 A30 A62 (part:1) =A1");
}

TEST(a_rollback_stays_within_its_part)
{
    assert_confirmed("A0 A1 part:0 A0 A1 rollback:1 =A1", "(part:0) A0 A1 part:0 A0 A1");
}

TEST(the_map_is_recorded_again_after_a_rollback_but_comes_once)
{
    assert_confirmed("map:0 bump:1 bump:2 rollback:2 map:2 bump:2", "map:0 bump:1 bump:2");
    assert_confirmed("map:1 bump:2 rollback:1 map:1 bump:2", "map:1 bump:2");
    assert_confirmed("map:0 bump:1 bump:3 map:2 bump:3", "map:0 bump:1 map:2 bump:3");
}

TEST(a_reset_that_goes_back_begins_one_part_for_everyone_with_its_map_and_marks)
{
    assert_confirmed("A0 B0 A1 B1 mark:1 mark:0 ^A0 ^B0 A1 B1",
                     "(part:0) A0 B0 A1 B1 mark:1 (part:0) mark:0 ^A0 ^B0 A1 B1");
    assert_confirmed("map:0 A0 A1 bump:1 map:0 ^A0",
                     "(part:0) map:0 A0 A1 bump:1 (part:0) map:0 ^A0");
    assert_confirmed("A0 A1 ^C0", "(part:0) A0 A1 (part:0) C0");
    assert_confirmed("A0 A1 A2 B0 ^B1 B2", "A0 A1 A2 B0 ^B1 B2");
}

TEST(one_whose_steps_stop_has_left_unless_it_only_steps_seldom)
{
    assert_confirmed("A0 B0 A1 B1 A2 A3 A4", "A0 B0 A1 B1 (leaveB:1) A2 A3 A4");
    assert_confirmed("A0 B0 A1 B1 A2 A3", "A0 B0 A1 B1 A2 A3");
    assert_confirmed("A0 B0 A3 B3 A6 A9", "A0 B0 A3 B3 A6 A9");
    assert_confirmed("A0 A1 ^A9", "A0 A1 (leaveA:1) ^A9");
    assert_confirmed("A0 B0 leaveB:1 A9 ^B9", "A0 B0 leaveB:1 A9 B9");
}

TEST(a_window_runs_from_a_place_in_one_part_to_a_place_in_another)
{
    const char *words = "part:0 A0 A1 A2 part:0 A0 A1 A2 part:0 A0 A1 A2";
    assert_gives(words, (run_options){.window = &(window){NULL, 2000, 0, 1, 3}},
                 "part:0 =A2 part:0 A0 A1 A2 part:0 A0");
    assert_gives(words, (run_options){.window = &(window){NULL, 1000, 1000, 0, 0}},
                 "part:0 =A1 part:0 =A1 part:0 =A1");
    assert_gives(words, (run_options){.window = &(window){NULL, INT64_MIN, 1000, 2, 2}},
                 "part:0 A0 A1");
}

static void assert_instant(const source *source, const char *written, size_t in, size_t part,
                           int64_t ms)
{
    text problem = {0};
    instant found;
    assert_true(find_instant(source, written, in, &found, &problem));
    assert_int_equal(found.part, part);
    assert_int_equal(found.ms, ms);
}

TEST(a_mark_is_a_place_and_a_time_may_count_from_it_or_from_its_part)
{
    source *source = trace_of("A3 A9 part:5 A5 A8 mark:8 part:0 mark:2");
    assert_instant(source, "mark:bug", 0, 2, 8000);
    assert_instant(source, "mark:b*-5s", 0, 2, 3000);
    assert_instant(source, "mark:bug+250ms", 3, 3, 2250);
    assert_instant(source, "+1", 0, 0, 4000);
    assert_instant(source, "+1", 2, 2, 6000);
    text problem = {0};
    instant found;
    size_t part;
    assert_true(find_part(source, "Cellar", &part, &problem) && part == 2);
    assert_false(find_instant(source, "mark:bug", 1, &found, &problem));
    assert_false(find_part(source, "4", &part, &problem));
    assert_string_equal(text_string(&problem), "the mark \"bug\" is in part 2, not part 1\n"
                                               "trace has no part \"4\": it has parts 1 to 3\n");
    text_free(&problem);
    source_close(source);
}

TEST(an_outline_knows_who_was_there_when)
{
    source *source = trace_of("A0 A1 leaveA:2 A5 A6 A7 rollback:7 part:0 B0");
    const run_outline *outline = &source->outline;
    for (int64_t second = -1; second < 9; second++) {
        bool was_there = second == 0 || second == 1 || second == 5 || second == 6;
        assert_int_equal(outline_has_observer(outline, "A", (instant){1, 1000 * second}),
                         was_there);
    }
    assert_false(outline_has_observer(outline, "A", (instant){2, 0}));
    assert_true(outline_has_observer(outline, "B", (instant){2, 0}));
    assert_false(outline_covers(outline, NULL, (instant){2, 1}) ||
                 outline_covers(outline, NULL, (instant){3, 0}));
    source_close(source);
}

static const char crowd[] =
    "{'clock': {'end': 1}, 'actors': [{'name': 'V', 'count': 9, 'attraction': 1, "
    "'scatter': {'min': [0, 0, 0], 'max': [5, 5, 0]}}]}";

TEST(a_member_stays_in_its_crowd_until_its_candidates_are_asked_for)
{
    played *singly = play(crowd);
    run *together = run_open(singly->source, &(run_options){0}, &singly->problem);
    for (const step *member; (member = run_next_step(together));) {
        const step *single = run_next_step(singly->run);
        assert_true(member->frame && !member->inputs.candidates);
        if (member->observer % 2)
            continue;
        member = run_add_candidates(together);
        assert_int_equal(member->inputs.count, 8);
        assert_memory_equal(member->trace.values, single->trace.values, 8 * sizeof(ie_values));
        assert_memory_equal(&member->decision, &single->decision, sizeof member->decision);
    }
    assert_true(run_close(together));
    stop(singly);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rollback_takes_back_all_but_marks_from_its_time_on),
        cmocka_unit_test(a_later_rollback_may_reach_behind_an_earlier_one),
        cmocka_unit_test(a_memory_that_goes_back_takes_back_only_its_own_observers_steps),
        cmocka_unit_test(a_memory_that_is_not_the_confirmed_one_stays_loaded),
        cmocka_unit_test(a_rollback_reaches_a_minute_and_no_further),
        cmocka_unit_test(a_rollback_stays_within_its_part),
        cmocka_unit_test(the_map_is_recorded_again_after_a_rollback_but_comes_once),
        cmocka_unit_test(
            a_reset_that_goes_back_begins_one_part_for_everyone_with_its_map_and_marks),
        cmocka_unit_test(one_whose_steps_stop_has_left_unless_it_only_steps_seldom),
        cmocka_unit_test(a_window_runs_from_a_place_in_one_part_to_a_place_in_another),
        cmocka_unit_test(a_mark_is_a_place_and_a_time_may_count_from_it_or_from_its_part),
        cmocka_unit_test(an_outline_knows_who_was_there_when),
        cmocka_unit_test(a_member_stays_in_its_crowd_until_its_candidates_are_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
