/* Reading traces: whole, cut, damaged, or saved again by other tools. */
#include "support/unit.h"

#include "support/recordings.h"

#include <stdlib.h>

static void assert_same_and_free(text found, const text *expected)
{
    size_t at = 0;
    while (found.bytes[at] && found.bytes[at] == expected->bytes[at])
        at++;
    at = at > 100 ? at - 100 : 0;
    if (strcmp(found.bytes, expected->bytes) != 0)
        fail_msg("found\n%.300s\nexpected\n%.300s", found.bytes + at, expected->bytes + at);
    text_free(&found);
}

static text replaced(const text *trace, const char *old, const char *with)
{
    text out = {0};
    const char *at = trace->bytes;
    assert_non_null(strstr(at, old));
    for (const char *next; (next = strstr(at, old)); at = next + strlen(old)) {
        text_add(&out, at, (size_t)(next - at));
        text_put(&out, with);
    }
    text_put(&out, at);
    text_string(&out);
    return out;
}

TEST(awkward_traces_of_every_detail_pass_the_audit_and_read_back_to_the_same_bytes)
{
    for (uint64_t seed = 0; seed < 16; seed++) {
        ie_detail detail = (ie_detail)(seed % 4);
        text trace = record_awkward(detail, seed, 250);
        outcome audited = audit_of(&trace, SIZE_MAX);
        assert_string_equal(audited.first_message, "");
        assert_in_range(audited.steps, 5, 250);
        assert_same_and_free(rewritten(&trace, detail, seed / 4 % 2), &trace);
        text_free(&trace);
    }
}

TEST(inputs_reads_as_full_and_full_gives_every_other_detail)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        text traces[IE_DETAIL_FULL + 1];
        for (ie_detail detail = 0; detail <= IE_DETAIL_FULL; detail++)
            traces[detail] = seed ? record_awkward(detail, seed, 150) : record_playtest(detail);
        const text *full = &traces[IE_DETAIL_FULL];
        assert_same_and_free(rewritten(&traces[IE_DETAIL_INPUTS], IE_DETAIL_FULL, false), full);
        for (ie_detail detail = 0; detail <= IE_DETAIL_FULL; detail++) {
            assert_same_and_free(rewritten(full, detail, false), &traces[detail]);
            text_free(&traces[detail]);
        }
    }
}

static size_t count_steps(const char *bytes, size_t size, bool *cut)
{
    playback play;
    size_t steps = 0;
    playback_open(&play, bytes, size, (run_options){0});
    while (play.run && run_next_step(play.run))
        steps++;
    assert_int_equal(run_failed(play.run), size < strcspn(bytes, "\n"));
    *cut = strstr(text_string(&play.problem), "cut short");
    playback_close(&play);
    return steps;
}

/* How many steps end within the first `size` bytes: a record ends with its last brace. */
static size_t whole_steps(const char *bytes, size_t size)
{
    size_t steps = 0;
    for (const char *at = bytes; (at = strstr(at, "\n{\"type\":\"step\"")) && at < bytes + size;) {
        do
            at = strchr(at + 1, '\n');
        while (starts_with(at, "\n{\"type\":\"candidate\"") ||
               starts_with(at, "\n{\"type\":\"input\""));
        steps += at <= bytes + size;
    }
    return steps;
}

TEST(a_trace_cut_at_any_byte_gives_its_whole_steps_and_a_warning)
{
    for (ie_detail detail = 0; detail <= IE_DETAIL_FULL; detail++) {
        text trace = record_playtest(detail);
        bool cut;
        for (size_t size = strcspn(trace.bytes, "\n"); size < (detail ? 4000 : 900); size++) {
            assert_int_equal(count_steps(trace.bytes, size, &cut), whole_steps(trace.bytes, size));
            assert_true(cut);
        }
        for (size_t size = 0; size < strcspn(trace.bytes, "\n"); size++)
            assert_int_equal(count_steps(trace.bytes, size, &cut), 0);
        text_free(&trace);
    }
}

TEST(only_a_whole_end_record_passes_the_audit)
{
    text trace = record_playtest(IE_DETAIL_CHANGES);
    for (size_t missing = 0; missing < 60; missing++) {
        text cut = {trace.bytes, .size = trace.size - missing};
        assert_int_equal(audit_of(&cut, SIZE_MAX).totals[RULE_CUT], missing > 1);
    }
    text_free(&trace);
}

TEST(line_ends_blank_lines_spaces_escapes_and_unknown_keys_change_nothing)
{
    static const char *const edits[][2] = {
        {"\n", "\r\n"},
        {"\n", "\n\n \t\n"},
        {",\"", " , \""},
        {"\"Fox\"", "\"\\u0046ox\""},
        {"\"type\":\"step\",", "\"later\":{\"a\":[1,\"]}\\\"\"]},\"type\":\"step\","},
        {",\"eligibility\"", ",\"mood\":null,\"eligibility\""},
        {"\"attraction\":0.5", "\"attraction\":5.0E-1"}};
    text trace = record_playtest(IE_DETAIL_FULL);
    for (size_t i = 0; i < LENGTH_OF(edits); i++) {
        text edited = replaced(&trace, edits[i][0], edits[i][1]);
        text again = rewritten(&edited, IE_DETAIL_FULL, false);
        text expected = rewritten(&trace, IE_DETAIL_FULL, false);
        assert_same_and_free(again, &expected);
        text_free(&expected);
        text_free(&edited);
    }
    text_free(&trace);
}

