/* The proof that the audit can fail: every way of spoiling a real trace, one at a time. */
#include "lib/recorder/keys.h"
#include "support/random.h"
#include "support/recordings.h"
#include "support/unit.h"
#include "tool/base/base.h"

#include <stdlib.h>

/* One observer, with reaction, variety, habituation, urgency and limits on watchers. */
static text record_lively(ie_detail detail, uint64_t seed, int steps)
{
    static const char *const names[] = {"Fox", "Crow", "Crow"};
    ie_profile profile = ie_profile_default();
    profile.salience_weight = 6;
    profile.min_dwell_ms = profile.lost_grace_ms = 150;
    profile.max_stare_ms = profile.look_away_ms = 400;
    profile.reaction_ms = 300;
    profile.reaction_hurry = profile.variety = 0.5f;
    profile.habituation = 0.3f;
    profile.urgent_priority = 2;
    ie_named_profile named = {.profile = &profile};
    ie_candidate candidates[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        candidates[i] = ie_candidate_default();
        candidates[i].id = 9 - i;
        candidates[i].position.x = 3;
        candidates[i].max_watchers = (uint16_t)i;
    }
    ie_prepared prepared;
    ie_memory memory = {0}, saved = {0};
    taping tape;
    ie_prepare(&profile, &prepared);
    taping_begin(&tape, detail, 1, COUNT_OF(names));
    ie_record_profile(tape.recorder, &named);
    for (int i = 0; i < steps; i++) {
        ie_inputs inputs = {&prepared, candidates, COUNT_OF(names), .now_ms = (int64_t)i * 100,
                            .observer = ie_observer_default()};
        ie_candidate *stirred = &candidates[random_below(&seed, COUNT_OF(names))];
        inputs.observer.seed = 77;
        stirred->salience = (float)random_between(&seed, 0.2, 1);
        stirred->perception = random_below(&seed, 8) ? 1 : 0;
        stirred->priority = random_below(&seed, 4) ? 0 : (uint8_t)random_below(&seed, 3);
        stirred->watchers = random_below(&seed, 3) ? 0 : (uint16_t)random_below(&seed, 4);
        if (random_below(&seed, 6) == 0)
            ie_candidate_event(stirred, inputs.now_ms, 0.5f, 2000);
        saved = i % 50 == 45 ? memory : saved;
        memory = i % 50 == 49 ? saved : memory;
        taping_step(&tape, (ie_step_record){0, "Ann", &named, &inputs, .names = names}, &memory);
    }
    return taping_end(&tape);
}

TEST(the_audit_agrees_with_the_kernel_on_lively_games_at_every_detail)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        text trace = record_lively((ie_detail)(seed % 4), seed, 400);
        outcome found = audit_of(&trace, SIZE_MAX);
        if (found.refused || found.violations)
            fail_msg("seed %d, line %zu: %s", (int)seed, found.first_line, found.first_message);
        text_free(&trace);
    }
}

/* A trace, and where each of its lines begins, from line 1 to one past the last. */
typedef struct specimen {
    text trace;
    ARRAY(size_t) starts;
    size_t lines, mutants;
    names pool;
    json_line line;
    text copy;
} specimen;

static void specimen_open(specimen *s, text trace)
{
    *s = (specimen){trace, .line.pool = &s->pool};
    AT(s->starts, 1) = 0;
    for (size_t i = 0; i < s->trace.size; i++) {
        if (s->trace.bytes[i] == '\n')
            APPEND(s->starts) = i + 1;
    }
    s->lines = s->starts.count - 2;
    assert_int_equal(audit_of(&s->trace, SIZE_MAX).violations, 0);
}

static void specimen_close(specimen *s, size_t least_mutants)
{
    assert_in_range(s->mutants, least_mutants, INT32_MAX);
    text_free(&s->trace);
    text_free(&s->copy);
    json_line_free(&s->line);
    names_free(&s->pool);
    free(s->starts.items);
}

static json_line *split_line(specimen *s, size_t line)
{
    size_t start = s->starts.items[line];
    s->copy.size = 0;
    text_add(&s->copy, s->trace.bytes + start, s->starts.items[line + 1] - start - 1);
    assert_true(json_line_split(&s->line, text_string(&s->copy), s->copy.size));
    return &s->line;
}

