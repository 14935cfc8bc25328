/* The map's rows in a run's log. */
#ifndef REPLAY_MAP_LOG_H
#define REPLAY_MAP_LOG_H

#include "tool/reference/reference.h"
#include "tool/run/run.h"

typedef struct map_row {
    int64_t time_ms;
    const char *agent, *word, *point; /* "-" where there is none */
    style style;
    bool has_score;
    double score;
    text why;
} map_row;

/* Start from {.window, .detail}. */
typedef struct map_log {
    const window *window;
    ie_detail detail;
    map_state map;
    map_row row;
    size_t considerations; /* of the last pick */
    bool began;
    uint64_t picks, arrivals;
} map_log;

/* Give it every record. NULL for one that gets no row. A row lasts until the next call. */
map_row *map_log_row(map_log *log, const record *record);
/* A whole line, or nothing for a run with no map. */
void map_log_summary(const map_log *log, text *out);
void map_log_free(map_log *log);

#endif
