/* Where a lost target has probably gone. */
#include "lib/map/ways.h"

ie_status ie_predict(ie_vector last_seen, ie_vector velocity, double seconds, double longest,
                     ie_vector *place)
{
    double speed = ie_length(velocity);
    if (!ie_is_finite(speed) || !ie_is_amount(seconds) || !(longest >= 0))
        return IE_INVALID_ARGUMENT;
    if (speed * seconds > longest)
        seconds = longest / speed;
    ie_vector ahead = {last_seen.x + ie_mul(velocity.x, seconds),
                       last_seen.y + ie_mul(velocity.y, seconds),
                       last_seen.z + ie_mul(velocity.z, seconds)};
    if (!ie_vector_is_finite(ahead))
        return IE_INVALID_ARGUMENT;
    *place = ahead;
    return IE_OK;
}

ie_status ie_map_predict(const ie_map *map, ie_way_finder *finder, ie_vector last_seen,
                         uint64_t joins_at, ie_vector velocity, double seconds, double longest,
                         uint64_t *point)
{
    ie_vector ahead;
    if (!ie_finder_suits(map, finder) ||
        ie_predict(last_seen, velocity, seconds, longest, &ahead) != IE_OK)
        return IE_INVALID_ARGUMENT;
    const ie_spot *join = ie_joining_slot(map, last_seen, joins_at);
    if (joins_at && !join)
        return IE_UNKNOWN_ID;
    double reach = ie_lesser(ie_length(velocity) * seconds, longest), distance, least_gap = 0;
    *point = 0;
    ie_ways_begin(map, finder, last_seen, join);
    for (const ie_spot *slot;
         (slot = ie_ways_next(map, finder, &distance)) && (slot == join || distance <= reach);) {
        double gap = ie_length(ie_subtract(slot->position, ahead));
        uint64_t id = ie_id_in(map, slot);
        if (slot == join || gap < least_gap || (gap == least_gap && id < *point)) {
            least_gap = gap;
            *point = id;
        }
        ie_ways_go_on(map, finder, slot, false);
    }
    return IE_OK;
}
