#include "tool/options/options.h"

#include <inttypes.h>
#include <math.h>

static const double patience = 0.5, between_updates = 0.1; /* seconds */

progress_line progress_start(const char *things)
{
    return (progress_line){things, wall_seconds(), .wanted = is_terminal(stderr)};
}

static void say_time_left(text *out, double seconds)
{
    uint64_t left = (uint64_t)fmin(ceil(fmax(seconds, 0)), 1e15);
    if (left < 60)
        text_print(out, ", %" PRIu64 " s left", left);
    else if (left < 3600)
        text_print(out, ", %" PRIu64 " min %" PRIu64 " s left", left / 60, left % 60);
    else
        text_print(out, ", %" PRIu64 " h %" PRIu64 " min left", left / 3600, left / 60 % 60);
}

void say_progress(text *out, const char *things, uint64_t done, uint64_t total, double seconds)
{
    text_print(out, "%" PRIu64 " of %" PRIu64 " %s (%d%%)", done, total, things,
               total ? (int)(100 * (double)done / (double)total) : 100);
    if (done > 0 && done < total)
        say_time_left(out, seconds * (double)(total - done) / (double)done);
}

/* With spaces, since not every terminal knows the code that clears a line. */
void progress_hide(progress_line *line)
{
    if (line->width)
        fprintf(stderr, "\r%*s\r", (int)line->width, "");
    line->width = 0;
}

static bool is_due(const progress_line *line, double now)
{
    return line->wanted && now - line->start >= patience &&
           (!line->width || now - line->last_shown >= between_updates);
}

static void show(progress_line *line, text *words, double now)
{
    /* Wide enough to cover a job's line with that of its run, and the other way round. */
    enum { LEAST_WIDTH = 60 };
    size_t width = words->size > LEAST_WIDTH ? words->size : LEAST_WIDTH;
    line->width = width > line->width ? width : line->width;
    line->last_shown = now;
    fprintf(stderr, "\r%-*s", (int)line->width, text_string(words));
    fflush(stderr);
    text_free(words);
}

void progress_show(progress_line *line, uint64_t done, uint64_t total)
{
    double now = wall_seconds();
    text words = {0};
    if (!is_due(line, now))
        return;
    say_progress(&words, line->things, done, total, now - line->start);
    show(line, &words, now);
}

/* Of runs that go side by side, the first has the line. */
static struct {
    const invocation *call;
    const run *run;
    progress_line line;
} watched;

static void show_run(const run *run, double share)
{
    enum { ABOUT_TO_BE_SHOWN = 8 << 10 };
    if (!watched.run && share < 1) {
        watched.run = run;
        watched.line = progress_start(NULL);
    }
    const text *out = watched.call->out;
    double now = wall_seconds();
    if (run != watched.run)
        return;
    if (share >= 1 || (out->capacity > ABOUT_TO_BE_SHOWN && is_terminal(out->file))) {
        progress_hide(&watched.line);
        watched.run = NULL;
    } else if (share > 0 && is_due(&watched.line, now)) {
        text words = {0};
        text_print(&words, "%d%% of %.30s", (int)(100 * share), run_catalog(run)->name);
        say_time_left(&words, (now - watched.line.start) * (1 - share) / share);
        show(&watched.line, &words, now);
    }
}

void show_progress_of_runs(const invocation *call)
{
    watched.call = call;
    report_progress = is_terminal(stderr) ? show_run : NULL;
}
