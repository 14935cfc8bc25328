/* The first record and field in which two runs differ, at the detail that both have. */
#ifndef DIFF_FIRST_DIFFERENCE_H
#define DIFF_FIRST_DIFFERENCE_H

#include "commands/diff/diff.h"

typedef struct desync desync;

/* The finding's texts go in `pool`. */
desync *desync_open(const catalog *const catalogs[SIDES], ie_detail detail, names *pool);
/* Returns the finding, whose type is NULL if nothing differs. */
field_difference desync_close(desync *desync, const comparison *steps);

/* Give it every record as it is read. It compares the notes, where both runs were under way. */
void desync_record(desync *desync, int side, const record *record);

/* A side that has only its changes may have NULL for its step. */
void desync_steps(desync *desync, const step *const pair[SIDES]);
void desync_profiles(desync *desync, const step *const pair[SIDES]);

/* Adds the name of an input that differs: the observer's, or else a candidate's. False if none. */
bool name_differing_input(desync *desync, const step *const pair[SIDES], bool of_targets_only,
                          text *name);

#endif
