/* The map's records in general, its changes and its predictions. */
#include "commands/audit/auditor.h"

#include <math.h>

static void check_predicted(audit *audit, const char *key, ie_vector found, ie_vector expected)
{
    (void)(check_map_number(audit, RULE_PREDICTION, key, found.x, expected.x) &&
           check_map_number(audit, RULE_PREDICTION, key, found.y, expected.y) &&
           check_map_number(audit, RULE_PREDICTION, key, found.z, expected.z));
}

static void check_prediction(audit *audit)
{
    const ie_prediction *made = &audit->note->prediction;
    ie_vector from = made->last_position, velocity = made->last_velocity;
    double speed = distance_between(velocity, (ie_vector){0});
    double seconds = speed * made->seconds > made->longest ? made->longest / speed : made->seconds;
    check_predicted(audit, "place", made->place, moved_by(from, velocity, seconds));
    if (audit->last_decision.last_seen && audit->last_step.time_ms == made->now_ms &&
        same_text(audit->last_step.observer, made->observer)) {
        check_predicted(audit, "last_position", from, audit->last_decision.last_position);
        check_predicted(audit, "last_velocity", velocity, audit->last_decision.last_velocity);
    }
}

static bool takes_a_time(const note *note)
{
    ie_map_operation operation = (ie_map_operation)note->change.call.operation;
    return !note->change.standing &&
           (operation == IE_MAP_ADD || (operation >= IE_MAP_SET && operation <= IE_MAP_VISIT));
}

static bool is_in_the_past(const audit *audit)
{
    return audit->map.known && audit->note->time_ms < audit->map_written_ms;
}

static bool arguments_are_valid(const note *note)
{
    const ie_map_change *call = &note->change.call;
    bool sets = call->operation == IE_MAP_ADD || call->operation == IE_MAP_SET;
    bool needs_agent = call->operation == IE_MAP_VISIT || call->operation == IE_MAP_CLAIM;
    return isfinite(call->position.x) && isfinite(call->position.y) && isfinite(call->position.z) &&
           isfinite(call->radius) && isfinite(call->amount) && !(sets && call->amount < 0) &&
           !(needs_agent && !note->agent) && !(call->operation == IE_MAP_ADD && !call->point);
}

static ie_status status_due(const audit *audit)
{
    const note *note = audit->note;
    ie_map_operation operation = (ie_map_operation)note->change.call.operation;
    const map_point *point = map_find_point(&audit->map, note->point);
    if (!arguments_are_valid(note))
        return IE_INVALID_ARGUMENT;
    if (takes_a_time(note) && is_in_the_past(audit))
        return IE_TIME_WENT_BACKWARDS;
    if (ie_keys_of_change(operation).point && !point && operation != IE_MAP_ADD &&
        !note->change.standing)
        return IE_UNKNOWN_ID;
    if (operation == IE_MAP_CLAIM && point && point->claimant &&
        !same_text(point->claimant, note->agent))
        return IE_INVALID_ARGUMENT;
    bool needs_capacity = operation == IE_MAP_VISIT || operation == IE_MAP_CLAIM ||
                          (operation == IE_MAP_ADD && !point);
    return needs_capacity && note->change.call.status == IE_INSUFFICIENT_CAPACITY
               ? IE_INSUFFICIENT_CAPACITY
               : IE_OK;
}

static const char *advice_for_refusal(const note *note)
{
    switch (note->change.call.status) {
    case IE_INSUFFICIENT_CAPACITY:
        return note->change.call.operation == IE_MAP_VISIT
                   ? "make the map larger, or forget old visits"
                   : "make the map larger";
    case IE_TIME_WENT_BACKWARDS:
        return "pass a time no earlier than that of the map's last change";
    case IE_UNKNOWN_ID:
        return "add the point first";
    default:
        return arguments_are_valid(note)
                   ? "claim a point that no other agent holds"
                   : "pass finite numbers, a strength of 0 or more, and ids other than 0";
    }
}

static void warn_of_refusal(audit *audit)
{
    const ie_map_change *call = &audit->note->change.call;
    const char *status = status_word((int)call->status);
    cure cure = {call->status == IE_INSUFFICIENT_CAPACITY ? "capacity" : "arguments",
                 advice_for_refusal(audit->note)};
    add_finding(audit, warning_at(audit->here, RULE_REFUSED_CHANGE, status, cure),
                "the map refuses this %s with %s", operation_word(call->operation), status);
}

static void check_change(audit *audit)
{
    const ie_map_change *call = &audit->note->change.call;
    if (check_word(audit, RULE_MAP_CHANGE, "status", status_word((int)call->status),
                   status_word((int)status_due(audit))) &&
        call->status != IE_OK)
        warn_of_refusal(audit);
}

static void forget_roams(audit *audit)
{
    EACH (due_roam, due, audit->roams)
        due->known = false;
}

void forget_map(audit *audit)
{
    audit->map.known = false;
    forget_roams(audit);
}

/* What can be told only once the note has been applied. */
static void check_effect(audit *audit, bool sure)
{
    const note *note = audit->note;
    const ie_map_change *call = &note->change.call;
    bool changed = note->type == NOTE_CHANGE && call->status == IE_OK;
    if (sure && changed && (call->operation == IE_MAP_BUMP_NEAR || call->operation == IE_MAP_HEARD))
        check_map_number(audit, RULE_MAP_CHANGE, "bumped", (double)call->bumped,
                         (double)audit->map.touched.count);
    bool visited = note->type == NOTE_ROAM &&
                   (note->roam.event == IE_ROAM_ARRIVED || note->roam.event == IE_ROAM_GAVE_UP);
    if (note->type == NOTE_MAP) {
        audit->map_unsure = false;
        audit->map_written_ms = note->options.since_ms;
        forget_roams(audit);
    } else if (visited || (changed && takes_a_time(note))) {
        audit->map_written_ms = note->time_ms;
    }
}

void check_note(audit *audit)
{
    note_type type = audit->note->type;
    bool sure = audit->map.known && !audit->map_unsure;
    if ((type == NOTE_BEST || type == NOTE_ROAM) && is_in_the_past(audit))
        add_finding(audit, violation_here(audit, RULE_TIME), "the map was already changed at %s s",
                    as_seconds(audit->map_written_ms).text);
    if (type == NOTE_CHANGE && sure)
        check_change(audit);
    else if (type == NOTE_PREDICT)
        check_prediction(audit);
    else if (type == NOTE_BEST)
        check_pick(audit);
    else if (type == NOTE_FACTORS && !audit->map_unsure)
        check_factors(audit);
    else if (type == NOTE_ROAM && audit->note->agent && !audit->map_unsure)
        check_roam(audit);
    audit->pick.is_open &= type == NOTE_BEST || type == NOTE_FACTORS;
    audit->map_noted_ms = audit->note->time_ms;
    map_apply(&audit->map, audit->note);
    check_effect(audit, sure);
}
