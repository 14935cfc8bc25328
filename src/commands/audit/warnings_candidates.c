/* What becomes of each candidate, over all observers: bad input, neglect, and ties at 1. */
#include "commands/audit/warnings.h"

#include <inttypes.h>
#include <stdlib.h>

/* The nearest that a candidate came to being chosen, over some stretch. */
typedef struct chance {
    const char *observer; /* NULL until there has been one */
    size_t line;
    int64_t time_ms;
    double distance;
    float score;
    float acquire;
    uint8_t eligibility;
    cure cure;
} chance;

typedef struct career {
    uint64_t id;
    const char *name;
    unsigned faults; /* a bit for each kind of bad input that has been told */
    chance best;
    /* Its latest event. */
    bool has_event, noticed, had_time;
    int64_t event_ms;
    chance best_since_event;
} career;

static size_t *slot_for(const lookout *lookout, uint64_t id, const char *name)
{
    for (size_t at = (size_t)(id * UINT64_C(0x9e3779b97f4a7c15) >> 36);; at++) {
        size_t *slot = &lookout->slots[at & (lookout->slot_count - 1)];
        const career *found = *slot ? &lookout->careers.items[*slot - 1] : NULL;
        if (!found || (found->id == id && (found->name == name || same_text(found->name, name))))
            return slot;
    }
}

static career *career_of(lookout *lookout, uint64_t id, const char *name)
{
    if (2 * lookout->careers.count >= lookout->slot_count) {
        size_t *outgrown = lookout->slots,
               count = lookout->slot_count ? 4 * lookout->slot_count : 64;
        lookout->slots = allocate(count, sizeof *outgrown);
        lookout->slot_count = count;
        free(outgrown);
        for (size_t i = 0; i < lookout->careers.count; i++)
            *slot_for(lookout, lookout->careers.items[i].id, lookout->careers.items[i].name) =
                i + 1;
    }
    size_t *slot = slot_for(lookout, id, name);
    if (!*slot) {
        APPEND(lookout->careers) = (career){.id = id, .name = name};
        *slot = lookout->careers.count;
    }
    return &lookout->careers.items[*slot - 1];
}

static bool is_bad_input(uint8_t eligibility)
{
    return eligibility >= IE_INVALID_ID && eligibility <= IE_INVALID_EVENT;
}

static chance chance_of(const scrutiny *s, size_t index)
{
    const step *step = s->step;
    const ie_values *values = &step->trace.values[index];
    return (chance){.observer = step->observer_name,
                    .line = step->lines ? step->lines[index] : s->line,
                    .time_ms = step->inputs.now_ms,
                    .distance = values->distance,
                    .score = values->score,
                    .acquire = step->profile->prepared.profile.acquire,
                    .eligibility = values->eligibility};
}

static finding place_of(chance chance)
{
    return (finding){
        .line = chance.line, .timed = true, .time_ms = chance.time_ms, .observer = chance.observer};
}

/* Eligibility is tested in order, so a later failure has come further. */
static bool comes_nearer(const chance *a, const chance *b)
{
    if (a->eligibility != b->eligibility)
        return !a->eligibility || (b->eligibility && a->eligibility > b->eligibility);
    return a->eligibility ? a->distance < b->distance : a->score > b->score;
}

/* Returns whether this step is the new best. */
static bool offer(chance *best, const scrutiny *s, size_t index)
{
    chance offered = chance_of(s, index);
    if (best->observer && !comes_nearer(&offered, best))
        return false;
    *best = offered;
    return true;
}

static const char *spell_chance(text *out, const chance *best)
{
    int decimals = decimals_between(best->score, best->acquire);
    if (best->eligibility == IE_OUT_OF_RANGE)
        text_print(out, "it is out of range, at best %s away", as_rounded(best->distance, 1).text);
    else if (best->eligibility)
        text_print(out, "it is %s", eligibility_word(best->eligibility));
    else if (best->score < best->acquire)
        text_print(out, "it reaches %s where acquire is %s", as_rounded(best->score, decimals).text,
                   as_rounded(best->acquire, decimals).text);
    else
        text_print(out, "it reaches %s, but is outdone", as_rounded(best->score, 2).text);
    return text_string(out);
}

static void end_event(lookout *lookout, const career *career)
{
    const chance *best = &career->best_since_event;
    if (!best->observer || career->noticed || best->eligibility == IE_DISABLED)
        return;
    finding warning = cured_by(place_of(*best), RULE_UNNOTICED_EVENT, career->name, best->cure);
    warning.time_ms = career->event_ms;
    text why = {0};
    findings_add(lookout->findings, warning, "nobody turns to the event of %s: %s", career->name,
                 spell_chance(&why, best));
    text_free(&why);
}

