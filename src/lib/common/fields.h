/*
 * The tables of a profile's fields and a map's options. Defaults, validation, files, options,
 * traces and saved state all follow from them.
 */
#ifndef IE_COMMON_FIELDS_H
#define IE_COMMON_FIELDS_H

#include <interest/kernel.h>
#include <interest/map.h>

enum {
    IE_FIELD_DURATION = 1, /* an int64 of milliseconds */
    IE_FIELD_DOUBLE = 2,
    IE_FIELD_FLAG =
        256, /* a bool, whose value is 0 or 1; with none of these three, it is a float */
    IE_FIELD_DISTANCE = 4,  /* in the host's length unit */
    IE_FIELD_POSITIVE = 8,  /* above 0 */
    IE_FIELD_SIGNED = 16,   /* may be below 0; with neither of these two, it is at least 0 */
    IE_FIELD_UNIT = 32,     /* at most 1 */
    IE_FIELD_BYTE = 512,    /* whole, and at most 255 */
    IE_FIELD_POLICY = 64,   /* changes no score */
    IE_FIELD_OPTIONAL = 128 /* left out at its default, as every field added after 1.0 must be */
};

typedef struct ie_field {
    const char *name; /* in scenarios and options */
    const char *key;  /* the member of its struct, and the key in traces */
    size_t offset;
    unsigned flags;
    double initial;
    const char *problem; /* what a value out of range is told */
    const char *help;
} ie_field;

/* Each range is a set of flags with the words for it. */
#define IE_AMOUNT 0, " must be 0 or more"
#define IE_POSITIVE IE_FIELD_POSITIVE, " must be above 0"
#define IE_UNIT IE_FIELD_UNIT, " must be from 0 to 1"
#define IE_THRESHOLD IE_FIELD_POSITIVE | IE_FIELD_UNIT, " must be above 0 and at most 1"
#define IE_PRIORITY IE_FIELD_BYTE, " must be a whole number from 0 to 255"
#define IE_FINITE IE_FIELD_SIGNED, " must be finite"

// clang-format off
/* A row is X(name, range, flags, default, help). A duration's member is its name with _ms. */
#define IE_PROFILE_FIELDS(NUMBER, DURATION) \
    NUMBER(attraction_weight, IE_AMOUNT, 0, 1, "how much attraction counts") \
    NUMBER(salience_weight, IE_AMOUNT, 0, 1, "how much salience counts") \
    NUMBER(affinity_weight, IE_AMOUNT, 0, 1, "how much the context's affinity counts") \
    NUMBER(full_range, IE_AMOUNT, IE_FIELD_DISTANCE, 0, "where the score starts to fade") \
    NUMBER(max_range, IE_POSITIVE, IE_FIELD_DISTANCE, 30, "where the score reaches 0") \
    NUMBER(angle_floor, IE_UNIT, 0, 0, "the angle gate straight behind") \
    NUMBER(angle_sharpness, IE_AMOUNT, 0, 1, "the higher, the narrower the field of attention") \
    NUMBER(novelty_beta, IE_UNIT, 0, 0.5, "the most that an event adds") \
    DURATION(novelty_half_life, IE_POSITIVE, 0, 1000, "how soon an event fades to half") \
    NUMBER(acquire, IE_THRESHOLD, IE_FIELD_POLICY, 0.5, "the score needed to become the target") \
    NUMBER(release, IE_THRESHOLD, IE_FIELD_POLICY, 0.35, "the score needed to stay the target") \
    NUMBER(switch_margin, IE_THRESHOLD, IE_FIELD_POLICY, 0.12, \
           "the lead needed to displace the target") \
    NUMBER(override_margin, IE_THRESHOLD, IE_FIELD_POLICY, 1, \
           "the lead needed to displace the target during dwell") \
    DURATION(min_dwell, IE_AMOUNT, IE_FIELD_POLICY, 0, "how long a new target is held at least") \
    DURATION(lost_grace, IE_AMOUNT, IE_FIELD_POLICY | IE_FIELD_OPTIONAL, 0, \
           "how long a hidden or absent target is held") \
    DURATION(max_stare, IE_AMOUNT, IE_FIELD_POLICY | IE_FIELD_OPTIONAL, 0, \
           "how long a target is held at most; 0 is no limit") \
    DURATION(look_away, IE_AMOUNT, IE_FIELD_POLICY | IE_FIELD_OPTIONAL, 1000, \
           "how long a target rests after max_stare") \
    DURATION(reaction, IE_AMOUNT, IE_FIELD_POLICY | IE_FIELD_OPTIONAL, 0, \
           "how long a candidate must be the one to take, before it is taken") \
    NUMBER(reaction_hurry, IE_UNIT, IE_FIELD_POLICY | IE_FIELD_OPTIONAL, 0, \
           "the share of that wait that a score of 1 saves") \
    NUMBER(variety, IE_UNIT, IE_FIELD_POLICY | IE_FIELD_OPTIONAL, 0, \
           "how far each reaction, dwell, stare and rest may differ, as a share of it") \
    NUMBER(habituation, IE_UNIT, IE_FIELD_OPTIONAL, 0, \
           "the share that each repeat takes off an event") \
    DURATION(forget_after, IE_AMOUNT, IE_FIELD_OPTIONAL, 0, \
           "the quiet after which an event is no repeat; 0 is never") \
    NUMBER(urgent_priority, IE_PRIORITY, IE_FIELD_POLICY | IE_FIELD_OPTIONAL, 0, \
           "from this priority up there is no stare limit, rest or reaction; 0 is never")

#define IE_MAP_OPTIONS(NUMBER, DURATION) \
    NUMBER(decay, IE_AMOUNT, 0, 0.1, "how far a strength moves toward its base in a second") \
    DURATION(visited, IE_AMOUNT, 0, 30000, \
           "how long a point scores 0 for an agent that visited it") \
    NUMBER(noise_radius, IE_FINITE, IE_FIELD_DISTANCE, 24, \
           "the reach of a noise of no listed kind") \
    NUMBER(noise_heat, IE_FINITE, 0, 2, "the heat of such a noise, per unit of loudness") \
    NUMBER(follow_links, IE_UNIT, IE_FIELD_FLAG | IE_FIELD_OPTIONAL, 0, \
           "whether distances go along links, not in straight lines")
// clang-format on

#define IE_ROW_NUMBER(name, range, flags, initial, help) IE_ROW_OF_##name,
enum { IE_PROFILE_FIELDS(IE_ROW_NUMBER, IE_ROW_NUMBER) IE_FIELD_COUNT };
enum { IE_MAP_OPTIONS(IE_ROW_NUMBER, IE_ROW_NUMBER) IE_MAP_FIELD_COUNT };

extern const ie_field ie_fields[IE_FIELD_COUNT];         /* of ie_profile */
extern const ie_field ie_map_fields[IE_MAP_FIELD_COUNT]; /* of ie_map_options */

/* Durations are in milliseconds. Setting one needs a whole value that fits an int64. */
double ie_field_get(const ie_field *field, const void *owner);
void ie_field_set(const ie_field *field, void *owner, double value);

bool ie_field_allows(const ie_field *field, double value);

static inline bool ie_field_is_left_out(const ie_field *field, const void *owner)
{
    return field->flags & IE_FIELD_OPTIONAL && ie_field_get(field, owner) == field->initial;
}

#endif
