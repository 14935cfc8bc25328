#include "tool/outcomes/candidate_labels.h"

#include <inttypes.h>
#include <stdlib.h>

size_t roster_number(roster *roster, const char *name, uint64_t id)
{
    text *key = &roster->scratch;
    key->size = 0;
    text_put(key, name);
    text_print(key, " #%" PRIu64, id);
    size_t number = names_add(&roster->keys, text_string(key));
    if (number == roster->labels.count) {
        bool is_namesake = names_find(&roster->taken, name) != NOT_FOUND;
        APPEND(roster->labels) =
            is_namesake ? roster->keys.items[number] : names_keep(&roster->taken, name);
    }
    return number;
}

size_t roster_number_at(roster *roster, size_t place, const char *name, uint64_t id)
{
    roster_hint *hint = &AT(roster->hints, place);
    if (hint->name != name || hint->id != id)
        *hint = (roster_hint){name, id, roster_number(roster, name, id)};
    return hint->number;
}

void roster_free(roster *roster)
{
    free(roster->labels.items);
    free(roster->hints.items);
    names_free(&roster->keys);
    names_free(&roster->taken);
    text_free(&roster->scratch);
}
