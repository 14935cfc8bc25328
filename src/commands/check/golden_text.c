/* How a golden file differs, in words. */
#include "commands/check/results.h"
#include "tool/words/words.h"

static void describe_field_difference(text *out, const char *label, const field_difference *found)
{
    if (!found->type)
        return;
    text_print(out, "%s ", label);
    say_field_difference(out, found, "the golden file", "the replay");
    text_put(out, "\n");
}

static void describe_drift(result *result, const drift *drift)
{
    static const char *const headlines[] = {
        [SAME_DECISIONS] = "no decision changed, only numbers or other details",
        [MOVED_IN_TIME] = "decisions changed: the same targets, at other times",
        [NEW_SEQUENCE] = "decisions changed: a new sequence of targets",
    };
    text_put(&result->headline, headlines[drift->kind]);
    result->has_changed = true;
    result->drift = drift->kind;
    result->seconds = drift->seconds;
    if (drift->kind == SAME_DECISIONS)
        return;
    text *out = &result->details;
    if (drift->observer) {
        text_print(&result->parting, "at %s s, %s's %s was %s, and is now %s",
                   as_seconds(drift->time_ms).text, drift->observer,
                   drift->is_pick ? "pick" : "target", or_nobody(drift->targets[0]),
                   or_nobody(drift->targets[1]));
        text_print(out, "decision: %s\n", text_string(&result->parting));
    }
    text_print(out, "in all:   %s s of differing target; %zu change%s before, %zu now\n",
               as_rounded(drift->seconds, 3).text, drift->changes[0], plural(drift->changes[0]),
               drift->changes[1]);
}

void describe_golden(result *result, const golden_finding *finding, const char *golden_folder)
{
    static const char *const headlines[] = {
        [GOLDEN_SAME] = "",
        [GOLDEN_MISSING] = "the golden file is missing",
        [GOLDEN_HAS_CRLF] = "it differs only by CRLF line endings",
        [GOLDEN_RESAVED] = "it has the same records in other bytes, as if an editor had saved it",
        [GOLDEN_UNREADABLE] = "the golden file is not a whole trace",
        [GOLDEN_CHANGED] = "",
    };
    text_put(&result->headline, headlines[finding->state]);
    if (finding->state == GOLDEN_HAS_CRLF) {
        while (starts_with(golden_folder, "./"))
            golden_folder += 2;
        text_print(&result->details,
                   "Git probably converted it. Add this line to .gitattributes, and check the file "
                   "out again:\n    %s%s** -text\n",
                   golden_folder, ends_with(golden_folder, "/") ? "" : "/");
    }
    if (finding->state == GOLDEN_UNREADABLE)
        text_add(&result->details, finding->why_unreadable.bytes, finding->why_unreadable.size);
    if (finding->state == GOLDEN_CHANGED ||
        (finding->state == GOLDEN_UNREADABLE && finding->timed.key)) {
        describe_field_difference(&result->details, "setting: ", &finding->setting);
        describe_field_difference(&result->details, "first:   ", &finding->timed);
    }
    if (finding->state == GOLDEN_CHANGED)
        describe_drift(result, &finding->drift);
}
