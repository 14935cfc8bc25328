/* A run as Chrome trace-event JSON, which Perfetto shows beside a game's frame profile. */
#ifndef VIEW_PERFETTO_H
#define VIEW_PERFETTO_H

#include "replay/run.h"

/*
 * Reads the run to its end, and leaves it open. Any detail will do, but only `.candidates = true`
 * gives every score, the events and the rests. False if the run failed, or with a complaint.
 */
bool write_perfetto(text *out, run *run, text *problem);

#endif
