#include "tool/run/candidates_by_observer.h"

#include <stdlib.h>

/* Listing a larger one's candidates under each member could outgrow the scenario itself. */
enum { SMALL_AUDIENCE = 64 };

audiences audiences_of(const scenario *scenario)
{
    audiences made = {scenario, .own = allocate(scenario->observers.count, sizeof *made.own)};
    for (size_t i = 0; i < scenario->candidates.count; i++) {
        const candidate *source = candidate_at(scenario, i);
        bool is_common = !source->observer.node || source->shown_to.count > SMALL_AUDIENCE;
        if (is_common)
            APPEND(made.common) = i;
        for (size_t member = 0; !is_common && member < source->shown_to.count; member++)
            APPEND(made.own[source->shown_to.members[member]]) = i;
    }
    return made;
}

void audiences_free(audiences *audiences)
{
    for (size_t i = 0; audiences->own && i < audiences->scenario->observers.count; i++)
        free(audiences->own[i].items);
    free(audiences->own);
    free(audiences->common.items);
    free(audiences->shown.items);
}

const candidate_indices *shown_to(audiences *audiences, size_t observer)
{
    const candidate_indices *common = &audiences->common, *own = &audiences->own[observer];
    if (!audiences->scenario->has_own_candidates)
        return common;
    audiences->shown.count = 0;
    for (size_t c = 0, o = 0; c < common->count || o < own->count;) {
        bool is_own = c == common->count || (o < own->count && own->items[o] < common->items[c]);
        size_t index = is_own ? own->items[o++] : common->items[c++];
        const candidate *source = candidate_at(audiences->scenario, index);
        if (is_own || !source->observer.node || group_has(source->shown_to, observer))
            APPEND(audiences->shown) = index;
    }
    return &audiences->shown;
}
