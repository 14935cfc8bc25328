#include "commands/export/perfetto.h"
#include "tool/outcomes/outcomes.h"

#include <inttypes.h>
#include <stdlib.h>

/* Perfetto wants threads to be unique across processes, so each process has a span of numbers. */
enum { TARGET_THREAD, EVENT_THREAD, IDS_PER_PROCESS = 10 };
enum { HOLD_BYTES = 1 << 20 };

typedef struct counter {
    float shown, wanted;
} counter;

typedef struct process {
    timeline timeline;
    ARRAY(counter) counters;
} process;

typedef struct held_event {
    int64_t time_ms;
    size_t end;
} held_event;

struct perfetto {
    text *out;
    ARRAY(process) processes;
    /* Events wait here without their times. The first batch settles how far to shift them all. */
    text held;
    ARRAY(held_event) events;
    int64_t earliest_ms, origin_ms;
    uint64_t written, spans;
};

static void release_events(perfetto *x)
{
    if (x->written == 0)
        x->origin_ms = x->earliest_ms;
    size_t start = 0;
    EACH (const held_event, event, x->events) {
        uint64_t ms = (uint64_t)event->time_ms - (uint64_t)x->origin_ms;
        text_put(x->out, x->written++ ? ",\n" : "\n");
        text_add(x->out, x->held.bytes + start, event->end - start);
        text_print(x->out, ",\"ts\":%" PRIu64 "%s}", ms, ms ? "000" : "");
        start = event->end;
    }
    x->held.size = x->events.count = 0;
}

static text *begin_event(perfetto *x, char phase, const char *name, size_t pid, size_t thread)
{
    text_print(&x->held, "{\"ph\":\"%c\",\"pid\":%zu,\"tid\":%zu,\"name\":", phase, pid,
               pid + thread);
    put_json(&x->held, name);
    return &x->held;
}

static void end_event(perfetto *x, int64_t time_ms)
{
    APPEND(x->events) = (held_event){time_ms, x->held.size};
    if (time_ms < x->earliest_ms)
        x->earliest_ms = time_ms;
    if (x->held.size > HOLD_BYTES)
        release_events(x);
}

static void put_name(perfetto *x, const char *what, const step *step, size_t pid, size_t thread,
                     const char *name)
{
    text *out = begin_event(x, 'M', what, pid, thread);
    text_put(out, ",\"args\":{\"name\":");
    put_json(out, name);
    text_put(out, "}");
    end_event(x, step->inputs.now_ms);
}

static void put_target(perfetto *x, size_t pid, const episode *held)
{
    uint64_t ms = (uint64_t)held->to_ms - (uint64_t)held->from_ms;
    text *out = begin_event(x, 'X', held->name, pid, TARGET_THREAD);
    text_print(out, ",\"cat\":\"target\",\"dur\":%" PRIu64 "%s", ms, ms ? "000" : "");
    text_print(out, ",\"args\":{\"decision\":\"%s\",\"reason\":\"%s\"",
               decision_word(held->decision), reason_word(held->reason));
    if (held->amount > 0 && held->amount <= 1)
        text_print(out, ",\"score\":%s", as_float(held->amount).text);
    if (held->priority)
        text_print(out, ",\"priority\":%d", held->priority);
    if (held->ended)
        text_print(out, ",\"end_reason\":\"%s\"", reason_word(held->end_reason));
    text_put(out, "}");
    end_event(x, held->from_ms);
}

/* Asynchronous slices, because these overlap the targets and each other. */
static void put_span(perfetto *x, size_t pid, const episode *span)
{
    static const char *const categories[] = {[EPISODE_LOST] = "lost",
                                             [EPISODE_CONTEXT] = "context",
                                             [EPISODE_FAILURE] = "failed",
                                             [EPISODE_REST] = "resting"};
    text name = {0};
    text_print(&name, "%s: %s", categories[span->kind], span->name);
    x->spans++;
    for (const char *phase = "be"; *phase; phase++) {
        text_print(begin_event(x, *phase, text_string(&name), pid, TARGET_THREAD),
                   ",\"cat\":\"%s\",\"id2\":{\"local\":\"0x%" PRIx64 "\"}", categories[span->kind],
                   x->spans);
        end_event(x, *phase == 'b' ? span->from_ms : span->to_ms);
    }
    text_free(&name);
}

