/*
 * The attention kernel: the game perceives, ie_step() chooses, the game acts.
 *
 * A step reads no clock, draws no random number, allocates nothing and touches no global. Its
 * result has the same bits on every platform and for every order of the candidates. interest(7)
 * has the rules. "Unit" below means finite and within 0..1.
 */
#ifndef IE_KERNEL_H
#define IE_KERNEL_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { IE_MAX_TAGS = 64, IE_MAX_CONTEXTS = 256, IE_MAX_RESTING = 4 };

/* ---- Candidates: what the game noticed ---- */

typedef enum ie_kind { IE_POINT, IE_BEARING, IE_NON_SPATIAL } ie_kind;

typedef struct ie_candidate {
    uint64_t id;                /* not 0, unique in the step */
    uint64_t tags;              /* one bit a tag */
    ie_vector position;         /* read for IE_POINT */
    int64_t event_time_ms;      /* the kernel keeps no events: pass the latest at every step */
    ie_direction bearing;       /* read for IE_BEARING */
    float attraction;           /* unit: how much it appeals */
    float salience;             /* unit: how much it stands out */
    float perception;           /* unit: how well it is perceived; 0 is not at all */
    float max_distance;         /* read for IE_POINT; 0 uses the profile's max_range */
    float event_strength;       /* unit; 0 is no event */
    float event_directionality; /* unit; at 0 the event is noticed as well from behind */
    uint8_t kind;               /* an ie_kind */
    bool enabled;
    uint8_t priority; /* outranks score, while the score is high enough to select it */
    uint8_t reserved_byte;
    uint16_t event_repeats; /* how often its event has come before; see ie_candidate_event() */
    uint16_t max_watchers;  /* the most observers that may have it as their target; 0 is any */
    uint16_t watchers;      /* how many do; read with max_watchers, and kept by watchers.h */
    uint8_t reserved[2];
} ie_candidate;

/* An enabled point at the origin, fully perceived, of attraction and salience 0.5. Set its id. */
IE_API ie_candidate ie_candidate_default(void);

/*
 * Gives a candidate a new event, and counts it as a repeat unless the last was `forget_after_ms` or
 * longer ago. With 0 it never forgets. For a candidate that the game keeps from step to step.
 */
IE_API void ie_candidate_event(ie_candidate *candidate, int64_t now_ms, float strength,
                               int64_t forget_after_ms);

/* ---- Profiles: the tuning ---- */

/* What an observer cares about in one situation, such as idle or on alert. */
typedef struct ie_context {
    uint64_t required_tags; /* a candidate needs all of these */
    uint64_t excluded_tags; /* and none of these */
    uint64_t affinity_tags; /* which entries of affinity are given */
    float affinity[IE_MAX_TAGS];
    float fallback_affinity; /* for a candidate with none of affinity_tags */
    uint32_t reserved[5];
} ie_context;

IE_API ie_context ie_context_default(void);

/* Gives the tag (0 to 63) a unit affinity. An affinity of 0 counts as given. */
IE_API ie_status ie_context_set_affinity(ie_context *context, unsigned tag, float affinity);

typedef struct ie_profile {
    const ie_context *contexts; /* 1 to IE_MAX_CONTEXTS of them, owned by the caller */
    size_t context_count;
    int64_t novelty_half_life_ms;
    int64_t min_dwell_ms;  /* a new target is held at least this long */
    int64_t lost_grace_ms; /* a target that is hidden or absent is held this long */
    int64_t max_stare_ms;  /* a target is let go after this long; 0 is no limit */
    int64_t look_away_ms;  /* and then rests this long */
    float attraction_weight, salience_weight, affinity_weight;
    float full_range, max_range; /* the score fades between the two */
    float angle_floor;           /* the angle gate straight behind */
    float angle_sharpness;       /* the higher, the narrower the field of attention */
    float novelty_beta;          /* the most that an event adds */
    float acquire;               /* the score needed to become the target */
    float release;               /* the score needed to stay the target */
    float switch_margin;         /* the lead needed to displace the target */
    float override_margin;       /* the lead needed to displace it during dwell */
    int64_t reaction_ms;     /* a candidate is taken once it has been the one to take this long */
    int64_t forget_after_ms; /* for ie_candidate_event(); a step does not read it */
    float reaction_hurry;    /* unit: the share of that wait that a score of 1 saves */
    float variety;           /* unit: how far each timer may differ, as a share of it */
    float habituation;       /* unit: the share that each repeat takes off an event */
    float urgent_priority;   /* from here up: no stare limit, rest or reaction time; 0 is never */
    uint64_t reserved[5];
} ie_profile;

