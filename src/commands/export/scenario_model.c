#include "commands/export/scenario_model.h"
#include "tool/scenario/scenario.h"

#include <math.h>
#include <stdlib.h>

static key_type type_of_trait(trait trait)
{
    static const key_type types[TRAIT_COUNT] = {
        [TRAIT_POSITION] = KEY_PLACE,  [TRAIT_BEARING] = KEY_DIRECTION,
        [TRAIT_ATTRACTION] = KEY_UNIT, [TRAIT_SALIENCE] = KEY_UNIT,
        [TRAIT_PERCEPTION] = KEY_UNIT, [TRAIT_MAX_DISTANCE] = KEY_RANGE};
    return types[trait];
}

static sample sample_of(const ie_candidate *c, trait trait, int64_t ms)
{
    const uint64_t wholes[TRAIT_COUNT] = {[TRAIT_TAGS] = c->tags,
                                          [TRAIT_PRESENT] = true,
                                          [TRAIT_PRIORITY] = c->priority,
                                          [TRAIT_ENABLED] = c->enabled};
    const float numbers[TRAIT_COUNT] = {[TRAIT_ATTRACTION] = c->attraction,
                                        [TRAIT_SALIENCE] = c->salience,
                                        [TRAIT_MAX_DISTANCE] = c->max_distance,
                                        [TRAIT_PERCEPTION] = c->perception};
    ie_vector value = trait == TRAIT_POSITION  ? c->position
                      : trait == TRAIT_BEARING ? ie_widen(c->bearing)
                                               : (ie_vector){.x = numbers[trait]};
    return (sample){.ms = ms, .value = value, .whole = wholes[trait]};
}

static void sample_history(samples *track, const stint *own, const history *seen, trait trait)
{
    for (size_t i = 0; i < seen->states.count; i++) {
        const state *now = &seen->states.items[i];
        size_t end = i + 1 < seen->states.count ? now[1].turn : own->turns.count;
        for (size_t turn = now->turn; now->present && turn < end; turn++)
            APPEND(*track) = sample_of(&now->candidate, trait, own->turns.items[turn].ms);
    }
}

static bool is_given(const history *seen, size_t turn, size_t *cursor)
{
    if (!seen)
        return false;
    while (*cursor < seen->states.count && seen->states.items[*cursor].turn <= turn)
        ++*cursor;
    return *cursor && seen->states.items[*cursor - 1].present;
}

/* The turns that lack it, from the last before anyone has it to the first after. */
static void sample_absence(samples *track, const stint *own, const history *seen, int64_t first_ms,
                           int64_t last_ms)
{
    size_t turn = turn_from(own, first_ms), cursor = 0;
    for (turn -= turn > 0; turn < own->turns.count; turn++) {
        int64_t ms = own->turns.items[turn].ms;
        if (!is_given(seen, turn, &cursor))
            APPEND(*track) = (sample){.ms = ms};
        if (ms > last_ms)
            break;
    }
}

static size_t number_of(const screenplay *play, const thing *thing)
{
    return (size_t)(thing - play->excerpt->things.items);
}

static bool is_self(const screenplay *play, const stint *own, const thing *thing)
{
    return same_text(thing->name, own->recorded_name) && !history_of(own, number_of(play, thing));
}

static bool sample_presence(const screenplay *play, const part *part, samples *track)
{
    if (track->count == 0) {
        APPEND(*track) = (sample){0};
        return true;
    }
    int64_t first_ms = track->items[0].ms, last_ms = track->items[track->count - 1].ms;
    const stint *own = part->only ? part->only : play->excerpt->stints.items;
    for (size_t left = part->only ? 1 : play->excerpt->stints.count; left > 0; left--, own++) {
        if (!is_self(play, own, part->thing))
            sample_absence(track, own, history_of(own, number_of(play, part->thing)), first_ms,
                           last_ms);
    }
    return merge_samples(track);
}

static void drop_if_default(samples *track, trait trait)
{
    ie_candidate usual = ie_candidate_default();
    sample plain = sample_of(&usual, trait, 0);
    if (track->count == 1 && type_of_trait(trait) < KEY_DIRECTION &&
        track->items->whole == plain.whole && track->items->value.x == plain.value.x)
        track->count = 0;
}

/* False if the observers that are given the part disagree about it. */
static bool make_track(const screenplay *play, const part *part, trait trait, samples *track)
{
    const thing *thing = part->thing;
    if ((trait == TRAIT_POSITION && thing->kind != IE_POINT) ||
        (trait == TRAIT_BEARING && thing->kind != IE_BEARING))
        return true;
    for (size_t i = 0; i < (part->only ? 1 : thing->stints.count); i++) {
        const stint *own =
            part->only ? part->only : &play->excerpt->stints.items[thing->stints.items[i]];
        sample_history(track, own, history_of(own, number_of(play, thing)), trait);
    }
    if (!merge_samples(track) || (trait == TRAIT_PRESENT && !sample_presence(play, part, track)))
        return false;
    fit_keys(track, type_of_trait(trait), play->leeway);
    drop_if_default(track, trait);
    /* There was room for a sample a step, and most tracks end up with one key or none. */
    samples keys = {0};
    EACH (const sample, key, *track)
        APPEND(keys) = *key;
    free(track->items);
    *track = keys;
    return true;
}

static void part_free(part *part)
{
    for (trait trait = 0; trait < TRAIT_COUNT; trait++)
        free(part->tracks[trait].items);
}

