/* INPUTS, ELIGIBILITY and SCORE of interest(7). */
#include "tool/reference/reference.h"

#include <math.h>

static bool is_unit(double x)
{
    return x >= 0 && x <= 1;
}

static bool is_size(double x)
{
    return x >= 0 && isfinite(x);
}

static bool is_finite_vector(ie_vector v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static bool is_direction(ie_direction d)
{
    return is_finite_vector((ie_vector){d.x, d.y, d.z}) && (d.x != 0 || d.y != 0 || d.z != 0);
}

static bool context_is_valid(const ie_context *context)
{
    uint64_t given = context->affinity_tags;
    for (unsigned tag = 0; given; tag++, given >>= 1) {
        if ((given & 1) && !is_unit(context->affinity[tag]))
            return false;
    }
    return is_unit(context->fallback_affinity) &&
           !(context->required_tags & context->excluded_tags);
}

static bool profile_is_valid(const ie_profile *p)
{
    for (size_t i = 0; i < p->context_count; i++) {
        if (!context_is_valid(&p->contexts[i]))
            return false;
    }
    for (const ie_field *field = ie_fields; field < ie_fields + IE_FIELD_COUNT; field++) {
        if (!ie_field_allows(field, ie_field_get(field, p)))
            return false;
    }
    return (p->attraction_weight > 0 || p->salience_weight > 0 || p->affinity_weight > 0) &&
           p->release <= p->acquire && p->switch_margin <= p->override_margin &&
           p->context_count >= 1 && p->context_count <= IE_MAX_CONTEXTS;
}

ie_status status_by_the_rules(const ie_inputs *inputs, const ie_memory *memory)
{
    const ie_observer *observer = &inputs->observer;
    if (!profile_is_valid(&inputs->prepared->profile))
        return IE_INVALID_PROFILE;
    if (!is_finite_vector(observer->position) || !is_direction(observer->forward) ||
        observer->context >= inputs->prepared->profile.context_count)
        return IE_INVALID_OBSERVER;
    if (memory->has_stepped && inputs->now_ms < memory->last_step_ms)
        return IE_TIME_WENT_BACKWARDS;
    return IE_OK;
}

static inline bad_number bad_value_of(const ie_candidate *candidate)
{
    if (!is_unit(candidate->attraction))
        return (bad_number){"attraction", candidate->attraction};
    if (!is_unit(candidate->salience))
        return (bad_number){"salience", candidate->salience};
    if (!is_unit(candidate->perception))
        return (bad_number){"perception", candidate->perception};
    if (candidate->kind > IE_NON_SPATIAL)
        return (bad_number){"kind", candidate->kind};
    if (candidate->kind == IE_POINT && !is_size(candidate->max_distance))
        return (bad_number){"max_distance", candidate->max_distance};
    return (bad_number){0};
}

static inline bad_number bad_event_value_of(const ie_candidate *candidate)
{
    if (!is_unit(candidate->event_strength))
        return (bad_number){"event_strength", candidate->event_strength};
    if (!is_unit(candidate->event_directionality))
        return (bad_number){"event_directionality", candidate->event_directionality};
    return (bad_number){0};
}

bad_number bad_number_of(const ie_candidate *candidate, uint8_t eligibility)
{
    if (eligibility == IE_INVALID_VALUE)
        return bad_value_of(candidate);
    return eligibility == IE_INVALID_EVENT ? bad_event_value_of(candidate) : (bad_number){0};
}

/* All but the last two of the list, which need a distance. */
static ie_eligibility admission(const ie_candidate *c, const ie_context *context, int64_t now_ms,
                                bool repeated, bool is_target)
{
    bool point = c->kind == IE_POINT;
    if (c->id == 0)
        return IE_INVALID_ID;
    if (repeated)
        return IE_DUPLICATE_ID;
    if (bad_value_of(c).field)
        return IE_INVALID_VALUE;
    if (point ? !is_finite_vector(c->position) : c->kind == IE_BEARING && !is_direction(c->bearing))
        return IE_INVALID_GEOMETRY;
    if (bad_event_value_of(c).field || (c->event_strength > 0 && c->event_time_ms > now_ms))
        return IE_INVALID_EVENT;
    if (!c->enabled)
        return IE_DISABLED;
    if (c->max_watchers && c->watchers - is_target >= c->max_watchers)
        return IE_TAKEN;
    if (c->perception == 0)
        return IE_NOT_PERCEIVED;
    if ((c->tags & context->required_tags) != context->required_tags)
        return IE_MISSING_REQUIRED_TAG;
    return c->tags & context->excluded_tags ? IE_EXCLUDED_TAG : IE_ELIGIBLE;
}

static double dot(ie_vector a, ie_vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

ie_vector normalised(ie_direction d)
{
    ie_vector v = {d.x, d.y, d.z};
    double length = sqrt(dot(v, v));
    return (ie_vector){v.x / length, v.y / length, v.z / length};
}

static double clamp(double x, double low, double high)
{
    return x < low ? low : x > high ? high : x;
}

static double affinity_of(const ie_context *context, uint64_t tags)
{
    double largest = -1;
    tags &= context->affinity_tags;
    for (unsigned tag = 0; tags; tag++, tags >>= 1) {
        if ((tags & 1) && context->affinity[tag] > largest)
            largest = context->affinity[tag];
    }
    return largest < 0 ? context->fallback_affinity : largest;
}

static double event_novelty_of(const ie_candidate *c, const ie_profile *p, int64_t now_ms)
{
    if (c->event_strength == 0)
        return 0;
    double half_lives =
        (double)time_since(c->event_time_ms, now_ms) / (double)p->novelty_half_life_ms;
    double left = pow(1 - (double)p->habituation, c->event_repeats);
    return half_lives < 256 ? c->event_strength * left * exp2(-half_lives) : 0;
}

/* The usual sharpnesses, without the cost of pow(). */
static double to_the_power(double x, double exponent)
{
    return exponent == 1 ? x : exponent == 2 ? x * x : pow(x, exponent);
}

static ie_values sum_of(const ie_inputs *inputs, const ie_candidate *c, double distance,
                        double distance_gate, double cosine)
{
    const ie_profile *p = &inputs->prepared->profile;
    double wa = p->attraction_weight, ws = p->salience_weight, wf = p->affinity_weight;
    double lowest = p->angle_floor, directionality = c->event_directionality;
    double angle_gate =
        lowest + (1 - lowest) * to_the_power((1 + clamp(cosine, -1, 1)) * 0.5, p->angle_sharpness);
    double gate = distance_gate * angle_gate * c->perception;
    double affinity = affinity_of(&p->contexts[inputs->observer.context], c->tags);
    double preference = (wa * c->attraction + ws * c->salience + wf * affinity) / (wa + ws + wf);
    double undirected = distance_gate * (1 - directionality * (1 - angle_gate)) * c->perception;
    float raw = (float)(gate * preference),
          novelty_gate = (float)(directionality == 1 ? gate : undirected);
    double event_novelty = event_novelty_of(c, p, inputs->now_ms);
    double novelty = (double)p->novelty_beta * novelty_gate * event_novelty;
    return (ie_values){.distance = distance,
                       .distance_gate = (float)distance_gate,
                       .angle_gate = (float)angle_gate,
                       .gate = (float)gate,
                       .affinity = (float)affinity,
                       .preference = (float)preference,
                       .raw = raw,
                       .novelty_gate = novelty_gate,
                       .event_novelty = event_novelty,
                       .novelty = novelty,
                       .score = (float)clamp(raw + novelty, 0, 1)};
}

ie_values values_by_the_rules(const ie_inputs *inputs, ie_vector forward, const ie_candidate *c,
                              bool repeated, bool resting, bool is_target)
{
    const ie_profile *p = &inputs->prepared->profile;
    const ie_observer *observer = &inputs->observer;
    ie_eligibility admitted =
        admission(c, &p->contexts[observer->context], inputs->now_ms, repeated, is_target);
    if (admitted != IE_ELIGIBLE)
        return (ie_values){.eligibility = (uint8_t)admitted};

    double distance = 0, distance_gate = 1, cosine = 1;
    if (c->kind == IE_POINT) {
        ie_vector offset = {c->position.x - observer->position.x,
                            c->position.y - observer->position.y,
                            c->position.z - observer->position.z};
        double cutoff = c->max_distance > 0 ? c->max_distance : p->max_range;
        distance = sqrt(dot(offset, offset));
        if (distance > cutoff)
            return (ie_values){.distance = distance, .eligibility = IE_OUT_OF_RANGE};
        if (p->full_range < cutoff) {
            double u = clamp((distance - p->full_range) / (cutoff - p->full_range), 0, 1);
            distance_gate = 1 - u * u * (3 - 2 * u);
        }
        if (distance > 0)
            cosine = dot(offset, forward) / distance;
    } else if (c->kind == IE_BEARING) {
        cosine = dot(normalised(c->bearing), forward);
    }
    if (resting && !is_urgent(p, c->priority))
        return (ie_values){.distance = distance, .eligibility = IE_RESTING};
    return sum_of(inputs, c, distance, distance_gate, cosine);
}
