/* The calls that change a map, as data. */
#include <interest/map_recorder.h>

#include "lib/common/enum_names.h"
#include "lib/map/change.h"
#include "lib/map/ways.h"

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
        [IE_MAP_LINK] = "link",
        [IE_MAP_UNLINK] = "unlink",
        [IE_MAP_OPEN] = "open",
        [IE_MAP_CLOSE] = "close",
        [IE_MAP_SUSPECT] = "suspect",
        [IE_MAP_SEE] = "see",
    };
    return IE_NAME_AT(names, operation);
}

static ie_status suspect_from(ie_map *map, ie_map_change *c, size_t *bumped)
{
    ie_suspicion joined = *c->suspicion;
    if (!joined.joins_at)
        joined.joins_at = ie_map_join(map, joined.position);
    c->point = joined.joins_at;
    return ie_map_suspect(map, &joined, c->now_ms, bumped);
}

static ie_status make_change(ie_map *map, ie_map_change *c, size_t *bumped)
{
    if (ie_change_lacks_its_pointer(c))
        return IE_INVALID_ARGUMENT;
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
        return ie_bump_from(map, c->position, &c->point, (ie_clue){c->radius, c->amount}, c->now_ms,
                            bumped);
    case IE_MAP_HEARD:
        return ie_hear_from(map, c->position, &c->point, c->amount, c->kind, c->now_ms, bumped);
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
    case IE_MAP_LINK:
        return ie_map_link(map, c->link);
    case IE_MAP_UNLINK:
        return ie_map_unlink(map, c->link->id);
    case IE_MAP_OPEN:
    case IE_MAP_CLOSE:
        return ie_map_set_open(map, c->link->id, c->operation == IE_MAP_OPEN);
    case IE_MAP_SUSPECT:
        return suspect_from(map, c, bumped);
    case IE_MAP_SEE:
        return ie_map_see(map, c->seen, c->seen_count, c->now_ms, bumped);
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
