#include "commands/sweep/cache.h"

#include <stdlib.h>

/* A look that comes later than this is no reaction to the event. */
enum { REACTION_MS = 5000 };

/* A stretch with one target, or with none. It lasts until the next begins. */
typedef struct hold {
    uint64_t step, clock_ms, target;
    bool decided; /* not found at the start, or put there by a reset */
} hold;

/* An event, from the first step that had it until a later one from the same candidate. */
typedef struct noticed_event {
    uint64_t id, step, end_step, clock_ms, age_ms;
    int64_t time_ms;
} noticed_event;

typedef struct observer_meter {
    ARRAY(hold) holds;
    ARRAY(noticed_event) events;
    ARRAY(size_t) latest_events; /* from 1, numbered as the meter's sources */
    /* A host's clock may be set back, so time is counted here and only forwards. */
    uint64_t clock_ms;
    int64_t last_ms;
    bool clock_runs, has_left;
    uint64_t steps, flickers, kinds[IE_CLEAR + 1];
    flicker_watch watch;
} observer_meter;

static void advance_clock(observer_meter *own, int64_t now_ms)
{
    if (own->clock_runs && now_ms > own->last_ms)
        own->clock_ms += ie_elapsed(own->last_ms, now_ms);
    own->last_ms = now_ms;
    own->clock_runs = true;
}

void meter_leave(meter *meter, size_t observer)
{
    if (observer < meter->observers.count)
        meter->observers.items[observer].has_left = meter->observers.items[observer].steps > 0;
}

/* The time away is not counted, and no hold, flicker or reaction spans it. */
static void come_back(observer_meter *own)
{
    APPEND(own->holds) = (hold){own->steps, own->clock_ms, 0, false};
    EACH (size_t, latest, own->latest_events) {
        if (*latest)
            own->events.items[*latest - 1].end_step = own->steps;
        *latest = 0;
    }
    own->watch = (flicker_watch){0};
    own->clock_runs = own->has_left = false;
}

void meter_steps(meter *meter, const step *step, uint64_t count)
{
    observer_meter *own = &AT(meter->observers, step->observer);
    if (own->has_left)
        come_back(own);
    bool worked = step->status == IE_OK, decided = step_is_change(step);
    uint64_t before = own->holds.count ? own->holds.items[own->holds.count - 1].target : 0;
    uint64_t target = worked ? step->decision.selected : before;
    if (worked)
        advance_clock(own, step->inputs.now_ms);
    if (decided || target != before || own->steps == 0)
        APPEND(own->holds) = (hold){own->steps, own->clock_ms, target, decided};
    if (decided)
        own->kinds[step->decision.kind]++;
    own->flickers += flicker_step(&own->watch, step, FLICKER_MS) == FLICKER;
    own->steps += count;
}

static void notice_event(observer_meter *own, size_t source, const ie_candidate *candidate)
{
    size_t *latest = &AT(own->latest_events, source);
    noticed_event *earlier = *latest ? &own->events.items[*latest - 1] : NULL;
    uint64_t age_ms = ie_elapsed(candidate->event_time_ms, own->last_ms);
    if (age_ms > REACTION_MS || (earlier && earlier->time_ms == candidate->event_time_ms))
        return;
    if (earlier)
        earlier->end_step = own->steps - 1;
    APPEND(own->events) = (noticed_event){.id = candidate->id,
                                          .step = own->steps - 1,
                                          .end_step = UINT64_MAX,
                                          .clock_ms = own->clock_ms,
                                          .age_ms = age_ms,
                                          .time_ms = candidate->event_time_ms};
    *latest = own->events.count;
}

static void notice_events(meter *base, const step *step)
{
    for (size_t i = 0; step->status == IE_OK && step->inputs.candidates && i < step->inputs.count;
         i++) {
        const ie_candidate *candidate = &step->inputs.candidates[i];
        if (candidate->id && candidate->event_strength > 0 &&
            candidate->event_time_ms <= step->inputs.now_ms)
            notice_event(&base->observers.items[step->observer],
                         names_add(&base->sources, step->names[i] ? step->names[i] : ""),
                         candidate);
    }
}

static void end_part(meter *meter, const source *source)
{
    const run_part *part = outline_part(&source->outline, meter->part);
    if (part)
        search_meter_end_map(&meter->search, part->to_ms);
    for (size_t i = 0; i < meter->observers.count; i++)
        meter_leave(meter, i);
}

