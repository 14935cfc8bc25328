/* Roams: each event must be the one that the table in interest-map(7) gives. */
#include "commands/audit/auditor.h"

static bool has_passed(int64_t since_ms, int64_t length_ms, int64_t now_ms)
{
    return now_ms >= since_ms && (uint64_t)now_ms - (uint64_t)since_ms >= (uint64_t)length_ms;
}

static bool point_is_lost(const audit *audit, const due_roam *due)
{
    const map_point *point = map_find_point(&audit->map, due->point);
    return !point || (due->claims && !same_text(point->claimant, audit->note->agent)) ||
           !audit->map.known;
}

/* NULL if the event may happen now. */
static const char *fault_in(const audit *audit, const due_roam *due)
{
    int event = audit->note->roam.event;
    int64_t now_ms = audit->note->time_ms;
    bool walking = due->phase == IE_ROAM_WALKING;
    bool out_of_time = due->limited && has_passed(due->began_ms, due->duration_ms, now_ms);
    if (due->phase == IE_ROAM_DONE)
        return "its roam has ended";
    if (event == IE_ROAM_STOPPED)
        return NULL;
    if (event == IE_ROAM_TIMED_OUT)
        return out_of_time ? NULL : "its duration has not passed";
    if (event == IE_ROAM_ARRIVED || event == IE_ROAM_GAVE_UP)
        return !walking                                                       ? "it is not walking"
               : audit->map.known && !map_find_point(&audit->map, due->point) ? "its point is gone"
                                                                              : NULL;
    if (out_of_time)
        return "its duration has passed";
    if (event == IE_ROAM_POINT_LOST)
        return walking && point_is_lost(audit, due) ? NULL : "it has lost no point";
    if (event == IE_ROAM_INTERRUPTED)
        return due->interrupt <= 0             ? "it has no `interrupt`"
               : due->phase == IE_ROAM_PICKING ? "it is neither walking nor lingering"
                                               : NULL;
    if (walking)
        return "it is still walking";
    bool lingers =
        due->phase == IE_ROAM_LINGERING && !has_passed(due->arrived_ms, due->linger_ms, now_ms);
    return lingers ? "its linger has not passed" : NULL;
}

/* A windowed trace may keep a roam's records and drop its picks. */
static void check_against_pick(audit *audit, const due_roam *due)
{
    const note *note = audit->note, *best = &audit->pick.kept.note;
    if (audit->picks_asked_again || !audit->pick.is_open || !pick_led_to(best, note))
        return;
    check_word(audit, RULE_ROAM, "point", note->point, best->point);
    check_word(audit, RULE_ROAM, "event", roam_word(note->roam.event),
               roam_word(best->point ? IE_ROAM_PICKED : IE_ROAM_NO_POINT));
    if (due->known)
        check_word(audit, RULE_ROAM, "leave_out", best->best.leave_out, due->previous);
}

static bool point_was_emptied(const audit *audit, const due_roam *due)
{
    const map_point *point = map_find_point(&audit->map, due->point);
    return point && point->written == 0 && point->written_ms > due->picked_ms;
}

/* The pick is the one that the interruption was decided on, since nothing came between. */
static void check_turn(audit *audit, const due_roam *before)
{
    const note *best = &audit->pick.kept.note;
    const map_point *clue = map_find_point(&audit->map, best->point);
    const map_point *own =
        map_find_point(&audit->map, before->point ? before->point : before->previous);
    ie_factors held = own ? score_point(&audit->pick.reading, own, NULL).factors : (ie_factors){0};
    double lead = best->best.score - held.strength_factor * held.distance_factor;
    const char *fault = !clue || clue->written_ms <= before->picked_ms ? "its new point is no news"
                        : same_text(clue->name, before->abandoned)
                            ? "it was last turned away from that point"
                        : lead < before->margin && !nearly_equal(lead, before->margin)
                            ? "its new point does not lead by enough"
                            : NULL;
    if (fault)
        add_finding(audit, violation_here(audit, RULE_ROAM), "it was interrupted, but %s", fault);
}

static void follow_turns(audit *audit, due_roam *due)
{
    const note *note = audit->note;
    roam_turn turn = audit->turn;
    int event = note->roam.event;
    bool by_clue = event == IE_ROAM_INTERRUPTED && !point_was_emptied(audit, due);
    audit->turn = (roam_turn){
        by_clue && due->known && audit->map.known && !audit->picks_asked_again ? note->agent : NULL,
        note->time_ms, note->position, *due};
    if (same_text(turn.agent, note->agent) && turn.time_ms == note->time_ms &&
        distance_between(turn.position, note->position) == 0 && audit->pick.is_open &&
        pick_led_to(&audit->pick.kept.note, note))
        check_turn(audit, &turn.before);
    if (event == IE_ROAM_PICKED)
        due->picked_ms = note->time_ms;
    if (event == IE_ROAM_INTERRUPTED || event == IE_ROAM_ARRIVED || event == IE_ROAM_GAVE_UP) {
        due->margin = by_clue ? 2 * due->margin : due->interrupt;
        due->abandoned = by_clue ? due->point : NULL;
    }
}

static void remember_event(due_roam *due, const note *note)
{
    const roam_note *roam = &note->roam;
    due->point = roam->event == IE_ROAM_PICKED ? note->point : NULL;
    due->claims = roam->claim;
    due->phase = roam_has_ended(roam->event)     ? IE_ROAM_DONE
                 : roam->event == IE_ROAM_PICKED ? IE_ROAM_WALKING
                                                 : IE_ROAM_PICKING;
    if (roam->event == ROAM_BEGAN) {
        *due = (due_roam){!roam->resumed,
                          IE_ROAM_PICKING,
                          .limited = roam->limited,
                          .began_ms = note->time_ms,
                          .duration_ms = roam->duration_ms,
                          .margin = roam->interrupt,
                          .interrupt = roam->interrupt};
    } else if (roam->event == IE_ROAM_ARRIVED || roam->event == IE_ROAM_GAVE_UP) {
        due->phase = IE_ROAM_LINGERING;
        due->previous = note->point;
        due->arrived_ms = note->time_ms;
        due->linger_ms = roam->linger_ms;
    }
}

void check_roam(audit *audit)
{
    const note *note = audit->note;
    int event = note->roam.event;
    size_t number = map_agent_number(&audit->map, note->agent);
    due_roam *due = &AT(audit->roams, number);
    bool picks = event == IE_ROAM_PICKED || event == IE_ROAM_NO_POINT;
    bool checked = due->known && event != ROAM_BEGAN;
    const char *fault = checked ? fault_in(audit, due) : NULL;
    if (fault)
        add_finding(audit, violation_here(audit, RULE_ROAM), "the event is %s, but %s",
                    roam_word(event), fault);
    else if (picks)
        check_against_pick(audit, due);
    else if (checked)
        due->known = check_word(audit, RULE_ROAM, "point", note->point, due->point);
    due->known &= !fault;
    follow_turns(audit, due);
    remember_event(due, note);
}
