/* The candidates of a slice, and what each observer was given of them. */
#include "commands/export/slice.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>

/* `copy` tells apart candidates of one step that are alike in all of these. */
static candidate_inputs *inputs_for(slice *slice, observer_segment *own, const char *name,
                                    uint64_t id, ie_kind kind, size_t copy)
{
    char numbers[64];
    snprintf(numbers, sizeof numbers, "%" PRIu64 " %d %zu ", id, (int)kind, copy);
    slice->key.size = 0;
    text_put(&slice->key, numbers);
    text_put(&slice->key, name ? name : "");
    size_t place = names_add(&own->known, text_string(&slice->key));
    if (place == own->inputs.count) {
        size_t number = names_add(&slice->candidate_keys, text_string(&slice->key));
        if (number == slice->candidates.count)
            APPEND(slice->candidates) =
                (slice_candidate){add_name_or_id(&slice->candidate_names, name, id),
                                  name,
                                  id,
                                  kind,
                                  .first_ms = INT64_MAX,
                                  .last_ms = INT64_MIN,
                                  .is_a_repeat = copy > 0};
        APPEND(own->inputs) =
            (candidate_inputs){number, .last_step = NOT_FOUND, .last_perception = 1};
    }
    return &own->inputs.items[place];
}

/* Most steps list what the one before did, in the same order, so that is tried first. */
static candidate_inputs *find_inputs(slice *slice, observer_segment *own, size_t index,
                                     const char *name, uint64_t id, ie_kind kind)
{
    candidate_inputs *seen =
        index < own->given.count ? &own->inputs.items[own->given.items[index]] : NULL;
    const slice_candidate *was = seen ? &slice->candidates.items[seen->candidate] : NULL;
    if (was &&
        (was->id != id || was->recorded_name != name || was->kind != kind || was->is_a_repeat))
        seen = NULL;
    for (size_t copy = 0; !seen || seen->last_step == own->steps.count; copy++)
        seen = inputs_for(slice, own, name, id, kind, copy);
    return seen;
}

bool same_inputs(const ie_candidate *a, const ie_candidate *b)
{
    /* By bits, so that NaN is itself. */
    return memcmp((const char *)a, (const char *)b, offsetof(ie_candidate, reserved)) == 0;
}

static void check_values(slice *slice, slice_candidate *candidate, const ie_candidate *given,
                         int64_t ms)
{
    ie_eligibility validity = ie_validate_candidate(given, ms);
    slice->has_invalid_values |= given->id == 0 ||
                                 (validity != IE_ELIGIBLE && validity != IE_DISABLED) ||
                                 !(given->max_distance >= 0 && given->max_distance <= FLT_MAX);
    candidate->has_invalid_perception |= !(given->perception >= 0 && given->perception <= 1);
    candidate->limits_watchers |= given->max_watchers > 0;
    slice->limits_watchers |= candidate->limits_watchers;
    candidate->has_events |= given->event_strength != 0 || given->event_directionality != 1;
}

ie_candidate common_at(const slice_candidate *candidate, int64_t ms)
{
    size_t count = candidate->common.count;
    if (ms < candidate->last_ms)
        count = COUNT_UP_TO(candidate->common, ms);
    return candidate->common.items[count - (count > 0)].values;
}

/* The first to be given a candidate at some time sets its common inputs. */
static void add_common(slice *slice, slice_candidate *candidate, const ie_candidate *given,
                       int64_t ms)
{
    size_t count = candidate->common.count;
    if (count == 0 || (ms > candidate->last_ms &&
                       !same_inputs(&candidate->common.items[count - 1].values, given))) {
        APPEND(candidate->common) = (common_inputs){ms, *given};
        check_values(slice, candidate, given, ms);
    }
    candidate->first_ms = ms < candidate->first_ms ? ms : candidate->first_ms;
    candidate->last_ms = ms > candidate->last_ms ? ms : candidate->last_ms;
}

static void add_change(slice *slice, candidate_inputs *seen, ie_candidate given, int64_t ms)
{
    slice_candidate *candidate = &slice->candidates.items[seen->candidate];
    add_common(slice, candidate, &given, ms);
    ie_candidate common = common_at(candidate, ms);
    input_change now = {ms, .present = true};
    const input_change *last =
        seen->changes.count ? &seen->changes.items[seen->changes.count - 1] : NULL;
    if (ms < candidate->last_ms || !same_inputs(&common, &given))
        check_values(slice, candidate, &given, ms);
    if (!same_number(common.perception, given.perception)) {
        candidate->perception_differs = now.has_own_perception = true;
        now.perception = given.perception;
    }
    given.perception = common.perception;
    if (!same_inputs(&common, &given)) {
        now.own = last && last->own && same_inputs(last->own, &given)
                      ? last->own
                      : arena_copy(&slice->arena, &given, 1, sizeof given);
        given.event_time_ms = common.event_time_ms;
        given.event_strength = common.event_strength;
        given.event_directionality = common.event_directionality;
        given.event_repeats = common.event_repeats;
        candidate->watchers_differ |= given.watchers != common.watchers;
        given.watchers = common.watchers;
        candidate->tracks_differ |= !same_inputs(&common, &given);
    }
    if (!last || !last->present || last->own != now.own ||
        last->has_own_perception != now.has_own_perception ||
        !same_number(last->perception, now.perception))
        APPEND(seen->changes) = now;
}

