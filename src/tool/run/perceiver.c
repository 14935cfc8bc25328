#include "tool/run/perceiver.h"

#include <stdlib.h>

enum { SMALLEST_CROWD = 8 };

static int by_candidate(const void *number, const void *rule)
{
    return ORDER(*(const size_t *)number, ((const perception_rule *)rule)->candidate);
}

static bool has_sight_tests(const perceiver *perceiver)
{
    return perceiver->observer->sight.node || perceiver->obstacles.count;
}

/* The factor on a candidate's perception for the observer in hand. */
static float perception_of(const perceiver *perceiver, size_t place, const char **hidden)
{
    const scene *scene = perceiver->scene;
    const candidate *source = scene->sources[place];
    const observer *observer = perceiver->observer;
    *hidden = NULL;
    if (has_sight_tests(perceiver) && scene->candidates[place].kind == IE_POINT &&
        !track_flag(&source->heard, scene->now_ms, false))
        *hidden =
            why_hidden(&perceiver->eyes, perceiver->obstacles, scene->candidates[place].position);
    if (*hidden)
        return 0;
    const perception_rule *rule =
        observer->rules ? bsearch(&source->number, observer->rules, observer->perception.count,
                                  sizeof *rule, by_candidate)
                        : NULL;
    return rule ? (float)track_number(rule->track, scene->now_ms, 1) : 1;
}

static void step_singly(perceiver *perceiver, stepper *stepper, step *step)
{
    const scene *scene = perceiver->scene;
    ie_candidate *candidates = RESERVE(perceiver->candidates, scene->count);
    const char **names = RESERVE(perceiver->names, scene->count);
    const char **hidden = RESERVE(perceiver->hidden, scene->count);
    const candidate_indices *shown = shown_to(&perceiver->audiences, step->observer);
    size_t count = 0;
    for (size_t i = 0; i < shown->count; i++) {
        size_t place = scene->places[shown->items[i]];
        const candidate *source = candidate_at(scene->scenario, shown->items[i]);
        if (place == NOT_FOUND || source->number == perceiver->observer->self_number)
            continue;
        ie_candidate *own = &candidates[count];
        *own = scene->candidates[place];
        own->perception =
            (float)((double)own->perception * perception_of(perceiver, place, &hidden[count]));
        scene_apply_own_event(scene, step->observer, place, own);
        names[count++] = source->name.text;
    }
    step->inputs.candidates = candidates;
    step->inputs.count = count;
    step->names = names;
    step->hidden = hidden;
    stepper_step(stepper, step);
}

static int by_id(const void *a, const void *b)
{
    return ORDER(((const named_id *)a)->id, ((const named_id *)b)->id);
}

static void gather_crowd(perceiver *perceiver)
{
    const value *all = &perceiver->scene->scenario->candidates;
    size_t size = ie_crowd_size(all->count);
    perceiver->crowd_bytes = allocate(size ? size : SIZE_MAX, 1);
    perceiver->crowd = ie_crowd_init(perceiver->crowd_bytes, size, all->count);
    EACH (const candidate, source, *all)
        APPEND(perceiver->names_by_id) = (named_id){source->id.id, source->name.text};
    sort(perceiver->names_by_id.items, all->count, sizeof(named_id), by_id);
}

static const char *name_in_crowd(const void *context, uint64_t id)
{
    const perceiver *perceiver = context;
    const named_id *found = bsearch(&(named_id){.id = id}, perceiver->names_by_id.items,
                                    perceiver->names_by_id.count, sizeof *found, by_id);
    return found->name;
}

static float perceive_in_crowd(void *perceiver, size_t place)
{
    const char *hidden;
    return perception_of(perceiver, place, &hidden);
}

static void step_in_crowd(perceiver *perceiver, stepper *stepper, step *step)
{
    const scene *scene = perceiver->scene;
    const observer *observer = perceiver->observer;
    if (!perceiver->crowd)
        gather_crowd(perceiver);
    if (!perceiver->packed || perceiver->packed_ms != scene->now_ms)
        ie_crowd_pack(perceiver->crowd, scene->candidates, scene->count, scene->now_ms);
    perceiver->packed = true;
    perceiver->packed_ms = scene->now_ms;
    /* With no candidates of their own, no two share a name, so a name's number is its index. */
    size_t self =
        observer->self_number == NOT_FOUND ? NOT_FOUND : scene->places[observer->self_number];
    ie_member member = {
        .prepared = step->inputs.prepared,
        .perceive = has_sight_tests(perceiver) || observer->rules ? perceive_in_crowd : NULL,
        .user = perceiver,
        .self = self == NOT_FOUND ? 0 : scene->candidates[self].id,
        .observer = step->inputs.observer};
    step->inputs.count = scene->count - (self != NOT_FOUND);
    stepper_step_member(stepper, step, perceiver->crowd, &member, name_in_crowd, perceiver);
}

/* A crowd shares one list, and knows its candidates by id. */
static bool can_join_crowd(const scene *scene, size_t observer)
{
    return !scene->scenario->has_own_candidates && !scene->scenario->allow_invalid.flag &&
           scene->observers[observer].own_events.count == 0;
}

void perceive_and_step(perceiver *perceiver, stepper *stepper, step *step, size_t company)
{
    perceiver->observer = observer_at(perceiver->scene->scenario, step->observer);
    if (has_sight_tests(perceiver))
        perceiver->eyes = eyes_of(&perceiver->observer->sight, &step->inputs.observer);
    bool wants_crowd =
        stepper->way == WAY_CROWD || (stepper->way == WAY_USUAL && company >= SMALLEST_CROWD);
    if (wants_crowd && !stepper->traced && can_join_crowd(perceiver->scene, step->observer))
        step_in_crowd(perceiver, stepper, step);
    else
        step_singly(perceiver, stepper, step);
}

void perceiver_free(perceiver *perceiver)
{
    audiences_free(&perceiver->audiences);
    free(perceiver->candidates.items);
    free(perceiver->names.items);
    free(perceiver->hidden.items);
    free(perceiver->names_by_id.items);
    free(perceiver->crowd_bytes);
}
