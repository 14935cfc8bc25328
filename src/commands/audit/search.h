/* What the warnings about a search share. They follow the confirmed history of one part. */
#ifndef AUDIT_SEARCH_H
#define AUDIT_SEARCH_H

#include "commands/audit/auditor.h"

/* A warning that later records may yet withdraw. All zeroes is none. */
typedef struct pending_warning {
    finding place; /* with its rule and subject */
    text message, setting, advice;
} pending_warning;

/* A shuttle is this many rounds of no more than so many points. */
enum { SHUTTLE_ROUNDS = 3, MOST_SHUTTLED = 6 };

typedef struct searcher {
    bool is_roaming;
    struct {
        const char *point;
        int64_t time_ms;
    } arrivals[SHUTTLE_ROUNDS * MOST_SHUTTLED]; /* the latest first */
    pending_warning ping_pong, stranded;
    const char *neglected; /* the point that would withdraw the ping_pong */
    bool observed;         /* an observer of its name has stepped since it was stranded, */
    ie_vector stands_at;   /* and stood here */
    finding walk;          /* where its last walk began */
} searcher;

/* A noise that nobody has come to yet. */
typedef struct open_noise {
    finding place;
    const char *kind, *clue; /* the kind again, if the map lists it */
    const char *point;       /* that it raised most */
    ie_vector position;
    double radius, lasts_seconds;
    pending_warning warning; /* once a pick has passed it over */
    ie_factors factors;      /* of its point, in the pick where it did best */
} open_noise;

typedef struct search_watch {
    map_state map;
    kept_best pick;
    ARRAY(searcher) searchers; /* one an agent of the map */
    names states;              /* that some roam has begun in */
    ARRAY(open_noise) noises;
} search_watch;

/* Withdraws what it held, for the caller to write its texts. */
void begin_warning(pending_warning *warning, finding place, rule rule, const char *subject);
void withdraw_warning(pending_warning *warning);
/* Reports it if there is one within the window, and leaves none. */
void report_warning(audit *audit, pending_warning *warning);

/* Each writes a setting as --set takes it, and returns it. */
const char *name_roam_setting(pending_warning *warning, const map_agent *agent, const char *key);
const char *name_noise_setting(pending_warning *warning, const char *clue, const char *key);

/* For a point that the agent's pick scores 0 as out of range, unreachable or visited. False for
 * others. */
bool advise_on_veto(pending_warning *warning, const map_agent *agent, const ie_factors *factors);

/* Each takes a note before the map has applied it. */
void watch_roam(audit *audit, const note *roam);
void watch_noises(audit *audit, const note *note);
void watch_walls(audit *audit, const note *note);

void forget_noises(search_watch *search);

/* At the end of a part. */
void finish_noises(audit *audit);
void finish_walks(audit *audit);

#endif
