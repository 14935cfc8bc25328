#include "tool/outcomes/expect.h"

#include <stdlib.h>

/* One expectation's progress with one observer. */
typedef struct observer_progress {
    int64_t from_ms, to_ms;
    uint64_t changes;
    bool covered, acquired, watching;
} observer_progress;

typedef struct expectation_test {
    observer_progress *observers;
    agent_progress *agents; /* if it is about the map */
    /* A share is counted once everyone has stepped at a time. */
    size_t watchers;
    bool share_is_due;
    int64_t share_ms;
} expectation_test;

struct judge {
    const scenario *scenario;
    ARRAY(verdict) verdicts;
    ARRAY(expectation_test) tests; /* one a verdict */
    bool needs_candidates;
    bool is_about_the_map;
    map_note_reader notes;
    arena arena;
};

static void add_test(judge *judge, cadence cadence, const expectation *expected)
{
    observer_progress *observers =
        arena_allocate(&judge->arena, judge->scenario->observers.count, sizeof *observers);
    for (size_t i = 0; i < expected->observers.count; i++) {
        size_t index = expected->observers.members[i];
        observer_progress *own = &observers[index];
        own->covered = expectation_span(cadence, expected, observer_at(judge->scenario, index),
                                        &own->from_ms, &own->to_ms);
    }
    APPEND(judge->verdicts) = (verdict){.expected = expected};
    agent_progress *agents =
        is_about_the_map(expected)
            ? arena_allocate(&judge->arena, judge->scenario->map.agent_names.count, sizeof *agents)
            : NULL;
    APPEND(judge->tests) = (expectation_test){.observers = observers, .agents = agents};
    judge->is_about_the_map |= agents != NULL;
    judge->needs_candidates |= expected->score.node != NULL;
}

judge *judge_open(const scenario *scenario, double hz, const char *profile)
{
    judge *made = allocate(1, sizeof *made);
    made->scenario = scenario;
    EACH (const expectation, expected, scenario->expect) {
        if (same_text(expected->profile.text, profile))
            add_test(made, cadence_of(scenario, hz), expected);
    }
    return made;
}

void judge_close(judge *judge)
{
    if (!judge)
        return;
    free(judge->verdicts.items);
    free(judge->tests.items);
    map_note_reader_free(&judge->notes);
    arena_free(&judge->arena);
    free(judge);
}

size_t judge_expectation_count(const judge *judge)
{
    return judge->verdicts.count;
}

bool judge_needs_candidates(const judge *judge)
{
    return judge->needs_candidates;
}

void verdict_miss(verdict *verdict, clause clause, size_t observer, int64_t time_ms,
                  const char *name, double number)
{
    if (verdict->misses++ == 0)
        *verdict = (struct verdict){verdict->expected, 1, clause, observer, time_ms, name, number};
}

static bool is_within(const bounds *bounds, float number)
{
    return number >= (float)number_or(bounds->min, 0) && number <= (float)number_or(bounds->max, 1);
}

static void settle_share(expectation_test *test, verdict *verdict)
{
    double share = (double)test->watchers / (double)verdict->expected->observers.count;
    if (test->share_is_due && !is_within(&verdict->expected->share, (float)share))
        verdict_miss(verdict, CLAUSE_SHARE, NOT_FOUND, test->share_ms, NULL, share);
    test->share_is_due = false;
}

static void count_watcher(expectation_test *test, verdict *verdict, const step *step, bool in_span)
{
    observer_progress *own = &test->observers[step->observer];
    if (step->inputs.now_ms != test->share_ms)
        settle_share(test, verdict);
    test->watchers -= own->watching;
    own->watching = same_text(target_after(step), verdict->expected->share.name.text);
    test->watchers += own->watching;
    test->share_ms = step->inputs.now_ms;
    test->share_is_due |= in_span;
}

/* A candidate that is absent or ineligible scores 0. */
static float score_of(const step *step, const char *name)
{
    size_t place = step->trace.values ? step_find_name(step, name) : NOT_FOUND;
    return place == NOT_FOUND ? 0 : step->trace.values[place].score;
}

