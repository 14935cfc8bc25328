/* Holds the map's records against its own reading of interest-map(7). */
#ifndef AUDIT_CHECK_MAP_H
#define AUDIT_CHECK_MAP_H

#include "commands/audit/audit.h"
#include "tool/reference/reference.h"

/* What a roamer must be doing, going by its records so far. */
typedef struct roam_recall {
    bool known; /* its beginning was recorded, and nothing since has been lost or wrong */
    ie_roam_phase phase;
    const char *point, *previous;
    bool limited, claims;
    int64_t began_ms, duration_ms, arrived_ms, linger_ms;
} roam_recall;

enum { RANKS_CHECKED = 16 };

/* Start from {.findings = ...}. */
typedef struct map_audit {
    findings *findings;
    uint64_t picks; /* that it saw */

    map_state map;
    const map_note *note;
    size_t line;
    bool unsure; /* records were lost, so nothing is known until the next `map` */
    int64_t written_ms;
    /* The last pick, for the records that follow it. */
    kept_best pick;
    bool best_is_open;
    int64_t ranks_seen;
    pick_reading reading;
    scored_point leaders[RANKS_CHECKED];
    size_t leader_count;
    names roamer_names;
    ARRAY(roam_recall) roamers;
    /* The last step, for a prediction that follows it. */
    const char *observer;
    int64_t step_ms;
    ie_decision decision;
} map_audit;

void map_audit_record(map_audit *audit, const record *record);
void map_audit_free(map_audit *audit);

/* Its parts. Each that takes `key` reports unless the two agree, and returns whether they do. */
void audit_best(map_audit *audit);
void audit_factors(map_audit *audit);
void audit_roam(map_audit *audit);

finding map_finding(const map_audit *audit, rule rule);
bool audit_name(map_audit *audit, rule rule, const char *key, const char *found,
                const char *expected);
bool audit_number(map_audit *audit, rule rule, const char *key, double found, double expected);
bool nearly_equal(double found, double expected);

#endif
