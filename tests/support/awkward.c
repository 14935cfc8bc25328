/* Each random draw is a statement of its own, since C leaves the order within one open. */
#include "support/awkward.h"

#include "lib/common/bits.h"
#include "support/random.h"

#define ANY_OF(scene, type, ...) \
    ((type[]){                   \
        __VA_ARGS__}[random_below(&(scene)->seed, sizeof((type[]){__VA_ARGS__}) / sizeof(type))])

static bool one_in(awkward_scene *scene, size_t odds)
{
    return random_below(&scene->seed, odds) == 0;
}

static float any_unit(awkward_scene *scene)
{
    if (one_in(scene, 3))
        return ANY_OF(scene, float, 0, 0.25f, 0.5f, 1, 1, 1, FLT_TRUE_MIN, 0x1.fffffep-1f);
    return (float)random_between(&scene->seed, 0, 1);
}

static float any_threshold(awkward_scene *scene, float highest)
{
    float threshold = highest * any_unit(scene);
    return threshold > 0 ? threshold : highest;
}

static float any_range(awkward_scene *scene)
{
    return (float)(scene->scale * ANY_OF(scene, double, 1, 5, 10, 10, 30, 30, 100));
}

static ie_vector any_offset(awkward_scene *scene, double size)
{
    double parts[3];
    for (size_t i = 0; i < 3; i++)
        parts[i] = one_in(scene, 5) ? 0 : ie_mul(size, random_between(&scene->seed, -1, 1));
    return (ie_vector){parts[0], parts[1], parts[2]};
}

static ie_direction any_direction(awkward_scene *scene)
{
    double size =
        one_in(scene, 4) ? ANY_OF(scene, double, 1e-44, 1e-22, 1e-15, 1e15, 3e19, 3e38) : 1;
    ie_vector v = any_offset(scene, size);
    return (ie_direction){(float)v.x, (float)v.y, (float)v.z};
}

static uint64_t any_tags(awkward_scene *scene)
{
    return random_bits(&scene->seed) &
           ANY_OF(scene, uint64_t, 0, 3, 0x8000000100000005, UINT64_MAX);
}

static void choose_context(awkward_scene *scene)
{
    ie_context *context = &scene->context;
    *context = ie_context_default();
    if (one_in(scene, 2))
        return;
    context->required_tags = ANY_OF(scene, uint64_t, 0, 0, 0, 1, 0x100000001);
    context->excluded_tags = ANY_OF(scene, uint64_t, 0, 0, 2, 0x8000000000000004);
    context->fallback_affinity = any_unit(scene);
    for (uint64_t tags = any_tags(scene); tags; tags &= tags - 1)
        ie_context_set_affinity(context, ie_lowest_bit(tags), any_unit(scene));
}

static void choose_profile(awkward_scene *scene)
{
    ie_profile p = ie_profile_default();
    p.contexts = &scene->context;
    p.attraction_weight = ANY_OF(scene, float, 1, 1, 1, 0.3f, 7, 1e-40f, FLT_MAX);
    p.salience_weight = ANY_OF(scene, float, 1, 1, 0, 0.7f, 5);
    p.affinity_weight = ANY_OF(scene, float, 1, 1, 0, 0, 2.5f);
    p.full_range = one_in(scene, 3) ? 0 : any_range(scene);
    p.max_range = any_range(scene);
    p.angle_floor = one_in(scene, 2) ? 0 : any_unit(scene);
    p.angle_sharpness = ANY_OF(scene, float, 0, 1, 1, 2, 2, 0.3f, 1.7f, 7, 200, 255.5f, 1e30f);
    p.novelty_beta = any_unit(scene);
    p.novelty_half_life_ms = ANY_OF(scene, int64_t, 1, 100, 1000, 1000, 1 << 30, INT64_MAX);
    p.acquire = any_threshold(scene, 1);
    p.release = any_threshold(scene, p.acquire);
    p.override_margin = any_threshold(scene, 1);
    p.switch_margin = any_threshold(scene, p.override_margin);
    p.min_dwell_ms = ANY_OF(scene, int64_t, 0, 0, 200, INT64_MAX);
    p.lost_grace_ms = ANY_OF(scene, int64_t, 0, 0, 150, INT64_MAX);
    p.max_stare_ms = ANY_OF(scene, int64_t, 0, 0, 1, 200);
    p.look_away_ms = ANY_OF(scene, int64_t, 0, 300, INT64_MAX);
    if (scene->with_extras && one_in(scene, 2)) {
        p.reaction_ms = ANY_OF(scene, int64_t, 0, 60, 150, INT64_MAX);
        p.reaction_hurry = any_unit(scene);
        p.variety = any_unit(scene);
        p.habituation = any_unit(scene);
        p.urgent_priority = ANY_OF(scene, float, 0, 1, 255);
        scene->member.observer.seed = random_bits(&scene->seed);
    }
    ie_prepare(&p, &scene->prepared);
}

