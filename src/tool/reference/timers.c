/* Reaction and Variety of interest(7). */
#include "tool/reference/reference.h"

#include <math.h>

uint64_t mixed(uint64_t z)
{
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
}

double unit_from(uint64_t seed)
{
    return (double)(mixed(seed + UINT64_C(0x9e3779b97f4a7c15)) >> 11) / 0x1p53;
}

static int64_t rounded_down(double ms)
{
    return ms < 0x1p63 ? (int64_t)ms : INT64_MAX;
}

int64_t varied_duration(const ie_inputs *inputs, uint64_t id, int64_t start_ms, int64_t duration_ms)
{
    double variety = inputs->prepared->profile.variety;
    if (variety == 0)
        return duration_ms;
    double u = unit_from(mixed(mixed(inputs->observer.seed) ^ id) ^ (uint64_t)start_ms);
    return rounded_down((double)duration_ms * (1 + variety * (-1 + 2 * u)));
}

static double share_passed(int64_t start_ms, int64_t duration_ms, int64_t now_ms)
{
    int64_t left_ms = time_left(start_ms, duration_ms, now_ms);
    return left_ms ? (double)(duration_ms - left_ms) / (double)duration_ms : 1;
}

float react_by_the_rules(const ie_inputs *inputs, const contender *noticed, ie_memory *memory)
{
    const ie_profile *profile = &inputs->prepared->profile;
    if (!memory->noticing)
        memory->reacting_ms = inputs->now_ms;
    if (memory->noticing != noticed->id)
        memory->noticing_ms = inputs->now_ms;
    memory->noticing = noticed->id;
    double acquire = profile->acquire;
    double urgency = acquire < 1 ? (noticed->score - acquire) / (1 - acquire) : 1;
    int64_t wait_ms = varied_duration(
        inputs, noticed->id, memory->noticing_ms,
        rounded_down((double)profile->reaction_ms * (1 - profile->reaction_hurry * urgency)));
    double share =
        fmax(share_passed(memory->noticing_ms, wait_ms, inputs->now_ms),
             share_passed(memory->reacting_ms, rounded_down(2 * (double)wait_ms), inputs->now_ms));
    return share < 1 ? fminf((float)share, nextafterf(1, 0)) : 1;
}
