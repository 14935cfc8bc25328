/* What happens when. */
#include "tool/scenario/resolve.h"

static int by_time_then_as_written(const void *a, const void *b)
{
    const event *first = *(const event *const *)a, *second = *(const event *const *)b;
    return first->at.ms != second->at.ms ? ORDER(first->at.ms, second->at.ms)
                                         : ORDER(first, second);
}

void resolve_events(scenario *scenario)
{
    EACH (event, event, scenario->events) {
        if (classify_map_event(event)) {
            APPEND(scenario->map_timeline) = event;
            continue;
        }
        event->type = event->candidate.node ? EVENT_NOTICE : EVENT_RESET;
        event->candidate_number =
            look_up(scenario, &scenario->candidate_names, "candidate", event->candidate);
        event->observers = observers_matching(scenario, event->observer);
        if (ms_or(event->happened, event->at.ms) > event->at.ms && !scenario->allow_invalid.flag)
            unexpected(&scenario->document, event->happened.node,
                       "%s s or earlier: it is not reported before it happens",
                       as_seconds(event->at.ms).text);
        APPEND(scenario->timeline) = event;
    }
    sort(scenario->timeline.items, scenario->timeline.count, sizeof(event *),
         by_time_then_as_written);
    sort(scenario->map_timeline.items, scenario->map_timeline.count, sizeof(event *),
         by_time_then_as_written);
}