static void add_passed(slice *slice, candidate_inputs *seen, const step *step, size_t index,
                       ie_kind kind)
{
    const ie_candidate *passed = &step->inputs.candidates[index];
    slice_candidate *candidate = &slice->candidates.items[seen->candidate];
    int64_t ms = step->inputs.now_ms;
    /* In a crowd, nearly all are just what the observer before was given. */
    if (seen->is_as_common && ms >= candidate->last_ms &&
        same_inputs(passed, &candidate->as_passed) &&
        !(passed->perception > seen->last_perception)) {
        candidate->last_ms = ms;
        seen->last_perception = passed->perception;
        return;
    }
    ie_candidate given = ie_candidate_as_written(passed);
    given.enabled &= given.kind == kind;
    given.kind = (uint8_t)kind;
    /* One that a crowd did not ask about could not have won, so the last answer may stand. */
    bool keeps_answer = step->unasked && step->unasked[index] && seen->last_perception >= 0 &&
                        seen->last_perception < given.perception;
    if (keeps_answer)
        given.perception = seen->last_perception;
    size_t known = candidate->common.count;
    add_change(slice, seen, given, ms);
    if (candidate->common.count > known) {
        candidate->as_passed = *passed;
        candidate->as_passed.perception = given.perception;
    }
    const input_change *last = &seen->changes.items[seen->changes.count - 1];
    seen->is_as_common = !last->own && !last->has_own_perception;
    seen->last_perception = given.perception;
}

static const candidate_inputs *add_candidate(slice *slice, observer_segment *own, const step *step,
                                             size_t index)
{
    const ie_candidate *passed = &step->inputs.candidates[index];
    /* A scenario cannot spell an unknown kind, but can rule the candidate out just as well. */
    ie_kind kind = passed->kind > IE_NON_SPATIAL ? IE_NON_SPATIAL : (ie_kind)passed->kind;
    candidate_inputs *seen = find_inputs(slice, own, index, step->names[index], passed->id, kind);
    add_passed(slice, seen, step, index, kind);
    seen->last_step = own->steps.count;
    slice->given.items[index] = (size_t)(seen - own->inputs.items);
    return seen;
}

size_t add_inputs(slice *slice, observer_segment *own, const step *step)
{
    size_t selected = NOT_FOUND;
    RESERVE(slice->given, step->inputs.count);
    for (size_t i = 0; i < step->inputs.count; i++) {
        const candidate_inputs *seen = add_candidate(slice, own, step, i);
        if (step->inputs.candidates[i].id == step->decision.selected)
            selected = seen->candidate;
    }
    EACH (const size_t, place, own->given) {
        candidate_inputs *seen = &own->inputs.items[*place];
        if (seen->last_step == own->steps.count)
            continue;
        APPEND(seen->changes) = (input_change){step->inputs.now_ms, .present = false};
        seen->is_as_common = false;
    }
    own->given.count = step->inputs.count;
    memcpy(RESERVE(own->given, own->given.count), slice->given.items,
           own->given.count * sizeof(size_t));
    return selected;
}

bool given_at(const slice *slice, const candidate_inputs *inputs, int64_t ms, ie_candidate *given)
{
    size_t count = inputs ? COUNT_UP_TO(inputs->changes, ms) : 0;
    const input_change *change = count ? &inputs->changes.items[count - 1] : NULL;
    if (!change || !change->present || !given)
        return change && change->present;
    *given =
        change->own ? *change->own : common_at(&slice->candidates.items[inputs->candidate], ms);
    if (change->has_own_perception)
        given->perception = change->perception;
    return true;
}

/* One that the segment is never given becomes a candidate that is never present. */
static size_t remembered_candidate(slice *slice, observer_segment *own, uint64_t id,
                                   const char *name)
{
    if (!id)
        return NOT_FOUND;
    EACH (const candidate_inputs, seen, own->inputs) {
        if (slice->candidates.items[seen->candidate].id == id)
            return seen->candidate;
    }
    return inputs_for(slice, own, name, id, IE_POINT, 0)->candidate;
}

static int by_candidate(const void *a, const void *b)
{
    return ORDER(((const candidate_inputs *)a)->candidate,
                 ((const candidate_inputs *)b)->candidate);
}

/* Numbers the id among those so far. */
static bool id_is_taken(names *ids, uint64_t id, size_t *number)
{
    char room[IE_NUMBER_ROOM];
    size_t known = ids->count;
    *number = names_add(ids, ie_name_or_number(NULL, id, room));
    return *number < known;
}

static void finish_segment(slice *slice, observer_segment *own)
{
    own->target = remembered_candidate(slice, own, own->memory.target, own->target_name);
    own->noticing = remembered_candidate(slice, own, own->memory.noticing, NULL);
    for (size_t i = 0; i < IE_MAX_RESTING; i++)
        own->resting[i] = remembered_candidate(slice, own, own->memory.resting[i].id, NULL);
    sort(own->inputs.items, own->inputs.count, sizeof(candidate_inputs), by_candidate);
    names ids = {0};
    EACH (const candidate_inputs, seen, own->inputs) {
        size_t number;
        slice_candidate *its = &slice->candidates.items[seen->candidate];
        slice->has_invalid_values |= id_is_taken(&ids, its->id, &number);
        APPEND(its->segments) = (size_t)(own - slice->segments.items);
    }
    names_free(&ids);
}

void finish_inputs(slice *slice)
{
    EACH (observer_segment, own, slice->segments)
        finish_segment(slice, own);
    names ids = {0};
    ARRAY(slice_candidate *) holders = {0};
    EACH (slice_candidate, own, slice->candidates) {
        size_t number;
        if (id_is_taken(&ids, own->id, &number))
            own->shares_its_id = holders.items[number]->shares_its_id = true;
        else
            APPEND(holders) = own;
    }
    names_free(&ids);
    free(holders.items);
}

const candidate_inputs *inputs_of(const observer_segment *segment, size_t candidate)
{
    return segment->inputs.count
               ? bsearch(&(candidate_inputs){.candidate = candidate}, segment->inputs.items,
                         segment->inputs.count, sizeof(candidate_inputs), by_candidate)
               : NULL;
}
