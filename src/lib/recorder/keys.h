/* Records' keys, in order. Their writer and their readers all work from these. */
#ifndef IE_RECORDER_KEYS_H
#define IE_RECORDER_KEYS_H

#include <interest/kernel.h>

typedef enum ie_key_type {
    IE_KEY_FLOAT,
    IE_KEY_DOUBLE,
    IE_KEY_TIME,
    IE_KEY_BYTE,
    IE_KEY_COUNT, /* a uint16_t */
    IE_KEY_BOOL,
    IE_KEY_TAGS,
    IE_KEY_VECTOR,
    IE_KEY_DIRECTION
} ie_key_type;

typedef struct ie_key {
    char name[24];
    uint8_t length, type, offset, size;
    bool always; /* written at detail `full` even at its default */
} ie_key;

enum { IE_INPUT_KEY_COUNT = 15, IE_VALUE_KEY_COUNT = 11 };
extern const ie_key ie_input_keys[IE_INPUT_KEY_COUNT]; /* into an ie_candidate */
extern const ie_key ie_value_keys[IE_VALUE_KEY_COUNT]; /* into an ie_values */

typedef struct ie_sighting_key {
    char time[24], position[24];
} ie_sighting_key;

extern const ie_sighting_key ie_sighting_keys[2]; /* for an ie_memory's sightings */

/* The candidate that a record with no inputs stands for. */
static inline ie_candidate ie_unwritten_candidate(uint64_t id)
{
    ie_candidate candidate = ie_candidate_default();
    candidate.id = id;
    candidate.kind = IE_NON_SPATIAL;
    return candidate;
}

#endif
