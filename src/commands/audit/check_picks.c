/* Picks and the factors of their leading points. */
#include "commands/audit/check_map.h"

#include <math.h>

static double within_unit(double x)
{
    return x > 0 ? fmin(x, 1) : 0;
}

static double sigmoid(const ie_consideration *c, double x)
{
    return 1 / (1 + exp(c->steepness * (c->midpoint - x)));
}

static double consider_plainly(const ie_consideration *c, double input)
{
    double x = (input - c->min) / (c->max - c->min);
    if (isnan(x))
        return 0;
    x = c->invert ? 1 - within_unit(x) : within_unit(x);
    switch (c->curve) {
    case IE_CURVE_QUADRATIC:
        return x * x;
    case IE_CURVE_SQUARE_ROOT:
        return sqrt(x);
    case IE_CURVE_POWER:
        return within_unit(pow(x, c->exponent));
    case IE_CURVE_THRESHOLD:
        return x >= c->threshold;
    case IE_CURVE_LOGISTIC:
        return within_unit((sigmoid(c, x) - sigmoid(c, 0)) / (sigmoid(c, 1) - sigmoid(c, 0)));
    default:
        return x;
    }
}

/* libm's curves differ from the library's in the last bits, so near ties may go either way. */
static bool uses_libm(const best_note *best)
{
    bool found = false;
    for (size_t i = 0; i < best->consideration_count; i++)
        found |= best->considerations[i].curve == IE_CURVE_POWER ||
                 best->considerations[i].curve == IE_CURVE_LOGISTIC;
    return found;
}

/* `due` is NULL where there should be no point. */
static bool audit_choice(map_audit *audit, rule rule, double score, const scored_point *due)
{
    if (uses_libm(&audit->pick.note.best) && nearly_equal(score, due ? due->factors.score : 0) &&
        (!audit->note->point || map_find_point(&audit->map, audit->note->point)))
        return true;
    return audit_name(audit, rule, "point", audit->note->point, due ? due->point->name : NULL);
}

void audit_best(map_audit *audit)
{
    const map_note *note = audit->note;
    keep_best(&audit->pick, note);
    audit->best_is_open = true;
    audit->ranks_seen = 0;
    audit->picks++;
    if (!(note->point ? note->best.score > 0 && note->best.score <= 1 : note->best.score == 0))
        findings_add(audit->findings, map_finding(audit, RULE_PICK),
                     "a point's score is above 0 and at most 1, and that of none is 0");
    if (!audit->map.known || audit->unsure)
        return;
    pick_reading *reading = &audit->reading;
    *reading = read_pick(&audit->map, &audit->pick.note, consider_plainly);
    audit->leader_count = rank_points(reading, audit->leaders, RANKS_CHECKED);
    audit_number(audit, RULE_PICK, "strongest", note->best.strongest, reading->strongest);
    const map_point *picked = map_find_point(&audit->map, note->point);
    double score = picked ? score_point(reading, picked, NULL).factors.score : 0;
    bool any = audit->leader_count && audit->leaders[0].factors.score > 0;
    if (reading->asks_the_game)
        audit_number(audit, RULE_PICK, "score", note->best.score, fmin(note->best.score, score));
    else if (audit_choice(audit, RULE_PICK, score, any ? &audit->leaders[0] : NULL))
        audit_number(audit, RULE_PICK, "score", note->best.score, score);
}

static void compare_factors(map_audit *audit, const ie_factors *found, const ie_factors *due)
{
#define SAME(key, member) audit_number(audit, RULE_FACTOR, key, found->member, due->member)
    bool same = SAME("strength", point.strength) && SAME("distance", distance) &&
                SAME("strength_factor", strength_factor) &&
                SAME("distance_factor", distance_factor) && SAME("visit_factor", visit_factor) &&
                SAME("claim_factor", claim_factor) && SAME("stray_factor", stray_factor);
    for (size_t i = 0; same && i < audit->pick.note.best.consideration_count; i++)
        same = SAME("an input", inputs[i]) && SAME("a consideration", considerations[i]);
    if (same && SAME("score", score) && (found->score > 0) == (due->score > 0))
        audit_name(audit, RULE_FACTOR, "veto", veto_word(found->veto), veto_word(due->veto));
#undef SAME
}

void audit_factors(map_audit *audit)
{
    const map_note *note = audit->note, *best = &audit->pick.note;
    if (!audit->best_is_open || note->time_ms != best->time_ms ||
        !same_text(note->agent, best->agent)) {
        findings_add(audit->findings, map_finding(audit, RULE_FACTOR),
                     "these factors do not follow a pick of their agent and time");
        return;
    }
    size_t place = (size_t)audit->ranks_seen++;
    bool in_turn =
        audit_number(audit, RULE_FACTOR, "rank", (double)note->rank, (double)audit->ranks_seen);
    if (!in_turn || !audit->map.known)
        return;
    const map_point *point = map_find_point(&audit->map, note->point);
    if (!point) {
        findings_add(audit->findings, map_finding(audit, RULE_FACTOR),
                     "these factors are of a point that is not on the map");
        return;
    }
    scored_point due = score_point(&audit->reading, point, &note->factors);
    if (audit->reading.asks_the_game && place == 0)
        audit_number(audit, RULE_FACTOR, "the pick's score", best->best.score, due.factors.score);
    else if (!audit->reading.asks_the_game && place < RANKS_CHECKED &&
             !audit_choice(audit, RULE_FACTOR, due.factors.score,
                           place < audit->leader_count ? &audit->leaders[place] : NULL))
        return;
    compare_factors(audit, &note->factors, &due.factors);
}
