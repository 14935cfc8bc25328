#include "commands/explain/what_if.h"
#include "tool/outcomes/outcomes.h"
#include "tool/run/run.h"

#include <math.h>
#include <stdlib.h>

typedef struct bench {
    const step *step;
    uint64_t id;
    ie_candidate original, *subject; /* the latter is in the trial's own list */
    trial trial;
    ARRAY(double) ladder; /* the round values of the lever in hand, rising */
    double farthest;      /* that is worth suggesting */
    what_ifs found;
} bench;

typedef enum outcome { REFUSED, UNCHANGED, TURNED } outcome;

static float *number_of(ie_candidate *candidate, lever_kind kind)
{
    float *const numbers[LEVER_KINDS] = {[LEVER_ATTRACTION] = &candidate->attraction,
                                         [LEVER_SALIENCE] = &candidate->salience,
                                         [LEVER_PERCEPTION] = &candidate->perception,
                                         [LEVER_EVENT_STRENGTH] = &candidate->event_strength,
                                         [LEVER_MAX_DISTANCE] = &candidate->max_distance};
    return numbers[kind];
}

static ie_vector offset_of(const bench *bench)
{
    return ie_subtract(bench->original.position, bench->step->inputs.observer.position);
}

static double value_of(bench *bench, lever lever)
{
    const float *number = number_of(&bench->original, lever.kind);
    switch (lever.kind) {
    case LEVER_FIELD:
        return ie_field_get(lever.field, &bench->trial.profile);
    case LEVER_AFFINITY:
        return bench->trial.context.affinity[lever.tag];
    case LEVER_FALLBACK:
        return bench->trial.context.fallback_affinity;
    case LEVER_PRIORITY:
        return bench->original.priority;
    case LEVER_DISTANCE:
        return ie_length(offset_of(bench));
    default:
        return number ? *number : 0;
    }
}

static void move_to(const bench *bench, double distance)
{
    ie_vector from = bench->step->inputs.observer.position, way = ie_normalize(offset_of(bench));
    bench->subject->position =
        (ie_vector){from.x + ie_mul(way.x, distance), from.y + ie_mul(way.y, distance),
                    from.z + ie_mul(way.z, distance)};
}

static ie_direction toward_subject(const bench *bench)
{
    if (bench->original.kind == IE_BEARING)
        return bench->original.bearing;
    ie_vector way = ie_normalize(offset_of(bench));
    return (ie_direction){(float)way.x, (float)way.y, (float)way.z};
}

static void pull(const bench *bench, lever lever, double value, trial *trial)
{
    ie_candidate *subject = bench->subject;
    switch (lever.kind) {
    case LEVER_FIELD:
        ie_field_set(lever.field, &trial->profile, value);
        if (lever.companion)
            ie_field_set(lever.companion, &trial->profile, value);
        break;
    case LEVER_AFFINITY:
        trial->context.affinity[lever.tag] = (float)value;
        break;
    case LEVER_FALLBACK:
        trial->context.fallback_affinity = (float)value;
        break;
    case LEVER_NEW_EVENT:
        subject->event_time_ms = trial->inputs.now_ms;
        subject->event_strength = (float)value;
        subject->event_directionality = 1;
        break;
    case LEVER_PRIORITY:
        subject->priority = (uint8_t)value;
        break;
    case LEVER_DISTANCE:
        move_to(bench, value);
        break;
    case LEVER_ENABLED:
        subject->enabled = true;
        break;
    case LEVER_ADMITTED:
        trial->context.required_tags &= subject->tags;
        trial->context.excluded_tags &= ~subject->tags;
        break;
    case LEVER_FACING:
        trial->inputs.observer.forward = toward_subject(bench);
        break;
    default:
        *number_of(subject, lever.kind) = (float)value;
    }
}

static outcome try_value(const bench *bench, lever lever, double value, uint64_t *selected)
{
    trial trial = bench->trial;
    pull(bench, lever, value, &trial);
    bool stepped = run_trial(&trial, selected, NULL);
    *bench->subject = bench->original;
    if (!stepped)
        return REFUSED;
    return (*selected == bench->id) == bench->found.was_selected ? UNCHANGED : TURNED;
}

