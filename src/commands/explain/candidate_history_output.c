#include "commands/explain/internal.h"

#include <inttypes.h>
#include <stdlib.h>

enum { OBSERVERS_SHOWN = 4, OBSERVERS_LISTED = 12, SPANS_SHOWN = 40 };

static const struct {
    const char *key, *words;
} states[] = {
    [SPAN_AWAY] = {"observer_away", NULL},
    [SPAN_ABSENT] = {"absent", "is not among the candidates"},
    [SPAN_INELIGIBLE] = {"ineligible", NULL},
    [SPAN_UNASKED] = {"unasked", "is never asked about: it would not win even in full view"},
    [SPAN_UNDER_ACQUIRE] = {"under_acquire", "scores under acquire"},
    [SPAN_PASSED_OVER] = {"passed_over", NULL},
    [SPAN_NOT_TARGET] = {"not_target", "is not the target"},
    [SPAN_TARGET] = {"target", "is the target"},
    [SPAN_ON_GRACE] = {"on_grace", "is lost, but kept on grace"},
};

/* A near miss gets the decimals that show it to be one. */
static spelled as_best(best_score best)
{
    spelled made = {"-"};
    if (best.known)
        snprintf(made.text, sizeof made.text, "%s%.*f", best.is_a_bound ? "≤" : "",
                 best.missed > 0 ? decimals_between(best.score, best.missed) : 2, best.score);
    return made;
}

static void say_why_passed_over(text *out, const history_span *span)
{
    const char *holder = or_nobody(span->holder);
    if (span->reason == IE_INSUFFICIENT_ADVANTAGE)
        text_print(out, "qualifies, but nothing leads %s by the switch margin", holder);
    else if (span->reason == IE_MINIMUM_DWELL)
        text_print(out, "qualifies, but %s has dwell left", holder);
    else if (span->reason == IE_REACTING)
        text_put(out, "qualifies, but a reaction is still under way");
    else if (span->reason == IE_LOST_GRACE)
        text_print(out, "qualifies, but %s has grace left", holder);
    else if (span->reason == IE_HIGHEST_SCORE || span->reason == IE_ABOVE_RELEASE_THRESHOLD)
        text_print(out, "qualifies, but %s ranks higher", holder);
    else
        text_print(out, "qualifies, but %s is chosen (%s)", holder, reason_word(span->reason));
}

static void say_how_it_ended(text *out, const history_span *next)
{
    if (next->decision != IE_SWITCH && next->decision != IE_CLEAR)
        return;
    if (next->holder)
        text_print(out, ", until %s takes over (%s)", next->holder, reason_word(next->reason));
    else
        text_print(out, ", until let go (%s)", reason_word(next->reason));
}

/* Words to follow the candidate's name. */
static void say_span(text *out, const observer_history *own, const history_span *span)
{
    if (span->state == SPAN_AWAY)
        text_print(out, "(%s %s)", own->observer,
                   span->to_ms > span->from_ms ? "is not there" : "leaves");
    else if (span->state == SPAN_INELIGIBLE)
        say_eligibility(out, (ie_eligibility)span->eligibility, span->hidden);
    else if (span->state == SPAN_PASSED_OVER)
        say_why_passed_over(out, span);
    else
        text_put(out, states[span->state].words);
    if (span->state == SPAN_TARGET && span->decision != IE_KEEP)
        text_print(out, " (%s)", reason_word(span->reason));
    if (span->state >= SPAN_TARGET && span + 1 < own->spans.items + own->spans.count &&
        span[1].part == span->part)
        say_how_it_ended(out, span + 1);
}

static void say_when(text *out, const candidate_history *history, best_score best)
{
    text_print(out, "at %s s", as_seconds(best.time_ms).text);
    if (history->has_parts)
        text_print(out, " of part %zu", best.part);
}

static void say_summary(text *out, const candidate_history *history, const observer_history *own)
{
    if (own->looks)
        text_print(out, "%" PRIu64 " look%s, %s s in all", own->looks, plural(own->looks),
                   as_seconds((int64_t)(own->watched_ms & INT64_MAX)).text);
    else
        text_put(out, "never the target");
    if (own->best.known) {
        text_print(out, "; its best score is %s, ", as_best(own->best).text);
        say_when(out, history, own->best);
    }
}

static void put_span(text *out, const observer_history *own, const history_span *span, int width)
{
    text_style(out, span->state >= SPAN_TARGET       ? GOOD
                    : span->state <= SPAN_INELIGIBLE ? DIM
                                                     : PLAIN);
    text_print(out, "  %*s  %*s  ", width, as_seconds(span->from_ms).text, width,
               as_seconds(span->to_ms).text);
    text_pad(out, as_best(span->best).text, 5);
    text_put(out, "  ");
    say_span(out, own, span);
    text_style(out, PLAIN);
    text_put(out, "\n");
}