/* Whether one track can serve all, and is no longer than theirs would be. */
static bool share_track(const screenplay *play, part *shared, const part *own, trait trait)
{
    size_t apart = 0;
    for (size_t i = 0; i < shared->thing->stints.count; i++)
        apart += own[i].tracks[trait].count + 2;
    if (make_track(play, shared, trait, &shared->tracks[trait]) &&
        shared->tracks[trait].count <= apart + apart / 2)
        return true;
    shared->tracks[trait].count = 0;
    return false;
}

/* Observers may each have a factor on its perception, but only from 0 to 1. */
static bool hand_out_perception(screenplay *play, part *own, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        EACH (const sample, key, own[i].tracks[TRAIT_PERCEPTION]) {
            if (!(key->value.x >= 0 && key->value.x <= 1))
                return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        samples *track = &own[i].tracks[TRAIT_PERCEPTION];
        role *role = &play->roles.items[own[i].only - play->excerpt->stints.items];
        if (track->count) {
            APPEND(role->perceptions) = (own_perception){own[i].thing, *track};
            *track = (samples){0};
        }
    }
    return true;
}

static bool add_shared_part(screenplay *play, const thing *thing, part *own)
{
    part shared = {.thing = thing};
    bool alike = thing->stints.count > 1 && !thing->shares_its_id;
    for (trait trait = 0; alike && trait < TRAIT_PERCEPTION; trait++)
        alike = share_track(play, &shared, own, trait);
    if (!alike || !(share_track(play, &shared, own, TRAIT_PERCEPTION) ||
                    hand_out_perception(play, own, thing->stints.count))) {
        part_free(&shared);
        return false;
    }
    APPEND(play->parts) = shared;
    EACH (role, role, play->roles)
        role->self = is_self(play, role->stint, thing) ? thing : role->self;
    return true;
}

static void add_parts(screenplay *play, const thing *thing)
{
    size_t count = thing->stints.count;
    part *own = allocate(count, sizeof *own);
    for (size_t i = 0; i < count; i++) {
        own[i] = (part){thing, .only = &play->excerpt->stints.items[thing->stints.items[i]]};
        for (trait trait = 0; trait < TRAIT_COUNT; trait++)
            make_track(play, &own[i], trait, &own[i].tracks[trait]);
    }
    bool shared = add_shared_part(play, thing, own);
    for (size_t i = 0; i < count; i++) {
        own[i].only = play->roles.count > 1 ? own[i].only : NULL;
        if (shared)
            part_free(&own[i]);
        else
            APPEND(play->parts) = own[i];
    }
    free(own);
}

static bool keeps_time(const excerpt *excerpt, const stint *own, double hz)
{
    cadence cadence = {excerpt->start_ms, excerpt->end_ms, hz};
    int64_t ms;
    for (size_t k = 0; k < own->turns.count; k++) {
        if (!cadence_time(cadence, k, &ms) || ms != own->turns.items[k].ms)
            return false;
    }
    return !cadence_time(cadence, own->turns.count, &ms);
}

/* The rate of the first observer that steps evenly throughout. */
static double common_rate(const excerpt *excerpt)
{
    double ms = (double)excerpt->end_ms - (double)excerpt->start_ms;
    if (ms == 0 || ms > (double)INT32_MAX)
        return 0;
    EACH (const stint, own, excerpt->stints) {
        double hz = (double)(own->turns.count - 1) * 1000 / ms;
        if (round(hz) >= 1 && round(hz) <= FASTEST_HZ && keeps_time(excerpt, own, round(hz)))
            return round(hz);
        if (hz > 0 && hz <= FASTEST_HZ && keeps_time(excerpt, own, hz))
            return hz;
    }
    return 0;
}

static void add_role(screenplay *play, const stint *own)
{
    role made = {own, .on_the_clock = play->hz > 0 && keeps_time(play->excerpt, own, play->hz)};
    EACH (const turn, turn, own->turns) {
        APPEND(made.position) = (sample){.ms = turn->ms, .value = turn->position};
        APPEND(made.forward) = (sample){.ms = turn->ms, .value = ie_widen(turn->forward)};
    }
    merge_samples(&made.position);
    merge_samples(&made.forward);
    fit_keys(&made.position, KEY_PLACE, play->leeway);
    fit_keys(&made.forward, KEY_DIRECTION, play->leeway);
    APPEND(play->roles) = made;
}

screenplay screenplay_of(const excerpt *excerpt, double leeway)
{
    screenplay play = {excerpt, {leeway, INFINITY}, .hz = common_rate(excerpt)};
    EACH (const stint, own, excerpt->stints) {
        EACH (const turn, turn, own->turns)
            play.leeway.length =
                fmin(play.leeway.length, turn->profile->prepared.profile.max_range / 10.0);
    }
    EACH (const stint, own, excerpt->stints)
        add_role(&play, own);
    EACH (const thing, thing, excerpt->things)
        add_parts(&play, thing);
    add_cues(&play);
    return play;
}

void screenplay_free(screenplay *play)
{
    EACH (role, role, play->roles) {
        EACH (own_perception, own, role->perceptions)
            free(own->track.items);
        free(role->perceptions.items);
        free(role->position.items);
        free(role->forward.items);
    }
    EACH (part, part, play->parts)
        part_free(part);
    free(play->roles.items);
    free(play->parts.items);
    free(play->cues.items);
}
