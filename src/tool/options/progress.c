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

void progress_show(progress_line *line, uint64_t done, uint64_t total)
{
    double now = wall_seconds();
    if (!line->wanted || now - line->start < patience ||
        (line->width && now - line->last_shown < between_updates))
        return;
    text words = {0};
    say_progress(&words, line->things, done, total, now - line->start);
    line->width = words.size > line->width ? words.size : line->width;
    line->last_shown = now;
    fprintf(stderr, "\r%-*s", (int)line->width, text_string(&words));
    fflush(stderr);
    text_free(&words);
}