static void test_step(observer_progress *own, verdict *verdict, const step *step)
{
    const expectation *e = verdict->expected;
    const char *target = target_after(step);
    const char *failure = step->status == IE_OK ? NULL : ie_status_name(step->status);
    size_t who = step->observer;
    int64_t now_ms = step->inputs.now_ms;
    float score = e->score.node ? score_of(step, e->score.name.text) : 0;
    bool changed = step_is_change(step);
    own->changes += changed;
    own->acquired |= changed && e->acquires.node && same_text(target, e->acquires.text);
    if (e->target.node && !same_text(target, e->target.text))
        verdict_miss(verdict, CLAUSE_TARGET, who, now_ms, target, 0);
    else if (e->not_target.node && same_text(target, e->not_target.text))
        verdict_miss(verdict, CLAUSE_NOT_TARGET, who, now_ms, target, 0);
    else if (e->decision.node && (failure || step->decision.kind != e->decision.word))
        verdict_miss(verdict, CLAUSE_DECISION, who, now_ms,
                     failure ? failure : decision_word(step->decision.kind), 0);
    else if (e->reason.node && (failure || step->decision.reason != e->reason.word))
        verdict_miss(verdict, CLAUSE_REASON, who, now_ms,
                     failure ? failure : reason_word(step->decision.reason), 0);
    else if (e->score.node && !is_within(&e->score, score))
        verdict_miss(verdict, CLAUSE_SCORE, who, now_ms, NULL, score);
    else if (e->max_changes.node && changed && (double)own->changes > e->max_changes.number)
        verdict_miss(verdict, CLAUSE_MAX_CHANGES, who, now_ms, NULL, 0);
}

void judge_steps(judge *judge, const step *step, uint64_t count)
{
    for (size_t i = 0; i < judge->tests.count; i++) {
        expectation_test *test = &judge->tests.items[i];
        verdict *verdict = &judge->verdicts.items[i];
        observer_progress *own = &test->observers[step->observer];
        bool in_span = step->inputs.now_ms >= own->from_ms && step->inputs.now_ms <= own->to_ms;
        if (own->covered && verdict->expected->share.node)
            count_watcher(test, verdict, step, in_span);
        if (own->covered && in_span) {
            uint64_t before = verdict->misses;
            test_step(own, verdict, step);
            verdict->misses += (verdict->misses - before) * (count - 1);
        }
    }
}

void judge_step(judge *judge, const step *step)
{
    judge_steps(judge, step, 1);
}

void judge_record(judge *judge, const record *record)
{
    if (record->type == RECORD_STEP)
        judge_step(judge, record->step);
    const map_note *note = record->type == RECORD_NOTE && judge->is_about_the_map
                               ? read_map_note(&judge->notes, record->note)
                               : NULL;
    for (size_t i = 0; note && i < judge->tests.count; i++) {
        if (judge->tests.items[i].agents)
            test_map_note(judge->scenario, judge->tests.items[i].agents, &judge->verdicts.items[i],
                          note);
    }
}

static void finish_test(expectation_test *test, verdict *verdict)
{
    const expectation *e = verdict->expected;
    settle_share(test, verdict);
    for (size_t i = 0; i < e->observers.count; i++) {
        size_t who = e->observers.members[i];
        const observer_progress *own = &test->observers[who];
        if (!own->covered)
            verdict_miss(verdict, CLAUSE_NO_STEP, who, 0, NULL, 0);
        else if (e->acquires.node && !own->acquired)
            verdict_miss(verdict, CLAUSE_ACQUIRES, who, own->to_ms, NULL, 0);
    }
    if (verdict->misses && verdict->clause == CLAUSE_MAX_CHANGES)
        verdict->found_number = (double)test->observers[verdict->observer].changes;
}

verdicts judge_finish(judge *judge)
{
    verdicts result = {judge->verdicts.items, judge->verdicts.count, 0};
    for (size_t i = 0; i < result.count; i++) {
        finish_test(&judge->tests.items[i], &judge->verdicts.items[i]);
        if (judge->tests.items[i].agents)
            finish_map_test(judge->scenario, judge->tests.items[i].agents,
                            &judge->verdicts.items[i]);
        result.failed += result.items[i].misses > 0;
    }
    return result;
}

void judge_restart(judge *judge)
{
    /* It holds the last run's names, which went with that run. */
    map_note_reader_free(&judge->notes);
    judge->notes = (map_note_reader){0};
    for (size_t i = 0; i < judge->tests.count; i++) {
        const expectation *expected = judge->verdicts.items[i].expected;
        observer_progress *observers = judge->tests.items[i].observers;
        judge->verdicts.items[i] = (verdict){.expected = expected};
        agent_progress *agents = judge->tests.items[i].agents;
        judge->tests.items[i] = (expectation_test){.observers = observers, .agents = agents};
        if (agents)
            memset(agents, 0, judge->scenario->map.agent_names.count * sizeof *agents);
        for (size_t member = 0; member < expected->observers.count; member++) {
            observer_progress *own = &observers[expected->observers.members[member]];
            *own = (observer_progress){own->from_ms, own->to_ms, .covered = own->covered};
        }
    }
}
