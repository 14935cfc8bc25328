/* Roams: each event must be the one that the table in interest-map(7) gives. */
#include "commands/audit/check_map.h"

static bool has_passed(int64_t since_ms, int64_t length_ms, int64_t now_ms)
{
    return now_ms >= since_ms && (uint64_t)now_ms - (uint64_t)since_ms >= (uint64_t)length_ms;
}

static bool point_is_lost(const map_audit *audit, const roam_recall *recall)
{
    const map_point *point = map_find_point(&audit->map, recall->point);
    return !point || (recall->claims && !same_text(point->claimant, audit->note->agent)) ||
           !audit->map.known;
}

/* NULL if the event may happen now. */
static const char *fault_in(const map_audit *audit, const roam_recall *recall)
{
    int event = audit->note->roam.event;
    int64_t now_ms = audit->note->time_ms;
    bool walking = recall->phase == IE_ROAM_WALKING;
    bool out_of_time = recall->limited && has_passed(recall->began_ms, recall->duration_ms, now_ms);
    if (recall->phase == IE_ROAM_DONE)
        return "its roam has ended";
    if (event == IE_ROAM_STOPPED)
        return NULL;
    if (event == IE_ROAM_TIMED_OUT)
        return out_of_time ? NULL : "its duration has not passed";
    if (event == IE_ROAM_ARRIVED || event == IE_ROAM_GAVE_UP)
        return !walking ? "it is not walking"
               : audit->map.known && !map_find_point(&audit->map, recall->point)
                   ? "its point is gone"
                   : NULL;
    if (out_of_time)
        return "its duration has passed";
    if (event == IE_ROAM_POINT_LOST)
        return walking && point_is_lost(audit, recall) ? NULL : "it has lost no point";
    if (walking)
        return "it is still walking";
    bool lingers = recall->phase == IE_ROAM_LINGERING &&
                   !has_passed(recall->arrived_ms, recall->linger_ms, now_ms);
    return lingers ? "its linger has not passed" : NULL;
}

/* A stretch cut from a run may keep a roam's records and drop its picks. */
static void audit_against_pick(map_audit *audit, const roam_recall *recall)
{
    const map_note *note = audit->note, *best = &audit->pick.note;
    if (!audit->best_is_open || !same_text(note->agent, best->agent) ||
        note->time_ms != best->time_ms)
        return;
    audit_name(audit, RULE_ROAM, "point", note->point, best->point);
    audit_name(audit, RULE_ROAM, "event", roam_word(note->roam.event),
               roam_word(best->point ? IE_ROAM_PICKED : IE_ROAM_NO_POINT));
    if (recall->known)
        audit_name(audit, RULE_ROAM, "leave_out", best->best.leave_out, recall->previous);
}

static void recall_event(roam_recall *recall, const map_note *note)
{
    const roam_note *roam = &note->roam;
    recall->point = roam->event == IE_ROAM_PICKED ? note->point : NULL;
    recall->claims = roam->claim;
    recall->phase = roam_has_ended(roam->event)     ? IE_ROAM_DONE
                    : roam->event == IE_ROAM_PICKED ? IE_ROAM_WALKING
                                                    : IE_ROAM_PICKING;
    if (roam->event == ROAM_BEGAN) {
        *recall = (roam_recall){true, IE_ROAM_PICKING, .limited = roam->limited,
                                .began_ms = note->time_ms, .duration_ms = roam->duration_ms};
    } else if (roam->event == IE_ROAM_ARRIVED || roam->event == IE_ROAM_GAVE_UP) {
        recall->phase = IE_ROAM_LINGERING;
        recall->previous = note->point;
        recall->arrived_ms = note->time_ms;
        recall->linger_ms = roam->linger_ms;
    }
}

void audit_roam(map_audit *audit)
{
    const map_note *note = audit->note;
    int event = note->roam.event;
    size_t number = names_add(&audit->roamer_names, note->agent);
    roam_recall *recall = &AT(audit->roamers, number);
    bool picks = event == IE_ROAM_PICKED || event == IE_ROAM_NO_POINT;
    bool checked = recall->known && event != ROAM_BEGAN;
    const char *fault = checked ? fault_in(audit, recall) : NULL;
    if (fault)
        findings_add(audit->findings, map_finding(audit, RULE_ROAM), "the event is %s, but %s",
                     roam_word(event), fault);
    else if (picks)
        audit_against_pick(audit, recall);
    else if (checked)
        recall->known = audit_name(audit, RULE_ROAM, "point", note->point, recall->point);
    recall->known &= !fault;
    recall_event(recall, note);
}