/* Audits the trace with a field of the line last split replaced, as far as `last_line`. */
static outcome with_value(specimen *s, size_t line, const field *field, const char *value,
                          size_t last_line)
{
    size_t at = s->starts.items[line] + (size_t)(field->value - s->line.line);
    text mutant = {0};
    text_add(&mutant, s->trace.bytes, at);
    text_put(&mutant, value);
    /* Enough for the rest of its step, since reading the whole trace would be slow. */
    size_t end = s->starts.items[last_line < s->lines - 5 ? last_line + 5 : s->lines + 1];
    text_add(&mutant, s->trace.bytes + at + field->length, end - at - field->length);
    outcome found = audit_of(&mutant, last_line);
    text_free(&mutant);
    s->mutants++;
    return found;
}

static void must_catch(specimen *s, size_t line, const field *field, const char *value)
{
    if (strlen(value) == field->length && memcmp(value, field->value, field->length) == 0)
        return;
    outcome found = with_value(s, line, field, value, line);
    if (found.first_line != line)
        fail_msg("line %zu with %.*s as %s: first violation at line %zu (%s)", line,
                 (int)field->key_length, field->key, value, found.first_line, found.first_message);
}

static void try_words(specimen *s, size_t line, const field *field, const char *(*words)(int),
                      int stride)
{
    for (int i = 0; words(i); i++) {
        char quoted[40];
        snprintf(quoted, sizeof quoted, "\"%s\"", words(i));
        if ((i + (int)line) % stride == 0)
            must_catch(s, line, field, quoted);
    }
}

static const char *name_word(int index)
{
    return WORD_AT(index, "Fox", "Crow", "Stranger");
}

static const char *id_word(int index)
{
    return WORD_AT(index, "7", "8", "9");
}

/* Up on even lines and down on odd ones. */
static spelled nudged(double value, int ulps, size_t line)
{
    double ulp = value == 0 ? 0 : ldexp(1, ilogb(value) - 23);
    return as_double(value + (line % 2 ? -ulps : ulps) * fmax(ulp, 0.5e-12));
}

static bool key_among(const field *field, const char *keys)
{
    char sought[40];
    snprintf(sought, sizeof sought, " %.*s ", (int)field->key_length, field->key);
    return strstr(keys, sought);
}

static const char *(*vocabulary_of(const field *field))(int)
{
    return key_is(field, "decision") ? decision_word
           : key_is(field, "reason") ? reason_word
                                     : status_word;
}

static void mutate_step_field(specimen *s, size_t line, const field *field)
{
    char value[120];
    if (key_among(field, " type t_ms observer profile context candidates position forward seed "))
        return;
    if (key_among(field, " decision reason status ")) {
        try_words(s, line, field, vocabulary_of(field), 1);
    } else if (key_among(field, " target previous leader challenger ")) {
        try_words(s, line, field, name_word, 1);
        must_catch(s, line, field, "null");
    } else if (field->value[0] == '"') {
        try_words(s, line, field, id_word, 1);
    } else if (field->value[0] == '[') {
        ie_vector v = field_vector(&s->line, field);
        snprintf(value, sizeof value, "[%.17g,%s,%.17g]", v.x, nudged(v.y, 3, line).text, v.z);
        must_catch(s, line, field, value);
    } else if (key_is(field, "current_eligible")) {
        must_catch(s, line, field, field->value[0] == 't' ? "false" : "true");
    } else if (key_among(field,
                         " raw score leader_score challenger_score current_score awareness ")) {
        must_catch(s, line, field, nudged((float)field_number(&s->line, field), 1, line).text);
    } else {
        must_catch(s, line, field, as_double(field_number(&s->line, field) + 1).text);
    }
}

static void mutate_steps(specimen *s)
{
    for (size_t line = 1; line <= s->lines; line++) {
        json_line *record = split_line(s, line);
        if (type_is(record, "step") || type_is(record, "failed_step")) {
            EACH (const field, field, *record)
                mutate_step_field(s, line, field);
        }
    }
}

TEST(every_altered_result_of_a_step_is_caught_at_its_line)
{
    specimen plain, lively;
    specimen_open(&plain, record_playtest(IE_DETAIL_FULL));
    specimen_open(&lively, record_lively(IE_DETAIL_FULL, 3, 16));
    for (int i = 0; reason_word(i); i++)
        assert_true(strstr(plain.trace.bytes, reason_word(i)) ||
                    strstr(lively.trace.bytes, reason_word(i)));
    assert_non_null(strstr(lively.trace.bytes, "Taken"));
    mutate_steps(&plain);
    mutate_steps(&lively);
    specimen_close(&plain, 1800);
    specimen_close(&lively, 400);
}

