#include "commands/plot/plot.h"

#include <stdlib.h>

/* A curve takes this as a break. */
static const float no_score = -1;

double share_of_time(int64_t time_ms, int64_t from_ms, int64_t to_ms)
{
    if (time_ms <= from_ms || time_ms >= to_ms)
        return time_ms > from_ms;
    return (double)((uint64_t)time_ms - (uint64_t)from_ms) /
           (double)((uint64_t)to_ms - (uint64_t)from_ms);
}

bool portrait_survey(portrait *portrait, const step *step)
{
    timeline *timeline = &portrait->timeline;
    timeline->episodes.count = 0;
    if (!timeline_add(timeline, step))
        return false;
    EACH (const standing, standing, timeline->standings) {
        merit *merit = &AT(portrait->merits, standing->who);
        if (standing->score > merit->peak && standing->score <= 1)
            merit->peak = standing->score;
        merit->steps_held += standing->who == timeline->target;
    }
    return true;
}

static int by_merit(const void *first, const void *second)
{
    const merit *a = first, *b = second;
    return a->steps_held != b->steps_held ? ORDER(b->steps_held, a->steps_held)
           : a->peak != b->peak           ? ORDER(b->peak, a->peak)
                                          : ORDER(a->who, b->who);
}

static int by_number(const void *a, const void *b)
{
    return ORDER(((const merit *)a)->who, ((const merit *)b)->who);
}

void portrait_prepare(portrait *portrait, int64_t from_ms, int64_t to_ms)
{
    merit *merits = portrait->merits.items;
    size_t count = portrait->merits.count;
    for (size_t i = 0; i < count; i++)
        merits[i].who = i;
    sort(merits, count, sizeof *merits, by_merit);
    bool is_crowded = count > MOST_SCORE_LINES && merits[MOST_SCORE_LINES].peak > 0;
    for (size_t i = 0; i < count; i++) {
        bool held = merits[i].steps_held > 0, scored = held || merits[i].peak > 0;
        bool drawn = scored && i < (held || !is_crowded ? MOST_SCORE_LINES : FEW_SCORE_LINES);
        merits[i].line = drawn ? 0 : NOT_FOUND;
        portrait->others += scored && !drawn;
        portrait->unscored += !scored;
    }
    sort(merits, count, sizeof *merits, by_number);
    EACH (merit, merit, portrait->merits) {
        if (merit->line != NOT_FOUND) {
            merit->line = portrait->lines.count;
            APPEND(portrait->lines) = (score_line){.who = merit->who};
        }
    }
    timeline_free(&portrait->timeline);
    portrait->timeline = (timeline){0};
    portrait->from_ms = from_ms;
    portrait->to_ms = to_ms;
}

static void trace_candidates(portrait *portrait, double along)
{
    float scores[MOST_SCORE_LINES], best_other = no_score;
    for (size_t i = 0; i < MOST_SCORE_LINES; i++)
        scores[i] = no_score;
    EACH (const standing, standing, portrait->timeline.standings) {
        if (!standing->eligible || standing->who >= portrait->merits.count)
            continue;
        size_t line = portrait->merits.items[standing->who].line;
        if (line != NOT_FOUND)
            scores[line] = standing->score;
        else if (portrait->others && standing->score > best_other)
            best_other = standing->score;
    }
    for (size_t i = 0; i < portrait->lines.count; i++)
        curve_add(&portrait->lines.items[i].curve, along, scores[i]);
    curve_add(&portrait->curves[CURVE_OTHERS], along, best_other);
}

void portrait_trace(portrait *portrait, const step *step)
{
    if (!timeline_add(&portrait->timeline, step) || !step->profile)
        return;
    double along = share_of_time(step->inputs.now_ms, portrait->from_ms, portrait->to_ms);
    curve *curves = portrait->curves;
    const ie_decision *decision = &step->decision;
    bool has_target = step->status == IE_OK && step->named.target;
    bool on_grace = has_target && decision->reason == IE_LOST_GRACE;
    trace_candidates(portrait, along);
    if (decision->kind != IE_KEEP)
        curve_break(&curves[CURVE_TARGET]);
    curve_add(&curves[CURVE_TARGET], along, has_target && !on_grace ? decision->score : no_score);
    curve_add(&curves[CURVE_ON_GRACE], along, on_grace ? decision->score : no_score);
    curve_add(&curves[CURVE_ACQUIRE], along, step->profile->prepared.profile.acquire);
    curve_add(&curves[CURVE_RELEASE], along, step->profile->prepared.profile.release);
}

bool portraits_share_scores(const portrait *a, const portrait *b)
{
    bool same = a->lines.count == b->lines.count && a->others == b->others &&
                curves_agree(&a->curves[CURVE_OTHERS], &b->curves[CURVE_OTHERS]);
    for (size_t i = 0; same && i < a->lines.count; i++) {
        const score_line *p = &a->lines.items[i], *q = &b->lines.items[i];
        same = curves_agree(&p->curve, &q->curve) &&
               same_text(a->timeline.labels.labels.items[p->who],
                         b->timeline.labels.labels.items[q->who]);
    }
    return same;
}

void portrait_free(portrait *portrait)
{
    timeline_free(&portrait->timeline);
    EACH (score_line, line, portrait->lines)
        free(line->curve.points.items);
    for (size_t i = 0; i < PORTRAIT_CURVES; i++)
        free(portrait->curves[i].points.items);
    free(portrait->lines.items);
    free(portrait->merits.items);
}
