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
                                          [TRACK_ENABLED] = c->enabled};
    const float numbers[TRACK_COUNT] = {[TRACK_ATTRACTION] = c->attraction,
                                        [TRACK_SALIENCE] = c->salience,
                                        [TRACK_MAX_DISTANCE] = c->max_distance,
                                        [TRACK_PERCEPTION] = c->perception};
    ie_vector value = kind == TRACK_POSITION  ? c->position
                      : kind == TRACK_BEARING ? ie_widen(c->bearing)
                                              : (ie_vector){.x = numbers[kind]};
    return (sample){.ms = ms, .value = value, .whole = wholes[kind]};
}

static void sample_inputs(samples *track, const observer_segment *own, const candidate_inputs *seen,
                          track_kind kind)
{
    for (size_t i = 0; i < seen->changes.count; i++) {
        const input_change *now = &seen->changes.items[i];
        size_t end = i + 1 < seen->changes.count ? now[1].step : own->steps.count;
        for (size_t step = now->step; now->present && step < end; step++)
            APPEND(*track) = sample_of(&now->candidate, kind, own->steps.items[step].ms);
    }
}

static bool is_given(const candidate_inputs *seen, size_t step, size_t *cursor)
{
    if (!seen)
        return false;
    while (*cursor < seen->changes.count && seen->changes.items[*cursor].step <= step)
        ++*cursor;
    return *cursor && seen->changes.items[*cursor - 1].present;
}

/* The steps that lack it, from the last before anyone has it to the first after. */
static void sample_absence(samples *track, const observer_segment *own,
                           const candidate_inputs *seen, int64_t first_ms, int64_t last_ms)
{
    size_t step = step_from(own, first_ms), cursor = 0;
    for (step -= step > 0; step < own->steps.count; step++) {
        int64_t ms = own->steps.items[step].ms;
        if (!is_given(seen, step, &cursor))
            APPEND(*track) = (sample){.ms = ms};
        if (ms > last_ms)
            break;
    }
}

static size_t number_of(const scenario_model *model, const slice_candidate *candidate)
{
    return (size_t)(candidate - model->slice->candidates.items);
}

static bool is_self(const scenario_model *model, const observer_segment *own,
                    const slice_candidate *candidate)
{
    return same_text(candidate->name, own->recorded_name) &&
           !inputs_of(own, number_of(model, candidate));
}

static bool sample_presence(const scenario_model *model, const candidate_tracks *tracks,
                            samples *track)
{
    if (track->count == 0) {
        APPEND(*track) = (sample){0};
        return true;
    }
    int64_t first_ms = track->items[0].ms, last_ms = track->items[track->count - 1].ms;
    const observer_segment *own = tracks->only ? tracks->only : model->slice->segments.items;
    for (size_t left = tracks->only ? 1 : model->slice->segments.count; left > 0; left--, own++) {
        if (!is_self(model, own, tracks->candidate))
            sample_absence(track, own, inputs_of(own, number_of(model, tracks->candidate)),
                           first_ms, last_ms);
    }
    return merge_samples(track);
}

static void drop_if_default(samples *track, track_kind kind)
{
    ie_candidate usual = ie_candidate_default();
    sample plain = sample_of(&usual, kind, 0);
    if (track->count == 1 && type_of_track(kind) < KEY_DIRECTION &&
        track->items->whole == plain.whole && track->items->value.x == plain.value.x)
        track->count = 0;
}