/* A valid profile with one default context. */
IE_API ie_profile ie_profile_default(void);

/* NULL for a valid profile, else a sentence about its first fault. */
IE_API const char *ie_profile_problem(const ie_profile *profile);

/* A profile that has been validated once, so that steps need not. Copy it freely; only read it. */
typedef struct ie_prepared {
    ie_profile profile;
    double weight_sum;
    bool valid;
    /* For the filter that spares a step most of its scoring. */
    uint8_t sharpness_whole;
    float sharpness_fraction, half_lives_per_ms;
    float attraction_share, salience_share, affinity_share;
    uint8_t reserved[96];
} ie_prepared;

/*
 * The profile is copied but its contexts are not: keep them alive, and prepare again after changing
 * one. After IE_INVALID_PROFILE, every step with `prepared` fails in the same way.
 */
IE_API ie_status ie_prepare(const ie_profile *profile, ie_prepared *prepared);

/* ---- Observers and their memory ---- */

typedef struct ie_observer {
    ie_vector position;
    ie_direction forward; /* of the body or of travel; never the gaze that the result drives */
    uint32_t context;     /* an index into the profile's contexts */
    uint64_t seed;        /* any number of its own; read with the profile's variety */
    uint64_t reserved[2];
} ie_observer;

/* At the origin, facing +x, in context 0. */
IE_API ie_observer ie_observer_default(void);

typedef struct ie_sighting {
    ie_vector position;
    int64_t time_ms;
} ie_sighting;

typedef struct ie_rest {
    uint64_t id; /* 0 in an unused entry */
    int64_t since_ms;
} ie_rest;

/* Plain data, one an observer. All zeroes is a fresh memory, and a copy is a rollback point. */
typedef struct ie_memory {
    uint64_t target;   /* 0 for none */
    int64_t chosen_ms; /* 0 with no target */
    int64_t last_step_ms;
    int64_t lost_ms;                 /* the first step that found the target lost */
    ie_sighting sightings[2];        /* of the target, the latest first */
    ie_rest resting[IE_MAX_RESTING]; /* the latest first */
    float raw, score;                /* the target's, when last perceived */
    uint8_t priority;                /* likewise */
    uint8_t sighting_count;
    bool lost;
    bool has_stepped;
    uint8_t reserved_bytes[4];
    uint64_t noticing;   /* the candidate that it is reacting to; with none, these three are 0 */
    int64_t noticing_ms; /* since when */
    int64_t reacting_ms; /* since when it has been reacting, to anyone, without a break */
    uint8_t reserved[56];
} ie_memory;

/* ---- Decisions ---- */

typedef enum ie_decision_kind {
    IE_NONE, /* no target before, none now */
    IE_ACQUIRE,
    IE_KEEP,
    IE_SWITCH,
    IE_CLEAR
} ie_decision_kind;

typedef enum ie_reason {
    IE_NO_ELIGIBLE_CANDIDATE,
    IE_BELOW_ACQUIRE_THRESHOLD,
    IE_HIGHEST_SCORE,
    IE_CURRENT_INVALID,
    IE_INSUFFICIENT_ADVANTAGE,
    IE_ABOVE_RELEASE_THRESHOLD,
    IE_DWELL_OVERRIDE,
    IE_MINIMUM_DWELL,
    IE_BELOW_RELEASE_THRESHOLD,
    IE_BETTER_CANDIDATE,
    IE_LOST_GRACE,
    IE_STARE_LIMIT,
    IE_HIGHER_PRIORITY,
    IE_REACTING
} ie_reason;

