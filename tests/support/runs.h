/* Scenarios written inside a test. Single quotes stand for double ones, to keep them readable. */
#ifndef TESTS_RUNS_H
#define TESTS_RUNS_H

#include "tool/run/run.h"

/* NULL, with the messages in `problem`, if it does not load. Give it to source_close(). */
source *try_scenario(const char *json, text *problem);

/* A trace that is held in memory, as it is. Give it to source_close() too. */
source *source_of_text(const char *bytes, size_t size);

/* A scenario that must load, being replayed with every candidate's values. */
typedef struct played {
    source *source;
    run *run;
    text problem;
} played;

played *play(const char *json);
/* Moves on to the next step at that time, which must exist. */
const step *step_at(played *played, int64_t time_ms);
void stop(played *played);

#endif
