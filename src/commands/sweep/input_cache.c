#include "commands/sweep/sweep.h"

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

static void find_watched_spans(const tape *tape, size_t number, strand *strand)
{
    EACH (const expectation, expected, tape->scenario->expect) {
        tested_span span = {.scores = expected->score.node != NULL};
        span.step_by_step = span.scores || expected->reason.node || expected->share.node;
        if (!same_text(expected->profile.text, tape->expect_profile) ||
            !group_has(expected->observers, number) ||
            !expectation_span(tape->cadence, expected, observer_at(tape->scenario, number),
                              &span.from_ms, &span.to_ms))
            continue;
        /* A share counts everyone's latest target, so no observer may run ahead of the others. */
        if (expected->share.node && tape->scenario->ticks.count)
            APPEND(strand->watched) = (tested_span){INT64_MIN, span.to_ms, .step_by_step = true};
        APPEND(strand->watched) = span;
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

static const entrant *keep(tape *tape, const ie_candidate *candidate, const char *name)
{
    if (!tape->recent)
        tape->recent = allocate(RECENT_COUNT, sizeof(entrant *));
    const entrant **slot = &tape->recent[slot_for(candidate)];
    if (!*slot || (*slot)->name != name || !have_same_bits(&(*slot)->candidate, candidate)) {
        *slot = arena_copy(&tape->arena, &(entrant){*candidate, name}, 1, sizeof(entrant));
        tape->bytes += sizeof(entrant);
    }
    return *slot;
}

static void join_stint(tape *tape, strand *own, const step *step, size_t profile)
{
    int64_t now_ms = step->inputs.now_ms;
    int64_t last_ms = own->shots.count ? own->shots.items[own->shots.count - 1].now_ms : now_ms;
    stint next = {step->observer, profile, own->shots.count, .origin = step->origin,
                  .overflowed = step->status == IE_INSUFFICIENT_CAPACITY};
    bool alone = next.overflowed;
    bool begins = !own->open_stint || tape->stints.items[own->open_stint - 1].profile != profile ||
                  step->origin != IE_MEMORY_CONTINUED || now_ms < last_ms;
    EACH (const tested_span, span, own->watched) {
        begins |= covers(span, now_ms) != covers(span, last_ms);
        alone |= covers(span, now_ms) && span->step_by_step;
        next.shows_scores |= covers(span, now_ms) && span->scores;
    }
    if (step->origin != IE_MEMORY_CONTINUED)
        next.before = arena_copy(&tape->arena, &(remembered){step->before, step->named.previous}, 1,
                                 sizeof(remembered));
    if (begins || alone) {
        APPEND(tape->stints) = next;
        own->open_stint = tape->stints.count;
    }
    tape->stints.items[own->open_stint - 1].count++;
    if (alone)
        own->open_stint = 0;
}

void tape_add(tape *tape, const step *step, size_t profile)
{
    strand *own = &AT(tape->strands, step->observer);
    size_t count = step->inputs.candidates ? step->inputs.count : 0;
    if (tape->scenario && own->shots.count == 0)
        find_watched_spans(tape, step->observer, own);
    join_stint(tape, own, step, profile);
    APPEND(own->shots) =
        (shot){step->inputs.now_ms, step->inputs.observer, tape->entries.count, count};
    for (size_t i = 0; i < count; i++)
        APPEND(tape->entries) = keep(tape, &step->inputs.candidates[i], step->names[i]);
    tape->shot_count++;
    tape->widest = count > tape->widest ? count : tape->widest;
    tape->bytes += sizeof(shot) + count * sizeof(entrant *);
}

void tape_free(tape *tape)
{
    EACH (strand, own, tape->strands) {
        free(own->shots.items);
        free(own->watched.items);
    }
    free(tape->strands.items);
    free(tape->stints.items);
    free(tape->entries.items);
    free(tape->recent);
    arena_free(&tape->arena);
    *tape = (struct tape){0};
}