/* Every number of two digits from well below a usual size to well above it. */
static void ladder_around(bench *bench, double usual, int least_exponent)
{
    int top = 2;
    for (double size = usual; size >= 10 && top < 15; size /= 10)
        top++;
    for (int exponent = top - 6 > least_exponent ? top - 6 : least_exponent; exponent < top;
         exponent++) {
        double power = 1;
        for (int i = abs(exponent); i > 0; i--)
            power *= 10;
        for (int digits = 10; digits < 100; digits++)
            APPEND(bench->ladder) = exponent < 0 ? digits / power : digits * power;
    }
    bench->farthest = 10 * usual;
}

static void build_ladder(bench *bench, lever lever, double was)
{
    unsigned flags = lever.field                    ? lever.field->flags
                     : lever.kind >= LEVER_DISTANCE ? IE_FIELD_DISTANCE
                                                    : IE_FIELD_UNIT;
    bench->ladder.count = 0;
    bench->farthest = UINT8_MAX;
    /* At distance 0 there is no angle, and a max_distance of 0 is no limit of its own. */
    if (lever.kind < LEVER_DISTANCE)
        APPEND(bench->ladder) = 0;
    if (lever.kind == LEVER_PRIORITY) {
        for (int priority = 1; priority <= UINT8_MAX; priority++)
            APPEND(bench->ladder) = priority;
    } else if (flags & IE_FIELD_UNIT) {
        for (int thousandths = 1; thousandths <= 1000; thousandths += thousandths < 10 ? 1 : 10)
            APPEND(bench->ladder) = thousandths / 1000.0;
    } else if (flags & IE_FIELD_DURATION) {
        ladder_around(bench, fmax(was, 10000), 0);
    } else {
        ladder_around(
            bench, fmax(was, flags & IE_FIELD_DISTANCE ? bench->trial.profile.max_range : 1), -3);
    }
}

static const char *name_of(const step *step, uint64_t id)
{
    size_t place = step_find_id(step, id);
    if (!id)
        return NULL;
    return id == step->before.target || place == NOT_FOUND ? step->named.previous
                                                           : step->names[place];
}

/* Goes outward from the value in force, to the first that works and on for as long as they do. */
static bool climb(bench *bench, lever lever, double was, reach way)
{
    what_if found = {lever, REACH_NONE, .was = was};
    size_t count = bench->ladder.count;
    for (size_t i = 0; i < count && found.reach != REACH_BETWEEN; i++) {
        double value = bench->ladder.items[way == REACH_HIGHER ? i : count - 1 - i];
        uint64_t selected;
        if ((way == REACH_HIGHER ? value <= was : value >= was) ||
            (!found.reach && way == REACH_HIGHER && value > bench->farthest))
            continue;
        outcome outcome = try_value(bench, lever, value, &selected);
        if (outcome == TURNED && !found.reach)
            found = (what_if){lever, way, was, value, value, name_of(bench->step, selected)};
        else if (outcome == TURNED)
            found.last = value;
        else if (outcome == UNCHANGED && found.reach)
            found.reach = REACH_BETWEEN;
    }
    if (found.reach)
        APPEND(bench->found.list) = found;
    return found.reach;
}

static bool try_lever(bench *bench, lever lever)
{
    double was = value_of(bench, lever);
    uint64_t selected;
    if (lever.kind >= LEVER_ENABLED) {
        bool turns = try_value(bench, lever, 0, &selected) == TURNED;
        if (turns)
            APPEND(bench->found.list) = (what_if){lever, .selects = name_of(bench->step, selected)};
        return turns;
    }
    build_ladder(bench, lever, was);
    bool works_lower = climb(bench, lever, was, REACH_LOWER);
    return climb(bench, lever, was, REACH_HIGHER) || works_lower;
}

