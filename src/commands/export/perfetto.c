/* A run as Chrome trace-event JSON, which Perfetto shows beside a game's frame profile. */
#include "commands/export/export.h"
#include "tool/outcomes/outcomes.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* Perfetto wants threads to be unique across processes, so each process has a span of numbers. */
enum { TARGET_THREAD, EVENT_THREAD, IDS_PER_PROCESS = 10 };
enum { HOLD_BYTES = 1 << 20 };
/* More observers than this get one counter each, for the target, and not one a candidate. */
enum { MOST_WITH_ALL_SCORES = 50 };

typedef struct counter {
    float shown, wanted;
} counter;

typedef struct process {
    timeline timeline;
    ARRAY(counter) counters;
} process;

typedef struct held_event {
    int64_t time_ms;
    size_t start;
} held_event;

typedef struct perfetto {
    json_writer file, event;
    ARRAY(process) processes;
    /* Events wait here without their times. The first batch settles how far to shift them all. */
    text held;
    ARRAY(held_event) events;
    int64_t earliest_ms, origin_ms;
    uint64_t written, spans;
    bool is_a_crowd;
} perfetto;

static void write_microseconds(json_writer *json, const char *key, int64_t from_ms, int64_t to_ms)
{
    spelled digits;
    snprintf(digits.text, sizeof digits.text, "%" PRIu64 "%s", (uint64_t)to_ms - (uint64_t)from_ms,
             to_ms != from_ms ? "000" : "");
    json_raw(json, key, digits.text);
}

static void release_events(perfetto *x)
{
    if (x->written == 0)
        x->origin_ms = x->earliest_ms;
    EACH (const held_event, event, x->events) {
        json_object(json_newline(&x->file), NULL);
        json_raw(&x->file, NULL, x->held.bytes + event->start);
        write_microseconds(&x->file, "ts", x->origin_ms, event->time_ms);
        json_close(&x->file);
    }
    x->written += x->events.count;
    x->held.size = x->events.count = 0;
}

/* The category may be NULL. */
static json_writer *begin_event(perfetto *x, const char *phase, const char *name,
                                const char *category, size_t pid, size_t thread)
{
    json_writer *json = &x->event;
    APPEND(x->events) = (held_event){.start = x->held.size};
    *json = (json_writer){.out = &x->held};
    json_string(json, "ph", phase);
    json_count(json, "pid", pid);
    json_count(json, "tid", pid + thread);
    json_string(json, "name", name);
    if (category)
        json_string(json, "cat", category);
    return json;
}

static void end_event(perfetto *x, int64_t time_ms)
{
    if (x->event.depth)
        json_close(&x->event);
    text_add(&x->held, "", 1);
    x->events.items[x->events.count - 1].time_ms = time_ms;
    if (time_ms < x->earliest_ms)
        x->earliest_ms = time_ms;
    if (x->held.size > HOLD_BYTES)
        release_events(x);
}

static void put_name(perfetto *x, const char *what, const step *step, size_t pid, size_t thread,
                     const char *name)
{
    json_object(begin_event(x, "M", what, NULL, pid, thread), "args");
    json_string(&x->event, "name", name);
    end_event(x, step->inputs.now_ms);
}

static void put_target(perfetto *x, size_t pid, const episode *held)
{
    json_writer *json = begin_event(x, "X", held->name, "target", pid, TARGET_THREAD);
    write_microseconds(json, "dur", held->from_ms, held->to_ms);
    json_object(json, "args");
    json_string(json, "decision", decision_word(held->decision));
    json_string(json, "reason", reason_word(held->reason));
    if (held->amount > 0 && held->amount <= 1)
        json_float(json, "score", held->amount);
    if (held->priority)
        json_int(json, "priority", held->priority);
    if (held->ended)
        json_string(json, "end_reason", reason_word(held->end_reason));
    end_event(x, held->from_ms);
}

/* Asynchronous slices, because these overlap the targets and each other. */
static void put_span(perfetto *x, size_t pid, const episode *span)
{
    static const char *const categories[] = {[EPISODE_LOST] = "lost",
                                             [EPISODE_CONTEXT] = "context",
                                             [EPISODE_FAILURE] = "failed",
                                             [EPISODE_AWAY] = "observer",
                                             [EPISODE_REST] = "resting"};
    text name = {0};
    text_print(&name, "%s: %s", categories[span->kind], span->name);
    spelled id;
    snprintf(id.text, sizeof id.text, "0x%" PRIx64, ++x->spans);
    for (int ends = 0; ends <= 1; ends++) {
        json_object(begin_event(x, ends ? "e" : "b", text_string(&name), categories[span->kind],
                                pid, TARGET_THREAD),
                    "id2");
        json_string(&x->event, "local", id.text);
        end_event(x, ends ? span->to_ms : span->from_ms);
    }
    text_free(&name);
}

