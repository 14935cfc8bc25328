#include "commands/export/slice.h"

#include <interest/recorder.h>

#include <inttypes.h>
#include <string.h>

static void end_with(char name[IE_MAX_NAME + 1], const char *start, const char *ending)
{
    size_t room = IE_MAX_NAME - strlen(ending),
           length = strlen(start) < room ? strlen(start) : room;
    while (length > 0 && (start[length] & 0xc0) == 0x80)
        length--; /* back to the start of a character */
    snprintf(name, IE_MAX_NAME + 1, "%.*s%s", (int)length, start, ending);
}

const char *add_unique_name(names *taken, const char *wanted)
{
    enum { FEW = 100 };
    char name[IE_MAX_NAME + 1], ending[32];
    wanted = *wanted ? wanted : "unnamed";
    end_with(name, wanted, "");
    /* Past a few, skip ahead, so that thousands of one name take no longer than each other. */
    for (size_t number = 2; names_find(taken, name) != NOT_FOUND;
         number += number == FEW ? taken->count : 1) {
        snprintf(ending, sizeof ending, " (%zu)", number);
        end_with(name, wanted, ending);
    }
    return names_keep(taken, name);
}

const char *add_name_or_id(names *taken, const char *name, uint64_t id)
{
    char with_id[IE_MAX_NAME + 1], ending[32];
    if (name && *name && names_find(taken, name) == NOT_FOUND)
        return add_unique_name(taken, name);
    snprintf(ending, sizeof ending, "%s#%" PRIu64, name && *name ? " " : "", id);
    end_with(with_id, name ? name : "", ending);
    return add_unique_name(taken, with_id);
}
