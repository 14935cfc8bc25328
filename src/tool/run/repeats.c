/* How often a candidate's event has come before. It is counted only where a profile habituates. */
#include "tool/run/player.h"

#include <stdlib.h>

/* The count depends on how soon an observer forgets, and on the events that it alone was sent. */
typedef struct repeat_counter {
    size_t observer;
    int64_t forget_ms;
    size_t events_done;
    ie_candidate kept;
} repeat_counter;

typedef struct candidate_events {
    ARRAY(const event *) events;
    ARRAY(repeat_counter) counters;
} candidate_events;

repeats repeats_open(const scenario *scenario, const tuning *tuning)
{
    repeats made = {scenario, 0, NULL};
    EACH (const profile *const, own, tuning->profiles) {
        if (made.by_name || !((*own)->prepared.profile.habituation > 0))
            continue;
        made.usual_forget_ms = (*own)->prepared.profile.forget_after_ms;
        made.by_name = allocate(scenario->candidate_names.count, sizeof *made.by_name);
    }
    EACH (const event *const, entry, scenario->timeline) {
        if (made.by_name && (*entry)->type == EVENT_NOTICE)
            APPEND(made.by_name[(*entry)->candidate_number].events) = *entry;
    }
    return made;
}

void repeats_free(repeats *repeats)
{
    for (size_t i = 0; repeats->by_name && i < repeats->scenario->candidate_names.count; i++) {
        free(repeats->by_name[i].events.items);
        free(repeats->by_name[i].counters.items);
    }
    free(repeats->by_name);
}

int64_t repeats_forget_ms(const repeats *repeats, const ie_profile *profile)
{
    return profile->habituation > 0 ? profile->forget_after_ms : repeats->usual_forget_ms;
}

static repeat_counter *counter_for(candidate_events *own, size_t observer, int64_t forget_ms)
{
    EACH (repeat_counter, counter, own->counters) {
        if (counter->observer == observer && counter->forget_ms == forget_ms)
            return counter;
    }
    APPEND(own->counters) = (repeat_counter){observer, forget_ms, .events_done = 0};
    return &own->counters.items[own->counters.count - 1];
}

uint16_t count_repeats(const repeats *repeats, size_t name, size_t observer, int64_t forget_ms,
                       int64_t now_ms)
{
    candidate_events *own = &repeats->by_name[name];
    repeat_counter *counter = counter_for(own, observer, forget_ms);
    for (; counter->events_done < own->events.count; counter->events_done++) {
        const event *next = own->events.items[counter->events_done];
        if (next->at.ms > now_ms)
            break;
        if (next->observer.node && !group_has(next->observers, observer))
            continue;
        ie_candidate_event(&counter->kept, ms_or(next->happened, next->at.ms),
                           to_float(number_or(next->strength, 1)), forget_ms);
        counter->kept.event_repeats =
            (uint16_t)number_or(next->repeats, counter->kept.event_repeats);
    }
    return counter->kept.event_repeats;
}