static void put_episodes(perfetto *x, size_t pid, timeline *timeline)
{
    EACH (const episode, episode, timeline->episodes) {
        if (episode->kind == EPISODE_TARGET) {
            put_target(x, pid, episode);
        } else if (episode->kind == EPISODE_EVENT) {
            json_string(begin_event(x, "i", episode->name, "event", pid, EVENT_THREAD), "s", "t");
            json_object(&x->event, "args");
            json_float(&x->event, "strength", episode->amount);
            end_event(x, episode->from_ms);
        } else if (episode->kind != EPISODE_REST || !x->is_a_crowd) {
            put_span(x, pid, episode);
        }
    }
    timeline->episodes.count = 0;
}

/* A counter holds its value, so only changes are written. One that never scores has none. */
static void put_counters(perfetto *x, size_t pid, process *process, float of_target)
{
    const timeline *timeline = &process->timeline;
    EACH (const candidate_score, scored, timeline->scores) {
        if (scored->score > 0 && scored->score <= 1 && !x->is_a_crowd)
            AT(process->counters, scored->who).wanted = scored->score;
    }
    size_t only = 0;
    if (x->is_a_crowd && of_target > 0 && of_target <= 1)
        AT(process->counters, only).wanted = roundf(of_target * 100) / 100;
    for (size_t who = 0; who < process->counters.count; who++) {
        counter *counter = &process->counters.items[who];
        if (counter->wanted != counter->shown) {
            json_object(begin_event(x, "C",
                                    x->is_a_crowd ? "target" : timeline->labels.labels.items[who],
                                    "score", pid, TARGET_THREAD),
                        "args");
            json_float(&x->event, "score", counter->wanted);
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
    put_counters(x, pid, process, step->named.target ? step->decision.score : 0);
    put_episodes(x, pid, &process->timeline);
}

static void put_leave(perfetto *x, size_t observer, int64_t time_ms)
{
    if (observer >= x->processes.count)
        return;
    process *process = &x->processes.items[observer];
    timeline_leave(&process->timeline, time_ms);
    put_counters(x, pid_of(observer), process, 0);
    put_episodes(x, pid_of(observer), &process->timeline);
}

static void put_mark(perfetto *x, const note *mark)
{
    json_string(
        begin_event(x, "i", mark->text ? mark->text : "mark", "mark", pid_of(0), EVENT_THREAD), "s",
        "g");
    end_event(x, mark->time_ms);
}

static bool has_too_early_a_time(const perfetto *x)
{
    return x->written && x->earliest_ms < x->origin_ms;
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

int export_perfetto(invocation *call, source *source, const window *window)
{
    bool is_a_crowd = observers_shown(source, window) > MOST_WITH_ALL_SCORES;
    run_options options = {call->overrides, window, .candidates = !is_a_crowd,
                           .only_changes = is_a_crowd, .to_the_end = true};
    run *run = run_open(source, &options, call->problem);
    if (!run)
        return EXIT_TROUBLE;
    perfetto x = {.file = {.out = call->out}, .is_a_crowd = is_a_crowd};
    json_object(&x.file, NULL);
    json_string(&x.file, "displayTimeUnit", "ms");
    json_list(&x.file, "traceEvents");
    for (const record *record; !has_too_early_a_time(&x) && (record = run_next(run));) {
        if (record->type == RECORD_STEP)
            put_step(&x, is_a_crowd && step_is_change(record->step) ? run_add_candidates(run)
                                                                    : record->step);
        else if (note_of(record, NOTE_LEAVE))
            put_leave(&x, names_find(&run_catalog(run)->observers, record->note->observer),
                      record->note->time_ms);
        else if (note_of(record, NOTE_MARK))
            put_mark(&x, record->note);
    }
    uint64_t steps_back = end_processes(&x);
    release_events(&x);
    json_close_below(&x.file);
    json_object(&x.file, "otherData");
    json_string(&x.file, "name", run_catalog(run)->name);
    json_count(&x.file, "shifted_by_ms", 0 - (uint64_t)x.origin_ms);
    json_end(&x.file);
    if (steps_back)
        complain(call->problem, "warning: left out %" PRIu64 " step%s back in time", steps_back,
                 plural(steps_back));
    if (has_too_early_a_time(&x))
        complain(call->problem,
                 "far into the run comes a time of %s s, too early for Perfetto's timeline; "
                 "leave it out with --from or --observer",
                 as_seconds(x.earliest_ms).text);
    free(x.processes.items);
    free(x.events.items);
    text_free(&x.held);
    return run_close(run) && !has_too_early_a_time(&x) ? EXIT_FINE : EXIT_TROUBLE;
}