/* False if the observers that are given the candidate disagree about it. */
static bool make_track(const scenario_model *model, const candidate_tracks *tracks, track_kind kind,
                       samples *track)
{
    const slice_candidate *candidate = tracks->candidate;
    if ((kind == TRACK_POSITION && candidate->kind != IE_POINT) ||
        (kind == TRACK_BEARING && candidate->kind != IE_BEARING))
        return true;
    for (size_t i = 0; i < (tracks->only ? 1 : candidate->segments.count); i++) {
        const observer_segment *own =
            tracks->only ? tracks->only
                         : &model->slice->segments.items[candidate->segments.items[i]];
        sample_inputs(track, own, inputs_of(own, number_of(model, candidate)), kind);
    }
    if (!merge_samples(track) || (kind == TRACK_PRESENT && !sample_presence(model, tracks, track)))
        return false;
    fit_keys(track, type_of_track(kind), model->tolerance);
    drop_if_default(track, kind);
    /* There was room for a sample a step, and most tracks end up with one key or none. */
    samples keys = {0};
    EACH (const sample, key, *track)
        APPEND(keys) = *key;
    free(track->items);
    *track = keys;
    return true;
}

static void candidate_tracks_free(candidate_tracks *tracks)
{
    for (track_kind kind = 0; kind < TRACK_COUNT; kind++)
        free(tracks->tracks[kind].items);
}

/* Whether one track can serve all, and is no longer than theirs would be. */
static bool share_track(const scenario_model *model, candidate_tracks *shared,
                        const candidate_tracks *own, track_kind kind)
{
    size_t apart = 0;
    for (size_t i = 0; i < shared->candidate->segments.count; i++)
        apart += own[i].tracks[kind].count + 2;
    if (make_track(model, shared, kind, &shared->tracks[kind]) &&
        shared->tracks[kind].count <= apart + apart / 2)
        return true;
    shared->tracks[kind].count = 0;
    return false;
}

/* Observers may each have a factor on its perception, but only from 0 to 1. */
static bool move_perception_to_observers(scenario_model *model, candidate_tracks *own, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        EACH (const sample, key, own[i].tracks[TRACK_PERCEPTION]) {
            if (!(key->value.x >= 0 && key->value.x <= 1))
                return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        samples *track = &own[i].tracks[TRACK_PERCEPTION];
        observer_tracks *observer =
            &model->observers.items[own[i].only - model->slice->segments.items];
        if (track->count) {
            APPEND(observer->perceptions) = (own_perception){own[i].candidate, *track};
            *track = (samples){0};
        }
    }
    return true;
}

static bool add_shared_tracks(scenario_model *model, const slice_candidate *candidate,
                              candidate_tracks *own)
{
    candidate_tracks shared = {.candidate = candidate};
    bool alike = candidate->segments.count > 1 && !candidate->shares_its_id;
    for (track_kind kind = 0; alike && kind < TRACK_PERCEPTION; kind++)
        alike = share_track(model, &shared, own, kind);
    if (!alike || !(share_track(model, &shared, own, TRACK_PERCEPTION) ||
                    move_perception_to_observers(model, own, candidate->segments.count))) {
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
    size_t count = candidate->segments.count;
    candidate_tracks *own = allocate(count, sizeof *own);
    for (size_t i = 0; i < count; i++) {
        own[i] = (candidate_tracks){
            candidate, .only = &model->slice->segments.items[candidate->segments.items[i]]};
        for (track_kind kind = 0; kind < TRACK_COUNT; kind++)
            make_track(model, &own[i], kind, &own[i].tracks[kind]);
    }
    bool shared = add_shared_tracks(model, candidate, own);
    for (size_t i = 0; i < count; i++) {
        own[i].only = model->observers.count > 1 ? own[i].only : NULL;
        if (shared)
            candidate_tracks_free(&own[i]);
        else
            APPEND(model->candidates) = own[i];
    }
    free(own);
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
        APPEND(made.position) = (sample){.ms = step->ms, .value = step->position};
        APPEND(made.forward) = (sample){.ms = step->ms, .value = ie_widen(step->forward)};
    }
    merge_samples(&made.position);
    merge_samples(&made.forward);
    fit_keys(&made.position, KEY_PLACE, model->tolerance);
    fit_keys(&made.forward, KEY_DIRECTION, model->tolerance);
    APPEND(model->observers) = made;
}

scenario_model scenario_model_of(const slice *slice, double fraction)
{
    scenario_model model = {slice, {fraction, INFINITY}, .hz = common_rate(slice)};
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
}
