/* The map's records in general, its changes and its predictions. */
#include "commands/audit/check_map.h"

#include <math.h>
#include <stdlib.h>

finding map_finding(const map_audit *audit, rule rule)
{
    const map_note *note = audit->note;
    return (finding){rule,
                     .line = audit->line,
                     .timed = true,
                     .time_ms = note->time_ms,
                     .observer = note->agent,
                     .subject = note->point};
}

bool audit_name(map_audit *audit, rule rule, const char *key, const char *found,
                const char *expected)
{
    if (same_text(found, expected))
        return true;
    finding wrong = map_finding(audit, rule);
    wrong.subject = same_text(key, "point") ? NULL : wrong.subject;
    wrong.key = key;
    wrong.found = found ? found : "none";
    wrong.expected = expected ? expected : "none";
    findings_add_wrong(audit->findings, wrong);
    return false;
}

bool nearly_equal(double found, double expected)
{
    return found == expected || (isnan(found) && isnan(expected)) ||
           (isfinite(expected) && fabs(found - expected) <= 1e-12 + 1e-9 * fabs(expected));
}

bool audit_number(map_audit *audit, rule rule, const char *key, double found, double expected)
{
    /* Rounded, since libm's last bits differ from one machine to the next. */
    return nearly_equal(found, expected) ||
           audit_name(
               audit, rule, key, as_double(found).text,
               (fabs(expected) < 1e15 ? as_rounded(expected, 12) : as_double(expected)).text);
}

static void audit_vector(map_audit *audit, const char *key, ie_vector found, ie_vector expected)
{
    (void)(audit_number(audit, RULE_PREDICTION, key, found.x, expected.x) &&
           audit_number(audit, RULE_PREDICTION, key, found.y, expected.y) &&
           audit_number(audit, RULE_PREDICTION, key, found.z, expected.z));
}

static void audit_prediction(map_audit *audit)
{
    const ie_prediction *made = &audit->note->prediction;
    ie_vector from = made->last_position, velocity = made->last_velocity;
    double speed = distance_between(velocity, (ie_vector){0});
    double seconds = speed * made->seconds > made->longest ? made->longest / speed : made->seconds;
    audit_vector(audit, "place", made->place,
                 (ie_vector){from.x + velocity.x * seconds, from.y + velocity.y * seconds,
                             from.z + velocity.z * seconds});
    if (audit->decision.last_seen && audit->step_ms == made->now_ms &&
        same_text(audit->observer, made->observer)) {
        audit_vector(audit, "last_position", from, audit->decision.last_position);
        audit_vector(audit, "last_velocity", velocity, audit->decision.last_velocity);
    }
}

static bool takes_a_time(const map_note *note)
{
    ie_map_operation operation = (ie_map_operation)note->change.call.operation;
    return !note->change.standing &&
           (operation == IE_MAP_ADD || (operation >= IE_MAP_SET && operation <= IE_MAP_VISIT));
}

static bool is_in_the_past(const map_audit *audit)
{
    return audit->map.known && audit->note->time_ms < audit->written_ms;
}

static bool arguments_are_valid(const map_note *note)
{
    const ie_map_change *call = &note->change.call;
    bool sets = call->operation == IE_MAP_ADD || call->operation == IE_MAP_SET;
    bool needs_agent = call->operation == IE_MAP_VISIT || call->operation == IE_MAP_CLAIM;
    return isfinite(call->position.x) && isfinite(call->position.y) && isfinite(call->position.z) &&
           isfinite(call->radius) && isfinite(call->amount) && !(sets && call->amount < 0) &&
           !(needs_agent && !note->agent) && !(call->operation == IE_MAP_ADD && !call->point);
}

