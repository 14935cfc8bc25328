/* Every score of a tape, worked out once for all the profiles that differ only in policy. */
#ifndef SWEEP_SCORE_CACHE_H
#define SWEEP_SCORE_CACHE_H

#include "commands/sweep/input_cache.h"

/* As if nobody were resting. */
typedef struct mark {
    float raw, score;
    uint8_t eligibility;
} mark;

/* Bounds on the eligible candidates over some shots. A score of -1 is nobody's. */
typedef struct envelope {
    uint64_t leader; /* the one with the top score in every shot, or 0 */
    float leader_least, leader_most, others_most;
    uint8_t leader_priority, others_priority; /* the least and the most */
    bool fails;                               /* some step does, whatever the policy */
} envelope;

/* Start from {0}. */
typedef struct scores {
    ARRAY(mark) marks; /* numbered as the tape's entries */
    /*
     * A tree for each stint in turn. A tree over n shots has 2n - 1 envelopes: that of them all,
     * then the tree of the first n / 2, then the tree of the rest.
     */
    ARRAY(envelope) envelopes;
} scores;

static inline size_t tree_size(size_t shots)
{
    return 2 * shots - 1;
}

static inline size_t bytes_with_scores(const tape *tape)
{
    return tape->bytes + tape->entries.count * sizeof(mark) +
           2 * tape->shot_count * sizeof(envelope);
}

/* `profiles` goes by the numbers that the tape was given. */
void score_tape(const tape *tape, const ie_prepared *profiles, scores *scores);
void scores_free(scores *scores);

#endif