static void choose_position(awkward_scene *scene, ie_candidate *c)
{
    double cutoff = c->max_distance > 0 ? c->max_distance : scene->prepared.profile.max_range;
    ie_vector offset = any_offset(scene, cutoff * ANY_OF(scene, double, 1e-9, 0.3, 0.6, 0.6, 1, 3));
    if (one_in(scene, 6) && ie_length(offset) > 0) /* on the very edge of range */
        offset = ie_divide(offset, ie_length(offset) / cutoff);
    c->position = ie_subtract(scene->member.observer.position, offset);
}

static void choose_event(awkward_scene *scene, ie_candidate *c)
{
    uint64_t age = ANY_OF(scene, uint64_t, 0, 0, 1, 77, 1000, 2000, 300000, 1u << 31, UINT64_MAX);
    bool fits = age <= INT64_MAX && age <= ie_elapsed(INT64_MIN, scene->now_ms);
    c->event_time_ms = fits ? scene->now_ms - (int64_t)age : INT64_MIN;
    c->event_strength = any_unit(scene);
    c->event_directionality = any_unit(scene);
}

static float one_float_further(float x)
{
    return ie_float_of(ie_bits_of(x) + (x > 0 && x < FLT_MAX));
}

static float *any_number_of(awkward_scene *scene, ie_candidate *c)
{
    return ANY_OF(scene, float *, &c->attraction, &c->salience, &c->perception, &c->max_distance,
                  &c->event_strength, &c->event_directionality, &c->bearing.x, &c->bearing.y,
                  &c->bearing.z);
}

/* Changes one thing, often by as little as it can. */
static void alter(awkward_scene *scene, ie_candidate *c)
{
    float *number = any_number_of(scene, c);
    double *coordinate = ANY_OF(scene, double *, &c->position.x, &c->position.y, &c->position.z);
    switch (random_below(&scene->seed, 12)) {
    case 0:
        c->tags = any_tags(scene);
        break;
    case 1:
        c->priority = scene->has_priorities ? ANY_OF(scene, uint8_t, 0, 1, 255) : 0;
        break;
    case 2:
        choose_event(scene, c);
        break;
    case 3:
        c->event_time_ms = scene->now_ms;
        break;
    case 4:
        c->kind = ANY_OF(scene, uint8_t, IE_POINT, IE_BEARING, IE_NON_SPATIAL);
        break;
    case 5:
    case 6:
        *coordinate += ie_mul(scene->scale, ANY_OF(scene, double, 1e-7, -1e-6, 0.01, -1));
        break;
    case 7:
        *number = any_unit(scene);
        break;
    default:
        *number = one_float_further(*number);
    }
}

static void spoil(awkward_scene *scene, ie_candidate *c)
{
    float *number = any_number_of(scene, c);
    switch (random_below(&scene->seed, 8)) {
    case 0:
        c->id = 0;
        break;
    case 1:
        c->kind = ANY_OF(scene, uint8_t, 3, 255);
        break;
    case 2:
        c->position.y = ANY_OF(scene, double, NAN, INFINITY, -DBL_MAX, 1e200, 1e-200);
        break;
    case 3:
        c->event_time_ms = INT64_MAX;
        break;
    case 4:
        c->id = scene->candidates[random_below(&scene->seed, scene->count)].id;
        c->enabled = one_in(scene, 2);
        break;
    case 5:
        c->enabled = false;
        break;
    default:
        *number = ANY_OF(scene, float, NAN, INFINITY, -INFINITY, -1, -0.0f, 1.5f, FLT_MAX);
    }
}

static ie_candidate any_candidate(awkward_scene *scene)
{
    ie_candidate c = ie_candidate_default();
    if (!scene->only_points)
        c.kind = ANY_OF(scene, uint8_t, IE_POINT, IE_POINT, IE_BEARING, IE_NON_SPATIAL);
    c.tags = any_tags(scene);
    c.attraction = scene->loudness * any_unit(scene);
    c.salience = scene->loudness * any_unit(scene);
    c.perception = one_in(scene, 4) ? any_unit(scene) : 1;
    c.max_distance = one_in(scene, 4) ? any_range(scene) : 0;
    c.bearing = any_direction(scene);
    choose_position(scene, &c);
    if (scene->has_events && one_in(scene, 3))
        choose_event(scene, &c);
    if (scene->has_priorities && one_in(scene, 3))
        c.priority = ANY_OF(scene, uint8_t, 1, 1, 2, 255);
    return c;
}

