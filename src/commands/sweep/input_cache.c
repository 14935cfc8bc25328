#include "commands/sweep/cache.h"

#include <stdlib.h>

enum { RECENT_COUNT = 1 << 14 };

typedef struct tested_span {
    int64_t from_ms, to_ms;
    bool step_by_step, scores;
} tested_span;

static bool covers(const tested_span *span, int64_t time_ms)
{
    return span->from_ms <= time_ms && time_ms <= span->to_ms;
}

static void find_tested_spans(const input_cache *inputs, size_t number, observer_steps *own)
{
    EACH (const expectation, expected, inputs->scenario->expect) {
        tested_span span = {.scores = expected->score.node != NULL};
        span.step_by_step = span.scores || expected->reason.node || expected->share.node;
        if (!same_text(expected->profile.text, inputs->expect_profile) ||
            !group_has(expected->observers, number) ||
            !expectation_span(inputs->cadence, expected, observer_at(inputs->scenario, number),
                              &span.from_ms, &span.to_ms))
            continue;
        /* A share counts everyone's latest target, so no observer may run ahead of the others. */
        if (expected->share.node && inputs->scenario->ticks.count)
            APPEND(own->tested) = (tested_span){INT64_MIN, span.to_ms, .step_by_step = true};
        APPEND(own->tested) = span;
    }
}

/* Two candidates are interchangeable only if their bits are, NaN and -0 included. */
static bool have_same_bits(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(ie_candidate)) == 0;
}

static size_t slot_for(const ie_candidate *candidate)
{
    uint64_t words[sizeof *candidate / sizeof(uint64_t)], hash = 0;
    memcpy(words, candidate, sizeof words);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        hash = ie_mix(hash + words[i]);
    return (size_t)(hash % RECENT_COUNT);
}

static const cached_candidate *keep(input_cache *inputs, const ie_candidate *candidate,
                                    const char *name)
{
    if (!inputs->recent)
        inputs->recent = allocate(RECENT_COUNT, sizeof(cached_candidate *));
    const cached_candidate **slot = &inputs->recent[slot_for(candidate)];
    if (!*slot || (*slot)->name != name || !have_same_bits(&(*slot)->candidate, candidate)) {
        *slot = arena_copy(&inputs->arena, &(cached_candidate){*candidate, name}, 1,
                           sizeof(cached_candidate));
        inputs->bytes += sizeof(cached_candidate);
    }
    return *slot;
}

static void join_segment(input_cache *inputs, observer_steps *own, const step *step, size_t profile)
{
    int64_t now_ms = step->inputs.now_ms;
    int64_t last_ms = own->steps.count ? own->steps.items[own->steps.count - 1].now_ms : now_ms;
    cached_segment next = {step->observer,
                           profile,
                           own->steps.count,
                           .origin = step->origin,
                           .after = own->since_last_step,
                           .overflowed = step->status == IE_INSUFFICIENT_CAPACITY};
    bool alone = next.overflowed;
    bool begins = next.after || !own->open_segment ||
                  inputs->segments.items[own->open_segment - 1].profile != profile ||
                  step->origin != IE_MEMORY_CONTINUED || now_ms < last_ms;
    EACH (const tested_span, span, own->tested) {
        begins |= covers(span, now_ms) != covers(span, last_ms);
        alone |= covers(span, now_ms) && span->step_by_step;
        next.shows_scores |= covers(span, now_ms) && span->scores;
    }
    if (step->origin != IE_MEMORY_CONTINUED)
        next.before = arena_copy(&inputs->arena, &(remembered){step->before, step->named.previous},
                                 1, sizeof(remembered));
    if (begins || alone) {
        APPEND(inputs->segments) = next;
        own->open_segment = inputs->segments.count;
    }
    inputs->segments.items[own->open_segment - 1].count++;
    own->since_last_step = NO_ABSENCE;
    if (alone)
        own->open_segment = 0;
}

void input_cache_add(input_cache *inputs, const step *step, size_t profile)
{
    observer_steps *own = &AT(inputs->observers, step->observer);
    size_t count = step->inputs.candidates ? step->inputs.count : 0;
    if (inputs->scenario && own->steps.count == 0)
        find_tested_spans(inputs, step->observer, own);
    join_segment(inputs, own, step, profile);
    APPEND(own->steps) =
        (cached_step){step->inputs.now_ms, step->inputs.observer, inputs->entries.count, count};
    for (size_t i = 0; i < count; i++)
        APPEND(inputs->entries) = keep(inputs, &step->inputs.candidates[i], step->names[i]);
    inputs->step_count++;
    inputs->widest = count > inputs->widest ? count : inputs->widest;
    inputs->bytes += sizeof(cached_step) + count * sizeof(cached_candidate *);
}

void input_cache_leave(input_cache *inputs, size_t observer, const note *note)
{
    absence kind = note->implied ? IMPLIED_ABSENCE : RECORDED_ABSENCE;
    for (size_t i = 0; i < inputs->observers.count; i++) {
        absence *own = &inputs->observers.items[i].since_last_step;
        if ((note->type == NOTE_PART || i == observer) && kind > *own)
            *own = kind;
    }
}

void input_cache_free(input_cache *inputs)
{
    EACH (observer_steps, own, inputs->observers) {
        free(own->steps.items);
        free(own->tested.items);
    }
    free(inputs->observers.items);
    free(inputs->segments.items);
    free(inputs->entries.items);
    free(inputs->recent);
    arena_free(&inputs->arena);
    *inputs = (input_cache){0};
}