TEST(every_altered_value_of_a_candidate_is_caught_at_its_line)
{
    specimen s;
    specimen_open(&s, record_playtest(IE_DETAIL_FULL));
    for (size_t line = 1; line <= s.lines; line++) {
        json_line *record = split_line(&s, line);
        if (!optional(record, "eligibility"))
            continue;
        try_words(&s, line, optional(record, "eligibility"), eligibility_word, 6);
        for (const ie_key *key = ie_value_keys; key < ie_value_keys + IE_VALUE_KEY_COUNT; key++) {
            const field *field = optional(record, key->name);
            double value = field_number(record, field);
            must_catch(&s, line, field,
                       nudged(key->type == IE_KEY_FLOAT ? (float)value : value, 3, line).text);
        }
    }
    specimen_close(&s, 2000);
}

TEST(a_value_within_two_float_ulps_passes)
{
    specimen s;
    specimen_open(&s, record_playtest(IE_DETAIL_FULL));
    for (size_t line = 1; line <= 40; line++) {
        const field *gate = optional(split_line(&s, line), "gate");
        if (!gate)
            continue;
        spelled near = nudged((float)field_number(&s.line, gate), 2, line);
        assert_int_equal(with_value(&s, line, gate, near.text, line).violations, 0);
    }
    specimen_close(&s, 20);
}

TEST(lesser_details_still_show_an_altered_decision)
{
    for (ie_detail detail = IE_DETAIL_CHANGES; detail < IE_DETAIL_FULL; detail++) {
        specimen s;
        specimen_open(&s, record_playtest(detail));
        for (size_t line = 1; line <= s.lines; line++) {
            json_line *record = split_line(&s, line);
            if (!type_is(record, "step"))
                continue;
            try_words(&s, line, optional(record, "decision"), decision_word, 2);
            must_catch(&s, line, optional(record, "previous"), "\"Stranger\"");
            if (detail == IE_DETAIL_CHANGES) {
                must_catch(&s, line, optional(record, "reason"), "\"MinimumDwell\"");
                continue;
            }
            try_words(&s, line, optional(record, "reason"), reason_word, 4);
            must_catch(&s, line, optional(record, "target"), "\"Stranger\"");
        }
        specimen_close(&s, 50);
    }
}

static void add_lines(text *out, const specimen *s, size_t first, size_t end)
{
    text_add(out, s->trace.bytes + s->starts.items[first],
             s->starts.items[end] - s->starts.items[first]);
}

/* The lines before `cut`, two stretches of lines, and the lines from `resume` on. */
typedef struct splice {
    size_t cut, first[2], second[2], resume;
} splice;

static bool passes(specimen *s, splice how)
{
    text mutant = {0};
    add_lines(&mutant, s, 1, how.cut);
    add_lines(&mutant, s, how.first[0], how.first[1]);
    add_lines(&mutant, s, how.second[0], how.second[1]);
    add_lines(&mutant, s, how.resume, s->lines + 1);
    outcome found = audit_of(&mutant, SIZE_MAX);
    text_free(&mutant);
    s->mutants++;
    return !found.refused && !found.violations;
}

TEST(every_dropped_repeated_or_swapped_line_is_caught)
{
    specimen s;
    specimen_open(&s, record_playtest(IE_DETAIL_FULL));
    for (size_t n = 1; n <= s.lines; n++) {
        if (passes(&s, (splice){n, .resume = n + 1}))
            fail_msg("line %zu can be dropped", n);
        if (passes(&s, (splice){n + 1, .resume = n}))
            fail_msg("line %zu can be repeated", n);
        if (n < s.lines && passes(&s, (splice){n, {n + 1, n + 2}, {n, n + 1}, n + 2}))
            fail_msg("lines %zu and %zu can be swapped", n, n + 1);
    }
    specimen_close(&s, 700);
}

TEST(whole_steps_may_move_only_past_those_of_another_observer)
{
    enum { FIRST = 5, SIZE = 4, STEPS = 14 }; /* before the retuning, the guards take turns */
    specimen s;
    specimen_open(&s, record_playtest(IE_DETAIL_FULL));
    for (size_t a = FIRST; a < FIRST + STEPS * SIZE; a += SIZE) {
        size_t b = a + SIZE, c = b + SIZE, d = c + SIZE;
        assert_true(passes(&s, (splice){a, {b, c}, {a, b}, c}));
        assert_false(passes(&s, (splice){a, {c, d}, {a, c}, d}));
        assert_false(passes(&s, (splice){a, .resume = b}));
        assert_false(passes(&s, (splice){b, .resume = a}));
    }
    specimen_close(&s, 50);
}

