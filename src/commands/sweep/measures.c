#include "commands/sweep/sweep.h"

#include <stdlib.h>

/* A stretch with one target, or with none. It lasts until the next begins. */
typedef struct glance {
    uint64_t step, clock_ms, target;
    bool decided; /* not found at the start, or put there by a reset */
} glance;

/* An event, from the first step that had it until a later one from the same candidate. */
typedef struct cue {
    uint64_t id, step, end_step, clock_ms, age_ms;
    int64_t time_ms;
} cue;

typedef struct gaze {
    ARRAY(glance) glances;
    ARRAY(cue) cues;
    ARRAY(size_t) latest_cues; /* from 1, numbered as the meter's sources */
    /* A host's clock may be set back, so time is counted here and only forwards. */
    uint64_t clock_ms;
    int64_t last_ms;
    bool clock_runs;
    uint64_t steps, flickers, kinds[IE_CLEAR + 1];
    flicker_watch watch;
} gaze;

static void wind_clock(gaze *gaze, int64_t now_ms)
{
    if (gaze->clock_runs && now_ms > gaze->last_ms)
        gaze->clock_ms += ie_elapsed(gaze->last_ms, now_ms);
    gaze->last_ms = now_ms;
    gaze->clock_runs = true;
}

void meter_steps(meter *meter, const step *step, uint64_t count)
{
    gaze *own = &AT(meter->gazes, step->observer);
    bool worked = step->status == IE_OK, decided = step_is_change(step);
    uint64_t before = own->glances.count ? own->glances.items[own->glances.count - 1].target : 0;
    uint64_t target = worked ? step->decision.selected : before;
    if (worked)
        wind_clock(own, step->inputs.now_ms);
    if (decided || target != before || own->steps == 0)
        APPEND(own->glances) = (glance){own->steps, own->clock_ms, target, decided};
    if (decided)
        own->kinds[step->decision.kind]++;
    own->flickers += flicker_step(&own->watch, step, FLICKER_MS) == FLICKER;
    own->steps += count;
}

static void notice_event(gaze *gaze, size_t source, const ie_candidate *candidate)
{
    size_t *latest = &AT(gaze->latest_cues, source);
    cue *earlier = *latest ? &gaze->cues.items[*latest - 1] : NULL;
    uint64_t age_ms = ie_elapsed(candidate->event_time_ms, gaze->last_ms);
    if (age_ms > REACTION_MS || (earlier && earlier->time_ms == candidate->event_time_ms))
        return;
    if (earlier)
        earlier->end_step = gaze->steps - 1;
    APPEND(gaze->cues) = (cue){.id = candidate->id,
                               .step = gaze->steps - 1,
                               .end_step = UINT64_MAX,
                               .clock_ms = gaze->clock_ms,
                               .age_ms = age_ms,
                               .time_ms = candidate->event_time_ms};
    *latest = gaze->cues.count;
}

void meter_base_step(meter *base, const step *step)
{
    meter_steps(base, step, 1);
    for (size_t i = 0; step->status == IE_OK && i < step->inputs.count; i++) {
        const ie_candidate *candidate = &step->inputs.candidates[i];
        if (candidate->id && candidate->event_strength > 0 &&
            candidate->event_time_ms <= step->inputs.now_ms)
            notice_event(&base->gazes.items[step->observer],
                         names_add(&base->sources, step->names[i] ? step->names[i] : ""),
                         candidate);
    }
}

static glance end_of(const gaze *gaze, size_t index)
{
    return index + 1 < gaze->glances.count ? gaze->glances.items[index + 1]
                                           : (glance){gaze->steps, gaze->clock_ms, 0, false};
}

static void add_holds(const gaze *gaze, uint64_t *sum)
{
    for (size_t i = 0; i < gaze->glances.count; i++) {
        glance start = gaze->glances.items[i], end = end_of(gaze, i);
        uint64_t ms = end.clock_ms - start.clock_ms;
        sum[start.target ? MEASURE_HELD_MS : MEASURE_IDLE_MS] += ms;
        sum[MEASURE_HOLDS] += start.target != 0;
        if (start.target && start.decided && end.decided &&
            (sum[MEASURE_WHOLE_HOLDS]++ == 0 || ms < sum[MEASURE_SHORTEST_MS]))
            sum[MEASURE_SHORTEST_MS] = ms;
        sum[MEASURE_FINGERPRINT] =
            ie_mix(ie_mix(sum[MEASURE_FINGERPRINT] + 2 * start.step + start.decided + 1) +
                   start.target) >>
            11; /* exact in any JSON reader */
    }
}

/* `from` is the glance in which the cue came. False if the observer never looked in time. */
static bool find_reaction(const gaze *gaze, size_t from, const cue *cue, uint64_t *delay_ms)
{
    for (size_t i = from; i < gaze->glances.count; i++) {
        const glance *later = &gaze->glances.items[i];
        *delay_ms = cue->age_ms + (i > from ? later->clock_ms - cue->clock_ms : 0);
        if (*delay_ms > REACTION_MS || later->step >= cue->end_step)
            return false;
        if (later->target == cue->id)
            return true;
    }
    return false;
}

static void add_reactions(const gaze *own, const gaze *base, uint64_t *sum)
{
    size_t at = 0;
    EACH (const cue, event, base->cues) {
        uint64_t delay_ms;
        while (at < own->glances.count && end_of(own, at).step <= event->step)
            at++;
        bool reacted = find_reaction(own, at, event, &delay_ms);
        sum[reacted ? MEASURE_REACTIONS : MEASURE_EVENTS_MISSED]++;
        sum[MEASURE_DELAY_MS] += reacted ? delay_ms : 0;
    }
}

static uint64_t steps_that_differ(const gaze *a, const gaze *b)
{
    uint64_t differing = 0, done = 0;
    for (size_t i = 0, j = 0; i < a->glances.count && j < b->glances.count;) {
        uint64_t end_a = end_of(a, i).step, end_b = end_of(b, j).step;
        uint64_t end = end_a < end_b ? end_a : end_b;
        if (a->glances.items[i].target != b->glances.items[j].target)
            differing += end - done;
        done = end;
        i += end_a == end;
        j += end_b == end;
    }
    return differing;
}

void meter_read(const meter *meter, const struct meter *base, measures *sum)
{
    for (size_t i = 0; i < meter->gazes.count && i < base->gazes.count; i++) {
        const gaze *own = &meter->gazes.items[i];
        sum->of[MEASURE_STEPS] += own->steps;
        sum->of[MEASURE_ACQUIRES] += own->kinds[IE_ACQUIRE];
        sum->of[MEASURE_SWITCHES] += own->kinds[IE_SWITCH];
        sum->of[MEASURE_CLEARS] += own->kinds[IE_CLEAR];
        sum->of[MEASURE_FLICKERS] += own->flickers;
        sum->of[MEASURE_DIFFERING] += steps_that_differ(own, &base->gazes.items[i]);
        add_holds(own, sum->of);
        add_reactions(own, &base->gazes.items[i], sum->of);
    }
}

void meter_restart(meter *meter)
{
    EACH (gaze, own, meter->gazes)
        *own = (gaze){.glances = {own->glances.items, 0, own->glances.capacity}};
}

void meter_free(meter *meter)
{
    EACH (gaze, own, meter->gazes) {
        free(own->glances.items);
        free(own->cues.items);
        free(own->latest_cues.items);
    }
    free(meter->gazes.items);
    names_free(&meter->sources);
}