static void put_episodes(perfetto *x, size_t pid, timeline *timeline)
{
    EACH (const episode, episode, timeline->episodes) {
        if (episode->kind == EPISODE_TARGET) {
            put_target(x, pid, episode);
        } else if (episode->kind == EPISODE_EVENT) {
            text_print(begin_event(x, 'i', episode->name, pid, EVENT_THREAD),
                       ",\"cat\":\"event\",\"s\":\"t\",\"args\":{\"strength\":%s}",
                       as_float(episode->amount).text);
            end_event(x, episode->from_ms);
        } else {
            put_span(x, pid, episode);
        }
    }
    timeline->episodes.count = 0;
}

/* A counter holds its value, so only changes are written. One that never scores has none. */
static void put_counters(perfetto *x, size_t pid, process *process)
{
    const timeline *timeline = &process->timeline;
    EACH (const standing, standing, timeline->standings) {
        if (standing->score > 0 && standing->score <= 1)
            AT(process->counters, standing->who).wanted = standing->score;
    }
    for (size_t who = 0; who < process->counters.count; who++) {
        counter *counter = &process->counters.items[who];
        if (counter->wanted != counter->shown) {
            text_print(begin_event(x, 'C', timeline->labels.labels.items[who], pid, TARGET_THREAD),
                       ",\"cat\":\"score\",\"args\":{\"score\":%s}",
                       as_float(counter->wanted).text);
            end_event(x, timeline->last_ms);
        }
        *counter = (struct counter){.shown = counter->wanted};
    }
}

static size_t pid_of(size_t observer)
{
    return (observer + 1) * IDS_PER_PROCESS;
}

static void put_step(perfetto *x, const step *step)
{
    process *process = &AT(x->processes, step->observer);
    size_t pid = pid_of(step->observer);
    if (process->timeline.steps == 0) {
        put_name(x, "process_name", step, pid, TARGET_THREAD, step->observer_name);
        put_name(x, "thread_name", step, pid, TARGET_THREAD, "Target");
        put_name(x, "thread_name", step, pid, EVENT_THREAD, "Events");
    }
    if (!timeline_add(&process->timeline, step) || step->status != IE_OK)
        return;
    put_counters(x, pid, process);
    put_episodes(x, pid, &process->timeline);
}

static void put_mark(perfetto *x, fields *note)
{
    int64_t time_ms;
    if (!type_is(note, "mark") || !note_time(note, &time_ms))
        return;
    const char *words = field_text(note, optional(note, "text"));
    text_put(begin_event(x, 'i', words ? words : "mark", pid_of(0), EVENT_THREAD),
             ",\"cat\":\"mark\",\"s\":\"g\"");
    end_event(x, time_ms);
}

perfetto *perfetto_open(text *out)
{
    perfetto *x = allocate(1, sizeof *x);
    x->out = out;
    text_put(out, "{\"displayTimeUnit\":\"ms\",\"traceEvents\":[");
    return x;
}

static bool has_too_early_a_time(const perfetto *x)
{
    return x->written && x->earliest_ms < x->origin_ms;
}

bool perfetto_add(perfetto *x, const record *record)
{
    if (record->type == RECORD_STEP)
        put_step(x, record->step);
    else if (record->type == RECORD_NOTE)
        put_mark(x, record->note);
    return !has_too_early_a_time(x);
}

/* Returns how many steps went back in time. */
static uint64_t end_processes(perfetto *x)
{
    uint64_t steps_back = 0;
    for (size_t i = 0; i < x->processes.count; i++) {
        process *process = &x->processes.items[i];
        timeline_end(&process->timeline);
        put_episodes(x, pid_of(i), &process->timeline);
        steps_back += process->timeline.steps_back;
        timeline_free(&process->timeline);
        free(process->counters.items);
    }
    return steps_back;
}

bool perfetto_close(perfetto *x, const char *name, text *problem)
{
    uint64_t steps_back = end_processes(x);
    release_events(x);
    text_put(x->out, "\n],\"otherData\":{\"name\":");
    put_json(x->out, name);
    text_print(x->out, ",\"shifted_by_ms\":%" PRIu64 "}}\n", 0 - (uint64_t)x->origin_ms);
    if (steps_back)
        complain(problem, "warning: left out %" PRIu64 " step%s back in time", steps_back,
                 plural(steps_back));
    bool fits =
        !has_too_early_a_time(x) ||
        complain(problem,
                 "far into the run comes a time of %s s, too early for Perfetto's timeline; "
                 "leave it out with --from or --observer",
                 as_seconds(x->earliest_ms).text);
    free(x->processes.items);
    free(x->events.items);
    text_free(&x->held);
    free(x);
    return fits;
}
