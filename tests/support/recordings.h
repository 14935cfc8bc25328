/* Traces made and read in memory, as a game and the command would. */
#ifndef TESTS_RECORDINGS_H
#define TESTS_RECORDINGS_H

#include "commands/audit/audit.h"
#include "tool/run/run.h"

/* A recorder whose bytes go to `out`. It must stay where it is. */
typedef struct taping {
    text out;
    ie_recorder *recorder;
    void *bytes;
} taping;

void taping_begin(taping *tape, ie_detail detail, size_t observers, size_t candidates);
/* Steps with the kernel, records the step, and returns what recording it did. */
ie_status taping_step(taping *tape, ie_step_record record, ie_memory *memory);
text taping_end(taping *tape);

/*
 * A short game that meets every reason: two guards who tick at their own rates, with grace, rest,
 * priority, namesakes, a reset, a rollback, a failed step, a retuning and a mark.
 */
text record_playtest(ie_detail detail);
/* The stream of awkward.h, with names that are missing, shared or in need of escapes. */
text record_awkward(ie_detail detail, uint64_t seed, size_t steps);
/*
 * Two parts of 24 frames of six members, at `frames` or `changes`: with callbacks, a failed step,
 * one who leaves and returns, and perhaps a rollback of four frames that changes nothing.
 */
text record_crowd(ie_detail detail, uint64_t seed, bool rolls_back);

/* A run over a trace's bytes. It must stay where it is. */
typedef struct playback {
    source *source;
    text problem;
    run *run; /* NULL if the trace was refused */
} playback;

void playback_open(playback *play, const char *bytes, size_t size, run_options options);
void playback_close(playback *play);

/* The trace, read and written again at a detail. */
text rewritten(const text *trace, ie_detail detail, bool step_again);

typedef struct outcome {
    bool refused;
    uint64_t steps, violations;
    uint64_t totals[RULE_TOTAL];
    rule first_rule;
    size_t first_line;
    char first_message[200];
} outcome;

/* Audits the records that begin no later than `last_line`. */
outcome audit_of(const text *trace, size_t last_line);

#endif
