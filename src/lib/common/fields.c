#include "lib/common/fields.h"

#include "lib/common/exact.h"

// clang-format off
#define IE_ROW(owner, name, member, flags, initial, help, range_flags, range_words) \
    {#name, #member, offsetof(owner, member), (flags) | (range_flags), initial, \
     #name range_words, help},
// clang-format on
#define IE_EXPAND(tokens) tokens /* MSVC's preprocessor needs the extra pass */
#define IE_PROFILE_NUMBER(name, range, flags, initial, help) \
    IE_EXPAND(IE_ROW(ie_profile, name, name, flags, initial, help, range))
#define IE_PROFILE_DURATION(name, range, flags, initial, help) \
    IE_EXPAND(                                                 \
        IE_ROW(ie_profile, name, name##_ms, (flags) | IE_FIELD_DURATION, initial, help, range))
#define IE_MAP_NUMBER(name, range, flags, initial, help) \
    IE_EXPAND(IE_ROW(ie_map_options, name, name, (flags) | IE_FIELD_DOUBLE, initial, help, range))
#define IE_MAP_DURATION(name, range, flags, initial, help)                                        \
    IE_EXPAND(IE_ROW(ie_map_options, name, name##_ms, (flags) | IE_FIELD_DURATION, initial, help, \
                     range))

const ie_field ie_fields[] = {IE_PROFILE_FIELDS(IE_PROFILE_NUMBER, IE_PROFILE_DURATION)};
const ie_field ie_map_fields[] = {IE_MAP_OPTIONS(IE_MAP_NUMBER, IE_MAP_DURATION)};

double ie_field_get(const ie_field *field, const void *owner)
{
    const void *member = (const char *)owner + field->offset;
    if (field->flags & IE_FIELD_DURATION)
        return (double)*(const int64_t *)member;
    if (field->flags & IE_FIELD_FLAG)
        return *(const bool *)member;
    return field->flags & IE_FIELD_DOUBLE ? *(const double *)member : *(const float *)member;
}

void ie_field_set(const ie_field *field, void *owner, double value)
{
    void *member = (char *)owner + field->offset;
    if (field->flags & IE_FIELD_DURATION)
        *(int64_t *)member = (int64_t)value;
    else if (field->flags & IE_FIELD_FLAG)
        *(bool *)member = value != 0;
    else if (field->flags & IE_FIELD_DOUBLE)
        *(double *)member = value;
    else
        *(float *)member = (float)value;
}

bool ie_field_allows(const ie_field *field, double value)
{
    if (field->flags & IE_FIELD_FLAG)
        return value == 0 || value == 1;
    if (field->flags & IE_FIELD_BYTE)
        return value >= 0 && value <= UINT8_MAX && value == (int)value;
    double most = field->flags & IE_FIELD_UNIT     ? 1
                  : field->flags & IE_FIELD_DOUBLE ? DBL_MAX
                                                   : FLT_MAX;
    double least = field->flags & IE_FIELD_SIGNED ? -most : 0;
    return (field->flags & IE_FIELD_POSITIVE ? value > 0 : value >= least) && value <= most;
}
