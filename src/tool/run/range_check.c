#include "tool/run/player.h"

enum { MOST_DISTANCES = 20000000 };

static bool has_point_in_range(scene *scene, size_t index, near_miss *nearest)
{
    const scenario *scenario = scene->scenario;
    const observer *body = observer_at(scenario, index);
    size_t profile = names_find(&scenario->tuning.profile_names,
                                track_held(&body->profile, scene->now_ms)->text);
    double max_range = scenario->tuning.profiles.items[profile]->prepared.profile.max_range;
    ie_vector position = scene_observer(scene, index).position;
    for (size_t i = 0; i < scene->count; i++) {
        const ie_candidate *point = &scene->candidates[i];
        if (point->kind != IE_POINT || scene->sources[i]->number == body->self_number)
            continue;
        near_miss own = {ie_length(ie_subtract(point->position, position)),
                         point->max_distance > 0 ? point->max_distance : max_range};
        if (own.distance <= own.range)
            return true;
        if (own.distance < nearest->distance)
            *nearest = own;
    }
    return false;
}

bool nothing_is_in_range(const scenario *scenario, near_miss *nearest)
{
    if (scenario->roamers.count)
        return false; /* only stepping tells where they go */
    cadence cadence = cadence_of(scenario, 0);
    double seconds = (double)(cadence.end_ms - cadence.start_ms) / 1000;
    double samples = MOST_DISTANCES / (10 + (double)scenario->observers.count) /
                     (1 + (double)scenario->candidates.count);
    if (samples < 1)
        return false; /* even one would take too long */
    if (seconds * cadence.hz > samples)
        cadence.hz = samples / seconds;
    scene scene;
    scene_open(&scene, scenario);
    *nearest = (near_miss){INFINITY, 0};
    bool in_range = false;
    int64_t now_ms;
    for (uint64_t k = 0; !in_range && cadence_time(cadence, k, &now_ms); k++) {
        scene_advance(&scene, now_ms);
        for (size_t i = 0; !in_range && i < scenario->observers.count; i++)
            in_range = has_point_in_range(&scene, i, nearest);
    }
    scene_free(&scene);
    return !in_range && nearest->range > 0;
}