TEST(every_altered_result_of_a_member_is_caught_at_its_line)
{
    specimen s;
    specimen_open(&s, record_crowd(IE_DETAIL_FRAMES, 1, true));
    for (size_t line = 1; line <= s.lines; line++) {
        json_line *record = split_line(&s, line);
        if (!type_is(record, "member"))
            continue;
        EACH (const field, field, *record) {
            if (key_among(field, " decision reason status "))
                try_words(&s, line, field, vocabulary_of(field), 9);
            else if (key_among(field, " target_id previous_id "))
                must_catch(&s, line, field, "\"99\"");
        }
    }
    specimen_close(&s, 200);
}

/* Without a frame that changes nothing, its members only step twice at one time, as they may. */
TEST(every_dropped_or_repeated_line_of_a_playtest_is_caught)
{
    specimen s;
    specimen_open(&s, record_crowd(IE_DETAIL_FRAMES, 1, true));
    names types = {0};
    for (size_t n = 1; n <= s.lines; n++) {
        json_line *record = split_line(&s, n);
        const char *type = field_text(record, optional(record, "type"));
        size_t known = types.count;
        bool is_only_a_time = type_is(record, "frame") && !optional(record, "changed");
        if ((names_add(&types, type) < known && n % 13) || is_only_a_time)
            continue;
        if (passes(&s, (splice){n, .resume = n + 1}))
            fail_msg("line %zu, a %s, can be dropped", n, type);
        if (passes(&s, (splice){n + 1, .resume = n}))
            fail_msg("line %zu, a %s, can be repeated", n, type);
    }
    static const char *const wanted[] = {"frame", "member", "members", "part", "leave", "rollback"};
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        assert_int_not_equal(names_find(&types, wanted[i]), NOT_FOUND);
    names_free(&types);
    specimen_close(&s, 60);
}

TEST(every_altered_count_of_a_frame_and_name_of_a_leave_is_caught)
{
    specimen s;
    specimen_open(&s, record_crowd(IE_DETAIL_FRAMES, 1, true));
    for (size_t line = 1; line <= s.lines; line++) {
        json_line *record = split_line(&s, line);
        EACH (const field, field, *record) {
            if (!key_among(field, " count changed "))
                continue;
            spelled more = as_double(field_number(record, field) + 1);
            if (!with_value(&s, line, field, more.text, SIZE_MAX).violations)
                fail_msg("line %zu passes with %s", line, more.text);
        }
        if (type_is(record, "leave"))
            assert_true(with_value(&s, line, optional(record, "observer"), "\"Stranger\"", SIZE_MAX)
                            .violations);
    }
    specimen_close(&s, 50);
}

TEST(a_rollback_that_changes_nothing_changes_no_warning)
{
    for (uint64_t seed = 1; seed < 9; seed++) {
        text steady = record_crowd(IE_DETAIL_FRAMES, seed, false);
        text rolled_back = record_crowd(IE_DETAIL_FRAMES, seed, true);
        outcome a = audit_of(&steady, SIZE_MAX), b = audit_of(&rolled_back, SIZE_MAX);
        assert_true(a.steps < b.steps && a.totals[RULE_FLICKER] + a.totals[RULE_GLANCE] > 0);
        assert_memory_equal(a.totals, b.totals, sizeof a.totals);
        text_free(&steady);
        text_free(&rolled_back);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_audit_agrees_with_the_kernel_on_lively_games_at_every_detail),
        cmocka_unit_test(every_altered_result_of_a_step_is_caught_at_its_line),
        cmocka_unit_test(every_altered_value_of_a_candidate_is_caught_at_its_line),
        cmocka_unit_test(a_value_within_two_float_ulps_passes),
        cmocka_unit_test(lesser_details_still_show_an_altered_decision),
        cmocka_unit_test(every_dropped_repeated_or_swapped_line_is_caught),
        cmocka_unit_test(whole_steps_may_move_only_past_those_of_another_observer),
        cmocka_unit_test(every_altered_result_of_a_member_is_caught_at_its_line),
        cmocka_unit_test(every_dropped_or_repeated_line_of_a_playtest_is_caught),
        cmocka_unit_test(every_altered_count_of_a_frame_and_name_of_a_leave_is_caught),
        cmocka_unit_test(a_rollback_that_changes_nothing_changes_no_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
