#include "lib/common/fields.h"

#include "lib/common/exact.h"

/* Each range is a set of flags with the words for it. */
#define IE_AMOUNT 0, " must be 0 or more"
#define IE_POSITIVE IE_FIELD_POSITIVE, " must be above 0"
#define IE_UNIT IE_FIELD_UNIT, " must be from 0 to 1"
#define IE_THRESHOLD IE_FIELD_POSITIVE | IE_FIELD_UNIT, " must be above 0 and at most 1"

#define IE_ROW(name, member, flags, initial, help, range_flags, range_words)            \
    {                                                                                   \
#name, #member, offsetof(ie_profile, member), (flags) | (range_flags), initial, \
            #name range_words, help                                                     \
    }
#define IE_EXPAND(tokens) tokens /* MSVC's preprocessor needs the extra pass */
#define IE_NUMBER(name, range, flags, initial, help) \
    IE_EXPAND(IE_ROW(name, name, flags, initial, help, range))
#define IE_DURATION(name, range, flags, initial, help) \
    IE_EXPAND(IE_ROW(name, name##_ms, (flags) | IE_FIELD_DURATION, initial, help, range))

const ie_field ie_fields[IE_FIELD_COUNT] = {
    IE_NUMBER(attraction_weight, IE_AMOUNT, 0, 1, "how much attraction counts"),
    IE_NUMBER(salience_weight, IE_AMOUNT, 0, 1, "how much salience counts"),
    IE_NUMBER(affinity_weight, IE_AMOUNT, 0, 1, "how much the context's affinity counts"),
    IE_NUMBER(full_range, IE_AMOUNT, IE_FIELD_DISTANCE, 0, "where the score starts to fade"),
    IE_NUMBER(max_range, IE_POSITIVE, IE_FIELD_DISTANCE, 30, "where the score reaches 0"),
    IE_NUMBER(angle_floor, IE_UNIT, 0, 0, "the angle gate straight behind"),
    IE_NUMBER(angle_sharpness, IE_AMOUNT, 0, 1, "the higher, the narrower the field of attention"),
    IE_NUMBER(novelty_beta, IE_UNIT, 0, 0.5, "the most that an event adds"),
    IE_DURATION(novelty_half_life, IE_POSITIVE, 0, 1000, "how soon an event fades to half"),
    IE_NUMBER(acquire, IE_THRESHOLD, IE_FIELD_POLICY, 0.5, "the score needed to become the target"),
    IE_NUMBER(release, IE_THRESHOLD, IE_FIELD_POLICY, 0.35, "the score needed to stay the target"),
    IE_NUMBER(switch_margin, IE_THRESHOLD, IE_FIELD_POLICY, 0.12,
              "the lead needed to displace the target"),
    IE_NUMBER(override_margin, IE_THRESHOLD, IE_FIELD_POLICY, 1,
              "the lead needed to displace the target during dwell"),
    IE_DURATION(min_dwell, IE_AMOUNT, IE_FIELD_POLICY, 0, "how long a new target is held at least"),
    IE_DURATION(lost_grace, IE_AMOUNT, IE_FIELD_POLICY | IE_FIELD_OPTIONAL, 0,
                "how long a hidden or absent target is held"),
    IE_DURATION(max_stare, IE_AMOUNT, IE_FIELD_POLICY | IE_FIELD_OPTIONAL, 0,
                "how long a target is held at most; 0 is no limit"),
    IE_DURATION(look_away, IE_AMOUNT, IE_FIELD_POLICY | IE_FIELD_OPTIONAL, 1000,
                "how long a target rests after max_stare"),
};

double ie_field_get(const ie_field *field, const ie_profile *profile)
{
    const void *member = (const char *)profile + field->offset;
    if (field->flags & IE_FIELD_DURATION)
        return (double)*(const int64_t *)member;
    return *(const float *)member;
}

void ie_field_set(const ie_field *field, ie_profile *profile, double value)
{
    void *member = (char *)profile + field->offset;
    if (field->flags & IE_FIELD_DURATION)
        *(int64_t *)member = (int64_t)value;
    else
        *(float *)member = (float)value;
}

bool ie_field_allows(const ie_field *field, double value)
{
    bool high_enough = field->flags & IE_FIELD_POSITIVE ? value > 0 : value >= 0;
    return high_enough && value <= (field->flags & IE_FIELD_UNIT ? 1 : FLT_MAX);
}
