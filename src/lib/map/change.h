/* What making a change and recording it both check. */
#ifndef IE_MAP_CHANGE_H
#define IE_MAP_CHANGE_H

#include <interest/map_recorder.h>

static inline bool ie_change_lacks_its_pointer(const ie_map_change *change)
{
    return change->operation >= IE_MAP_LINK && change->operation <= IE_MAP_SUSPECT && !change->link;
}

#endif
