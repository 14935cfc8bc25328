#include "commands/diff/text.h"

typedef struct map_watch {
    const window *window;
    pick_comparison picks;
} map_watch;

static void watch_map(void *user, int side, const record *record)
{
    map_watch *watch = user;
    int64_t time_ms;
    if (record->type == RECORD_NOTE && note_time(record->note, &time_ms) &&
        time_ms <= watch->window->to_ms)
        compare_map_note(&watch->picks, side, record->note,
                         window_shows_note(watch->window, record->note));
}

static bool found_a_difference(const comparison *found, bool strict)
{
    bool is_complete = comparison_is_complete(found);
    /* With no step in common, nothing shows that they are the same. */
    return found->differing || (!found->steps && !is_complete) ||
           (strict && (found->first_field_difference.type || !is_complete));
}

static int diff(invocation *call)
{
    comparison_plan plan;
    comparison found = {0};
    int status = EXIT_TROUBLE;
    map_watch map = {.window = &plan.window};
    bool planned = read_sides(call, &plan);
    plan.watch = watch_map;
    plan.user = &map;
    if (planned && compare_sides(&plan, &found, call->problem)) {
        map.picks.of_one_recording = !found.of_two_runs && !plan.sources[SIDE_A]->scenario;
        pick_comparison_finish(&map.picks, &found);
        if (call->format == FORMAT_JSON)
            put_comparison_json(call->out, &found, &map.picks);
        else
            show_comparison(call->out, &found, &map.picks, option(call, "all"));
        status = map.picks.differing || found_a_difference(&found, option(call, "strict"))
                     ? EXIT_FOUND
                     : EXIT_FINE;
    }
    pick_comparison_free(&map.picks);
    comparison_free(&found);
    return status;
}

static const option_spec options[] = {
    {"all", NULL, "list every span, and draw every observer that differs", 0},
    {"strict", NULL, "exit 1 if two runs differ in any record or in length", 0},
    {0}};

const command diff_command = {
    .name = "diff",
    .operands = "RUN [RUN]",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "Show where two profiles or two runs select differently, and why.",
    .takes = TAKES_TUNING | TAKES_WINDOW | TAKES_OUTPUT,
    .formats = text_or_json,
    .options = options,
    .example = "interest diff scenarios/showcase.json -p stable -p greedy",
    .run = diff,
};
