/* A run as Chrome trace-event JSON, which Perfetto shows beside a game's frame profile. */
#ifndef EXPORT_PERFETTO_H
#define EXPORT_PERFETTO_H

#include "tool/trace/trace.h"

typedef struct perfetto perfetto;

perfetto *perfetto_open(text *out);
/*
 * Any detail will do, but only steps with their candidates give every score, the events and the
 * rests. False once there is no use in going on.
 */
bool perfetto_add(perfetto *x, const record *record);
/* Ends the file. False with a complaint. */
bool perfetto_close(perfetto *x, const char *name, text *problem);

#endif
