/* Each settings struct of the map: its defaults, and what can be wrong with it. */
#include <interest/roam.h>

#include "lib/common/fields.h"
#include "lib/map/store.h"

/* A built game depends on these sizes, so new fields come out of the reserved space. */
_Static_assert(sizeof(ie_map_options) == 1152, "ie_map_options changed size");
_Static_assert(sizeof(ie_map_counts) == 32, "ie_map_counts changed size");
_Static_assert(sizeof(ie_point) == 96, "ie_point changed size");
_Static_assert(sizeof(ie_visit) == 32, "ie_visit changed size");
_Static_assert(sizeof(ie_consideration) == 128 + 2 * sizeof(void *),
               "ie_consideration changed size");
_Static_assert(sizeof(ie_query) == 96 + 4 * sizeof(void *), "ie_query changed size");
_Static_assert(sizeof(ie_factors) == 448, "ie_factors changed size");
_Static_assert(sizeof(ie_pick) == 64, "ie_pick changed size");
_Static_assert(sizeof(ie_ranking) == 8 * sizeof(void *), "ie_ranking changed size");
_Static_assert(sizeof(ie_link) == 64, "ie_link changed size");
_Static_assert(sizeof(ie_level) == 8 * sizeof(void *), "ie_level changed size");
_Static_assert(sizeof(ie_way) == 8 + 6 * sizeof(void *), "ie_way changed size");
_Static_assert(sizeof(ie_suspicion) == 96, "ie_suspicion changed size");
_Static_assert(sizeof(ie_roam_options) == 64, "ie_roam_options changed size");
_Static_assert(sizeof(ie_roamer) == 192, "ie_roamer changed size");
_Static_assert(sizeof(ie_roam_result) == sizeof(ie_query) + 96, "ie_roam_result changed size");

ie_map_options ie_map_options_default(void)
{
    ie_map_options options = {0};
    for (size_t i = 0; i < IE_MAP_FIELD_COUNT; i++)
        ie_field_set(&ie_map_fields[i], &options, ie_map_fields[i].initial);
    return options;
}

static bool clue_is_finite(ie_clue clue)
{
    return ie_is_finite(clue.radius) && ie_is_finite(clue.heat);
}

ie_status ie_map_options_set_clue(ie_map_options *options, unsigned kind, double radius,
                                  double heat)
{
    ie_clue clue = {radius, heat};
    if (kind >= IE_MAX_CLUES || !clue_is_finite(clue))
        return IE_INVALID_ARGUMENT;
    options->clue_kinds |= UINT64_C(1) << kind;
    options->clues[kind] = clue;
    return IE_OK;
}

const char *ie_map_options_problem(const ie_map_options *options)
{
    for (size_t i = 0; i < IE_MAP_FIELD_COUNT; i++) {
        if (!ie_field_allows(&ie_map_fields[i], ie_field_get(&ie_map_fields[i], options)))
            return ie_map_fields[i].problem;
    }
    for (unsigned kind = 0; kind < IE_MAX_CLUES; kind++) {
        if (options->clue_kinds >> kind & 1 && !clue_is_finite(options->clues[kind]))
            return "a clue's radius and heat must be finite";
    }
    return NULL;
}

ie_consideration ie_consideration_default(void)
{
    return (ie_consideration){.up = {0, 1, 0},
                              .max = 1,
                              .exponent = 2,
                              .threshold = 0.5,
                              .steepness = 10,
                              .midpoint = 0.5};
}

static const char *problem_with_input(const ie_consideration *c)
{
    if (c->input > IE_INPUT_CALLBACK)
        return "the input is unknown";
    if (c->input == IE_INPUT_CALLBACK && !c->callback)
        return "the callback is missing";
    if (c->input == IE_INPUT_DISTANCE_FROM && !ie_vector_is_finite(c->position))
        return "the position to measure from must be finite";
    if (c->input == IE_INPUT_HEIGHT && !ie_vector_is_finite(c->up))
        return "up must be finite";
    if (!(c->min < c->max) || !ie_is_finite(c->max - c->min))
        return "min must be below max, by a finite amount";
    return NULL;
}

static const char *problem_with_curve(const ie_consideration *c)
{
    if (c->curve > IE_CURVE_LOGISTIC)
        return "the curve is unknown";
    if (c->curve == IE_CURVE_POWER && !ie_is_amount(c->exponent))
        return "exponent must be finite and at least 0";
    if (c->curve == IE_CURVE_THRESHOLD && !ie_is_finite(c->threshold))
        return "threshold must be finite";
    if (c->curve == IE_CURVE_LOGISTIC && (!ie_is_finite(c->steepness) || c->steepness == 0))
        return "steepness must be finite and not 0";
    if (c->curve == IE_CURVE_LOGISTIC && !ie_is_finite(c->midpoint))
        return "midpoint must be finite";
    return NULL;
}

const char *ie_consideration_problem(const ie_consideration *consideration)
{
    const char *problem = problem_with_input(consideration);
    return problem ? problem : problem_with_curve(consideration);
}

ie_query ie_query_default(void)
{
    return (ie_query){.range = 120};
}

const char *ie_query_problem(const ie_query *query)
{
    if (!ie_vector_is_finite(query->position))
        return "the position must be finite";
    if (!(query->range > 0 && query->range <= DBL_MAX))
        return "range must be finite and above 0";
    if (query->exclude_count > 0 && !query->exclude)
        return "the ids to exclude are missing";
    if (query->consideration_count > 0 && !query->considerations)
        return "the considerations are missing";
    if (query->consideration_count > IE_MAX_CONSIDERATIONS)
        return "there may be at most 16 considerations";
    const char *problem = NULL;
    for (size_t i = 0; i < query->consideration_count && !problem; i++)
        problem = ie_consideration_problem(&query->considerations[i]);
    return problem;
}

ie_roam_options ie_roam_options_default(void)
{
    return (ie_roam_options){.linger_min_ms = 1000, .linger_max_ms = 1000};
}

const char *ie_roam_options_problem(const ie_roam_options *options)
{
    if (options->duration_min_ms < 0 || options->duration_min_ms > options->duration_max_ms)
        return "duration must be at least 0, with the shorter end first";
    if (options->linger_min_ms < 0 || options->linger_min_ms > options->linger_max_ms)
        return "linger must be at least 0, with the shorter end first";
    if (!ie_is_unit(options->interrupt))
        return "interrupt must be within 0..1";
    return ie_is_unit(options->stray) ? NULL : "stray must be within 0..1";
}
