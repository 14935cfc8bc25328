#include "tool/scenario/scenario.h"

ie_vector random_place(const box *within, uint64_t *seed)
{
    ie_vector low = within->min.vector, high = within->max.vector, place;
    place.x = ie_random_between(seed, low.x, high.x);
    place.y = ie_random_between(seed, low.y, high.y);
    place.z = ie_random_between(seed, low.z, high.z);
    return place;
}

ie_vector walker_advance(walker *walker, const wander *wander, int64_t start_ms, int64_t now_ms)
{
    if (!walker->started) {
        *walker = (struct walker){.seed = wander->seed, .to_ms = start_ms, .started = true};
        walker->to = random_place(wander->within, &walker->seed);
    }
    while (walker->to_ms <= now_ms) {
        walker->from = walker->to;
        walker->from_ms = walker->to_ms;
        walker->to = random_place(wander->within, &walker->seed);
        double ms = ie_length(ie_subtract(walker->to, walker->from)) / wander->speed * 1000;
        walker->to_ms += (int64_t)ie_clamp(round(ms), 1, LONGEST_TIME_MS);
    }
    return vector_between(walker->from, walker->to,
                          (double)(now_ms - walker->from_ms) /
                              (double)(walker->to_ms - walker->from_ms));
}
