#include "commands/export/slice.h"

#include <math.h>
#include <stdlib.h>

static key_type type_of_track(track_kind kind)
{
    static const key_type types[TRACK_COUNT] = {
        [TRACK_POSITION] = KEY_PLACE,  [TRACK_BEARING] = KEY_DIRECTION,
        [TRACK_ATTRACTION] = KEY_UNIT, [TRACK_SALIENCE] = KEY_UNIT,
        [TRACK_PERCEPTION] = KEY_UNIT, [TRACK_MAX_DISTANCE] = KEY_RANGE};
    return types[kind];
}

static sample sample_of(const ie_candidate *c, track_kind kind, int64_t ms)
{
    const uint64_t wholes[TRACK_COUNT] = {[TRACK_TAGS] = c->tags,
                                          [TRACK_PRESENT] = true,
                                          [TRACK_PRIORITY] = c->priority,
                                          [TRACK_ENABLED] = c->enabled,
                                          [TRACK_MAX_WATCHERS] = c->max_watchers,
                                          [TRACK_WATCHERS] = c->watchers};
    const float numbers[TRACK_COUNT] = {[TRACK_ATTRACTION] = c->attraction,
                                        [TRACK_SALIENCE] = c->salience,
                                        [TRACK_MAX_DISTANCE] = c->max_distance,
                                        [TRACK_PERCEPTION] = c->perception};
    ie_vector value = kind == TRACK_POSITION  ? c->position
                      : kind == TRACK_BEARING ? ie_widen(c->bearing)
                                              : (ie_vector){.x = numbers[kind]};
    return (sample){.ms = ms, .value = value, .whole = wholes[kind]};
}

static size_t number_of(const scenario_model *model, const slice_candidate *candidate)
{
    return (size_t)(candidate - model->slice->candidates.items);
}

static bool is_self(const scenario_model *model, const observer_segment *own,
                    const slice_candidate *candidate)
{
    return (own->self ? own->self == candidate->id && !candidate->shares_its_id
                      : same_text(candidate->name, own->recorded_name)) &&
           !inputs_of(own, number_of(model, candidate));
}

/* Whether it has the candidate from its first step on. */
static bool always_has(const observer_segment *own, const candidate_inputs *inputs)
{
    bool always =
        inputs && inputs->changes.count && inputs->changes.items->ms == own->steps.items->ms;
    for (size_t i = 0; always && i < inputs->changes.count; i++)
        always = inputs->changes.items[i].present;
    return always;
}

enum { GIVEN = 1, LACKED = 2 };

/*
 * Whether the candidate is there at each step of one observer, or with NULL of all, from the last
 * before anyone has it to the first after. False if they disagree.
 */
static bool sample_presence(const scenario_model *model, const slice_candidate *candidate,
                            const observer_segment *only, samples *presence)
{
    const slice *slice = model->slice;
    const observer_segment *own = only ? only : slice->segments.items;
    size_t first_time = SIZE_MAX, last_time = 0;
    bool has_it = false;
    for (size_t left = only ? 1 : slice->segments.count; own && left > 0; left--, own++) {
        const candidate_inputs *inputs = inputs_of(own, number_of(model, candidate));
        bool last_had_it = has_it;
        has_it = always_has(own, inputs);
        if (has_it && last_had_it && own->steps_with_last)
            continue;
        size_t i = is_self(model, own, candidate) ? SIZE_MAX : step_from(own, candidate->first_ms);
        for (i -= i > 0; i < own->steps.count; i++) {
            const slice_step *step = &own->steps.items[i];
            model->presence[step->time] |= given_at(slice, inputs, step->ms, NULL) ? GIVEN : LACKED;
            first_time = step->time < first_time ? step->time : first_time;
            last_time = step->time > last_time ? step->time : last_time;
            if (step->ms > candidate->last_ms)
                break;
        }
    }
    bool agree = true;
    for (size_t time = first_time; time <= last_time; time++) {
        if (model->presence[time])
            APPEND(*presence) =
                (sample){slice->times.items[time], .whole = model->presence[time] == GIVEN};
        agree &= model->presence[time] != (GIVEN | LACKED);
        model->presence[time] = 0;
    }
    return agree;
}

static bool is_default(const samples *track, track_kind kind)
{
    ie_candidate usual = ie_candidate_default();
    sample plain = sample_of(&usual, kind, 0);
    return track->count == 1 && kind != TRACK_WATCHERS && type_of_track(kind) < KEY_DIRECTION &&
           track->items->whole == plain.whole && track->items->value.x == plain.value.x;
}

