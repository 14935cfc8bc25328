/* Each candidate's eligibility and values, worked out again from its inputs. */
#include "commands/audit/auditor.h"

#include <stdlib.h>

static int by_id(const void *a, const void *b)
{
    return ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

/* Lists, in order, the ids that the step has more than once. */
static void find_repeated_ids(audit *audit)
{
    const ie_inputs *inputs = &audit->step->inputs;
    size_t rising = 1;
    while (rising < inputs->count &&
           inputs->candidates[rising - 1].id < inputs->candidates[rising].id)
        rising++;
    audit->repeated_ids.count = 0;
    if (rising >= inputs->count)
        return;
    uint64_t *ids = RESERVE(audit->repeated_ids, inputs->count);
    for (size_t i = 0; i < inputs->count; i++)
        ids[i] = inputs->candidates[i].id;
    sort(ids, inputs->count, sizeof *ids, by_id);
    for (size_t i = 1; i < inputs->count; i++) {
        if (ids[i] == ids[i - 1])
            ids[audit->repeated_ids.count++] = ids[i];
    }
}

static bool is_resting(const audit *audit, size_t index)
{
    if (audit->due->unsure)
        return audit->step->trace.values[index].eligibility == IE_RESTING;
    bool resting = false;
    for (size_t i = 0; i < IE_MAX_RESTING; i++)
        resting |= audit->due->memory.resting[i].id == audit->step->inputs.candidates[index].id;
    return resting;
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
static void compare_values(audit *audit, const ie_values *found, const ie_values *expected)
{
    /* Nearly all have the same bits. */
    if (memcmp((const void *)found, (const void *)expected, offsetof(ie_values, reserved)) == 0)
        return;
    if (found->eligibility != expected->eligibility) {
        check_word(audit, RULE_ELIGIBILITY, "eligibility", eligibility_word(found->eligibility),
                   eligibility_word(expected->eligibility));
        return;
    }
    for (const ie_key *key = ie_value_keys; key < ie_value_keys + IE_VALUE_KEY_COUNT; key++) {
        double value = value_at(found, key), wanted = value_at(expected, key);
        if (value != wanted && !within_tolerance(value, wanted) &&
            !check_word(audit, RULE_VALUE, key->name, as_written(key, value).text,
                        as_written(key, wanted).text))
            return;
    }
}

void check_candidates(audit *audit)
{
    const step *step = audit->step;
    const ie_inputs *inputs = &step->inputs;
    ie_vector forward = normalised(inputs->observer.forward);
    finding of_step = audit->here;
    find_repeated_ids(audit);
    for (size_t i = 0; i < inputs->count; i++) {
        const ie_candidate *candidate = &inputs->candidates[i];
        bool repeated = audit->repeated_ids.count &&
                        bsearch(&candidate->id, audit->repeated_ids.items,
                                audit->repeated_ids.count, sizeof candidate->id, by_id);
        ie_values expected =
            values_by_the_rules(inputs, forward, candidate, repeated, is_resting(audit, i),
                                candidate->id == audit->due->memory.target);
        audit->here.line = step->lines ? step->lines[i] : of_step.line;
        audit->here.subject = step->names[i];
        compare_values(audit, &step->trace.values[i], &expected);
    }
    audit->here = of_step;
}
