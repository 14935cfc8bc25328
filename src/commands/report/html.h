/* A run as one HTML file to scrub through. */
#ifndef REPORT_HTML_H
#define REPORT_HTML_H

#include "commands/audit/audit.h"
#include "commands/plot/plot.h"
#include "commands/report/frames.h"

/* Bug trackers and mail take attachments of about this size. */
enum { MOST_REPORT_MEGABYTES = 20 };

typedef struct report_side {
    ARRAY(reel) reels; /* one a sitter */
    text scenery, findings;
} report_side;

/* Start from {0}, or with the view from above. */
typedef struct report {
    const char *up; /* an axis; NULL leaves it to the run */
    bool mirrored;
    report_side sides[SIDES];
    size_t size;
    bool too_large;
    int64_t reached_ms; /* the latest step so far */
} report;

/* For a gallery_plan, with the report as its user. Gives up once the report is too large. */
bool report_watch(void *report, const glimpse *seen);
void report_add_findings(report *report, int side, const findings *findings);

/* Writes nothing if it turns out too large. */
bool write_report(text *out, report *report, const gallery *gallery);
void report_free(report *report);

#endif
