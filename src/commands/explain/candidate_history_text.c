#include "commands/explain/candidate_history_text.h"
#include "tool/words/words.h"

#include <inttypes.h>
#include <stdlib.h>

enum { TALES_TOLD = 4, TALES_LISTED = 12, CHAPTERS_TOLD = 40 };

/* A near miss gets the decimals that show it to be one. */
static spelled as_peak(peak best)
{
    spelled made = {"-"};
    if (best.known)
        snprintf(made.text, sizeof made.text, "%.*f",
                 best.missed > 0 ? decimals_between(best.score, best.missed) : 2, best.score);
    return made;
}

static void say_why_passed_over(text *out, const chapter *told)
{
    const char *holder = or_nobody(told->holder);
    if (told->reason == IE_INSUFFICIENT_ADVANTAGE)
        text_print(out, "qualifies, but nothing leads %s by the switch margin", holder);
    else if (told->reason == IE_MINIMUM_DWELL)
        text_print(out, "qualifies, but %s has dwell left", holder);
    else if (told->reason == IE_LOST_GRACE)
        text_print(out, "qualifies, but %s has grace left", holder);
    else if (told->reason == IE_HIGHEST_SCORE || told->reason == IE_ABOVE_RELEASE_THRESHOLD)
        text_print(out, "qualifies, but %s ranks higher", holder);
    else
        text_print(out, "qualifies, but %s is chosen (%s)", holder, reason_word(told->reason));
}

static void say_how_it_ended(text *out, const chapter *next)
{
    if (next->decision != IE_SWITCH && next->decision != IE_CLEAR)
        return;
    if (next->holder)
        text_print(out, ", until %s takes over (%s)", next->holder, reason_word(next->reason));
    else
        text_print(out, ", until let go (%s)", reason_word(next->reason));
}

void say_chapter(text *out, const tale *tale, const chapter *told)
{
    static const char *const words[] = {[LOT_ABSENT] = "is not among the candidates",
                                        [LOT_UNDER_ACQUIRE] = "scores under acquire",
                                        [LOT_NOT_TARGET] = "is not the target",
                                        [LOT_TARGET] = "is the target",
                                        [LOT_ON_GRACE] = "is lost, but kept on grace"};
    if (told->lot == LOT_INELIGIBLE)
        say_eligibility(out, (ie_eligibility)told->eligibility, told->hidden);
    else if (told->lot == LOT_PASSED_OVER)
        say_why_passed_over(out, told);
    else
        text_put(out, words[told->lot]);
    if (told->lot == LOT_TARGET && told->decision != IE_KEEP)
        text_print(out, " (%s)", reason_word(told->reason));
    if (told->lot >= LOT_TARGET && told + 1 < tale->chapters.items + tale->chapters.count)
        say_how_it_ended(out, told + 1);
}

static void say_summary(text *out, const tale *tale)
{
    if (tale->looks)
        text_print(out, "%" PRIu64 " look%s, %s s in all", tale->looks, plural(tale->looks),
                   as_seconds((int64_t)(tale->watched_ms & INT64_MAX)).text);
    else
        text_put(out, "never the target");
    if (tale->best.known)
        text_print(out, "; its best score is %s, at %s s", as_peak(tale->best).text,
                   as_seconds(tale->best.time_ms).text);
}

static void put_chapter(text *out, const tale *tale, const chapter *told, int width)
{
    text_style(out, told->lot >= LOT_TARGET ? GOOD : told->lot <= LOT_INELIGIBLE ? DIM : PLAIN);
    text_print(out, "  %*s  %*s  ", width, as_seconds(told->from_ms).text, width,
               as_seconds(told->to_ms).text);
    text_print(out, "%-5s  ", as_peak(told->best).text);
    say_chapter(out, tale, told);
    text_style(out, PLAIN);
    text_put(out, "\n");
}

static void tell_tale(text *out, const char *candidate, const tale *tale, size_t most)
{
    int width = (int)strlen("from");
    EACH (const chapter, each, tale->chapters) {
        widen_column(&width, as_seconds(each->from_ms).text, WIDEST_CELL);
        widen_column(&width, as_seconds(each->to_ms).text, WIDEST_CELL);
    }
    print_styled(out, BOLD, "%s, to %s", candidate, tale->observer);
    text_put(out, ": ");
    say_summary(out, tale);
    text_put(out, ".\n\n");
    print_styled(out, DIM, "  %*s  %*s  best", width, "from", width, "to");
    text_put(out, "\n");
    for (size_t i = 0; i < tale->chapters.count && i < most; i++)
        put_chapter(out, tale, &tale->chapters.items[i], width);
    if (tale->chapters.count > most)
        text_print(out, "  and %zu more; --all lists them, and --from narrows them\n",
                   tale->chapters.count - most);
    if (!tale->best_miss.known)
        return;
    spelled when = as_seconds(tale->best_miss.time_ms);
    text words = {0};
    text_print(&words, "%s came closest at %s s, with %s. Add --at %s to see what was missing.",
               tale->looks ? "Before the first look it" : "It", when.text,
               as_peak(tale->best_miss).text, when.text);
    text_put(out, "\n");
    put_paragraph(out, "", &words);
}

static int longest_watcher_first(const void *first, const void *second)
{
    const tale *a = *(const tale *const *)first, *b = *(const tale *const *)second;
    if (a->watched_ms != b->watched_ms)
        return ORDER(b->watched_ms, a->watched_ms);
    return a->best.score > b->best.score ? -1 : a->best.score < b->best.score ? 1 : ORDER(a, b);
}

static void sum_up_crowd(text *out, const story *story)
{
    size_t count = story->tales.count, watchers = 0;
    int width = 0;
    const tale **order = allocate(count, sizeof(tale *));
    for (size_t i = 0; i < count; i++) {
        order[i] = &story->tales.items[i];
        watchers += order[i]->looks > 0;
        widen_column(&width, order[i]->observer, WIDEST_CELL);
    }
    sort(order, count, sizeof(tale *), longest_watcher_first);
    text_print(out, "%s is the target of %zu of %zu observers at some time.\n\n", story->candidate,
               watchers, count);
    for (size_t i = 0; i < count && i < TALES_LISTED; i++) {
        put_cell(out, order[i]->observer, width);
        text_put(out, "  ");
        say_summary(out, order[i]);
        text_put(out, "\n");
    }
    if (count > TALES_LISTED)
        text_print(out, "  and %zu more\n", count - TALES_LISTED);
    text_put(out, "\n--observer NAME tells one observer's story, and --all everyone's.\n");
    free(order);
}

void show_story(text *out, const story *story, bool all)
{
    if (!all && story->tales.count > TALES_TOLD) {
        sum_up_crowd(out, story);
        return;
    }
    EACH (const tale, tale, story->tales) {
        text_put(out, tale == story->tales.items ? "" : "\n");
        tell_tale(out, story->candidate, tale, all ? SIZE_MAX : CHAPTERS_TOLD);
    }
    if (!story->tales.count)
        text_print(out, "No step there speaks of %s.\n", story->candidate);
}
