#include "tool/outcomes/outcomes.h"

#include <stdlib.h>

static const struct {
    const char *key, *label;
} terms[TERM_COUNT] = {
    {"distance_gate", "distance gate"},
    {"angle_gate", "angle gate"},
    {"perception", "perception"},
    {"preference", "preference"},
    {"raw", "raw"},
    {"novelty", "novelty"},
    {"score", "score"},
};

const char *term_key(term term)
{
    return terms[term].key;
}

const char *term_label(term term)
{
    return terms[term].label;
}

double term_value(const step *step, size_t place, term term)
{
    const ie_values *values = &step->trace.values[place];
    const double all[TERM_COUNT] = {
        values->distance_gate, values->angle_gate, step->inputs.candidates[place].perception,
        values->preference,    values->raw,        values->novelty,
        values->score};
    return all[term];
}

size_t deciding_tag(const ie_context *context, uint64_t candidate_tags, const tag_table *tags)
{
    size_t best = NOT_FOUND;
    for (size_t bit = 0; bit < tags->count; bit++) {
        bool given = (candidate_tags & context->affinity_tags) >> bit & 1;
        if (given && (best == NOT_FOUND || context->affinity[bit] > context->affinity[best] ||
                      (context->affinity[bit] == context->affinity[best] &&
                       strcmp(tags->names[bit], tags->names[best]) < 0)))
            best = bit;
    }
    return best;
}

/* Not capped at 1, so that two factors that would both fill the score can still be ranked. */
static double sum_without(const step *step, size_t place, term left_out)
{
    double factors[TERM_RAW];
    for (term each = 0; each < TERM_RAW; each++)
        factors[each] = each == left_out ? 1 : term_value(step, place, each);
    double angle = factors[TERM_ANGLE_GATE];
    double event_angle = 1 - ie_mul(step->inputs.candidates[place].event_directionality, 1 - angle);
    double event =
        step->profile->prepared.profile.novelty_beta * step->trace.values[place].event_novelty;
    return factors[TERM_DISTANCE_GATE] * factors[TERM_PERCEPTION] *
           (ie_mul(angle, factors[TERM_PREFERENCE]) + ie_mul(event_angle, event));
}

bool costliest_factor(const step *step, size_t place, cost *found)
{
    *found = (cost){TERM_SCORE, -1};
    for (term each = 0; each < TERM_RAW; each++) {
        double sum = sum_without(step, place, each);
        bool is_lower = term_value(step, place, each) < term_value(step, place, found->factor);
        if (sum > found->score_without || (sum == found->score_without && is_lower))
            *found = (cost){each, sum};
    }
    found->score_without = ie_clamp(found->score_without, 0, 1);
    return term_value(step, place, TERM_SCORE) < 1 && term_value(step, place, found->factor) < 1;
}

/* Turns a degree at a time, because libm's acos differs between platforms. */
double degrees_off_forward(const step *step, size_t place)
{
    static const double half_cos = 0.9999619230641713, half_sin = 0.008726535498373935;
    static const double one_cos = 0.9998476951563913, one_sin = 0.01745240643728351;
    const ie_candidate *candidate = &step->inputs.candidates[place];
    const ie_observer *observer = &step->inputs.observer;
    ie_vector toward = candidate->kind == IE_POINT
                           ? ie_subtract(candidate->position, observer->position)
                           : ie_widen(candidate->bearing);
    if (!(ie_length(toward) > 0))
        return 0;
    double cosine = ie_dot(ie_normalize(toward), ie_normalize(ie_widen(observer->forward)));
    int degrees = 0;
    for (double x = half_cos, y = half_sin; degrees < 180 && cosine < x; degrees++) {
        double next_x = ie_mul(x, one_cos) - ie_mul(y, one_sin);
        y = ie_mul(x, one_sin) + ie_mul(y, one_cos);
        x = next_x;
    }
    return degrees;
}

typedef struct ranked_candidate {
    float score;
    uint64_t id;
    size_t place;
} ranked_candidate;

static int best_first(const void *first, const void *second)
{
    const ranked_candidate *a = first, *b = second;
    if (a->score != b->score)
        return ORDER(b->score, a->score);
    return a->id != b->id ? ORDER(a->id, b->id) : ORDER(a->place, b->place);
}

size_t *rank_candidates(const step *step)
{
    size_t count = step->inputs.count;
    ranked_candidate *list = allocate(count, sizeof *list);
    for (size_t i = 0; i < count; i++) {
        const ie_values *values = &step->trace.values[i];
        bool counts = values->eligibility == IE_ELIGIBLE && values->score >= 0;
        list[i] = (ranked_candidate){counts ? values->score : -1, step->inputs.candidates[i].id, i};
    }
    sort(list, count, sizeof *list, best_first);
    size_t *places = allocate(count, sizeof *places);
    for (size_t i = 0; i < count; i++)
        places[i] = list[i].place;
    free(list);
    return places;
}
