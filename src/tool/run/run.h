/* One pass over a scenario or a trace, as a stream of records. Every command starts here. */
#ifndef RUN_RUN_H
#define RUN_RUN_H

#include "tool/run/overrides.h"
#include "tool/run/stepper.h"
#include "tool/run/window.h"

/* All zeroes gives every step of the run as it is, as cheaply as can be. */
typedef struct run_options {
    tuning tuning;
    /*
     * What it leaves out is still stepped, and an observer's first step after a gap has the origin
     * IE_MEMORY_LOADED, so that what is shown stands alone. NULL shows everything.
     */
    const window *window;
    bool candidates;   /* wants each candidate's inputs and values, where the source has them */
    bool only_changes; /* needs no `trace` for a step that changes nothing, which is quicker */
    ie_detail least;   /* refuses a trace of less detail than this */
    /*
     * A trace gives what it recorded, with the kernel following along to supply `before` and, at
     * detail `inputs`, the values. Tuning or `step_again` gives the kernel's own results instead.
     */
    bool step_again;
    bool as_written;  /* leaves the kernel out of a `full` trace, whose `before` is then sparse */
    bool with_damage; /* gives damage as records; otherwise it is an error, or a warning */
    bool to_the_end;  /* ends a trace of changes with a step for each observer, at its last time */
    way way;
} run_options;

typedef struct run run;

/* Errors and warnings go to `problem`. It and what the options point to must outlive the run. */
run *run_open(source *source, const run_options *options, text *problem);

/* NULL at the end, or after an error. A record lasts until the next call. */
const record *run_next(run *run);
/* Skips to the next step. */
const step *run_next_step(run *run);

/* Writes all that is left as a trace. A run that fails or was cut gets no end record. */
void run_write_trace(run *run, ie_detail detail, text *out);

bool run_failed(const run *run);
/* Frees the run with its names and profiles. False if it failed, or is NULL. */
bool run_close(run *run);

/* The name, the tags and the observers. A trace's grow as it is read; `detail` is its file's. */
const catalog *run_catalog(const run *run);
/* What its steps hold: IE_DETAIL_CHANGES, IE_DETAIL_STEPS or IE_DETAIL_FULL. */
ie_detail run_detail(const run *run);
/* Whether a trace has turned out to be cut short. */
bool run_was_cut(const run *run);

#endif
