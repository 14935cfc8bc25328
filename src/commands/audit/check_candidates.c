/* Each candidate's eligibility and values, worked out again from its inputs. */
#include "commands/audit/checks.h"

#include <stdlib.h>

static int by_id(const void *a, const void *b)
{
    return ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

/* Leaves in `ids` those that are held more than once. */
static void find_repeated_ids(scrutiny *s)
{
    const ie_inputs *inputs = &s->step->inputs;
    size_t rising = 1;
    while (rising < inputs->count &&
           inputs->candidates[rising - 1].id < inputs->candidates[rising].id)
        rising++;
    s->ids.count = 0;
    if (rising >= inputs->count)
        return;
    uint64_t *ids = RESERVE(s->ids, inputs->count);
    for (size_t i = 0; i < inputs->count; i++)
        ids[i] = inputs->candidates[i].id;
    sort(ids, inputs->count, sizeof *ids, by_id);
    for (size_t i = 1; i < inputs->count; i++) {
        if (ids[i] == ids[i - 1])
            ids[s->ids.count++] = ids[i];
    }
}

static bool is_resting(const scrutiny *s, size_t index)
{
    bool resting = s->recall->unsure && s->step->trace.values[index].eligibility == IE_RESTING;
    for (size_t i = 0; i < IE_MAX_RESTING && !s->recall->unsure; i++)
        resting |= s->recall->memory.resting[i].id == s->step->inputs.candidates[index].id;
    return resting;
}

static void report(scrutiny *s, size_t index, finding violation)
{
    finding place = finding_at(s, violation.rule);
    place.line = s->step->lines ? s->step->lines[index] : s->line;
    place.subject = s->step->names[index];
    place.key = violation.key;
    place.found = violation.found;
    place.expected = violation.expected;
    findings_add_wrong(s->findings, place);
}

static double value_at(const ie_values *values, const ie_key *key)
{
    const void *member = (const char *)values + key->offset;
    return key->type == IE_KEY_FLOAT ? *(const float *)member : *(const double *)member;
}

static spelled as_written(const ie_key *key, double value)
{
    return key->type == IE_KEY_FLOAT ? as_float((float)value) : as_double(value);
}

/* Only the first wrong value is told, since the later ones are built on it. */
static void compare_values(scrutiny *s, size_t index, const ie_values *expected)
{
    const ie_values *found = &s->step->trace.values[index];
    if (found->eligibility != expected->eligibility) {
        report(s, index,
               (finding){RULE_ELIGIBILITY, .key = "eligibility",
                         .found = eligibility_word(found->eligibility),
                         .expected = eligibility_word(expected->eligibility)});
        return;
    }
    for (const ie_key *key = ie_value_keys; key < ie_value_keys + IE_VALUE_KEY_COUNT; key++) {
        double value = value_at(found, key), wanted = value_at(expected, key);
        if (value == wanted || within_tolerance(value, wanted))
            continue;
        report(s, index,
               (finding){RULE_VALUE, .key = key->name, .found = as_written(key, value).text,
                         .expected = as_written(key, wanted).text});
        return;
    }
}

void check_candidates(scrutiny *s)
{
    const ie_inputs *inputs = &s->step->inputs;
    find_repeated_ids(s);
    for (size_t i = 0; i < inputs->count; i++) {
        const ie_candidate *candidate = &inputs->candidates[i];
        bool repeated = s->ids.count && bsearch(&candidate->id, s->ids.items, s->ids.count,
                                                sizeof candidate->id, by_id);
        ie_values expected = values_by_the_rules(inputs, candidate, repeated, is_resting(s, i));
        compare_values(s, i, &expected);
    }
}
