#include "lib/kernel/search.h"

#include "lib/common/bits.h"
#include "lib/kernel/timers.h"

/* A tag to a tier, with all that are left over in the last. */
static void sort_into_tiers(ie_search *search, const ie_context *context)
{
    search->tier_count = 0;
    for (uint64_t given = context->affinity_tags; given; given &= given - 1) {
        if (search->tier_count < IE_MOST_TIERS)
            search->tiers[search->tier_count++] = (ie_tier){0};
        ie_tier *tier = &search->tiers[search->tier_count - 1];
        unsigned tag = ie_lowest_bit(given);
        tier->tags |= UINT64_C(1) << tag;
        if (context->affinity[tag] > tier->affinity)
            tier->affinity = context->affinity[tag];
    }
}

void ie_search_begin(ie_search *search, const ie_member *member, bool traced)
{
    const ie_viewpoint *view = &search->view;
    search->standing = (ie_standing){0};
    search->bar = 0;
    search->wants_challenger = traced || ie_stared_too_long(&view->prepared->profile, view->seed,
                                                            view->memory, view->now_ms);
    search->decisive = search->wants_challenger ? 0 : view->prepared->profile.acquire;
    search->member = member;
    search->best = NULL;
    search->forward =
        (ie_direction){(float)view->forward.x, (float)view->forward.y, (float)view->forward.z};
    sort_into_tiers(search, view->context);
}

static void raise_bar(ie_search *search, const ie_contender *contender, float threshold)
{
    int priority = contender->score >= threshold ? contender->priority : 0;
    ie_lift(&search->bar, contender->score + (float)(IE_KEY_PER_PRIORITY * priority));
}

/* The reason says only whether anyone is ahead of the target, or with none, eligible at all. */
static bool reason_is_known(const ie_standing *standing, uint64_t target)
{
    return !target ||
           (standing->current_present && standing->challenger.score > standing->current.score);
}

/* Returns the perception that it was scored with. */
static float score_as_perceived(const ie_search *search, const ie_candidate *candidate,
                                size_t index, ie_values *values)
{
    const ie_member *member = search->member;
    if (!member || !member->perceive) {
        ie_score(&search->view, candidate, values);
        return candidate->perception;
    }
    ie_candidate perceived = *candidate;
    float own = member->perceive(member->user, index);
    /* A bad value could give a good product above the bound, so it is passed on as it is. */
    perceived.perception = ie_is_unit(own) ? (float)((double)candidate->perception * own) : own;
    ie_score(&search->view, &perceived, values);
    return perceived.perception;
}

void ie_search_enter(ie_search *search, const ie_candidate *candidate, size_t index)
{
    const ie_profile *profile = &search->view.prepared->profile;
    ie_standing *standing = &search->standing;
    uint64_t target = search->view.memory->target;
    if (candidate->id == 0)
        return;
    ie_values values;
    float perception = score_as_perceived(search, candidate, index, &values);
    uint64_t challenger = standing->challenger.id;
    ie_standing_enter(standing, profile, target, candidate, &values);
    if (standing->challenger.id != challenger) {
        search->best = candidate;
        search->best_perception = perception;
        raise_bar(search, &standing->challenger, profile->acquire);
        if (reason_is_known(standing, target))
            ie_lift(&search->bar, search->decisive);
    } else if (candidate->id == target && !search->wants_challenger) {
        raise_bar(search, &standing->current, profile->release);
        if (standing->current.id && standing->current.score >= profile->release)
            ie_lift(&search->decisive, standing->current.score + profile->switch_margin);
    }
}
