#include "tool/trace/trace.h"

const char *detail_word(int value)
{
    return ie_detail_name((ie_detail)value);
}

const char *status_word(int value)
{
    return ie_status_name((ie_status)value);
}

const char *kind_word(int value)
{
    return ie_kind_name((ie_kind)value);
}

const char *decision_word(int value)
{
    return ie_decision_kind_name((ie_decision_kind)value);
}

const char *reason_word(int value)
{
    return value == REASON_UNWRITTEN ? "NotRecorded" : ie_reason_name((ie_reason)value);
}

const char *eligibility_word(int value)
{
    return ie_eligibility_name((ie_eligibility)value);
}

const char *operation_word(int value)
{
    return ie_map_operation_name((ie_map_operation)value);
}

const char *roam_word(int value)
{
    return value == ROAM_BEGAN ? "Began" : ie_roam_event_name((ie_roam_event)value);
}

const char *input_word(int value)
{
    return ie_input_name((ie_input)value);
}

const char *curve_word(int value)
{
    return ie_curve_name((ie_curve)value);
}

const char *veto_word(int value)
{
    return ie_veto_name((ie_veto)value);
}