typedef struct ie_decision {
    uint64_t selected, previous; /* 0 for none */
    /*
     * With lost_grace above 0, where a point was last perceived and how it was moving: the previous
     * target if this step found it lost, else the selected one. 0 when there is no such point.
     */
    uint64_t last_seen;
    ie_vector last_position, last_velocity;
    float raw, score; /* the selected one's; 0 with none */
    uint8_t kind;     /* an ie_decision_kind */
    uint8_t reason;   /* an ie_reason */
    bool lost;        /* with lost_grace above 0: the previous target is hidden or absent */
    uint8_t reserved_byte;
    float awareness;   /* how far the reaction to `noticing` has got: from 0, and below 1 */
    uint64_t noticing; /* who will be taken once it has; 0 for nobody */
} ie_decision;

/* ---- The optional trace: every value that a step used ---- */

/* In the order that they are tested, but that IE_TAKEN follows IE_DISABLED. */
typedef enum ie_eligibility {
    IE_ELIGIBLE,
    IE_INVALID_ID,
    IE_DUPLICATE_ID,
    IE_INVALID_VALUE,
    IE_INVALID_GEOMETRY,
    IE_INVALID_EVENT,
    IE_DISABLED,
    IE_NOT_PERCEIVED,
    IE_MISSING_REQUIRED_TAG,
    IE_EXCLUDED_TAG,
    IE_OUT_OF_RANGE,
    IE_RESTING,
    IE_TAKEN
} ie_eligibility;

/* One candidate's sum. A value that was not reached is 0. */
typedef struct ie_values {
    double distance, event_novelty, novelty;
    float distance_gate, angle_gate, gate, affinity, preference, raw, novelty_gate, score;
    uint8_t eligibility; /* an ie_eligibility */
    uint8_t reserved[15];
} ie_values;

typedef struct ie_trace {
    /* Set by the caller: room for each candidate's values, in input order, or NULL for none. */
    ie_values *values;
    size_t capacity;
    /* Set by the step. "Current" is the target that the step began with. */
    uint64_t leader, challenger;
    int64_t dwell_left_ms, grace_left_ms;
    float leader_score, challenger_score, current_score;
    bool current_eligible;       /* to the policy, so also during grace */
    bool current_present;        /* among the candidates */
    uint8_t current_eligibility; /* an ie_eligibility, if present */
    /* The priorities that counted. */
    uint8_t current_priority, challenger_priority;
    uint8_t reserved[31];
} ie_trace;

/* ---- Stepping ---- */

typedef struct ie_inputs {
    const ie_prepared *prepared;
    const ie_candidate *candidates;
    size_t count;
    const void *reserved_pointer;
    int64_t now_ms; /* may equal the last step's time, but not precede it */
    ie_observer observer;
    uint64_t reserved[3];
} ie_inputs;

/* Scratch space that carries nothing between steps. Observers may share one; threads may not. */
typedef struct ie_workspace ie_workspace;

/* The bytes needed for steps of up to max_candidates; 0 if that is too many. */
IE_API size_t ie_workspace_size(size_t max_candidates);

/*
 * Lays a workspace in the caller's bytes, at any alignment. NULL if they are too few. Do it once
 * and not at every step, and do not move the bytes afterwards.
 */
IE_API ie_workspace *ie_workspace_init(void *bytes, size_t size, size_t max_candidates);

/*
 * Steps use the processor's vector instructions unless this forbids it, which changes only their
 * speed. Returns what they will use: "avx2", "neon" or "plain".
 */
IE_API const char *ie_workspace_use_vectors(ie_workspace *workspace, bool allowed);

/*
 * Chooses one target or none, and updates the memory. `trace` may be NULL, and never changes the
 * decision. A bad candidate is ineligible and the others are still scored. The step fails, and
 * changes nothing, with the first of IE_INVALID_PROFILE, IE_INVALID_OBSERVER,
 * IE_TIME_WENT_BACKWARDS and IE_INSUFFICIENT_CAPACITY (of the workspace or the trace).
 *
 * Only a trace with `values` makes it score every candidate.
 */
IE_API ie_status ie_step(ie_workspace *workspace, const ie_inputs *inputs, ie_memory *memory,
                         ie_decision *decision, ie_trace *trace);

IE_API const char *ie_kind_name(ie_kind kind);
IE_API const char *ie_decision_kind_name(ie_decision_kind kind);
IE_API const char *ie_reason_name(ie_reason reason);
IE_API const char *ie_eligibility_name(ie_eligibility eligibility);

#ifdef __cplusplus
}
#endif

#endif