static void show_observer(text *out, const candidate_history *history, const observer_history *own,
                          size_t most)
{
    int width = (int)strlen("from");
    EACH (const history_span, each, own->spans) {
        widen_column(&width, as_seconds(each->from_ms).text, WIDEST_CELL);
        widen_column(&width, as_seconds(each->to_ms).text, WIDEST_CELL);
    }
    print_styled(out, BOLD, "%s, to %s", history->candidate, own->observer);
    text_put(out, ": ");
    say_summary(out, history, own);
    text_put(out, ".\n\n");
    print_styled(out, DIM, "  %*s  %*s  best", width, "from", width, "to");
    text_put(out, "\n");
    for (size_t i = 0; i < own->spans.count && i < most; i++) {
        const history_span *span = &own->spans.items[i];
        if (history->has_parts && (i == 0 || span[-1].part != span->part))
            text_print(out, "Part %zu:\n", span->part);
        put_span(out, own, span, width);
    }
    if (own->spans.count > most)
        text_print(out, "  and %zu more; --all lists them, and --from narrows them\n",
                   own->spans.count - most);
    if (!own->best_miss.known)
        return;
    text words = {0};
    text_print(&words, "%s came closest ", own->looks ? "Before the first look it" : "It");
    say_when(&words, history, own->best_miss);
    text_print(&words, ", with %s. Add --at %s", as_best(own->best_miss).text,
               as_seconds(own->best_miss.time_ms).text);
    if (history->has_parts)
        text_print(&words, " --part %zu", own->best_miss.part);
    text_put(&words, " to see what was missing.");
    text_put(out, "\n");
    put_paragraph(out, "", &words);
}

static int longest_watcher_first(const void *first, const void *second)
{
    const observer_history *a = *(const observer_history *const *)first,
                           *b = *(const observer_history *const *)second;
    if (a->watched_ms != b->watched_ms)
        return ORDER(b->watched_ms, a->watched_ms);
    return a->best.score > b->best.score ? -1 : a->best.score < b->best.score ? 1 : ORDER(a, b);
}

static void sum_up_crowd(text *out, const candidate_history *history)
{
    size_t count = history->observers.count, watchers = 0;
    int width = 0;
    const observer_history **order = allocate(count, sizeof(observer_history *));
    for (size_t i = 0; i < count; i++) {
        order[i] = &history->observers.items[i];
        watchers += order[i]->looks > 0;
        widen_column(&width, order[i]->observer, WIDEST_CELL);
    }
    sort(order, count, sizeof(observer_history *), longest_watcher_first);
    text_print(out, "%s is the target of %zu of %zu observers at some time.\n\n",
               history->candidate, watchers, count);
    for (size_t i = 0; i < count && i < OBSERVERS_LISTED; i++) {
        put_cell(out, order[i]->observer, width);
        text_put(out, "  ");
        say_summary(out, history, order[i]);
        text_put(out, "\n");
    }
    if (count > OBSERVERS_LISTED)
        text_print(out, "  and %zu more\n", count - OBSERVERS_LISTED);
    text_put(out, "\n--observer NAME tells one observer's story, and --all everyone's.\n");
    free(order);
}

void show_history(text *out, const candidate_history *history, bool all)
{
    if (!all && history->observers.count > OBSERVERS_SHOWN) {
        sum_up_crowd(out, history);
        return;
    }
    EACH (const observer_history, own, history->observers) {
        text_put(out, own == history->observers.items ? "" : "\n");
        show_observer(out, history, own, all ? SIZE_MAX : SPANS_SHOWN);
    }
    if (!history->observers.count)
        text_print(out, "No step there speaks of %s.\n", history->candidate);
}

static void put_best_json(json_writer *json, const candidate_history *history, best_score best)
{
    if (!best.known) {
        json_null(json, "best");
        return;
    }
    json_object(json, "best");
    json_int(json, "t_ms", best.time_ms);
    if (history->has_parts)
        json_count(json, "part", best.part);
    json_float(json, "score", best.score);
    if (best.is_a_bound)
        json_bool(json, "at_most", true);
    json_close(json);
}

static void put_span_json(json_writer *json, const candidate_history *history,
                          const observer_history *own, const history_span *span)
{
    text words = {0};
    json_object(json_newline(json), NULL);
    json_string(json, "state", states[span->state].key);
    if (history->has_parts)
        json_count(json, "part", span->part);
    json_int(json, "from_ms", span->from_ms);
    json_int(json, "to_ms", span->to_ms);
    put_best_json(json, history, span->best);
    json_string(json, "eligibility",
                span->state == SPAN_INELIGIBLE ? eligibility_word(span->eligibility) : NULL);
    json_string(json, "hidden", span->hidden);
    json_string(json, "reason", span->state == SPAN_AWAY ? NULL : reason_word(span->reason));
    json_string(json, "other_target", span->holder);
    say_span(&words, own, span);
    json_words(json, "words", &words);
    json_close(json);
}

void put_history_json(text *out, const candidate_history *history)
{
    json_writer json = {out, .spaced = true, .indent = 1, .outdent = 1};
    json_object(&json, NULL);
    json_string(&json, "candidate", history->candidate);
    json_list(&json, "observers");
    EACH (const observer_history, own, history->observers) {
        json_object(json_newline(&json), NULL);
        json_string(&json, "observer", own->observer);
        json_count(&json, "looks", own->looks);
        json_count(&json, "watched_ms", own->watched_ms);
        put_best_json(&json, history, own->best);
        json.outdent = 2;
        json_list(&json, "spans");
        EACH (const history_span, span, own->spans)
            put_span_json(&json, history, own, span);
        json_close(&json);
        json_close(&json);
        json.outdent = 1;
    }
    json_end(&json);
}
