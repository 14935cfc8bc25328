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

static void remember_event(due_roam *due, const note *note)
{
    const roam_note *roam = &note->roam;
    due->point = roam->event == IE_ROAM_PICKED ? note->point : NULL;
    due->claims = roam->claim;
    due->phase = roam_has_ended(roam->event)     ? IE_ROAM_DONE
                 : roam->event == IE_ROAM_PICKED ? IE_ROAM_WALKING
                                                 : IE_ROAM_PICKING;
    if (roam->event == ROAM_BEGAN) {
        *due = (due_roam){!roam->resumed, IE_ROAM_PICKING, .limited = roam->limited,
                          .began_ms = note->time_ms, .duration_ms = roam->duration_ms};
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
    remember_event(due, note);
}
