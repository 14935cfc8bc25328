#include "commands/plot/chart.h"

#include <stdlib.h>

/* A polyline takes this as a gap. */
static const float no_score = -1;

static episode *open_stay(observer_series *series)
{
    episode *last = series->stays.count ? &series->stays.items[series->stays.count - 1] : NULL;
    return last && last->to_ms == INT64_MAX ? last : NULL;
}

bool series_add(observer_series *series, const step *step)
{
    if (!timeline_add(&series->timeline, step))
        return false;
    if (!open_stay(series))
        APPEND(series->stays) = (episode){.from_ms = step->inputs.now_ms, .to_ms = INT64_MAX};
    return true;
}

void series_survey(observer_series *series)
{
    timeline *timeline = &series->timeline;
    timeline->episodes.count = 0;
    EACH (const candidate_score, scored, timeline->scores) {
        candidate_totals *totals = &AT(series->totals, scored->who);
        if (scored->score > totals->peak && scored->score <= 1)
            totals->peak = scored->score;
        totals->steps_held += scored->who == timeline->target;
    }
}

static int by_importance(const void *first, const void *second)
{
    const candidate_totals *a = first, *b = second;
    return a->steps_held != b->steps_held ? ORDER(b->steps_held, a->steps_held)
           : a->peak != b->peak           ? ORDER(b->peak, a->peak)
                                          : ORDER(a->who, b->who);
}

static int by_number(const void *a, const void *b)
{
    return ORDER(((const candidate_totals *)a)->who, ((const candidate_totals *)b)->who);
}

void series_prepare(observer_series *series)
{
    candidate_totals *totals = series->totals.items;
    size_t count = series->totals.count;
    for (size_t i = 0; i < count; i++)
        totals[i].who = i;
    sort(totals, count, sizeof *totals, by_importance);
    bool is_crowded = count > MOST_SCORE_LINES && totals[MOST_SCORE_LINES].peak > 0;
    for (size_t i = 0; i < count; i++) {
        bool held = totals[i].steps_held > 0, scored = held || totals[i].peak > 0;
        bool drawn = scored && i < (held || !is_crowded ? MOST_SCORE_LINES : FEW_SCORE_LINES);
        totals[i].line = drawn ? 0 : NOT_FOUND;
        series->others += scored && !drawn;
        series->unscored += !scored;
    }
    sort(totals, count, sizeof *totals, by_number);
    EACH (candidate_totals, totals, series->totals) {
        if (totals->line != NOT_FOUND) {
            totals->line = series->lines.count;
            APPEND(series->lines) = (score_line){.who = totals->who};
        }
    }
    timeline_free(&series->timeline);
    series->timeline = (timeline){0};
    series->stays.count = 0;
}

static void follow_candidates(observer_series *series, double along)
{
    float scores[MOST_SCORE_LINES], best_other = no_score;
    for (size_t i = 0; i < MOST_SCORE_LINES; i++)
        scores[i] = no_score;
    EACH (const candidate_score, scored, series->timeline.scores) {
        if (!scored->eligible || scored->who >= series->totals.count)
            continue;
        size_t line = series->totals.items[scored->who].line;
        if (line != NOT_FOUND)
            scores[line] = scored->score;
        else if (series->others && scored->score > best_other)
            best_other = scored->score;
    }
    for (size_t i = 0; i < series->lines.count; i++)
        polyline_add(&series->lines.items[i].polyline, along, scores[i]);
    polyline_add(&series->fixed_lines[LINE_OTHERS], along, best_other);
}

void series_leave(observer_series *series, int64_t time_ms)
{
    timeline_leave(&series->timeline, time_ms);
    if (open_stay(series))
        open_stay(series)->to_ms = series->timeline.last_ms;
    EACH (score_line, line, series->lines)
        line->polyline.joined = false;
    for (size_t i = 0; i < FIXED_LINES; i++)
        series->fixed_lines[i].joined = false;
}

void series_follow(observer_series *series, const step *step, double along)
{
    if (!series_add(series, step) || !step->profile)
        return;
    polyline *fixed_lines = series->fixed_lines;
    const ie_decision *decision = &step->decision;
    bool has_target = step->status == IE_OK && step->named.target;
    bool on_grace = has_target && decision->reason == IE_LOST_GRACE;
    follow_candidates(series, along);
    if (decision->kind != IE_KEEP)
        fixed_lines[LINE_TARGET].joined = false;
    polyline_add(&fixed_lines[LINE_TARGET], along,
                 has_target && !on_grace ? decision->score : no_score);
    polyline_add(&fixed_lines[LINE_ON_GRACE], along, on_grace ? decision->score : no_score);
    polyline_add(&fixed_lines[LINE_ACQUIRE], along, step->profile->prepared.profile.acquire);
    polyline_add(&fixed_lines[LINE_RELEASE], along, step->profile->prepared.profile.release);
}

bool series_share_scores(const observer_series *a, const observer_series *b)
{
    bool same = a->lines.count == b->lines.count && a->others == b->others &&
                polylines_agree(&a->fixed_lines[LINE_OTHERS], &b->fixed_lines[LINE_OTHERS]);
    for (size_t i = 0; same && i < a->lines.count; i++) {
        const score_line *p = &a->lines.items[i], *q = &b->lines.items[i];
        same = polylines_agree(&p->polyline, &q->polyline) &&
               same_text(a->timeline.labels.labels.items[p->who],
                         b->timeline.labels.labels.items[q->who]);
    }
    return same;
}

void series_free(observer_series *series)
{
    timeline_free(&series->timeline);
    EACH (score_line, line, series->lines)
        free(line->polyline.points.items);
    for (size_t i = 0; i < FIXED_LINES; i++)
        free(series->fixed_lines[i].points.items);
    free(series->stays.items);
    free(series->lines.items);
    free(series->totals.items);
}