/* Of one observer's inputs, or with NULL of the common ones. */
static samples make_track(const scenario_model *model, const slice_candidate *candidate,
                          const observer_segment *only, const samples *presence, track_kind kind)
{
    samples all = {0}, keys = {0};
    if ((kind == TRACK_POSITION && candidate->kind != IE_POINT) ||
        (kind == TRACK_BEARING && candidate->kind != IE_BEARING) ||
        (kind == TRACK_WATCHERS && !(candidate->limits_watchers && model->gives_watchers)))
        return keys;
    const candidate_inputs *inputs = only ? inputs_of(only, number_of(model, candidate)) : NULL;
    EACH (const sample, moment, *presence) {
        ie_candidate given;
        if (kind == TRACK_PRESENT) {
            APPEND(all) = *moment;
        } else if (moment->whole) {
            if (!given_at(model->slice, inputs, moment->ms, &given))
                given = common_at(candidate, moment->ms);
            APPEND(all) = sample_of(&given, kind, moment->ms);
        }
    }
    fit_keys(&all, type_of_track(kind), model->tolerance);
    /* There was room for a sample a step, and most tracks end up with one key or none. */
    for (size_t i = 0; i < all.count && !is_default(&all, kind); i++)
        APPEND(keys) = all.items[i];
    free(all.items);
    return keys;
}

static const observer_segment *segment_given(const scenario_model *model,
                                             const slice_candidate *candidate, size_t index)
{
    return &model->slice->segments.items[candidate->segments.items[index]];
}

static samples own_track(const scenario_model *model, const slice_candidate *candidate,
                         size_t index, track_kind kind)
{
    const observer_segment *own = segment_given(model, candidate, index);
    samples presence = {0};
    sample_presence(model, candidate, own, &presence);
    samples track = make_track(model, candidate, own, &presence, kind);
    free(presence.items);
    return track;
}

static void candidate_tracks_free(candidate_tracks *tracks)
{
    for (track_kind kind = 0; kind < TRACK_COUNT; kind++)
        free(tracks->tracks[kind].items);
}

/* Observers that step in turn with different inputs would make one track zigzag. */
static bool is_as_short_as_their_own(const scenario_model *model, const candidate_tracks *shared,
                                     track_kind kind)
{
    size_t count = shared->candidate->segments.count, keys = shared->tracks[kind].count,
           apart = 2 * count;
    for (size_t i = 0; i < count && keys > apart + apart / 2; i++) {
        samples own = own_track(model, shared->candidate, i, kind);
        apart += own.count;
        free(own.items);
    }
    return keys <= apart + apart / 2;
}

/* Observers may each have a factor on its perception, but only from 0 to 1. */
static bool move_perception_to_observers(scenario_model *model, candidate_tracks *shared)
{
    const slice_candidate *candidate = shared->candidate;
    if (candidate->has_invalid_perception)
        return false;
    shared->tracks[TRACK_PERCEPTION].count = 0;
    for (size_t i = 0; i < candidate->segments.count; i++) {
        own_perception own = {candidate, own_track(model, candidate, i, TRACK_PERCEPTION)};
        if (own.track.count)
            APPEND(model->observers.items[candidate->segments.items[i]].perceptions) = own;
    }
    return true;
}

static bool add_shared_tracks(scenario_model *model, const slice_candidate *candidate)
{
    candidate_tracks shared = {.candidate = candidate};
    samples presence = {0};
    bool alike = candidate->segments.count > 1 && !candidate->shares_its_id &&
                 !candidate->tracks_differ &&
                 !(candidate->watchers_differ && model->gives_watchers) &&
                 sample_presence(model, candidate, NULL, &presence);
    for (track_kind kind = 0; alike && kind < TRACK_COUNT; kind++) {
        shared.tracks[kind] = make_track(model, candidate, NULL, &presence, kind);
        alike = is_as_short_as_their_own(model, &shared, kind);
        if (kind == TRACK_PERCEPTION && (!alike || candidate->perception_differs))
            alike = move_perception_to_observers(model, &shared);
    }
    free(presence.items);
    if (!alike) {
        candidate_tracks_free(&shared);
        return false;
    }
    APPEND(model->candidates) = shared;
    EACH (observer_tracks, observer, model->observers)
        observer->self = is_self(model, observer->segment, candidate) ? candidate : observer->self;
    return true;
}

