#include "commands/export/slice.h"
#include "commands/export/unique_name.h"
#include "tool/scenario/scenario.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>

/* `copy` tells apart candidates of one step that are alike in all of these. */
static history *history_for(excerpt *excerpt, stint *own, const char *name, uint64_t id,
                            ie_kind kind, size_t copy)
{
    char numbers[64];
    snprintf(numbers, sizeof numbers, "%" PRIu64 " %d %zu ", id, (int)kind, copy);
    excerpt->key.size = 0;
    text_put(&excerpt->key, numbers);
    text_put(&excerpt->key, name ? name : "");
    size_t place = names_add(&own->known, text_string(&excerpt->key));
    if (place == own->histories.count) {
        size_t number = names_add(&excerpt->thing_keys, text_string(&excerpt->key));
        if (number == excerpt->things.count)
            APPEND(excerpt->things) =
                (thing){add_name_or_id(&excerpt->thing_names, name, id), .id = id, .kind = kind};
        APPEND(own->histories) = (history){number, .last_turn = NOT_FOUND};
    }
    return &own->histories.items[place];
}

static bool same_candidate(const ie_candidate *a, const ie_candidate *b)
{
    /* By bits, so that NaN is itself. */
    return memcmp((const char *)a, (const char *)b, offsetof(ie_candidate, reserved)) == 0;
}

static const history *add_candidate(excerpt *excerpt, stint *own, const step *step, size_t index)
{
    size_t now = own->turns.count;
    ie_candidate given = ie_candidate_as_written(&step->inputs.candidates[index]);
    /* A scenario cannot spell an unknown kind, but can rule the candidate out just as well. */
    if (given.kind > IE_NON_SPATIAL) {
        given.kind = IE_NON_SPATIAL;
        given.enabled = false;
    }
    ie_eligibility validity = ie_validate_candidate(&given, step->inputs.now_ms);
    excerpt->has_invalid_values |= given.id == 0 ||
                                   (validity != IE_ELIGIBLE && validity != IE_DISABLED) ||
                                   !(given.max_distance >= 0 && given.max_distance <= FLT_MAX);
    history *seen;
    size_t copy = 0;
    do
        seen = history_for(excerpt, own, step->names[index], given.id, (ie_kind)given.kind, copy++);
    while (seen->last_turn == now);
    const state *last = seen->states.count ? &seen->states.items[seen->states.count - 1] : NULL;
    if (!last || !last->present || !same_candidate(&last->candidate, &given))
        APPEND(seen->states) = (state){now, true, given};
    seen->last_turn = now;
    APPEND(excerpt->presence) = (size_t)(seen - own->histories.items);
    return seen;
}

/* Returns the thing that the step selected, if it was there. */
static size_t add_candidates(excerpt *excerpt, stint *own, const step *step)
{
    size_t selected = NOT_FOUND;
    excerpt->presence.count = 0;
    for (size_t i = 0; i < step->inputs.count; i++) {
        const history *seen = add_candidate(excerpt, own, step, i);
        if (step->inputs.candidates[i].id == step->decision.selected)
            selected = seen->thing;
    }
    EACH (const size_t, place, own->present) {
        history *seen = &own->histories.items[*place];
        if (seen->last_turn != own->turns.count)
            APPEND(seen->states) = (state){own->turns.count, .present = false};
    }
    own->present.count = 0;
    EACH (const size_t, place, excerpt->presence)
        APPEND(own->present) = *place;
    return selected;
}

static bool is_fresh(const ie_memory *memory)
{
    return !memory->target && !memory->resting[0].id;
}

/* A scenario's steps of one time have the same inputs, and are all held to one expectation. */
static bool repeats(const turn *last, const recorded_observer *observer, const step *step)
{
    const ie_observer *now = &step->inputs.observer;
    bool same = last->profile == step->profile && last->context == now->context &&
                last->position.x == now->position.x && last->position.y == now->position.y &&
                last->position.z == now->position.z && last->forward.x == now->forward.x &&
                last->forward.y == now->forward.y && last->forward.z == now->forward.z &&
                observer->last_given.count == step->inputs.count && !step_is_change(step);
    for (size_t i = 0; same && i < step->inputs.count; i++)
        same = same_candidate(&observer->last_given.items[i], &step->inputs.candidates[i]);
    return same;
}

static bool can_go_on(const stint *own, const recorded_observer *observer, const step *step)
{
    const turn *last = &own->turns.items[own->turns.count - 1];
    if (step->inputs.now_ms > last->ms)
        return !observer->memory_changed || is_fresh(&step->before);
    return step->inputs.now_ms == last->ms && !observer->memory_changed &&
           repeats(last, observer, step);
}

static stint *stint_for(excerpt *excerpt, recorded_observer *observer, const step *step)
{
    if (!observer->stint ||
        !can_go_on(&excerpt->stints.items[observer->stint - 1], observer, step)) {
        APPEND(excerpt->stints) =
            (stint){add_unique_name(&excerpt->stint_names, step->observer_name),
                    step->observer_name, step->before, .target_name = step->named.previous};
        observer->stint = excerpt->stints.count;
        observer->memory_changed = false;
    }
    return &excerpt->stints.items[observer->stint - 1];
}

