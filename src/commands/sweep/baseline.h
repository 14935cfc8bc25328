/* One run as its base profiles play it, and what is kept of that. */
#ifndef SWEEP_BASELINE_H
#define SWEEP_BASELINE_H

#include "commands/sweep/measures.h"
#include "commands/sweep/parameter.h"
#include "commands/sweep/score_cache.h"
#include "tool/run/run.h"

typedef struct take {
    source *source;
    run *run; /* owns the names and the profiles */
    ARRAY(const profile *) profiles;
    tag_table tags;
    meter base;
    size_t expectation_count, failed_count;
    uint64_t fingerprint; /* of the inputs, the profiles and the expectations */
    /* Without a tape, every profile needs a replay of its own. */
    bool has_tape;
    tape tape;
    scores scores;
} take;

/* Free it whatever this returns. What the tuning points to must outlive it. */
bool take_record(take *take, source *source, const tuning *tuning, const char *expect_profile,
                 bool wants_tape, text *problem);
void take_free(take *take);

/* Whether the knob is a setting of that profile. An affinity is not if the run lacks the tag. */
bool take_feels(const take *take, const knob *knob, const profile *profile);

#endif
