/* The calls that change a map, as data. */
#include <interest/map_recorder.h>

#include "lib/common/enum_names.h"

_Static_assert(sizeof(ie_map_change) == 128, "ie_map_change changed size");

const char *ie_map_operation_name(ie_map_operation operation)
{
    static const char *const names[] = {
        [IE_MAP_ADD] = "add",
        [IE_MAP_REMOVE] = "remove",
        [IE_MAP_CLEAR] = "clear",
        [IE_MAP_SET] = "set",
        [IE_MAP_BUMP] = "bump",
        [IE_MAP_BUMP_NEAR] = "bump_near",
        [IE_MAP_HEARD] = "noise",
        [IE_MAP_VISIT] = "visit",
        [IE_MAP_FORGET_VISITS] = "forget_visits",
        [IE_MAP_CLAIM] = "claim",
        [IE_MAP_RELEASE] = "release",
        [IE_MAP_REMOVE_AGENT] = "remove_agent",
    };
    return IE_NAME_AT(names, operation);
}

static ie_status make_change(ie_map *map, const ie_map_change *c, size_t *bumped)
{
    switch (c->operation) {
    case IE_MAP_ADD:
        return ie_map_add(map, c->point, c->position, c->amount, c->tags, c->now_ms);
    case IE_MAP_REMOVE:
        return ie_map_remove(map, c->point);
    case IE_MAP_CLEAR:
        ie_map_clear(map);
        return IE_OK;
    case IE_MAP_SET:
        return ie_map_set(map, c->point, c->amount, c->now_ms);
    case IE_MAP_BUMP:
        return ie_map_bump(map, c->point, c->amount, c->now_ms);
    case IE_MAP_BUMP_NEAR:
        return ie_map_bump_near(map, c->position, c->radius, c->amount, c->now_ms, bumped);
    case IE_MAP_HEARD:
        return ie_map_heard(map, c->position, c->amount, c->kind, c->now_ms, bumped);
    case IE_MAP_VISIT:
        return ie_map_visit(map, c->agent, c->point, c->now_ms);
    case IE_MAP_FORGET_VISITS:
        ie_map_forget_visits(map, c->before_ms);
        return IE_OK;
    case IE_MAP_CLAIM:
        return ie_map_claim(map, c->agent, c->point);
    case IE_MAP_RELEASE:
        ie_map_release(map, c->agent);
        return IE_OK;
    case IE_MAP_REMOVE_AGENT:
        ie_map_remove_agent(map, c->agent);
        return IE_OK;
    default:
        return IE_INVALID_ARGUMENT;
    }
}

ie_status ie_map_apply(ie_map *map, ie_map_change *change)
{
    size_t bumped = 0;
    ie_status status = make_change(map, change, &bumped);
    change->bumped = bumped;
    change->status = status;
    return status;
}