static void add_step(excerpt *excerpt, const step *step)
{
    const ie_inputs *inputs = &step->inputs;
    recorded_observer *observer = &AT(excerpt->observers, step->observer);
    observer->memory_changed |= step->origin != IE_MEMORY_CONTINUED;
    /* The kernel refuses a step with no context, whatever a trace says became of it. */
    if (step->status != IE_OK || !step->context) {
        excerpt->failed_steps++;
        return;
    }
    stint *own = stint_for(excerpt, observer, step);
    size_t selected = add_candidates(excerpt, own, step);
    APPEND(own->turns) = (turn){inputs->now_ms,
                                inputs->observer.position,
                                inputs->observer.forward,
                                step->profile,
                                inputs->observer.context,
                                step->decision.kind,
                                step->decision.reason,
                                observer->memory_changed,
                                step->decision.selected ? selected : NOT_FOUND};
    observer->memory_changed = false;
    observer->last_given.count = 0;
    for (size_t i = 0; i < inputs->count; i++)
        APPEND(observer->last_given) = inputs->candidates[i];
    if (excerpt->steps == 0 || inputs->now_ms < excerpt->start_ms)
        excerpt->start_ms = inputs->now_ms;
    if (excerpt->steps++ == 0 || inputs->now_ms > excerpt->end_ms)
        excerpt->end_ms = inputs->now_ms;
}

static void add_mark(excerpt *excerpt, fields *note)
{
    mark found;
    if ((found.text = read_mark(note, &found.ms)))
        APPEND(excerpt->marks) = found;
}

static void add_world(excerpt *excerpt, fields *note)
{
    bool y_is_up = same_text(field_text(note, optional(note, "up")), up_word(UP_Y));
    double units = field_number(note, optional(note, "units_per_meter"));
    excerpt->up = up_word(y_is_up ? UP_Y : UP_Z);
    /* As far as a scenario allows. */
    excerpt->units_per_meter = units >= 1e-9 && units <= 1e9 ? units : 1;
}

void excerpt_add(excerpt *excerpt, const record *record)
{
    if (record->type == RECORD_STEP)
        add_step(excerpt, record->step);
    else if (record->type == RECORD_NOTE && type_is(record->note, "mark"))
        add_mark(excerpt, record->note);
    else if (record->type == RECORD_NOTE && type_is(record->note, "world"))
        add_world(excerpt, record->note);
}

/* One that the stint is never given joins the cast, and is never present. */
static size_t remembered_thing(excerpt *excerpt, stint *own, uint64_t id, const char *name)
{
    if (!id)
        return NOT_FOUND;
    EACH (const history, seen, own->histories) {
        if (excerpt->things.items[seen->thing].id == id)
            return seen->thing;
    }
    return history_for(excerpt, own, name, id, IE_POINT, 0)->thing;
}

static int by_thing(const void *a, const void *b)
{
    return ORDER(((const history *)a)->thing, ((const history *)b)->thing);
}

/* Numbers the id among those so far. */
static bool id_is_taken(names *ids, uint64_t id, size_t *number)
{
    char room[IE_NUMBER_ROOM];
    size_t known = ids->count;
    *number = names_add(ids, ie_name_or_number(NULL, id, room));
    return *number < known;
}

static void finish_stint(excerpt *excerpt, stint *own)
{
    size_t target = own->target =
        remembered_thing(excerpt, own, own->memory.target, own->target_name);
    for (size_t i = 0; i < IE_MAX_RESTING; i++)
        own->resting[i] = remembered_thing(excerpt, own, own->memory.resting[i].id, NULL);
    /* A target keeps the name that it was chosen under. */
    EACH (turn, turn, own->turns)
        target = turn->target = turn->decision == IE_KEEP ? target : turn->target;
    sort(own->histories.items, own->histories.count, sizeof(history), by_thing);
    names ids = {0};
    EACH (const history, seen, own->histories) {
        size_t number;
        thing *its = &excerpt->things.items[seen->thing];
        excerpt->has_invalid_values |= id_is_taken(&ids, its->id, &number);
        APPEND(its->stints) = (size_t)(own - excerpt->stints.items);
    }
    names_free(&ids);
}

void excerpt_finish(excerpt *excerpt)
{
    EACH (stint, own, excerpt->stints)
        finish_stint(excerpt, own);
    names ids = {0};
    ARRAY(thing *) holders = {0};
    EACH (thing, own, excerpt->things) {
        size_t number;
        if (id_is_taken(&ids, own->id, &number))
            own->shares_its_id = holders.items[number]->shares_its_id = true;
        else
            APPEND(holders) = own;
    }
    names_free(&ids);
    free(holders.items);
}

const history *history_of(const stint *stint, size_t thing)
{
    return stint->histories.count ? bsearch(&(history){.thing = thing}, stint->histories.items,
                                            stint->histories.count, sizeof(history), by_thing)
                                  : NULL;
}

size_t turn_from(const stint *stint, int64_t ms)
{
    size_t low = 0;
    for (size_t high = stint->turns.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (stint->turns.items[middle].ms < ms)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void excerpt_free(excerpt *excerpt)
{
    EACH (stint, own, excerpt->stints) {
        EACH (history, seen, own->histories)
            free(seen->states.items);
        free(own->histories.items);
        free(own->turns.items);
        free(own->present.items);
        names_free(&own->known);
    }
    EACH (thing, own, excerpt->things)
        free(own->stints.items);
    EACH (recorded_observer, observer, excerpt->observers)
        free(observer->last_given.items);
    free(excerpt->stints.items);
    free(excerpt->things.items);
    free(excerpt->marks.items);
    free(excerpt->observers.items);
    free(excerpt->presence.items);
    names_free(&excerpt->stint_names);
    names_free(&excerpt->thing_names);
    names_free(&excerpt->thing_keys);
    text_free(&excerpt->key);
}
