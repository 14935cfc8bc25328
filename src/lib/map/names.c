/* The words for each enum of the map, as traces spell them. */
#include <interest/roam.h>

#include "lib/common/enum_names.h"

const char *ie_input_name(ie_input input)
{
    static const char *const names[] = {
        [IE_INPUT_DISTANCE] = "Distance", [IE_INPUT_DISTANCE_FROM] = "DistanceFrom",
        [IE_INPUT_STRENGTH] = "Strength", [IE_INPUT_SINCE_VISIT] = "SinceVisit",
        [IE_INPUT_HEIGHT] = "Height",     [IE_INPUT_CALLBACK] = "Callback",
    };
    return IE_NAME_AT(names, input);
}

const char *ie_curve_name(ie_curve curve)
{
    static const char *const names[] = {
        [IE_CURVE_LINEAR] = "Linear",          [IE_CURVE_QUADRATIC] = "Quadratic",
        [IE_CURVE_SQUARE_ROOT] = "SquareRoot", [IE_CURVE_POWER] = "Power",
        [IE_CURVE_THRESHOLD] = "Threshold",    [IE_CURVE_LOGISTIC] = "Logistic",
    };
    return IE_NAME_AT(names, curve);
}

const char *ie_veto_name(ie_veto veto)
{
    static const char *const names[] = {
        [IE_VETO_NONE] = "None",
        [IE_VETO_TAGS] = "MissingTag",
        [IE_VETO_EXCLUDED] = "Excluded",
        [IE_VETO_NO_STRENGTH] = "NoStrength",
        [IE_VETO_OUT_OF_RANGE] = "OutOfRange",
        [IE_VETO_VISITED] = "Visited",
        [IE_VETO_CLAIMED] = "Claimed",
        [IE_VETO_CONSIDERATION] = "Consideration",
        [IE_VETO_UNREACHABLE] = "Unreachable",
    };
    return IE_NAME_AT(names, veto);
}

const char *ie_roam_phase_name(ie_roam_phase phase)
{
    static const char *const names[] = {
        [IE_ROAM_DONE] = "Done",
        [IE_ROAM_PICKING] = "Picking",
        [IE_ROAM_WALKING] = "Walking",
        [IE_ROAM_LINGERING] = "Lingering",
    };
    return IE_NAME_AT(names, phase);
}

const char *ie_roam_event_name(ie_roam_event event)
{
    static const char *const names[] = {
        [IE_ROAM_NO_CHANGE] = "NoChange",      [IE_ROAM_PICKED] = "Picked",
        [IE_ROAM_ARRIVED] = "Arrived",         [IE_ROAM_GAVE_UP] = "GaveUp",
        [IE_ROAM_POINT_LOST] = "PointLost",    [IE_ROAM_NO_POINT] = "NoPoint",
        [IE_ROAM_TIMED_OUT] = "TimedOut",      [IE_ROAM_STOPPED] = "Stopped",
        [IE_ROAM_INTERRUPTED] = "Interrupted",
    };
    return IE_NAME_AT(names, event);
}
