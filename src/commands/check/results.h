/* What `check` found, and the formats that tell it. */
#ifndef CHECK_RESULTS_H
#define CHECK_RESULTS_H

#include "commands/check/check.h"

typedef enum subject {
    OF_SEARCH,
    OF_SCENARIO,
    OF_GOLDEN_FILE,
    OF_EXPECTATION,
    OF_DETERMINISM,
    OF_ORPHAN
} subject;
typedef enum outcome { PASSED, MENDED, FAILED, TROUBLED } outcome; /* troubled: bad input or I/O */

typedef struct result {
    subject subject;
    outcome outcome;
    text name;     /* unique within its file */
    text headline; /* one line, with no line break */
    text details;  /* whole lines */
    /* Of a golden file. */
    bool has_changed;
    drift_kind drift;
    double seconds;
    text parting; /* where the decisions first differ */
} result;

/* A scenario's results, or an orphan's. */
typedef struct file_results {
    const char *path;
    ARRAY(result) results;
} file_results;

typedef struct check_results {
    file_results *items;
    size_t count, capacity;
} check_results;

/* It lasts until the next is added. */
PRINTF_LIKE(3)
result *add_result(file_results *file, subject subject, const char *name_format, ...);
outcome worst_outcome(const file_results *file);
void check_results_free(check_results *all);

typedef struct result_counts {
    size_t scenarios, failed_scenarios, total, outcomes[TROUBLED + 1], subjects[OF_ORPHAN + 1];
} result_counts;
result_counts count_results(const file_results *files, size_t count);

/* Words a comparison: what differs first, and whether any decision does. */
void describe_golden(result *result, const golden_finding *finding, const char *golden_folder);

void print_file_results(text *out, const file_results *file);
void print_check_summary(text *out, const check_results *all);
void write_check_json(text *out, const check_results *all);
void write_check_markdown(text *out, const check_results *all);
void write_junit(text *out, const check_results *all);

#endif