void meter_record(meter *meter, const struct meter *base, const source *source, const run *run,
                  const record *record)
{
    if (!record || record->part != meter->part)
        end_part(meter, source);
    if (!record)
        return;
    meter->part = record->part;
    if (record->type == RECORD_STEP) {
        meter_steps(meter, record->step, 1);
        if (meter == base)
            notice_events(meter, record->step);
    } else if (note_of(record, NOTE_LEAVE)) {
        meter_leave(meter, names_find(&run_catalog(run)->observers, record->note->observer));
    } else if (map_note_of(record)) {
        search_meter_note(&meter->search, &base->search, record->note);
    }
}

static hold end_of(const observer_meter *own, size_t index)
{
    return index + 1 < own->holds.count ? own->holds.items[index + 1]
                                        : (hold){own->steps, own->clock_ms, 0, false};
}

static void add_holds(const observer_meter *own, uint64_t *sum)
{
    for (size_t i = 0; i < own->holds.count; i++) {
        hold start = own->holds.items[i], end = end_of(own, i);
        uint64_t ms = end.clock_ms - start.clock_ms;
        sum[start.target ? MEASURE_HELD_MS : MEASURE_IDLE_MS] += ms;
        sum[MEASURE_HOLDS] += start.target != 0;
        if (start.target && start.decided && end.decided &&
            (sum[MEASURE_WHOLE_HOLDS]++ == 0 || ms < sum[MEASURE_SHORTEST_MS]))
            sum[MEASURE_SHORTEST_MS] = ms;
        add_to_fingerprint(sum, 2 * start.step + start.decided + 1, start.target);
    }
}

/* `from` is the hold in which the event came. False if the observer never looked in time. */
static bool find_reaction(const observer_meter *own, size_t from, const noticed_event *event,
                          uint64_t *delay_ms)
{
    for (size_t i = from; i < own->holds.count; i++) {
        const hold *later = &own->holds.items[i];
        *delay_ms = event->age_ms + (i > from ? later->clock_ms - event->clock_ms : 0);
        if (*delay_ms > REACTION_MS || later->step >= event->end_step)
            return false;
        if (later->target == event->id)
            return true;
    }
    return false;
}

static void add_reactions(const observer_meter *own, const observer_meter *base, uint64_t *sum)
{
    size_t at = 0;
    EACH (const noticed_event, event, base->events) {
        uint64_t delay_ms;
        while (at < own->holds.count && end_of(own, at).step <= event->step)
            at++;
        bool reacted = find_reaction(own, at, event, &delay_ms);
        sum[reacted ? MEASURE_REACTIONS : MEASURE_EVENTS_MISSED]++;
        sum[MEASURE_DELAY_MS] += reacted ? delay_ms : 0;
    }
}

static uint64_t steps_that_differ(const observer_meter *a, const observer_meter *b)
{
    uint64_t differing = 0, done = 0;
    for (size_t i = 0, j = 0; i < a->holds.count && j < b->holds.count;) {
        uint64_t end_a = end_of(a, i).step, end_b = end_of(b, j).step;
        uint64_t end = end_a < end_b ? end_a : end_b;
        if (a->holds.items[i].target != b->holds.items[j].target)
            differing += end - done;
        done = end;
        i += end_a == end;
        j += end_b == end;
    }
    return differing;
}

void meter_read(const meter *meter, const struct meter *base, measures *sum)
{
    for (size_t i = 0; i < meter->observers.count && i < base->observers.count; i++) {
        const observer_meter *own = &meter->observers.items[i];
        sum->of[MEASURE_STEPS] += own->steps;
        sum->of[MEASURE_ACQUIRES] += own->kinds[IE_ACQUIRE];
        sum->of[MEASURE_SWITCHES] += own->kinds[IE_SWITCH];
        sum->of[MEASURE_CLEARS] += own->kinds[IE_CLEAR];
        sum->of[MEASURE_FLICKERS] += own->flickers;
        sum->of[MEASURE_DIFFERING] += steps_that_differ(own, &base->observers.items[i]);
        add_holds(own, sum->of);
        add_reactions(own, &base->observers.items[i], sum->of);
    }
}

void meter_restart(meter *meter)
{
    if (meter->search.sum.of[MEASURE_MAPS])
        search_meter_free(&meter->search);
    meter->part = 0;
    EACH (observer_meter, own, meter->observers)
        *own = (observer_meter){.holds = {own->holds.items, 0, own->holds.capacity}};
}

void meter_free(meter *meter)
{
    EACH (observer_meter, own, meter->observers) {
        free(own->holds.items);
        free(own->events.items);
        free(own->latest_events.items);
    }
    free(meter->observers.items);
    names_free(&meter->sources);
    search_meter_free(&meter->search);
}
