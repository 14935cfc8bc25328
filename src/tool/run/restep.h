/* Takes a recorded step again with something changed, and leaves no mark on the run. */
#ifndef RUN_RESTEP_H
#define RUN_RESTEP_H

#include "tool/trace/record.h"

/* What a step depends on. The profile has just the one context. */
typedef struct trial {
    ie_profile profile;
    ie_context context;
    ie_inputs inputs;
    ie_memory memory;
    ie_workspace *workspace;
    void *workspace_bytes;
} trial;

/* The step must have its candidates. Copy the trial to change it, and close only the first. */
trial trial_open(const step *step);
void trial_close(trial *trial);

/*
 * For a step without candidates: its target and its challenger, as two that score what they did
 * whatever the policy. They are put in `pair`. That holds only for the thresholds and dwell.
 */
trial trial_open_on_scores(const step *step, ie_candidate pair[2]);

/* False if the kernel refuses it. `values` may be NULL. */
bool run_trial(const trial *trial, uint64_t *selected, ie_values *values);

#endif