/* One threshold may bound another, as release does acquire. Then they are tried together. */
static const ie_field *bound_on(const bench *bench, const ie_field *field)
{
    static const double ends[] = {0.001, 1};
    for (size_t end = 0; end < COUNT_OF(ends) && (field->flags & IE_FIELD_UNIT); end++) {
        for (const ie_field *other = ie_fields; other < ie_fields + IE_FIELD_COUNT; other++) {
            ie_profile profile = bench->trial.profile;
            ie_field_set(field, &profile, ends[end]);
            if (!ie_profile_problem(&profile))
                break;
            ie_field_set(other, &profile, ends[end]);
            if (!ie_profile_problem(&profile))
                return other;
        }
    }
    return NULL;
}

static void try_fields(bench *bench, unsigned policy_flag)
{
    bool works[IE_FIELD_COUNT] = {false};
    for (size_t i = 0; i < IE_FIELD_COUNT; i++) {
        if ((ie_fields[i].flags & IE_FIELD_POLICY) == policy_flag)
            works[i] = try_lever(bench, (lever){LEVER_FIELD, .field = &ie_fields[i]});
    }
    for (size_t i = 0; i < IE_FIELD_COUNT; i++) {
        const ie_field *field = &ie_fields[i], *other = bound_on(bench, field);
        if ((field->flags & IE_FIELD_POLICY) == policy_flag && other && other > field &&
            !works[i] && !works[other - ie_fields])
            try_lever(bench, (lever){LEVER_FIELD, field, .companion = other});
    }
}

static bool applies(const bench *bench, lever_kind kind)
{
    const ie_candidate *subject = &bench->original;
    double distance = subject->kind == IE_POINT ? ie_length(offset_of(bench)) : 0;
    bool has_way = distance > 0 && ie_is_finite(distance);
    switch (kind) {
    case LEVER_EVENT_STRENGTH:
        return subject->event_strength > 0;
    case LEVER_NEW_EVENT:
        return !bench->found.was_selected;
    case LEVER_DISTANCE:
        return has_way;
    case LEVER_MAX_DISTANCE:
        return has_way && subject->max_distance > 0;
    case LEVER_FACING:
        return has_way || subject->kind == IE_BEARING;
    default:
        return true;
    }
}

static void try_own_levers(bench *bench, const tag_table *tags)
{
    for (lever_kind kind = LEVER_ATTRACTION; kind < LEVER_KINDS; kind++) {
        if (applies(bench, kind))
            try_lever(bench, (lever){.kind = kind});
    }
    size_t tag = deciding_tag(&bench->trial.context, bench->original.tags, tags);
    try_lever(bench, tag == NOT_FOUND ? (lever){.kind = LEVER_FALLBACK}
                                      : (lever){LEVER_AFFINITY, .tag = (unsigned)tag});
}

what_ifs find_what_ifs(const step *step, size_t place, const tag_table *tags)
{
    size_t count = step->inputs.count;
    ie_candidate *candidates = allocate(count + 1, sizeof *candidates);
    for (size_t i = 0; i < count; i++)
        candidates[i] = step->inputs.candidates[i];
    bench bench = {step, .subject = &candidates[place == NOT_FOUND ? count : place],
                   .trial = trial_open(step)};
    bench.trial.inputs.candidates = candidates;
    bench.original = *bench.subject;
    bench.id = place == NOT_FOUND ? step->before.target : bench.original.id;
    bench.found.was_selected = bench.id && bench.id == step->decision.selected;
    uint64_t selected;
    bench.found.breaks_the_rules = !step->context || !run_trial(&bench.trial, &selected, NULL) ||
                                   selected != step->decision.selected;
    if (bench.id && !bench.found.breaks_the_rules) {
        try_fields(&bench, IE_FIELD_POLICY);
        if (place != NOT_FOUND)
            try_own_levers(&bench, tags);
        try_fields(&bench, 0);
    }
    trial_close(&bench.trial);
    free(bench.ladder.items);
    free(candidates);
    return bench.found;
}