static void watch_event(lookout *lookout, career *career, const scrutiny *s, size_t index)
{
    const ie_candidate *candidate = &s->step->inputs.candidates[index];
    if (!career->has_event || candidate->event_time_ms > career->event_ms) {
        end_event(lookout, career);
        career->has_event = true;
        career->noticed = career->had_time = false;
        career->event_ms = candidate->event_time_ms;
        career->best_since_event = (chance){0};
    }
    uint64_t age_ms = time_since(candidate->event_time_ms, s->step->inputs.now_ms);
    if (career->noticed || candidate->event_time_ms != career->event_ms)
        return;
    career->had_time |= age_ms >= (uint64_t)lookout->options->notice_ms;
    if (age_ms > (uint64_t)lookout->options->notice_ms)
        return;
    career->noticed = s->step->decision.selected == candidate->id;
    if (offer(&career->best_since_event, s, index))
        career->best_since_event.cure = cure_for_unnoticed(s, index);
}

static void watch_tie(lookout *lookout, const scrutiny *s)
{
    const step *step = s->step;
    const contender *winner = &s->now.challenger;
    if (winner->score < 1 || step->decision.selected != winner->id)
        return;
    for (size_t i = 0; i < step->inputs.count; i++) {
        const ie_candidate *other = &step->inputs.candidates[i];
        if (step->trace.values[i].score < 1 || other->priority != winner->priority ||
            other->id == winner->id || other->id == step->decision.previous)
            continue;
        findings_add(lookout->findings,
                     cured_by(finding_at(s, RULE_SATURATED_TIE), RULE_SATURATED_TIE, winner->name,
                              cure_for_tie(step, i)),
                     "%s picks %s over %s only by id, since both score 1", step->observer_name,
                     winner->name, step->names[i]);
        return;
    }
}

static void warn_of_bad_input(lookout *lookout, const scrutiny *s, size_t index)
{
    const step *step = s->step;
    const ie_candidate *candidate = &step->inputs.candidates[index];
    uint8_t eligibility = step->trace.values[index].eligibility;
    bad_number bad = bad_number_of(candidate, eligibility);
    ie_direction bearing = candidate->bearing;
    ie_vector position = candidate->position;
    text why = {0};
    if (bad.field)
        text_print(&why, ": its %s is %s", bad.field, as_float(bad.value).text);
    else if (eligibility == IE_INVALID_EVENT)
        text_print(&why, ": its event is at %s s", as_seconds(candidate->event_time_ms).text);
    else if (eligibility == IE_INVALID_GEOMETRY && candidate->kind == IE_BEARING)
        text_print(&why, ": its bearing is (%s, %s, %s)", as_float(bearing.x).text,
                   as_float(bearing.y).text, as_float(bearing.z).text);
    else if (eligibility == IE_INVALID_GEOMETRY)
        text_print(&why, ": its position is (%s, %s, %s)", as_double(position.x).text,
                   as_double(position.y).text, as_double(position.z).text);
    else if (eligibility != IE_INVALID_VALUE)
        text_print(&why, ": its id is %" PRIu64, candidate->id);
    findings_add(lookout->findings,
                 cured_by(place_of(chance_of(s, index)), RULE_INVALID_INPUT, step->names[index],
                          cure_for_ineligible(step, index)),
                 "%s is ignored as %s%s", step->names[index], eligibility_word(eligibility),
                 text_string(&why));
    text_free(&why);
}

void watch_candidates(lookout *lookout, const scrutiny *s)
{
    const step *step = s->step;
    for (size_t i = 0; i < step->inputs.count; i++) {
        const ie_candidate *candidate = &step->inputs.candidates[i];
        uint8_t eligibility = step->trace.values[i].eligibility;
        career *career = career_of(lookout, candidate->id, step->names[i]);
        if ((!career->best.observer || career->best.eligibility) && offer(&career->best, s, i) &&
            eligibility)
            career->best.cure = cure_for_ineligible(step, i);
        if (is_bad_input(eligibility) && !(career->faults >> eligibility & 1)) {
            career->faults |= 1U << eligibility;
            warn_of_bad_input(lookout, s, i);
        }
        if (!is_bad_input(eligibility) && candidate->event_strength > 0 &&
            candidate->event_strength >= (float)lookout->options->event_strength)
            watch_event(lookout, career, s, i);
    }
    watch_tie(lookout, s);
}

void finish_candidates(lookout *lookout)
{
    text why = {0};
    EACH (const career, career, lookout->careers) {
        uint8_t eligibility = career->best.eligibility;
        if (career->had_time)
            end_event(lookout, career);
        why.size = 0;
        if (eligibility && !is_bad_input(eligibility))
            findings_add(lookout->findings,
                         cured_by(place_of(career->best), RULE_NEVER_ELIGIBLE, career->name,
                                  career->best.cure),
                         "nobody could ever choose %s: %s", career->name,
                         spell_chance(&why, &career->best));
    }
    text_free(&why);
}