TEST(a_malformed_record_is_refused_with_its_line_and_its_fault)
{
    static const char *const edits[][3] = {
        {"\"version\":1", "\"version\":2", "trace:1: this trace is version 2"},
        {"\"interest-trace\"", "\"other\"", "trace:1: the header's format"},
        {"\"full\"", "\"fuller\"", "trace:1: \"detail\" is \"fuller\""},
        {"\"acquire\":0.6", "\"acquire\":\"high\"",
         "trace:2: \"acquire\" is \"high\", expected a number"},
        {"\"t_ms\":0,", "\"t_ms\":0.5,", "trace:5: \"t_ms\" is 0.5, expected a whole number"},
        {"\"t_ms\":0,", "\"t_ms\":9223372036854775808,", "expected a whole number"},
        {"\"forward\":[1,0,0]", "\"forward\":[1,0]", "expected three numbers"},
        {"\"candidates\":3", "\"candidates\":-1", "trace:9: line 5 is followed by 3"},
        {"\"reason\"", "\"cause\"", "trace:5: \"reason\" is missing"},
        {"\"id\":\"7\"", "\"id\":\"18446744073709551616\"", "trace:6: \"id\" is"},
        {"\"name\":\"Fox\"", "\"name\":\"F\\qx\"", "expected a JSON string"},
        {"\"context\":\"idle\"", "\"context\":\"lazy\"", "has no context \"lazy\""},
        {"\"text\":\"bug\"}", "\"text\":\"bug\"", "is not a JSON object"}};
    text trace = record_playtest(IE_DETAIL_FULL);
    for (size_t i = 0; i < LENGTH_OF(edits); i++) {
        text edited = replaced(&trace, edits[i][0], edits[i][1]);
        playback play;
        playback_open(&play, edited.bytes, edited.size, (run_options){0});
        while (play.run && run_next(play.run))
            continue;
        if (!run_failed(play.run) || !strstr(text_string(&play.problem), edits[i][2]))
            fail_msg("%s gives: %s", edits[i][1], text_string(&play.problem));
        playback_close(&play);
        text_free(&edited);
    }
    text_free(&trace);
}

static text line_from(const char *start)
{
    text line = {0};
    text_add(&line, start, strcspn(start, "\n") + 1);
    text_string(&line);
    return line;
}

static void replace(text *trace, const char *old, const char *with)
{
    text edited = replaced(trace, old, with);
    text_free(trace);
    *trace = edited;
}

TEST(another_program_may_leave_out_counts_and_defaults_and_put_profiles_first)
{
    text ours = record_playtest(IE_DETAIL_FULL);
    text theirs = replaced(&ours, ",\"contexts\":2", "");
    replace(&theirs, ",\"position\":[0,0,0],\"forward\":[1,0,0]", "");
    replace(&theirs, ",\"others\":", ",\"unknown\":");
    assert_int_equal(audit_of(&theirs, SIZE_MAX).violations, 0);
    assert_same_and_free(rewritten(&theirs, IE_DETAIL_FULL, false), &ours);

    /* A spare profile now stands between the first one and its contexts. */
    text first = line_from(strstr(theirs.bytes, "{\"type\":\"profile\""));
    text spare = replaced(&first, "\"name\":\"", "\"name\":\"spare ");
    text both = line_from(first.bytes);
    text_put(&both, spare.bytes);
    replace(&theirs, first.bytes, text_string(&both));
    outcome audited = audit_of(&theirs, SIZE_MAX);
    assert_string_equal(audited.first_message, "");
    assert_int_equal(audited.steps, audit_of(&ours, SIZE_MAX).steps);
    text *all[] = {&ours, &theirs, &first, &spare, &both};
    for (size_t i = 0; i < LENGTH_OF(all); i++)
        text_free(all[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            awkward_traces_of_every_detail_pass_the_audit_and_read_back_to_the_same_bytes),
        cmocka_unit_test(inputs_reads_as_full_and_full_gives_every_other_detail),
        cmocka_unit_test(a_trace_cut_at_any_byte_gives_its_whole_steps_and_a_warning),
        cmocka_unit_test(only_a_whole_end_record_passes_the_audit),
        cmocka_unit_test(line_ends_blank_lines_spaces_escapes_and_unknown_keys_change_nothing),
        cmocka_unit_test(a_malformed_record_is_refused_with_its_line_and_its_fault),
        cmocka_unit_test(another_program_may_leave_out_counts_and_defaults_and_put_profiles_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
