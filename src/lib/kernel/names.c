/* The words for each enum, as traces spell them. */
#include "lib/common/enum_names.h"
#include "lib/common/reasons.h"

#include <interest/kernel.h>

const char *ie_version(void)
{
    return IE_VERSION;
}

const char *ie_status_name(ie_status status)
{
    static const char *const names[] = {
        [IE_OK] = "Ok",
        [IE_INVALID_PROFILE] = "InvalidProfile",
        [IE_INVALID_OBSERVER] = "InvalidObserver",
        [IE_TIME_WENT_BACKWARDS] = "TimeWentBackwards",
        [IE_INSUFFICIENT_CAPACITY] = "InsufficientCapacity",
        [IE_INVALID_ARGUMENT] = "InvalidArgument",
        [IE_UNKNOWN_ID] = "UnknownId",
        [IE_DAMAGED_STATE] = "DamagedState",
        [IE_NEWER_VERSION] = "NewerVersion",
        [IE_SINK_FAILED] = "SinkFailed",
        [IE_INEXACT_ARITHMETIC] = "InexactArithmetic",
    };
    return IE_NAME_AT(names, status);
}

const char *ie_kind_name(ie_kind kind)
{
    static const char *const names[] = {
        [IE_POINT] = "Point", [IE_BEARING] = "Bearing", [IE_NON_SPATIAL] = "NonSpatial"};
    return IE_NAME_AT(names, kind);
}

const char *ie_decision_kind_name(ie_decision_kind kind)
{
    static const char *const names[] = {
        [IE_NONE] = "None",     [IE_ACQUIRE] = "Acquire", [IE_KEEP] = "Keep",
        [IE_SWITCH] = "Switch", [IE_CLEAR] = "Clear",
    };
    return IE_NAME_AT(names, kind);
}

const char *ie_reason_name(ie_reason reason)
{
    return (size_t)reason < sizeof ie_reasons / sizeof *ie_reasons ? ie_reasons[reason].name : NULL;
}

const char *ie_eligibility_name(ie_eligibility eligibility)
{
    static const char *const names[] = {
        [IE_ELIGIBLE] = "Eligible",
        [IE_INVALID_ID] = "InvalidId",
        [IE_DUPLICATE_ID] = "DuplicateId",
        [IE_INVALID_VALUE] = "InvalidValue",
        [IE_INVALID_GEOMETRY] = "InvalidGeometry",
        [IE_INVALID_EVENT] = "InvalidEvent",
        [IE_DISABLED] = "Disabled",
        [IE_NOT_PERCEIVED] = "NotPerceived",
        [IE_MISSING_REQUIRED_TAG] = "MissingRequiredTag",
        [IE_EXCLUDED_TAG] = "ExcludedTag",
        [IE_OUT_OF_RANGE] = "OutOfRange",
        [IE_RESTING] = "Resting",
        [IE_TAKEN] = "Taken",
    };
    return IE_NAME_AT(names, eligibility);
}