static void add_candidate_tracks(scenario_model *model, const slice_candidate *candidate)
{
    if (add_shared_tracks(model, candidate))
        return;
    for (size_t i = 0; i < candidate->segments.count; i++) {
        candidate_tracks own = {candidate, .only = model->observers.count > 1
                                                       ? segment_given(model, candidate, i)
                                                       : NULL};
        for (track_kind kind = 0; kind < TRACK_COUNT; kind++)
            own.tracks[kind] = own_track(model, candidate, i, kind);
        APPEND(model->candidates) = own;
    }
}

static bool keeps_time(const slice *slice, const observer_segment *own, double hz)
{
    cadence cadence = {slice->start_ms, slice->end_ms, hz};
    const sample *next = own->present.items, *end = next + own->present.count;
    size_t done = 0;
    int64_t ms;
    for (uint64_t k = 0; cadence_time(cadence, k, &ms); k++) {
        while (next < end && next->ms <= ms)
            next++;
        bool is_present = next > own->present.items && next[-1].whole;
        if (is_present && (done == own->steps.count || own->steps.items[done++].ms != ms))
            return false;
    }
    return done == own->steps.count;
}

/* The rate of the first observer that steps evenly throughout. */
static double common_rate(const slice *slice)
{
    double ms = (double)slice->end_ms - (double)slice->start_ms;
    if (ms == 0 || ms > (double)INT32_MAX)
        return 0;
    EACH (const observer_segment, own, slice->segments) {
        if (own->steps.items->ms > slice->start_ms || own->present.count > 1)
            continue;
        double hz = (double)(own->steps.count - 1) * 1000 / ms;
        if (round(hz) >= 1 && round(hz) <= FASTEST_HZ && keeps_time(slice, own, round(hz)))
            return round(hz);
        if (hz > 0 && hz <= FASTEST_HZ && keeps_time(slice, own, hz))
            return hz;
    }
    return 0;
}

static void add_observer_tracks(scenario_model *model, const observer_segment *own)
{
    observer_tracks made = {own, .on_the_clock =
                                     model->hz > 0 && keeps_time(model->slice, own, model->hz)};
    if (own->present.items->ms > model->slice->start_ms &&
        (made.on_the_clock || own->present.count > 1))
        APPEND(made.present) = (sample){.ms = model->slice->start_ms};
    for (size_t i = 0; (made.present.count || own->present.count > 1) && i < own->present.count;
         i++)
        APPEND(made.present) = own->present.items[i];
    EACH (const slice_step, step, own->steps) {
        if (step > own->steps.items && step->ms == step[-1].ms)
            continue;
        APPEND(made.position) = (sample){.ms = step->ms, .value = step->position};
        APPEND(made.forward) = (sample){.ms = step->ms, .value = ie_widen(step->forward)};
    }
    fit_keys(&made.position, KEY_PLACE, model->tolerance);
    fit_keys(&made.forward, KEY_DIRECTION, model->tolerance);
    APPEND(model->observers) = made;
}

scenario_model scenario_model_of(const slice *slice, double fraction, bool gives_watchers)
{
    scenario_model model = {slice,
                            {fraction, INFINITY},
                            gives_watchers,
                            .hz = common_rate(slice),
                            .presence = allocate(slice->times.count, 1)};
    EACH (const observer_segment, own, slice->segments) {
        EACH (const slice_step, step, own->steps)
            model.tolerance.length =
                fmin(model.tolerance.length, step->profile->prepared.profile.max_range / 10.0);
    }
    EACH (const observer_segment, own, slice->segments)
        add_observer_tracks(&model, own);
    EACH (const slice_candidate, candidate, slice->candidates)
        add_candidate_tracks(&model, candidate);
    add_model_events(&model);
    return model;
}

void scenario_model_free(scenario_model *model)
{
    EACH (observer_tracks, observer, model->observers) {
        EACH (own_perception, own, observer->perceptions)
            free(own->track.items);
        free(observer->perceptions.items);
        free(observer->present.items);
        free(observer->position.items);
        free(observer->forward.items);
    }
    EACH (candidate_tracks, tracks, model->candidates)
        candidate_tracks_free(tracks);
    free(model->observers.items);
    free(model->candidates.items);
    free(model->events.items);
    free(model->presence);
}
