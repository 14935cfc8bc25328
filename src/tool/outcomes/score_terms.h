/* The terms of one candidate's score. The step needs its values; `place` is in its list. */
#ifndef OUTCOMES_SCORE_TERMS_H
#define OUTCOMES_SCORE_TERMS_H

#include "tool/trace/record.h"

/* In the order that they are worked out. */
typedef enum term {
    TERM_DISTANCE_GATE,
    TERM_ANGLE_GATE,
    TERM_PERCEPTION,
    TERM_PREFERENCE,
    TERM_RAW,
    TERM_NOVELTY,
    TERM_SCORE,
    TERM_COUNT
} term;

const char *term_key(term term);   /* as in traces: "angle_gate" */
const char *term_label(term term); /* for people: "angle gate" */
double term_value(const step *step, size_t place, term term);

/* Whether its event adds enough to be seen in two decimals. */
static inline bool novelty_shows(const ie_values *values)
{
    return values->novelty >= 0.005;
}

/* The bit of the tag that gives a candidate its affinity, or NOT_FOUND for the fallback. */
size_t deciding_tag(const ie_context *context, uint64_t candidate_tags, const tag_table *tags);

/* A factor of the raw score, and the score that the candidate would have if it were 1. */
typedef struct cost {
    term factor;
    double score_without;
} cost;

/* The factor that costs an eligible candidate most. False if none costs it anything. */
bool costliest_factor(const step *step, size_t place, cost *found);

/* Between the observer's forward and a point or a bearing, to the nearest whole degree. */
double degrees_off_forward(const step *step, size_t place);

/* The places of a step's candidates, best first and the ineligible last. The caller frees it. */
size_t *rank_candidates(const step *step);

#endif
