/* A run for a designer to read: each decision with its reason, then a summary. */
#ifndef REPLAY_LOG_H
#define REPLAY_LOG_H

#include "tool/run/run.h"

typedef struct log_options {
    ie_detail detail;
    bool may_sum_up; /* a crowd gets the summary alone */
} log_options;

typedef struct run_log run_log;

/* `scenario` is NULL for a trace, whose columns widen as longer names turn up. */
run_log *log_open(const catalog *catalog, const scenario *scenario, const window *window,
                  const log_options *options, text *out);
void log_add(run_log *log, const record *record);
void log_close(run_log *log, bool with_summary);

#endif
