/*
 * Roaming: pick the best point of a map, go there, linger, and pick again. The host does the
 * walking, and tells each step how it is going. interest-map(7) has the rules.
 */
#ifndef IE_ROAM_H
#define IE_ROAM_H

#include "map.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Each range has 0 <= min <= max, and a whole number of milliseconds is drawn from it. */
typedef struct ie_roam_options {
    int64_t duration_min_ms, duration_max_ms; /* of the whole roam; a max of 0 is no limit */
    int64_t linger_min_ms, linger_max_ms;     /* at each point */
    double stray;  /* within 0..1: the chance that a pick goes by luck, not strength */
    uint32_t then; /* the host's own number for the state that follows */
    bool claim;    /* claims each point that it heads for */
    uint8_t reserved_bytes[3];
    double interrupt; /* within 0..1: the lead in score for which it picks again; 0 is never */
    uint64_t reserved;
} ie_roam_options;

/* No limit, a linger of 1 s, no straying, claims or interruptions. */
IE_API ie_roam_options ie_roam_options_default(void);

/* NULL for valid options, else a sentence about their first fault. */
IE_API const char *ie_roam_options_problem(const ie_roam_options *options);

typedef enum ie_roam_phase {
    IE_ROAM_DONE, /* or never begun */
    IE_ROAM_PICKING,
    IE_ROAM_WALKING,
    IE_ROAM_LINGERING
} ie_roam_phase;

/* Plain data, one an agent. With the map's saved state, a copy is a rollback point. */
typedef struct ie_roamer {
    ie_roam_options options;
    uint64_t agent;
    uint64_t seed;         /* moves on with each draw */
    uint64_t point;        /* where it is heading; 0 unless walking */
    ie_vector destination; /* that point's position, as of the last step */
    uint64_t previous;     /* the point that it last looked at, which picks leave out */
    int64_t began_ms, duration_ms;
    int64_t arrived_ms, linger_ms; /* 0 unless lingering */
    int64_t last_step_ms;
    uint8_t phase; /* an ie_roam_phase */
    /* These are kept only with `interrupt`. The first and the last are since its last arrival. */
    uint8_t interruptions;
    uint8_t reserved_bytes[6];
    int64_t picked_ms;
    uint64_t abandoned; /* the point that it was last turned away from */
    uint64_t reserved;
} ie_roamer;

/* Starts afresh. The first step picks. Stop a roam that holds a claim before beginning another. */
IE_API ie_status ie_roam_begin(ie_roamer *roamer, const ie_roam_options *options, uint64_t agent,
                               uint64_t seed, int64_t now_ms);

/* What the host tells a step. The middle two count only while the roamer is walking. */
typedef enum ie_roam_report {
    IE_REPORT_NOTHING,
    IE_REPORT_ARRIVED,
    IE_REPORT_UNREACHABLE,
    IE_REPORT_STOP /* the agent has something else to do */
} ie_roam_report;

typedef enum ie_roam_event {
    IE_ROAM_NO_CHANGE,
    IE_ROAM_PICKED,     /* now walking */
    IE_ROAM_ARRIVED,    /* the point is visited; now lingering */
    IE_ROAM_GAVE_UP,    /* likewise, though it was unreachable */
    IE_ROAM_POINT_LOST, /* the point, or the claim on it, is gone; now picking */
    /* The next three end the roam. */
    IE_ROAM_NO_POINT, /* a pick found none */
    IE_ROAM_TIMED_OUT,
    IE_ROAM_STOPPED,
    IE_ROAM_INTERRUPTED /* by a clue, or its point has been seen to be empty; now picking */
} ie_roam_event;

typedef struct ie_roam_result {
    /* For IE_ROAM_PICKED and IE_ROAM_NO_POINT: just what ie_map_best() was asked, and answered. */
    ie_query query;
    ie_pick pick;
    uint64_t point; /* picked, visited, lost, or left unreached; else 0 */
    uint32_t then;  /* the options', when the roam ends; else 0 */
    uint8_t event;  /* an ie_roam_event */
    uint8_t reserved[19];
} ie_roam_result;

/*
 * Does at most one thing, and says which. A host that wants no tick's delay steps again, with
 * IE_REPORT_NOTHING, until nothing changes.
 *
 * `query` gives the agent's position and the options of a pick, which sets the agent, leave_out,
 * stray and stray_seed of its own copy. `ranking` may be NULL, and is filled only by a pick.
 * A step fails as the map's calls do, and then changes neither the map nor the roamer.
 */
IE_API ie_status ie_roam_step(ie_map *map, ie_roamer *roamer, const ie_query *query,
                              ie_roam_report report, int64_t now_ms, ie_roam_result *result,
                              ie_ranking *ranking);

IE_API const char *ie_roam_phase_name(ie_roam_phase phase);
IE_API const char *ie_roam_event_name(ie_roam_event event);

#ifdef __cplusplus
}
#endif

#endif
