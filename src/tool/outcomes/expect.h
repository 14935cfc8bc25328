/* Tests a run against its scenario's expectations. */
#ifndef OUTCOMES_EXPECT_H
#define OUTCOMES_EXPECT_H

#include "tool/scenario/scenario.h"
#include "tool/trace/record.h"

typedef enum clause {
    CLAUSE_TARGET,
    CLAUSE_NOT_TARGET,
    CLAUSE_DECISION,
    CLAUSE_REASON,
    CLAUSE_SCORE,
    CLAUSE_SHARE,
    CLAUSE_ACQUIRES,
    CLAUSE_MAX_CHANGES,
    CLAUSE_NO_STEP, /* at this rate it covers none */
    /* For these, a verdict's `observer` is a place in the map's agent_names. */
    CLAUSE_PICKS,
    CLAUSE_PICKS_NOW, /* its last pick is another */
    CLAUSE_NEVER_PICKS,
    CLAUSE_STATE
} clause;

typedef struct verdict {
    const expectation *expected;
    uint64_t misses; /* 0 if it holds; else how many steps broke it, which says how badly */
    /* The first miss. */
    clause clause;
    size_t observer; /* NOT_FOUND for a share */
    int64_t time_ms;
    const char *found_name; /* lasts as long as the scenario */
    double found_number;
} verdict;

/* Counts a miss, and keeps it if it is the first. */
void verdict_miss(verdict *verdict, clause clause, size_t observer, int64_t time_ms,
                  const char *name, double number);

typedef struct verdicts {
    const verdict *items;
    size_t count, failed;
} verdicts;

typedef struct judge judge;

/* For the expectations that name this profile; with NULL, for those that name none. */
judge *judge_open(const scenario *scenario, double hz, const char *profile);
void judge_close(judge *judge);

size_t judge_expectation_count(const judge *judge);
/* Otherwise it reads only a step's observer, time, status, decision and cast.target. */
bool judge_needs_candidates(const judge *judge);

/* Give it every record of the whole run. */
void judge_record(judge *judge, const record *record);
void judge_step(judge *judge, const step *step);
/*
 * For `count` steps in a row like this one, which change nothing. The same expectations must cover
 * them all, and none of those may test a reason, a score or a share.
 */
void judge_steps(judge *judge, const step *step, uint64_t count);

/* The verdicts last until judge_restart(), which readies it for another run. */
verdicts judge_finish(judge *judge);
void judge_restart(judge *judge);

#endif
