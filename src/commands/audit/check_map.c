/* The map's records in general, its changes and its predictions. */
#include "commands/audit/auditor.h"

#include <math.h>

static void check_predicted(audit *audit, const char *key, ie_vector found, ie_vector expected)
{
    (void)(check_map_number(audit, RULE_PREDICTION, key, found.x, expected.x) &&
           check_map_number(audit, RULE_PREDICTION, key, found.y, expected.y) &&
           check_map_number(audit, RULE_PREDICTION, key, found.z, expected.z));
}

static const map_point *predicted_point(const audit *audit, const map_point *join, ie_vector ahead,
                                        double reach)
{
    const map_point *nearest = join;
    EACH (const map_point, point, audit->map.points) {
        double gap = distance_between(point->position, ahead),
               least = distance_between(nearest->position, ahead);
        if ((gap < least || (gap == least && point->id < nearest->id)) &&
            map_distance(&audit->map, audit->note->prediction.last_position, join->name, point) <=
                reach)
            nearest = point;
    }
    return nearest;
}

static void check_prediction(audit *audit)
{
    const ie_prediction *made = &audit->note->prediction;
    ie_vector from = made->last_position, velocity = made->last_velocity;
    double speed = distance_between(velocity, (ie_vector){0});
    double seconds = speed * made->seconds > made->longest ? made->longest / speed : made->seconds;
    ie_vector ahead = moved_by(from, velocity, seconds);
    const map_point *join = map_find_point(&audit->map, audit->note->joins);
    if (join && audit->map.known && !audit->map_unsure)
        check_predicted(
            audit, "place", made->place,
            predicted_point(audit, join, ahead, fmin(speed * made->seconds, made->longest))
                ->position);
    else if (!audit->note->has_joins)
        check_predicted(audit, "place", made->place, ahead);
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
           (operation == IE_MAP_ADD || operation == IE_MAP_SUSPECT || operation == IE_MAP_SEE ||
            (operation >= IE_MAP_SET && operation <= IE_MAP_VISIT));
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

static bool is_amount(double x)
{
    return x >= 0 && isfinite(x);
}

static ie_status status_of_link(const map_state *map, const change_note *change)
{
    if (change->call.operation != IE_MAP_LINK)
        return map_find_link(map, change->link_name) ? IE_OK : IE_UNKNOWN_ID;
    if (!change->link_name || same_text(change->from, change->to))
        return IE_INVALID_ARGUMENT;
    if (!map_find_point(map, change->from) || !map_find_point(map, change->to))
        return IE_UNKNOWN_ID;
    if (change->link.has_length && !is_amount(change->link.length))
        return IE_INVALID_ARGUMENT;
    bool may_be_full = !map_find_link(map, change->link_name);
    return may_be_full && change->call.status == IE_INSUFFICIENT_CAPACITY ? IE_INSUFFICIENT_CAPACITY
                                                                          : IE_OK;
}

static bool suspicion_is_valid(const map_state *map, const note *note)
{
    const ie_suspicion *s = &note->change.suspicion;
    return map->options.values.follow_links && isfinite(s->position.x) && isfinite(s->position.y) &&
           isfinite(s->position.z) && s->since_ms <= note->time_ms && is_amount(s->amount) &&
           is_amount(s->speed) && is_amount(s->radius) && s->speed > 0 && s->radius > 0;
}

static bool names_an_unknown_point(const map_state *map, const note *note)
{
    bool unknown = note->joins && !map_find_point(map, note->joins);
    for (size_t i = 0; note->change.call.operation == IE_MAP_SEE && i < note->change.seen.count;
         i++)
        unknown |= !map_find_point(map, note->change.seen.items[i]);
    return unknown;
}

static ie_status status_due(const audit *audit)
{
    const note *note = audit->note;
    ie_map_operation operation = (ie_map_operation)note->change.call.operation;
    const map_point *point = map_find_point(&audit->map, note->point);
    if (ie_keys_of_change(operation).link)
        return status_of_link(&audit->map, &note->change);
    if (!arguments_are_valid(note) ||
        (operation == IE_MAP_SUSPECT && !suspicion_is_valid(&audit->map, note)))
        return IE_INVALID_ARGUMENT;
    if (takes_a_time(note) && is_in_the_past(audit))
        return IE_TIME_WENT_BACKWARDS;
    if (names_an_unknown_point(&audit->map, note))
        return IE_UNKNOWN_ID;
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
        return note->change.call.operation >= IE_MAP_UNLINK &&
                       note->change.call.operation <= IE_MAP_CLOSE
                   ? "make the link first"
                   : "add the point first";
    default:
        if (note->change.call.operation == IE_MAP_LINK)
            return "link two different points, with an id other than 0 and a finite length of 0 or "
                   "more";
        if (note->change.call.operation == IE_MAP_SUSPECT)
            return "set follow_links, and pass a speed and a radius above 0, and a time not after "
                   "now";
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
    if (sure && changed && !note->change.standing &&
        (call->operation == IE_MAP_SUSPECT || call->operation == IE_MAP_SEE))
        check_map_number(audit, RULE_MAP_CHANGE, "bumped", (double)call->bumped,
                         (double)audit->map.spread_to);
    bool visited = note->type == NOTE_ROAM &&
                   (note->roam.event == IE_ROAM_ARRIVED || note->roam.event == IE_ROAM_GAVE_UP);
    if (note->type == NOTE_MAP) {
        audit->map_unsure = false;
        audit->map_written_ms = note->options.since_ms;
        forget_roams(audit);
        audit->map.known = !note->options.game_distances;
        audit->result.has_game_distances |= note->options.game_distances;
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
    if (type != NOTE_BEST && type != NOTE_FACTORS && type != NOTE_ROAM)
        audit->turn = (roam_turn){0};
    audit->pick.is_open &= type == NOTE_BEST || type == NOTE_FACTORS;
    audit->map_noted_ms = audit->note->time_ms;
    map_apply(&audit->map, audit->note);
    check_effect(audit, sure);
}
