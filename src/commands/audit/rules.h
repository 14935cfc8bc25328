/* Every rule of the audit. */
#ifndef AUDIT_RULES_H
#define AUDIT_RULES_H

#include <stdbool.h>

/* A new rule is one line: X(its constant, its name in reports, what it means). */
#define VIOLATIONS(X)                                                                       \
    X(SYNTAX, "syntax", "a line is not a well-formed record")                               \
    X(MISSING_RECORD, "missing_record", "a record that should be there is not")             \
    X(REPEATED_RECORD, "repeated_record", "a record is repeated or out of place")           \
    X(ORDER, "order", "records are out of order")                                           \
    X(COUNT, "count", "the end record counts something else")                               \
    X(CUT, "cut", "the trace has no end record")                                            \
    X(TIME, "time", "an observer's time goes backwards")                                    \
    X(STATUS, "status", "a step failed that should not have, or the reverse")               \
    X(CONTINUITY, "continuity", "a target does not go on from the step before")             \
    X(ELIGIBILITY, "eligibility", "an eligibility does not follow from the inputs")         \
    X(VALUE, "value", "a value does not follow from the inputs")                            \
    X(LEADER, "leader", "the leader is not the one that ranks first")                       \
    X(CHALLENGER, "challenger", "the challenger is not the best of the rest")               \
    X(CURRENT, "current", "the state of the target is not that of its candidate")           \
    X(DWELL, "dwell", "the dwell left does not follow from when the target was chosen")     \
    X(GRACE, "grace", "the grace left, or where the target was last seen, does not follow") \
    X(DECISION, "decision", "the decision or its target is not what the policy gives")      \
    X(REASON, "reason", "the reason is not what the policy gives")                          \
    X(MAP_CHANGE, "map_change", "a change to the map has the wrong status or reach")        \
    X(PICK, "pick", "a pick is not the best point, or has the wrong score")                 \
    X(FACTOR, "factor", "a point's factor or rank does not follow from the map")            \
    X(ROAM, "roam", "a roamer's event is not the one that was due")                         \
    X(PREDICTION, "prediction", "a predicted place does not follow from the last sighting")

/*
 * The last column says whether --strict fails on it. Only the kinds of 1.0 do, so that an upgrade
 * never fails a run that passed: a new kind has false, and users opt in with --fail-on.
 */
#define WARNINGS(X)                                                                          \
    X(FLICKER, "flicker", "looks away and straight back", true)                              \
    X(GLANCE, "glance", "a look too short to animate", true)                                 \
    X(STARE, "stare", "a look that goes on and on", true)                                    \
    X(NEAR_MISS, "near_miss", "a score that stalls just short of acquire", true)             \
    X(UNNOTICED_EVENT, "unnoticed_event", "an event that turned nobody's head", true)        \
    X(NEVER_ELIGIBLE, "never_eligible", "a candidate that nobody could ever choose", true)   \
    X(SATURATED_TIE, "saturated_tie", "scores tied at 1, so that only the id decided", true) \
    X(IDLE_SETTING, "idle_setting", "a setting that decided no step", true)                  \
    X(FAILED_STEP, "failed_step", "the game made a step that was refused", true)             \
    X(REFUSED_CHANGE, "refused_change", "the game made a change that the map refused", true) \
    X(INVALID_INPUT, "invalid_input", "the game passed a candidate that is not valid", true)

#define AS_RULE_CONSTANT(constant, ...) RULE_##constant,
typedef enum rule { VIOLATIONS(AS_RULE_CONSTANT) WARNINGS(AS_RULE_CONSTANT) RULE_TOTAL } rule;

const char *rule_name(int rule); /* a vocabulary */
const char *rule_meaning(rule rule);
bool rule_is_warning(rule rule);
bool rule_is_strict(rule rule);

#endif