static ie_status status_due(const map_audit *audit)
{
    const map_note *note = audit->note;
    ie_map_operation operation = (ie_map_operation)note->change.call.operation;
    const map_point *point = map_find_point(&audit->map, note->point);
    if (!arguments_are_valid(note))
        return IE_INVALID_ARGUMENT;
    if (takes_a_time(note) && is_in_the_past(audit))
        return IE_TIME_WENT_BACKWARDS;
    if (note->change.names_a_point && !point && operation != IE_MAP_ADD && !note->change.standing)
        return IE_UNKNOWN_ID;
    if (operation == IE_MAP_CLAIM && point && point->claimant &&
        !same_text(point->claimant, note->agent))
        return IE_INVALID_ARGUMENT;
    bool takes_room = operation == IE_MAP_VISIT || operation == IE_MAP_CLAIM ||
                      (operation == IE_MAP_ADD && !point);
    return takes_room && note->change.call.status == IE_INSUFFICIENT_CAPACITY
               ? IE_INSUFFICIENT_CAPACITY
               : IE_OK;
}

static const char *advice_for_refusal(const map_note *note)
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

static void warn_of_refusal(map_audit *audit)
{
    const ie_map_change *call = &audit->note->change.call;
    finding refusal = map_finding(audit, RULE_REFUSED_CHANGE);
    refusal.subject = status_word((int)call->status);
    refusal.setting = call->status == IE_INSUFFICIENT_CAPACITY ? "capacity" : "arguments";
    refusal.advice = advice_for_refusal(audit->note);
    findings_add(audit->findings, refusal, "the map refuses this %s with %s",
                 operation_word(call->operation), refusal.subject);
}

static void audit_change(map_audit *audit)
{
    const ie_map_change *call = &audit->note->change.call;
    if (audit_name(audit, RULE_MAP_CHANGE, "status", status_word((int)call->status),
                   status_word((int)status_due(audit))) &&
        call->status != IE_OK)
        warn_of_refusal(audit);
}

/* What can be told only once the note has been applied. */
static void audit_effect(map_audit *audit, bool sure)
{
    const map_note *note = audit->note;
    const ie_map_change *call = &note->change.call;
    bool changed = note->type == NOTE_CHANGE && call->status == IE_OK;
    if (sure && changed && (call->operation == IE_MAP_BUMP_NEAR || call->operation == IE_MAP_HEARD))
        audit_number(audit, RULE_MAP_CHANGE, "bumped", (double)call->bumped,
                     (double)audit->map.touched.count);
    bool visited = note->type == NOTE_ROAM &&
                   (note->roam.event == IE_ROAM_ARRIVED || note->roam.event == IE_ROAM_GAVE_UP);
    if (note->type == NOTE_MAP) {
        audit->unsure = false;
        audit->written_ms = note->options.since_ms;
        EACH (roam_recall, recall, audit->roamers)
            recall->known = false;
    } else if (visited || (changed && takes_a_time(note))) {
        audit->written_ms = note->time_ms;
    }
}

static void audit_note(map_audit *audit)
{
    map_note_type type = audit->note->type;
    bool sure = audit->map.known && !audit->unsure;
    if ((type == NOTE_BEST || type == NOTE_ROAM) && is_in_the_past(audit))
        findings_add(audit->findings, map_finding(audit, RULE_TIME),
                     "the map was already changed at %s s", as_seconds(audit->written_ms).text);
    if (type == NOTE_CHANGE && sure)
        audit_change(audit);
    else if (type == NOTE_PREDICT)
        audit_prediction(audit);
    else if (type == NOTE_BEST)
        audit_best(audit);
    else if (type == NOTE_FACTORS && !audit->unsure)
        audit_factors(audit);
    else if (type == NOTE_ROAM && audit->note->agent && !audit->unsure)
        audit_roam(audit);
    audit->best_is_open &= type == NOTE_BEST || type == NOTE_FACTORS;
    map_apply(&audit->map, audit->note);
    audit_effect(audit, sure);
}

void map_audit_record(map_audit *audit, const record *record)
{
    if (record->type == RECORD_DAMAGE) {
        audit->unsure |= record->damage.fatal;
    } else if (record->type == RECORD_STEP && audit->map.known) {
        audit->observer = record->step->observer_name;
        audit->step_ms = record->step->inputs.now_ms;
        audit->decision = record->step->decision;
    } else if ((audit->note = map_read(&audit->map, record))) {
        audit->line = record->line;
        audit_note(audit);
    }
}

void map_audit_free(map_audit *audit)
{
    map_state_free(&audit->map);
    names_free(&audit->roamer_names);
    free(audit->roamers.items);
    free(audit->pick.excluded.items);
}