static void replace_candidate(awkward_scene *scene, size_t index, size_t others)
{
    ie_candidate *c = &scene->candidates[index];
    if (others > 0 && one_in(scene, 2)) {
        *c = scene->candidates[random_below(&scene->seed, others)];
        if (!one_in(scene, 4))
            alter(scene, c);
    } else {
        *c = any_candidate(scene);
    }
    if (scene->with_extras && one_in(scene, 3)) {
        c->event_repeats = ANY_OF(scene, uint16_t, 0, 1, 3, UINT16_MAX);
        c->max_watchers = ANY_OF(scene, uint16_t, 0, 0, 2);
        c->watchers = ANY_OF(scene, uint16_t, 1, 2, 3);
    }
    /* The last of these has equal halves. */
    c->id = random_bits(&scene->seed) >> 40;
    c->id *= ANY_OF(scene, uint64_t, 1, 1, 0x9e3779b97f4a7c15, UINT64_C(1) << 32, 0x100000001);
    scene->own_perception[index] = one_in(scene, 2) ? any_unit(scene) : 1;
    if (one_in(scene, 4 * scene->oddness))
        scene->own_perception[index] = ANY_OF(scene, float, NAN, -1, 1.5f);
    if (one_in(scene, scene->oddness))
        spoil(scene, c);
}

static float perceive_own(void *user, size_t index)
{
    return ((awkward_scene *)user)->own_perception[index];
}

static void start_scene(awkward_scene *scene)
{
    scene->steps_left = 1 + random_below(&scene->seed, 24);
    scene->oddness = ANY_OF(scene, size_t, 3, 10, 1000);
    scene->scale =
        one_in(scene, 2) ? 1 : ANY_OF(scene, double, 1e-44, 1e-23, 1e-16, 1e14, 1e19, 1e36);
    scene->loudness = ANY_OF(scene, float, 1, 1, 1, 0.1f);
    scene->only_points = one_in(scene, 2);
    scene->has_events = one_in(scene, 2);
    scene->has_priorities = one_in(scene, 3);
    scene->now_ms = ANY_OF(scene, int64_t, 0, 0, -500, INT32_MAX, INT64_MIN, INT64_MAX - 900);
    scene->memory = (ie_memory){0};
    choose_context(scene);
    choose_profile(scene);

    ie_member *member = &scene->member;
    *member = (ie_member){.prepared = &scene->prepared, .user = scene};
    member->perceive = one_in(scene, 2) ? perceive_own : NULL;
    member->observer.position =
        any_offset(scene, scene->scale * ANY_OF(scene, double, 0, 10, 1e6, 1e9, 1e14));
    while (!ie_direction_is_valid(member->observer.forward))
        member->observer.forward = any_direction(scene);

    size_t most = one_in(scene, 16) ? ANY_OF(scene, size_t, 80, 80, 80, AWKWARD_CAPACITY) : 20;
    scene->count = random_below(&scene->seed, most + 1);
    for (size_t i = 0; i < scene->count; i++)
        replace_candidate(scene, i, i);
}

static void change_scene(awkward_scene *scene)
{
    int64_t passing = ANY_OF(scene, int64_t, 0, 16, 50, 100, 100, 1000);
    scene->now_ms = scene->now_ms > INT64_MAX - passing ? INT64_MAX : scene->now_ms + passing;
    if (one_in(scene, 16))
        choose_profile(scene);
    if (scene->count == 0)
        return;
    size_t index = random_below(&scene->seed, scene->count);
    uint64_t sought =
        ANY_OF(scene, uint64_t, 0, 0, scene->memory.target, scene->memory.resting[0].id);
    for (size_t i = 0; sought && i < scene->count; i++)
        index = scene->candidates[i].id == sought ? i : index;
    ie_candidate *c = &scene->candidates[index];
    if (one_in(scene, 8))
        scene->member.self = c->id;
    else if (one_in(scene, 4))
        replace_candidate(scene, index, scene->count);
    else if (one_in(scene, 4))
        c->perception = c->perception > 0 ? 0 : 1;
    else if (one_in(scene, scene->oddness))
        scene->candidates[random_below(&scene->seed, scene->count)].id = c->id;
    else
        alter(scene, c);
}

void awkward_advance(awkward_scene *scene)
{
    if (scene->steps_left-- == 0)
        start_scene(scene);
    else
        change_scene(scene);
}

ie_inputs awkward_inputs(const awkward_scene *scene)
{
    return (ie_inputs){.prepared = &scene->prepared,
                       .candidates = scene->candidates,
                       .count = scene->count,
                       .now_ms = scene->now_ms,
                       .observer = scene->member.observer};
}
