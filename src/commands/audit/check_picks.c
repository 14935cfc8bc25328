/* Picks and the factors of their leading points. */
#include "commands/audit/auditor.h"

#include <math.h>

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
static bool check_choice(audit *audit, rule rule, double score, const scored_point *due)
{
    if (uses_libm(&audit->pick.kept.note.best) &&
        nearly_equal(score, due ? due->factors.score : 0) &&
        (!audit->note->point || map_find_point(&audit->map, audit->note->point)))
        return true;
    return check_word(audit, rule, "point", audit->note->point, due ? due->point->name : NULL);
}

void check_pick(audit *audit)
{
    const note *note = audit->note;
    keep_best(&audit->pick.kept, note);
    audit->pick.is_open = true;
    audit->pick.ranks_seen = 0;
    audit->result.picks++;
    if (!(note->point ? note->best.score > 0 && note->best.score <= 1 : note->best.score == 0))
        add_finding(audit, violation_here(audit, RULE_PICK),
                    "a point's score is above 0 and at most 1, and that of none is 0");
    if (!audit->map.known || audit->map_unsure)
        return;
    pick_reading *reading = &audit->pick.reading;
    *reading = read_pick(&audit->map, &audit->pick.kept.note, consider_by_the_rules);
    audit->pick.leader_count = rank_points(reading, audit->pick.leaders, RANKS_CHECKED);
    check_map_number(audit, RULE_PICK, "strongest", note->best.strongest, reading->strongest);
    const map_point *picked = map_find_point(&audit->map, note->point);
    double score = picked ? score_point(reading, picked, NULL).factors.score : 0;
    bool any = audit->pick.leader_count && audit->pick.leaders[0].factors.score > 0;
    if (reading->asks_the_game)
        check_map_number(audit, RULE_PICK, "score", note->best.score,
                         fmin(note->best.score, score));
    else if (check_choice(audit, RULE_PICK, score, any ? &audit->pick.leaders[0] : NULL))
        check_map_number(audit, RULE_PICK, "score", note->best.score, score);
}

static void compare_factors(audit *audit, const ie_factors *found, const ie_factors *due)
{
#define SAME(key, member) check_map_number(audit, RULE_FACTOR, key, found->member, due->member)
    bool same = SAME("strength", point.strength) && SAME("distance", distance) &&
                SAME("strength_factor", strength_factor) &&
                SAME("distance_factor", distance_factor) && SAME("visit_factor", visit_factor) &&
                SAME("claim_factor", claim_factor) && SAME("stray_factor", stray_factor);
    for (size_t i = 0; same && i < audit->pick.kept.note.best.consideration_count; i++)
        same = SAME("an input", inputs[i]) && SAME("a consideration", considerations[i]);
    if (same && SAME("score", score) && (found->score > 0) == (due->score > 0))
        check_word(audit, RULE_FACTOR, "veto", veto_word(found->veto), veto_word(due->veto));
#undef SAME
}

void check_factors(audit *audit)
{
    const note *note = audit->note, *best = &audit->pick.kept.note;
    if (!audit->pick.is_open || !pick_led_to(best, note)) {
        add_finding(audit, violation_here(audit, RULE_FACTOR),
                    "these factors do not follow a pick of their agent and time");
        return;
    }
    size_t place = (size_t)audit->pick.ranks_seen++;
    bool in_turn = check_map_number(audit, RULE_FACTOR, "rank", (double)note->rank,
                                    (double)audit->pick.ranks_seen);
    if (!in_turn || !audit->map.known)
        return;
    const map_point *point = map_find_point(&audit->map, note->point);
    if (!point) {
        add_finding(audit, violation_here(audit, RULE_FACTOR),
                    "these factors are of a point that is not on the map");
        return;
    }
    scored_point due = score_point(&audit->pick.reading, point, &note->factors);
    if (audit->pick.reading.asks_the_game && place == 0)
        check_map_number(audit, RULE_FACTOR, "the pick's score", best->best.score,
                         due.factors.score);
    else if (!audit->pick.reading.asks_the_game && place < RANKS_CHECKED &&
             !check_choice(audit, RULE_FACTOR, due.factors.score,
                           place < audit->pick.leader_count ? &audit->pick.leaders[place] : NULL))
        return;
    compare_factors(audit, &note->factors, &due.factors);
}
