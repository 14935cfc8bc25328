#include "lib/map/store.h"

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
