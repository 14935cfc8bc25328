#include "lib/recorder/keys.h"

// clang-format off
#define IE_KEY(owner, member, name, type, always) \
    {name, sizeof(name) - 1, IE_KEY_##type, offsetof(owner, member), \
     sizeof(((owner *)0)->member), always}
#define IE_INPUT(member, type, always) IE_KEY(ie_candidate, member, #member, type, always)
#define IE_VALUE(member, type) IE_KEY(ie_values, member, #member, type, true)

const ie_key ie_input_keys[IE_INPUT_KEY_COUNT] = {
    IE_INPUT(tags, TAGS, true),
    IE_INPUT(position, VECTOR, false),
    IE_INPUT(bearing, DIRECTION, false),
    IE_INPUT(attraction, FLOAT, true),
    IE_INPUT(salience, FLOAT, true),
    IE_INPUT(perception, FLOAT, true),
    IE_INPUT(max_distance, FLOAT, false),
    IE_INPUT(enabled, BOOL, false),
    IE_INPUT(priority, BYTE, false),
    IE_KEY(ie_candidate, event_time_ms, "event_t_ms", TIME, false),
    IE_INPUT(event_strength, FLOAT, false),
    IE_INPUT(event_directionality, FLOAT, false),
    IE_INPUT(event_repeats, COUNT, false),
    IE_INPUT(max_watchers, COUNT, false),
    IE_INPUT(watchers, COUNT, false),
};

const ie_key ie_value_keys[IE_VALUE_KEY_COUNT] = {
    IE_VALUE(distance, DOUBLE),
    IE_VALUE(distance_gate, FLOAT),
    IE_VALUE(angle_gate, FLOAT),
    IE_VALUE(gate, FLOAT),
    IE_VALUE(affinity, FLOAT),
    IE_VALUE(preference, FLOAT),
    IE_VALUE(raw, FLOAT),
    IE_VALUE(novelty_gate, FLOAT),
    IE_VALUE(event_novelty, DOUBLE),
    IE_VALUE(novelty, DOUBLE),
    IE_VALUE(score, FLOAT),
};
// clang-format on

const ie_sighting_key ie_sighting_keys[2] = {{"seen_ms", "seen_position"},
                                             {"seen_before_ms", "seen_before_position"}};
