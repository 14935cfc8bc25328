#include "support/plain_step.h"

#include <math.h>
#include <stdlib.h>

typedef struct scored {
    uint64_t id;
    float raw, score;
} scored;

static bool is_unit(float x)
{
    return x >= 0 && x <= 1;
}

static bool is_amount(float x)
{
    return x >= 0 && isfinite(x);
}

static bool is_finite(ie_vector v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static double dot(ie_vector a, ie_vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* Not finite if the direction is not valid. */
static ie_vector unit_vector(ie_direction d)
{
    ie_vector v = {d.x, d.y, d.z};
    double length = sqrt(dot(v, v));
    return (ie_vector){v.x / length, v.y / length, v.z / length};
}

static bool profile_is_valid(const ie_profile *p)
{
    for (const ie_context *c = p->contexts; c < p->contexts + p->context_count; c++) {
        if ((c->required_tags & c->excluded_tags) || !is_unit(c->fallback_affinity))
            return false;
        for (unsigned tag = 0; tag < 64 && c->affinity_tags >> tag; tag++) {
            if ((c->affinity_tags >> tag & 1) && !is_unit(c->affinity[tag]))
                return false;
        }
    }
    return is_amount(p->attraction_weight) && is_amount(p->salience_weight) &&
           is_amount(p->affinity_weight) &&
           p->attraction_weight + p->salience_weight + p->affinity_weight > 0 &&
           is_amount(p->full_range) && is_amount(p->max_range) && p->max_range > 0 &&
           is_unit(p->angle_floor) && is_amount(p->angle_sharpness) && is_unit(p->novelty_beta) &&
           p->novelty_half_life_ms > 0 && p->min_dwell_ms >= 0 && 0 < p->release &&
           p->release <= p->acquire && p->acquire <= 1 && 0 < p->switch_margin &&
           p->switch_margin <= p->override_margin && p->override_margin <= 1;
}

static int compare_ids(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a;
    uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static bool is_repeated(const uint64_t *ids, size_t count, uint64_t id)
{
    const uint64_t *found = bsearch(&id, ids, count, sizeof id, compare_ids);
    return (found > ids && found[-1] == id) || (found + 1 < ids + count && found[1] == id);
}

static bool is_admitted(const ie_candidate *c, const ie_context *context, int64_t now_ms)
{
    return is_unit(c->attraction) && is_unit(c->salience) && is_unit(c->perception) &&
           c->kind <= IE_NON_SPATIAL &&
           (c->kind != IE_POINT || (is_amount(c->max_distance) && is_finite(c->position))) &&
           is_unit(c->event_strength) && is_unit(c->event_directionality) &&
           (c->event_strength == 0 || c->event_time_ms <= now_ms) && c->enabled &&
           c->perception > 0 && !(context->required_tags & ~c->tags) &&
           !(context->excluded_tags & c->tags);
}

static double affinity_of(const ie_context *context, uint64_t tags)
{
    uint64_t given = tags & context->affinity_tags;
    double affinity = given ? 0 : context->fallback_affinity;
    for (unsigned tag = 0; given; tag++, given >>= 1) {
        if (given & 1)
            affinity = fmax(affinity, context->affinity[tag]);
    }
    return affinity;
}

static double clamp(double x, double low, double high)
{
    return x < low ? low : x > high ? high : x;
}

/* The id is 0 if it is ineligible. */
static scored score(const ie_inputs *in, ie_vector forward, const ie_candidate *c)
{
    const ie_profile *p = &in->prepared->profile;
    const ie_context *context = &p->contexts[in->observer.context];
    if (!is_admitted(c, context, in->now_ms))
        return (scored){0};
    double near = 1;
    double cosine = 1;
    if (c->kind == IE_POINT) {
        ie_vector from = in->observer.position;
        ie_vector offset = {c->position.x - from.x, c->position.y - from.y, c->position.z - from.z};
        double distance = sqrt(dot(offset, offset));
        double cutoff = c->max_distance > 0 ? c->max_distance : p->max_range;
        if (distance > cutoff)
            return (scored){0};
        double u = clamp((distance - p->full_range) / (cutoff - p->full_range), 0, 1);
        near = p->full_range >= cutoff ? 1 : 1 - u * u * (3 - 2 * u);
        cosine = distance > 0 ? dot(offset, forward) / distance : 1;
    } else if (c->kind == IE_BEARING) {
        cosine = dot(unit_vector(c->bearing), forward);
        if (!isfinite(cosine))
            return (scored){0};
    }
    double facing = pow((1 + clamp(cosine, -1, 1)) * 0.5, p->angle_sharpness);
    double angle = p->angle_floor + (1.0 - p->angle_floor) * facing;
    double wa = p->attraction_weight, ws = p->salience_weight, wf = p->affinity_weight;
    double sum = wa * c->attraction + ws * c->salience + wf * affinity_of(context, c->tags);
    float raw = (float)(near * angle * c->perception * (sum / (wa + ws + wf)));
    double novelty = 0;
    if (c->event_strength > 0) {
        double age = (double)((uint64_t)in->now_ms - (uint64_t)c->event_time_ms);
        float gate = (float)(near * (1 - c->event_directionality * (1 - angle)) * c->perception);
        novelty = (double)p->novelty_beta * gate *
                  (c->event_strength * exp2(-age / (double)p->novelty_half_life_ms));
    }
    return (scored){c->id, raw, (float)clamp(raw + novelty, 0, 1)};
}

static bool beats(scored a, scored b)
{
    return a.id && (!b.id || a.score > b.score || (a.score == b.score && a.id < b.id));
}

static ie_reason choose(const ie_profile *p, const ie_memory *memory, int64_t now_ms, scored rival,
                        scored *choice)
{
    scored current = *choice;
    bool qualifies = rival.score >= p->acquire;
    double lead = qualifies ? (double)rival.score - current.score : -1;
    bool dwelling = (uint64_t)now_ms - (uint64_t)memory->chosen_ms < (uint64_t)p->min_dwell_ms;
    if (current.id && current.score >= p->release && lead < p->switch_margin) {
        if (beats(rival, current))
            return IE_INSUFFICIENT_ADVANTAGE;
        return current.score < p->acquire ? IE_ABOVE_RELEASE_THRESHOLD : IE_HIGHEST_SCORE;
    }
    if (current.id && dwelling && lead < p->override_margin)
        return IE_MINIMUM_DWELL;
    *choice = qualifies ? rival : (scored){0};
    if (!memory->target && !rival.id)
        return IE_NO_ELIGIBLE_CANDIDATE;
    if (!memory->target)
        return qualifies ? IE_HIGHEST_SCORE : IE_BELOW_ACQUIRE_THRESHOLD;
    if (!current.id)
        return IE_CURRENT_INVALID;
    if (dwelling)
        return IE_DWELL_OVERRIDE;
    return current.score < p->release ? IE_BELOW_RELEASE_THRESHOLD : IE_BETTER_CANDIDATE;
}

bool plain_step(const ie_inputs *inputs, uint64_t *ids, ie_memory *memory, ie_decision *decision)
{
    const ie_profile *profile = &inputs->prepared->profile;
    ie_vector forward = unit_vector(inputs->observer.forward);
    if (!profile_is_valid(profile) || !is_finite(inputs->observer.position) ||
        !is_finite(forward) || inputs->observer.context >= profile->context_count ||
        (memory->has_stepped && inputs->now_ms < memory->last_step_ms))
        return false;
    for (size_t i = 0; i < inputs->count; i++)
        ids[i] = inputs->candidates[i].id;
    qsort(ids, inputs->count, sizeof *ids, compare_ids);

    scored choice = {0};
    scored rival = {0};
    for (const ie_candidate *c = inputs->candidates; c < inputs->candidates + inputs->count; c++) {
        if (!c->id || is_repeated(ids, inputs->count, c->id))
            continue;
        scored entrant = score(inputs, forward, c);
        if (c->id == memory->target)
            choice = entrant;
        else if (beats(entrant, rival))
            rival = entrant;
    }
    ie_reason reason = choose(profile, memory, inputs->now_ms, rival, &choice);
    *decision = (ie_decision){choice.id, memory->target, .raw = choice.raw, .score = choice.score,
                              .reason = (uint8_t)reason};
    if (choice.id != memory->target)
        memory->chosen_ms = choice.id ? inputs->now_ms : 0;
    memory->target = choice.id;
    memory->last_step_ms = inputs->now_ms;
    memory->has_stepped = true;
    return true;
}
