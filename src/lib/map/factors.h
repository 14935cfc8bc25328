/* The one exact score of a point. */
#ifndef IE_MAP_FACTORS_H
#define IE_MAP_FACTORS_H

#include "lib/map/store.h"

/* A valid query, and what it works out once for all its points. */
typedef struct ie_survey {
    const ie_map *map;
    const ie_query *query;
    int64_t now_ms;
    double cooling;
    double strongest;
} ie_survey;

static inline bool ie_tags_pass(const ie_query *query, uint64_t tags)
{
    return query->tags == 0 || (query->tags & tags) != 0;
}

static inline bool ie_query_excludes(const ie_query *query, uint64_t id)
{
    for (size_t i = 0; i < query->exclude_count; i++) {
        if (query->exclude[i] == id)
            return true;
    }
    return id == query->leave_out;
}

static inline double ie_strength_factor(const ie_survey *survey, double strength)
{
    if (survey->strongest == 0)
        return 0;
    return survey->query->ignore_strength ? 1 : strength / survey->strongest;
}

static inline double ie_distance_factor(const ie_survey *survey, double distance)
{
    return 1 - ie_lesser(distance / survey->query->range, 1);
}

/* ie_factors_of()'s score for a point that is let through, given its first two factors' product. */
double ie_score_from(const ie_survey *survey, const ie_spot *slot, double distance, double appeal);

void ie_factors_of(const ie_survey *survey, const ie_spot *slot, double distance,
                   ie_factors *factors);

#endif
